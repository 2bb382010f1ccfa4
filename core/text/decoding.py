"""Read a user's file and turn it into text, however it was saved."""

import logging
import sys
from pathlib import Path

from core.text.errors import InputError, quoted

# Tried in this order, unless a byte-order mark names another. Latin-1 takes any byte, so a heading in
# another code page comes out garbled but the digits survive.
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]
# It warns of replaced characters in an empty file, which has none.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def user_path(path: Path | str) -> Path:
    """Return the path that a user typed, with a leading ~ as the home folder.

    Only a bare ~ counts, because Office starts the names of its own files with one.
    """
    typed = Path(path)
    return typed.expanduser() if typed.parts[:1] == ("~",) else typed


def read_bytes(path: Path | str, most: int) -> bytes:
    """Return a file's bytes, or standard input's for '-'. Stop and refuse it past `most` bytes."""
    try:
        if path == "-":
            content = sys.stdin.buffer.read(most + 1)
        else:
            with user_path(path).open("rb") as file:
                content = file.read(most + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError:
        raise InputError(f"{quoted(path)} is not a possible name for a file.") from None
    if len(content) > most:
        size = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} kB"
        name = "The input" if path == "-" else Path(path).name
        raise InputError(f"{name} is too large: the limit is {size}.")
    return content


def plain_lines(text: str) -> str:
    """Turn every kind of line ending into a newline, and drop invisible marks such as the byte-order mark."""
    for ending in ("\r\r\n", "\r\n", *"\r\u2028\u2029\x85\x0b\x0c"):
        if ending[0] in text:
            text = text.replace(ending, "\n")
    return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a\0")


def decode(content: bytes) -> str:
    """Return the text of a file, with plain line endings.

    No text holds a null character, so a file that decodes to one is refused. That stops pictures and
    programs, and also UTF-16 that was saved without its byte-order mark.
    """
    from bs4.dammit import UnicodeDammit  # only commands that read a file wait for it

    text = plain_lines(UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or "")
    if "\0" in text:
        raise InputError("This is not a text file. If it should be one, save it again as UTF-8.")
    return text
