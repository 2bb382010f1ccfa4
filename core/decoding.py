"""Text files, however they were saved."""

import codecs
import sys
from pathlib import Path

from core.errors import InputError

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path | str, most: int) -> bytes:
    """A file's bytes, or standard input's for '-'. No more than the limit is ever read."""
    try:
        if path == "-":
            content = sys.stdin.buffer.read(most + 1)
        else:
            with Path(path).expanduser().open("rb") as file:
                content = file.read(most + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > most:
        size = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} kB"
        raise InputError(
            f"{'The input' if path == '-' else Path(path).name} is too large: the limit is {size}."
        )
    return content


def _encodings(content: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return (encoding,)
    head = content[:400]
    if 4 * head.count(0) > len(head):
        # UTF-16 without a mark: plain characters leave every other byte zero.
        return ("utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be",)
    return "utf-8", "cp1252", "latin-1"


def plain_lines(text: str) -> str:
    """Every kind of line ending as a newline, without byte-order marks or an old end-of-file mark."""
    for ending in ("\r\r\n", "\r\n", *"\r\u2028\u2029\x85\x0b\x0c"):
        if ending[0] in text:
            text = text.replace(ending, "\n")
    return text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a\0")


def decode(content: bytes) -> str:
    for encoding in _encodings(content):
        try:
            text = plain_lines(content.decode(encoding))
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise InputError("This is not a text file, or it is cut short.")
