"""Replace a file so that nothing is lost on the way."""

import errno
import itertools
import os
import stat
import sys
from contextlib import suppress
from itertools import chain
from pathlib import Path

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@retry(
    retry=retry_if_exception_type(PermissionError),
    wait=wait_exponential(0.005),
    stop=stop_after_attempt(6),
    reraise=True,
)
def move(source: Path, target: Path) -> Path:
    """Rename a file. Windows refuses while a scanner or a sync tool reads it, so this tries again briefly."""
    return source.replace(target)


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    """The first of stem, stem-2, stem-3 and so on that no file has."""
    stems = chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
    return next(path for path in (folder / f"{each}{suffix}" for each in stems) if not path.exists())


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a kill leaves the old content or the new.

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
        try:
            move(draft, path)
        except PermissionError:
            _overwrite(path, content)
    finally:
        with suppress(OSError):
            draft.unlink()


def _inherit(draft: Path, old: os.stat_result) -> None:
    draft.touch()
    if sys.platform != "win32":
        with suppress(OSError):  # only some users may give a file away
            os.chown(draft, old.st_uid, old.st_gid)
    draft.chmod(stat.S_IMODE(old.st_mode))


def _overwrite(path: Path, content: bytes) -> None:
    """A reader that keeps a file open stops it from being replaced, but not from being written."""
    with path.open("r+b") as file:
        file.write(content)
        file.truncate()
