"""The one QThread class: it draws on a generator from `core` until that ends or the user stops it."""

import logging
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from core.errors import InputError

Steps = Generator[Any, None, Any]
_BETWEEN_UPDATES = 0.1


@dataclass(frozen=True)
class Outcome:
    """`value` is the result, or the last step of work that was stopped."""

    value: Any = None
    stopped: bool = False
    error: Exception | None = None

    @property
    def message(self) -> str:
        return str(self.error) if isinstance(self.error, InputError) else f"That failed: {self.error}"


class Worker(QThread):
    # Signal(int) would wrap past 2^32.
    progressed = Signal(object)
    ended = Signal(object)

    def __init__(self, steps: Steps, parent: QObject) -> None:
        super().__init__(parent)
        self._steps = steps

    def run(self) -> None:
        try:
            with closing(self._steps):
                outcome = self._follow()
        except StopIteration as end:
            outcome = Outcome(end.value)
        except Exception as error:
            if not isinstance(error, InputError):
                logging.exception("A run failed")
            outcome = Outcome(error=error)
        self.ended.emit(outcome)

    def _follow(self) -> Outcome:
        told = 0.0
        while True:
            step = next(self._steps)
            if self.isInterruptionRequested():
                return Outcome(step, stopped=True)
            if time.monotonic() - told > _BETWEEN_UPDATES:
                told = time.monotonic()
                self.progressed.emit(step)


def stop_workers(owner: QObject) -> None:
    """Destroying a running QThread would abort the process."""
    workers = owner.findChildren(Worker)
    for worker in workers:
        worker.requestInterruption()
    for worker in workers:
        worker.wait()
