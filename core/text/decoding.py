"""Text files, however they were saved."""

import sys
from pathlib import Path

from core.text.errors import InputError, quoted

# A short log is nearly all digits and signs, which the library would as soon take for Chinese in UTF-16.
# Real UTF-16 has a zero byte in each of those.
_WIDE, _NARROW = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"], ["utf_8", "cp1252"]


def user_path(path: Path | str) -> Path:
    """A path as typed. Only a bare ~ is the home folder: Office starts its own files' names with one."""
    typed = Path(path)
    return typed.expanduser() if typed.parts[:1] == ("~",) else typed


def read_bytes(path: Path | str, most: int) -> bytes:
    """A file's bytes, or standard input's for '-'. No more than the limit is ever read."""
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
    """Every kind of line ending as a newline, without byte-order marks or an old end-of-file mark."""
    for ending in ("\r\r\n", "\r\n", *"\r\u2028\u2029\x85\x0b\x0c"):
        if ending[0] in text:
            text = text.replace(ending, "\n")
    return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a\0")


def decode(content: bytes) -> str:
    """The text of a file, with plain line endings."""
    from charset_normalizer import from_bytes  # only commands that read a file wait for it

    match = from_bytes(content, cp_isolation=_WIDE if b"\0" in content else _NARROW, threshold=100).best()
    if match is None or "\0" in (text := plain_lines(str(match))):
        raise InputError("This is not a text file, or it is cut short.")
    return text
