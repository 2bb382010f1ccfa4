"""A run bar is what a mode shows while it works: the progress, the time left and a Stop button."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from core.text.formatting import percent, time_left
from gui.theme import zoomed
from gui.widgets.controls import label, stop_button
from gui.widgets.layout import card, column, row
from gui.worker import LatestJob, Steps

_BAR_STEPS = 1000
Describe = Callable[[Any], tuple[float, str]]  # a step's share of the work, and words for it


def as_share(done: float) -> tuple[float, str]:
    """Describe a step that is only the share of the work done."""
    return done, percent(done, 0)


class RunBar(QWidget):
    """Runs one piece of work for a `JobView`, and shows its progress. `ended` carries its `Ending`."""

    ended = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._job = LatestJob(self)
        self._job.progressed.connect(self._show)
        self._job.ended.connect(self.ended)
        self._describe: Describe | None = as_share
        self._started = 0.0
        self._title = label("", "title", center=True)
        self.status = label("", "lead", center=True)
        self.time_left = label("", "muted", center=True)
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Progress")
        self.bar.setTextVisible(False)
        self.stop_button = stop_button(self.stop, "primary")
        stop = row(None, self.stop_button, None)
        panel = card(self._title, self.status, self.bar, self.time_left, stop, spacing=14, margin=28)
        zoomed(panel.setMaximumWidth, 640)
        self.setLayout(column(None, row(None, (panel, 9), None), None))
        self.setFocusProxy(self.stop_button)

    @property
    def running(self) -> bool:
        """True while work is under way."""
        return self._job.running

    def start(self, title: str, steps: Steps, describe: Describe | None = as_share) -> None:
        """Start the work. `describe` turns each step into the share that is done, and words for it.

        Work that cannot tell how far it is passes None, and gets a bar that only shows that it is busy.
        """
        self._describe, self._started = describe, time.monotonic()
        self._title.setText(title)
        self.status.setText("Starting" if describe else "This can take a moment")
        self.time_left.setText(time_left(0, 0) if describe else "")
        self.bar.setRange(0, _BAR_STEPS if describe else 0)
        self.bar.setValue(0)
        self._job.start(steps)

    def stop(self) -> None:
        """Ask the work to end at its next step."""
        self._job.stop()

    def cancel(self) -> None:
        """Stop the work, and hear no more of it."""
        self._job.cancel()

    def _show(self, step: object) -> None:
        if self._describe:
            done, words = self._describe(step)
            self.bar.setValue(int(_BAR_STEPS * done))
            self.status.setText(words)
            self.time_left.setText(time_left(done, time.monotonic() - self._started))
