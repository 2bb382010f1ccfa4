"""Fetch what the modes will need while the first screen is being read."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from core.game.dice import FAIR
from core.table.house_rules import HouseRules
from gui.worker import LatestJob, Steps

_SLICE = 0.005  # seconds of the window's time, between two rounds of its events


def warm_up(window: QWidget, rules: HouseRules, then: Callable[[], None]) -> None:
    """Load the libraries and the bets of these rules, and call `then`. Closing the window ends it."""
    classes = _build_qt_classes()

    def go_on() -> None:
        if not window.isVisible():
            return
        until = time.perf_counter() + _SLICE
        for _ in classes:
            if time.perf_counter() > until:
                QTimer.singleShot(0, window, go_on)
                return
        loader = LatestJob(window)
        loader.ended.connect(then)
        loader.start(_load_libraries(rules))

    QTimer.singleShot(0, window, go_on)


def _build_qt_classes() -> Iterator[object]:
    """Build Qt's classes one at a time, on the window's thread, before the loader starts.

    PySide6 builds a class on first use, and crashes if a second thread asks for it meanwhile. Importing
    pyqtgraph asks for them all.
    """
    from PySide6 import QtCore, QtGui, QtSvg, QtWidgets

    for module in (QtCore, QtGui, QtWidgets, QtSvg):
        for name in dir(module):
            yield getattr(module, name)


def _load_libraries(rules: HouseRules) -> Steps:
    """Import the slow libraries and compile the bets and systems, in steps that can be stopped."""
    import core.analysis.simulator.batch

    yield
    import pyqtgraph  # noqa: F401

    yield
    from core.strategy.system import BUILT_IN, built_in
    from core.table.compiled_bets import compile_bets

    yield compile_bets(rules, None, FAIR)
    yield from map(built_in, BUILT_IN)
    import core.rolls.replay.report  # and with it, most of what the table needs

    yield
    import core.checking.classes.marking  # noqa: F401
