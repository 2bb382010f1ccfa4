"""Settings of the whole process that keep the window smooth and its errors visible."""

import gc
import logging
import signal
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

from core.store.home import Home
from gui.widgets.dialogs import message_box, pop_up

_ERROR_BOX = "unexpected error"


def _collect_garbage() -> None:
    """Collect the oldest generation that is due, as Python would if its collector were on."""
    counts = gc.get_count()
    thresholds = gc.get_threshold()
    for generation in reversed(range(len(counts))):
        if counts[generation] > thresholds[generation]:
            gc.collect(generation)
            return


def prepare(app: QApplication) -> None:
    """Set the app's name and style, and make it safe for threads. Call this once, before any window."""
    app.setApplicationName("Craps")
    app.setStyle("Fusion")
    # The window waits this long for its turn each time that a worker thread holds the interpreter.
    sys.setswitchinterval(0.0005)
    # Left automatic, a collection could free a Qt object on a worker thread, which crashes.
    gc.disable()
    timer = QTimer(app)
    timer.timeout.connect(_collect_garbage)
    timer.start(250)


def _show_error(text: str) -> None:
    """Show an error over the main window, unless an earlier error is still showing."""
    in_front = QApplication.activeModalWidget()
    if in_front and in_front.objectName() == _ERROR_BOX:
        return
    # Not the active window: there is none while another program is in front.
    windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow)]
    parent = next((window for window in windows if window.isVisible()), None)
    box = message_box(parent, text)
    box.setObjectName(_ERROR_BOX)
    if parent:
        pop_up(box)
    else:
        box.exec()  # the window failed to open, and the app ends as soon as this returns


def report_errors() -> None:
    """Send unexpected errors to a log file and a dialog, because a windowed build has no console."""
    log = Home().folder / "craps.log"
    handlers: list[logging.Handler] = [logging.NullHandler()]
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        handlers = [RotatingFileHandler(log, maxBytes=200_000, backupCount=1, encoding="utf-8")]
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", handlers=handlers)
    logging.raiseExceptions = False

    def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        logging.error("Unexpected error", exc_info=(kind, error, trace))
        _show_error(f"Something went wrong: {error}\n\nThe details are in {log}.")

    sys.excepthook = show
    signal.signal(signal.SIGINT, lambda *_: QApplication.closeAllWindows())
