"""Keep two windows from writing the same file."""

from collections.abc import Callable
from contextlib import suppress

from filelock import BaseFileLock, Timeout

from core.store.home import Home, Unusable

_MOST_WINDOWS = 99


class Slot:
    """A slot is one window's own copy of a file: `table`, or `table-2` while another window has that.

    It takes the first name that no other window has locked, and calls `load` with it. If `load` raises
    `Unusable`, it moves on to the next name.
    """

    def __init__(self, home: Home, kind: str, load: Callable[[str], None]) -> None:
        self._home, self._kind = home, kind
        self._lock: BaseFileLock | None = None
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

    def close(self) -> None:
        """Release the lock, so that another window can have the file."""
        if self._lock is not None:
            self._lock.release()
            self._lock = None
