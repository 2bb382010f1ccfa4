"""The one QThread class: it draws on a generator from `core` until that ends or the user stops it."""

import logging
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from core.text.errors import InputError, RunFailed

Steps = Generator[Any, None, Any]
_BETWEEN_UPDATES = 0.1


@dataclass(frozen=True)
class Ending:
    """`value` is the result, or the last step of work that was stopped or that failed."""

    value: Any = None
    stopped: bool = False
    error: Exception | None = None

    @property
    def message(self) -> str:
        """The error in one line, or nothing."""
        if isinstance(self.error, InputError | RunFailed | None):
            return str(self.error or "")
        return f"That failed: {self.error}"


class Worker(QThread):
    """`progressed` carries a step, and `ended` an `Ending`."""

    # Signal(int) would wrap past 2^32.
    progressed = Signal(object)
    ended = Signal(object)

    def __init__(self, steps: Steps, parent: QObject) -> None:
        super().__init__(parent)
        self._steps = steps

    def run(self) -> None:
        last: Any = None
        told = 0.0
        try:
            with closing(self._steps):
                while True:
                    last = next(self._steps)
                    if self.isInterruptionRequested():
                        break
                    if time.monotonic() - told > _BETWEEN_UPDATES:
                        told = time.monotonic()
                        self.progressed.emit(last)
            ending = Ending(last, stopped=True)
        except StopIteration as end:
            ending = Ending(end.value)
        except InputError as error:
            ending = Ending(error=error)
        except Exception as error:
            logging.exception("A run failed")
            ending = Ending(last, stopped=True, error=error)
        self.ended.emit(ending)


def stop_workers(owner: QObject) -> None:
    """Destroying a running QThread would abort the process."""
    workers = owner.findChildren(Worker)
    for worker in workers:
        worker.requestInterruption()
    for worker in workers:
        worker.wait()
