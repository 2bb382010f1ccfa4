"""Read the files of a folder or a zip into memory. Nothing is unpacked to the disk."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from core.text.decoding import read_bytes
from core.text.errors import InputError

MOST_FILES = 5_000
MOST_BYTES = 200_000_000  # of all the files together, unpacked
_END = b"PK\5\6"  # opens the record that ends a zip, which is all that an empty one has
_ZIP_STARTS = (b"PK\3\4", _END)
_ENTRY = b"PK\1\2"  # opens each entry in a zip's list of its files
_LOCKED = 1  # a flag of an entry
_USUAL_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # the others unpack with no bound on memory
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
_CLUTTER = re.compile(r"\.[^.].*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype"}  # of Office and of OpenDocument

Files = dict[str, bytes]  # by path, with / between folders


def _check_limits(what: str, files: int, size: int = 0) -> None:
    if files > MOST_FILES:
        raise InputError(f"The {what} has too many files: the limit is {MOST_FILES:,}.")
    if size > MOST_BYTES:
        raise InputError(f"The {what} is too large: the limit is {MOST_BYTES // 10**6} MB of files in all.")


def _plain(path: str) -> str:
    """Return a path as any system would write it. A Mac parts accents from their letters."""
    return unicodedata.normalize("NFC", path.replace("\\", "/")).strip("/").removeprefix("./")


def _is_clutter(path: str) -> bool:
    """Say whether a file is one that a system hides from its user."""
    return any(map(_CLUTTER.fullmatch, _plain(path).split("/")))


def _opened(content: bytes) -> zipfile.ZipFile:
    # Listing a million entries would take seconds. Folders, clutter and inner zips have entries too.
    _check_limits("zip", content.count(_ENTRY) // 10)
    try:
        return zipfile.ZipFile(io.BytesIO(content), metadata_encoding="utf-8")  # a Mac does not say so
    except UnicodeDecodeError:
        return zipfile.ZipFile(io.BytesIO(content))


def _damaged() -> InputError:
    return InputError("The file is damaged or cut short. Download it again.")


def is_zip_of_files(content: bytes) -> bool:
    """Say whether a file is a zip, and not a workbook or another document that is stored as one."""
    if not content.startswith(_ZIP_STARTS):
        return False
    try:
        return _DOCUMENT_PARTS.isdisjoint(_opened(content).namelist())
    except InputError:
        raise
    except _DAMAGE:
        raise _damaged() from None


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _LOCKED:
        raise InputError("The zip is locked with a password. Unpack it, and mark the folder.")
    if entry.compress_type not in _USUAL_METHODS:
        raise InputError("The zip is packed in an unusual way. Unpack it, and mark the folder.")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)  # bounded, since the stated size may be false
    except _DAMAGE:
        raise _damaged() from None


def _stated_entries(content: bytes) -> int:
    """Return how many entries a zip says that it has, or 0 if it leaves that to a longer record."""
    at = content.rfind(_END) + 10
    stated = int.from_bytes(content[at : at + 2], "little")
    return 0 if stated == 0xFFFF else stated


def files_in_zip(content: bytes) -> Files:
    """Return the files of something that `is_zip_of_files`."""
    archive = _opened(content)
    if len(archive.infolist()) < _stated_entries(content):  # zipfile would pass over the rest in silence
        raise _damaged()
    entries = [
        entry
        for entry in archive.infolist()
        if not entry.filename.endswith(("/", "\\")) and not _is_clutter(entry.filename)
    ]
    _check_limits("zip", len(entries), sum(entry.file_size for entry in entries))
    return {_plain(entry.filename): _unpacked(archive, entry) for entry in entries}


def _stop(error: OSError) -> None:
    raise error  # os.walk would pass over a student's folder that it cannot open


def _paths_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, onerror=_stop):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        paths = (Path(parent, name) for name in names if not _is_clutter(name))
        yield from filter(Path.is_file, paths)


def files_in_folder(folder: Path) -> Files:
    """Return the files of a folder, and of those within it."""
    paths, size = [], 0
    for path in _paths_in(folder):
        paths.append(path)
        size += path.stat().st_size
        _check_limits("folder", len(paths), size)
    return {_plain(path.relative_to(folder).as_posix()): read_bytes(path, MOST_BYTES) for path in paths}
