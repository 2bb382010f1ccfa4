"""Replace a file so that nothing is lost on the way."""

import errno
import itertools
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain
from pathlib import Path

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_NO_SUCH_SERVICE = (errno.EINVAL, errno.ENOTSUP)  # how some network folders answer a flush
_waits_for_disk = ContextVar("waits_for_disk", default=True)


@contextmanager
def without_waiting_for_disk() -> Iterator[None]:
    """Make the writes within quick: they survive a kill, but perhaps not a power cut."""
    token = _waits_for_disk.set(False)
    try:
        yield
    finally:
        _waits_for_disk.reset(token)


# Windows refuses to touch a file while a scanner or a sync tool reads it.
_tried_again_briefly = retry(
    retry=retry_if_exception_type(PermissionError),
    wait=wait_exponential(0.005),
    stop=stop_after_attempt(6),
    reraise=True,
)


@_tried_again_briefly
def move(source: Path, target: Path) -> Path:
    """Rename a file, in place of any that has the new name."""
    return source.replace(target)


def move_for_good(source: Path, target: Path) -> None:
    """Rename a file so that a power cut leaves the old target or the whole new one."""
    flush(source)
    move(source, target)
    _flush_folder(target.parent)


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    """Return the first of stem, stem-2, stem-3 and so on that no file in the folder has."""
    stems = chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
    return next(path for path in (folder / f"{each}{suffix}" for each in stems) if not path.exists())


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a kill or a power cut leaves the old content or the new.

    A read-only file is refused, and any other keeps its permissions.
    """
    path = path.resolve() if path.is_symlink() else path
    old = path.stat() if path.exists() else None
    if old and not (old.st_mode & _WRITABLE and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, f"{path.name} is read-only")
    if old and not stat.S_ISREG(old.st_mode):
        path.write_bytes(content)  # a device or a pipe is written to, never replaced
        return
    draft = path.with_name(f".{path.name[:100]}.tmp")
    try:
        if old:
            _inherit(draft, old)
        draft.write_bytes(content)
        flush(draft)
        try:
            move(draft, path)
        except PermissionError:
            _write_in_place(path, content)
        _flush_folder(path.parent)
    finally:
        discard(draft)


def _inherit(draft: Path, old: os.stat_result) -> None:
    """Create a file with the owner and the permissions of the one that it will replace."""
    draft.touch()
    if sys.platform != "win32":
        with suppress(OSError):  # only some users may give a file away
            os.chown(draft, old.st_uid, old.st_gid)
    draft.chmod(stat.S_IMODE(old.st_mode))


@_tried_again_briefly
def flush(path: Path) -> None:
    """Wait until what was written to a file is on the disk."""
    if _waits_for_disk.get():
        with path.open("r+b") as file:
            _wait_for_disk(file.fileno())


def _wait_for_disk(descriptor: int) -> None:
    if not _waits_for_disk.get():
        return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _NO_SUCH_SERVICE:
            raise


def _flush_folder(folder: Path) -> None:
    """Put a folder's new names on the disk. Windows has no call for this."""
    if sys.platform == "win32":
        return
    with suppress(OSError):  # the file is saved even if its folder cannot be read
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _wait_for_disk(descriptor)
        finally:
            os.close(descriptor)


def _write(path: Path, content: bytes) -> None:
    """Write over a file from its start. It is cut only afterwards, so a full disk cannot empty it."""
    with path.open("r+b" if path.exists() else "wb") as file:
        file.write(content)
        file.truncate()
        file.flush()
        _wait_for_disk(file.fileno())


def _write_in_place(path: Path, content: bytes) -> None:
    """Write a file that cannot be replaced, as when a reader on Windows keeps it open.

    A whole copy lies beside it meanwhile, and stays there if the file is left half written.
    """
    if not path.exists():
        _write(path, content)
        return
    with path.open("r+b") as file:  # a file that is locked against writing is refused here, untouched
        before = file.read()
    copy = free_name(path.parent, f"{path.stem[:100]}-rescued", path.suffix)
    try:
        _inherit(copy, path.stat())
        _write(copy, content)
    except OSError:
        discard(copy)
        raise
    _flush_folder(path.parent)
    try:
        _write(path, content)
    except OSError as error:
        if not _put_back(path, before):
            raise OSError(error.errno, f"{error.strerror}. A whole copy is kept as {copy.name}") from error
        discard(copy)
        raise
    discard(copy)


def _put_back(path: Path, content: bytes) -> bool:
    """Give a file the content that it had before a failed write, and return whether that worked."""
    try:
        if path.read_bytes() != content:
            _write(path, content)
    except OSError:
        return False
    return True


def discard(path: Path) -> None:
    """Delete a file, if that can be done."""
    with suppress(OSError):
        path.unlink()
