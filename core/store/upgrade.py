"""Upgrade, once, the systems that a data folder holds from format version 1.

`upgrades.json` says that the folder has been looked through. It lists any file that still waits, because it
could not be read or written, with a checksum: a file that has changed since is no longer the older version's.
"""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from core.store.home import Home, Unusable
from core.store.writing import free_name, write_whole
from core.text.decoding import decode
from core.text.errors import InputError
from core.text.formatting import listed

ORIGINALS = "before-upgrade"
WHY = "An amount on inside, outside or across now says 'each' if it is for each number."
_RECORD = "upgrades"
_LARGEST_SYSTEM = 100_000  # bytes
_WAIT = 10  # seconds, for another window or command that is at the same work
# By the file's path within the folder. A file that could not be read has None.
_Checksums = dict[str, int | None]


def keep_original(home: Home, path: Path) -> Path:
    """Copy a file of the data folder to the same place under `ORIGINALS`, and return the copy."""
    copy, content = home.folder / ORIGINALS / path.relative_to(home.folder), path.read_bytes()
    if not (copy.is_file() and copy.read_bytes() == content):
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy = free_name(copy.parent, copy.stem, copy.suffix)
        write_whole(copy, content)
    return copy


def upgrade_systems(home: Home) -> None:
    """Add 'each' to the folder's older systems. Call this before reading them; it acts only once."""
    # Where nothing can be written, an older system is refused in words that say how to mend it.
    with suppress(OSError, Unusable):
        if not home.folder.is_dir() or _waiting(home) == {}:
            return
        with home.lock(_RECORD, _WAIT):
            waiting = _waiting(home)
            if waiting is None:
                waiting = _checksums(home)
                home.write(_RECORD, _RECORD, {"waiting": waiting})
            if waiting:
                home.write(_RECORD, _RECORD, {"waiting": _upgrade_all(home, waiting)})


def _waiting(home: Home) -> _Checksums | None:
    """Return the checksums of the files that still wait, or None if the folder was never looked through."""

    def waiting_in(document: dict[str, Any]) -> _Checksums:
        return dict(document["waiting"])

    return home.read(_RECORD, _RECORD, waiting_in)


def _checksums(home: Home) -> _Checksums:
    """Return a checksum for each of the folder's systems."""
    checksums: _Checksums = {}
    for path in sorted((home.folder / "systems").rglob("*")):
        if path.suffix.lower() == ".craps" and path.is_file() and path.stat().st_size <= _LARGEST_SYSTEM:
            name = path.relative_to(home.folder).as_posix()
            try:
                checksums[name] = zlib.crc32(path.read_bytes())
            except OSError:
                checksums[name] = None
    return checksums


def _upgrade_all(home: Home, waiting: _Checksums) -> _Checksums:
    """Upgrade the files that are as they were listed, tell the user, and return those that still wait."""
    upgraded = []
    left: _Checksums = {}
    for name, checksum in _checksums(home).items():
        if name not in waiting:
            continue
        if checksum is None:
            left[name] = waiting[name]
            continue
        if waiting[name] not in (checksum, None):
            continue
        try:
            if _upgrade(home, home.folder / name):
                upgraded.append(name.removeprefix("systems/"))
        except OSError as error:
            left[name] = checksum
            home.tell(f"{WHY} {name} needs that, but cannot be changed: {error.strerror}.")
    if upgraded:
        home.tell(
            f"{WHY} Craps has added it to {listed(upgraded)}; the bets are the same. "
            f"The originals are in {home.folder / ORIGINALS}."
        )
    return left


def _upgrade(home: Home, path: Path) -> bool:
    """Upgrade one file, keeping its original, and return whether it needed that."""
    from core.strategy.writing.upgrade import (
        with_each,  # only a folder with older systems waits for the language
    )

    content = path.read_bytes()
    try:
        text = decode(content)
    except InputError:
        return False
    if with_each(text) == text:
        return False
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):
            text = content.decode()  # which keeps the file's own line ends
    keep_original(home, path)
    write_whole(path, with_each(text).encode())
    return True
