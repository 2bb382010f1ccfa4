"""A file that belongs to one window, and is saved at every move without waiting for the disk.

The file is replaced at once, which survives a kill. A moment later another thread writes a copy and waits
for the disk, and that survives a power cut. Flushing the file itself would not do: a cut just after the
next move could leave it empty, and Windows cannot replace a file while it is being flushed.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, Timeout

from core.store.chores import Chore
from core.store.home import Home, Unusable
from core.store.writing import flush, without_waiting_for_disk, write_whole

_MOST_WINDOWS = 99
_DELAY = 0.2  # seconds from a move to the writing of its copy


class Slot:
    """One window's own file: `table`, or `table-2` while another window has that.

    It takes the first name that no other window has locked, and calls `load` with it. If `load` raises
    `Unusable`, it moves on to the next name.
    """

    def __init__(self, home: Home, kind: str, load: Callable[[str], None]) -> None:
        self._home, self._kind = home, kind
        self._lock: BaseFileLock | None = None
        self._written: tuple[bytes, tuple[Path, ...]] | None = None  # the latest, and the files it relies on
        self._copying = Chore(self._write_copy, _DELAY)
        self.name = kind
        reasons = []
        for number in range(1, _MOST_WINDOWS + 1):
            self.name = kind if number == 1 else f"{kind}-{number}"
            try:
                with suppress(OSError):  # the first save reports it
                    home.folder.mkdir(parents=True, exist_ok=True)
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
        """Try to lock the present name, and return whether this window now has it."""
        lock = self._home.lock(self.name)
        try:
            lock.acquire()
        except Timeout:
            return False
        self._lock = lock
        return True

    def hold(self) -> None:
        """Make sure of the lock before a write. A disk that refused it at the start may allow it now."""
        if self._lock is None and not self._claim():
            raise OSError(0, f"another window has the {self._kind} open")

    def write(self, content: dict[str, Any], *relied_on: Path) -> None:
        """Replace the file, and have it on the disk soon, after the other files that it relies on."""
        self.hold()
        with without_waiting_for_disk():
            self._written = self._home.write(self.name, self._kind, content), relied_on
        self._copying.ask()
        if self._copying.failure:
            self._copying.finish()  # on this thread, so that the user hears if it fails again
        if self._copying.failure:
            raise self._copying.failure

    def _write_copy(self) -> None:
        assert self._written is not None
        content, relied_on = self._written
        for path in relied_on:
            with suppress(FileNotFoundError):  # a table may have no rolls yet
                flush(path)
        write_whole(self._home.copy_of(self.name), content)

    def close(self) -> None:
        """Put what was saved on the disk, and release the lock, so that another window can have the file."""
        self._copying.finish()
        if self._written is not None:
            with suppress(OSError):  # a failed save was reported
                flush(self._home.folder / f"{self.name}.json")
        if self._lock is not None:
            self._lock.release()
            self._lock = None
