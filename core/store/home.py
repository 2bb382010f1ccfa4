"""The data folder, and versioned JSON files that survive kills, damage and other windows."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path

from core.store.writing import move, write_whole
from core.text.decoding import user_path

T = TypeVar("T")

# Each kind of file is at version 1 unless it is listed. In a draft of version 2, no 'each' is left unsaid.
_VERSIONS = {"draft": 2}
LARGEST_FILE = 4_000_000  # bytes
# The errors that come of building something from JSON that is not what was written.
BAD_CONTENT = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
_NO_FILE = (FileNotFoundError, NotADirectoryError)


def format_version(kind: str) -> int:
    """Return the version in which this kind of file is written. Every earlier one is read too."""
    return _VERSIONS.get(kind, 1)


def cause_of(error: OSError) -> str:
    """Return the words for an error. The wait for a lock runs out with none."""
    return error.strerror or "the folder is in use"


class Unusable(Exception):
    """Raised for a file that must be left exactly as it is. The message says why."""


def _build_from(path: Path, kind: str, build: Callable[[dict[str, Any]], T]) -> T:
    try:
        with path.open("rb") as file:
            document = json.loads(file.read(LARGEST_FILE))
    except _NO_FILE:
        raise
    except OSError as error:
        raise Unusable(f"{path.name} cannot be read ({error.strerror}), so it is left as it is.") from error
    version = document["version"]
    if type(version) is int and version > format_version(kind):
        raise Unusable(f"{path.name} is from a newer version of Craps, so it is left as it is.")
    if version not in range(1, format_version(kind) + 1) or document["format"] != f"craps-{kind}":
        raise ValueError
    return build(document)


class Home:
    """The data folder. Trouble with it is told to the user, through `tell`, and never stops play."""

    def __init__(self, folder: Path | None = None, tell: Callable[[str], None] = print) -> None:
        self.folder = folder or user_path(os.environ.get("CRAPS_HOME") or user_data_path("Craps", False))
        self.tell = tell
        self._unsaved: dict[str, tuple[Callable[[], None], str]] = {}  # each failed write, and its cause
        self._told: set[str] = set()

    def tell_once(self, message: str) -> None:
        """Tell the user something, unless this window has already said it."""
        if message not in self._told:
            self._told.add(message)
            self.tell(message)

    def forget_telling(self, message: str) -> None:
        """Let `tell_once` say this again, since the trouble that it told of is over."""
        self._told.discard(message)

    def save(self, name: str, write: Callable[[], None]) -> None:
        """Make a write. If it fails, tell the user, and try it again after the next write that works.

        `name` says what is being saved: a later write of the same name takes the place of one that failed.
        """
        if self._attempt(name, write):
            self.save_the_rest()

    def save_the_rest(self) -> bool:
        """Try once more each write that failed, and return whether everything is now saved."""
        for name, (write, _) in list(self._unsaved.items()):
            self._attempt(name, write)
        return not self._unsaved

    def _attempt(self, name: str, write: Callable[[], None]) -> bool:
        """Make a write and return whether it worked. One that fails is remembered for another try."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write()
        except OSError as error:
            cause = cause_of(error)
            # One message for each spell of trouble, not for each move made during it.
            if all(cause != known for _, known in self._unsaved.values()):
                self.tell(
                    f"Craps cannot save to {self.folder}: {cause}. "
                    "You can play on, but changes are kept only once saving works again."
                )
            self._unsaved[name] = write, cause
            return False
        self._unsaved.pop(name, None)
        return True

    def lock(self, name: str, wait: float = 0) -> BaseFileLock:
        """Return a lock that keeps other windows from the file of this name. It waits `wait` seconds."""
        return FileLock(self.folder / f"{name}.lock", timeout=wait, thread_local=False)

    def write(self, name: str, kind: str, content: dict[str, Any]) -> bytes:
        """Replace NAME.json with this content, marked with its format and version, and return its bytes."""
        document = {"format": f"craps-{kind}", "version": format_version(kind), **content}
        written = json.dumps(document).encode()
        write_whole(self.folder / f"{name}.json", written)
        return written

    def read(self, name: str, kind: str, build: Callable[[dict[str, Any]], T]) -> T | None:
        """Return what `build` makes of NAME.json, or of its copy if it is missing or damaged, or None.

        The file counts as damaged if `build` raises one of `BAD_CONTENT`; it is then set aside, and the
        user is told. A file that is newer or unreadable raises `Unusable`.
        """
        path = self.folder / f"{name}.json"
        try:
            return _build_from(path, kind, build)
        except _NO_FILE:
            is_damaged = False
        except BAD_CONTENT:
            is_damaged = True
        copied = self.read_copy(name, kind, build)
        kept = f" It is kept as {self.set_aside(path)}." if is_damaged else ""
        if copied is not None:
            trouble = "damaged" if is_damaged else "missing"
            self.tell(f"{path.name} is {trouble}, so Craps has restored your {kind} from its copy.{kept}")
            with suppress(OSError):  # the first save reports it
                write_whole(path, self.copy_of(name).read_bytes())
        elif is_damaged:
            self.tell(f"{path.name} is damaged, so Craps starts it afresh.{kept}")
        return copied

    def copy_of(self, name: str) -> Path:
        """Return where the copy of NAME.json is, if it has one."""
        return self.folder / f"{name}.copy.json"

    def read_copy(self, name: str, kind: str, build: Callable[[dict[str, Any]], T]) -> T | None:
        """Return what `build` makes of the copy of NAME.json, or None if there is no sound one."""
        try:
            return _build_from(self.copy_of(name), kind, build)
        except _NO_FILE:
            return None
        except BAD_CONTENT:
            return None

    def set_aside(self, path: Path) -> Path:
        """Rename a damaged file, and return where it now is."""
        names = (path.with_name(f"{path.stem}.damaged-{n}{path.suffix}") for n in count(1))
        try:
            return move(path, next(name for name in names if not name.exists()))
        except OSError as error:
            raise Unusable(f"{path.name} is damaged and cannot be moved, so it is left as it is.") from error
