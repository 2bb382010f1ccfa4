"""Long work runs on a thread, so that the window never freezes.

The work is a generator from `core`. Each value that it yields is a step, and what it returns is the result.
Stopping it means asking for no more steps.
"""

import logging
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from core.text.errors import InputError, RunFailed

Steps = Generator[Any, None, Any]
_BETWEEN_UPDATES = 0.1  # seconds


def message_of(error: Exception) -> str:
    """Return an error as one line for the user."""
    return str(error) if isinstance(error, InputError | RunFailed) else f"That failed: {error}"


@dataclass(frozen=True)
class Ending:
    """How work came out. If it was stopped or failed, `value` is its last step."""

    value: Any = None
    stopped: bool = False
    error: Exception | None = None

    @property
    def message(self) -> str:
        """The error in one line for the user, or an empty text if there was none."""
        return message_of(self.error) if self.error else ""


class Worker(QThread):
    """The thread that takes the steps of one piece of work. Start one through a `LatestJob`."""

    # Objects, because Signal(int) would wrap past 2^31.
    progressed = Signal(object)
    ended = Signal(object)

    def __init__(self, steps: Steps, parent: QObject) -> None:
        super().__init__(parent)
        self._steps = steps
        self._last_step: Any = None

    def run(self) -> None:
        try:
            with closing(self._steps):
                self._step_until_stopped()
            ending = Ending(self._last_step, stopped=True)
        except StopIteration as end:
            ending = Ending(end.value)
        except InputError as error:
            ending = Ending(error=error)
        except Exception as error:
            logging.exception("A run failed")
            ending = Ending(self._last_step, stopped=True, error=error)
        self.ended.emit(ending)

    def _step_until_stopped(self) -> None:
        """Work that finishes leaves this by `StopIteration`, which carries its result."""
        last_update = 0.0
        while True:
            self._last_step = next(self._steps)
            if self.isInterruptionRequested():
                return
            if time.monotonic() - last_update > _BETWEEN_UPDATES:
                last_update = time.monotonic()
                self.progressed.emit(self._last_step)


class LatestJob(QObject):
    """Runs one piece of work at a time: starting another cancels the last.

    `progressed` carries a step now and then, and `ended` carries an `Ending`. Both arrive on the window's
    thread, and neither comes from work that was cancelled. Each thread is freed when it ends.
    """

    progressed = Signal(object)
    ended = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: Worker | None = None

    @property
    def running(self) -> bool:
        """True from the start of the work until `ended` is sent, or it is cancelled."""
        return self._worker is not None

    def start(self, steps: Steps) -> None:
        """Cancel any work that is under way, and start this."""
        self.cancel()
        self._worker = Worker(steps, self)
        self._worker.progressed.connect(self._pass_on_step)
        self._worker.ended.connect(self._pass_on_ending)
        self._worker.start()

    def stop(self) -> None:
        """Ask the work to end at its next step. `ended` still comes, with that step."""
        if self._worker:
            self._worker.requestInterruption()

    def cancel(self) -> None:
        """Stop the work, and hear no more of it."""
        self.stop()
        self._worker = None

    def _pass_on_step(self, step: object) -> None:
        if self.sender() is self._worker:
            self.progressed.emit(step)

    def _pass_on_ending(self, ending: Ending) -> None:
        worker = self.sender()
        assert isinstance(worker, Worker)
        worker.wait()
        worker.deleteLater()
        if worker is self._worker:
            self._worker = None
            self.ended.emit(ending)


def stop_workers(owner: QObject) -> None:
    """End all the work under `owner`, and wait for it. Destroying a running QThread aborts the process."""
    workers = owner.findChildren(Worker)
    for worker in workers:
        worker.requestInterruption()
    for worker in workers:
        worker.wait()
