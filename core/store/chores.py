"""Work for the disk that the window's thread must not wait for."""

import atexit
from collections.abc import Callable
from threading import Lock, Timer


class Chore:
    """Work that is done on a thread of its own, `delay` seconds after it is asked for.

    Asking again meanwhile adds nothing. The work must not touch the window, so it tells the user nothing:
    if it raises an `OSError`, that is kept as `failure` until it next works.
    """

    def __init__(self, work: Callable[[], None], delay: float) -> None:
        self._work, self._delay = work, delay
        self._timer: Timer | None = None  # None unless the work is due
        self._asking, self._working = Lock(), Lock()
        self.failure: OSError | None = None

    def ask(self) -> None:
        """Have the work done soon."""
        with self._asking:
            if self._timer is None:
                _unfinished.add(self)
                self._timer = Timer(self._delay, self.finish)
                self._timer.daemon = True
                self._timer.start()

    def finish(self) -> None:
        """Wait for work that has begun, and do now any that is due."""
        with self._working:
            if self._take_turn():
                try:
                    self._work()
                    self.failure = None
                except OSError as error:
                    self.failure = error
            with self._asking:
                if self._timer is None:
                    _unfinished.discard(self)

    def _take_turn(self) -> bool:
        """Say whether the work is due. From here on, asking for it has it done again."""
        with self._asking:
            timer, self._timer = self._timer, None
        if timer is not None:
            timer.cancel()
        return timer is not None


_unfinished: set[Chore] = set()


@atexit.register
def finish_chores() -> None:
    """Do now every chore that is due."""
    for chore in _unfinished.copy():
        chore.finish()
