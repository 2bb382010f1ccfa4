"""The data folder, and versioned JSON files that survive kills, damage and other windows."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path

T = TypeVar("T")

VERSION = 1
_LARGEST = 2_000_000  # bytes; no file that the program writes comes near it


class Unusable(Exception):
    """A file that must be left exactly as it is. The message says why."""


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a kill leaves the old content or the new."""
    path = path.resolve() if path.is_symlink() else path
    draft = path.with_name(f".{path.name[:100]}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


class Home:
    """The data folder. Trouble with it is told to the user and never stops play."""

    def __init__(self, folder: Path | None = None, tell: Callable[[str], None] = print) -> None:
        self.folder = (
            folder or Path(os.environ.get("CRAPS_HOME") or user_data_path("Craps", False)).expanduser()
        )
        self.tell = tell
        self._warned = False

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Around any write: a full or read-only disk gets one message."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self._warn(error)
        try:
            yield
        except OSError as error:
            self._warn(error)

    def _warn(self, error: OSError) -> None:
        if not self._warned:
            self._warned = True
            self.tell(
                f"Craps cannot save to {self.folder}: {error.strerror or 'the folder is in use'}. "
                "You can play on, but changes are kept only once saving works again."
            )

    def lock(self, name: str, wait: float = 0) -> BaseFileLock:
        return FileLock(self.folder / f"{name}.lock", timeout=wait, thread_local=False)

    def write(self, name: str, kind: str, content: dict[str, Any]) -> None:
        document = {"format": f"craps-{kind}", "version": VERSION, **content}
        write_whole(self.folder / f"{name}.json", json.dumps(document).encode())

    def read(self, name: str, kind: str, build: Callable[[dict[str, Any]], T]) -> T | None:
        """What `build` makes of the file, or None if it is missing or had to be set aside as damaged."""
        path = self.folder / f"{name}.json"
        try:
            with path.open("rb") as file:
                document = json.loads(file.read(_LARGEST))
            version = document["version"]
            if type(version) is int and version > VERSION:
                raise Unusable(f"{path.name} is from a newer version of Craps, so it is left as it is.")
            if version != VERSION or document["format"] != f"craps-{kind}":
                raise ValueError
            return build(document)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise Unusable(
                f"{path.name} cannot be read ({error.strerror}), so it is left as it is."
            ) from error
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
            self.tell(
                f"{path.name} is damaged, so Craps starts it afresh. It is kept as {self.set_aside(path)}."
            )
            return None

    def set_aside(self, path: Path) -> Path:
        names = (path.with_name(f"{path.stem}.damaged-{n}{path.suffix}") for n in count(1))
        try:
            return path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise Unusable(f"{path.name} is damaged and cannot be moved, so it is left as it is.") from error


class Slot:
    """One window's own copy of a file: `table`, or `table-2` while another window has that."""

    def __init__(self, home: Home, kind: str, load: Callable[[str], None]) -> None:
        self._home, self._kind = home, kind
        self._lock: BaseFileLock | None = None
        self.name = kind
        reasons = []
        for number in range(1, 100):
            self.name = kind if number == 1 else f"{kind}-{number}"
            try:
                with home.saving():
                    if not self._claim():
                        reasons.append(f"Another window has your {kind} open.")
                        continue
                load(self.name)
                break
            except Unusable as reason:
                self.close()
                reasons.append(str(reason))
        if reasons:
            home.tell(f"{reasons[0]} This window keeps a separate {kind}, in {self.name}.json.")

    def _claim(self) -> bool:
        lock = self._home.lock(self.name)
        try:
            lock.acquire()
        except Timeout:
            return False
        self._lock = lock
        return True

    def hold(self) -> None:
        """Call before writing. A disk that refused the lock at the start may allow it now."""
        if self._lock is None and not self._claim():
            raise OSError(0, f"another window has the {self._kind} open")

    def close(self) -> None:
        if self._lock is not None:
            self._lock.release()
            self._lock = None
