"""Settings of the whole process that keep the window smooth and its errors visible."""

import gc
import logging
import signal
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from core.store.home import Home
from gui.widgets.dialogs import message_box, pop_up


def _collect() -> None:
    due = [
        n
        for n, (count, most) in enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True))
        if count > most
    ]
    if due:
        gc.collect(due[-1])


def prepare(app: QApplication) -> None:
    """Call once, before the first window."""
    app.setApplicationName("Craps")
    app.setStyle("Fusion")
    # The window waits this long for its turn each time that a worker thread holds the interpreter.
    sys.setswitchinterval(0.0005)
    # Left automatic, a collection could free a Qt object on a worker thread, which crashes.
    gc.disable()
    timer = QTimer(app)
    timer.timeout.connect(_collect)
    timer.start(250)


def report_errors() -> None:
    """A windowed build has no console, so faults go to a log file and a dialog."""
    log = Home().folder / "craps.log"
    handlers: list[logging.Handler] = [logging.NullHandler()]
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        handlers = [RotatingFileHandler(log, maxBytes=200_000, backupCount=1, encoding="utf-8")]
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", handlers=handlers)
    logging.raiseExceptions = False

    def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        logging.error("Unexpected error", exc_info=(kind, error, trace))
        if not QApplication.activeModalWidget():
            text = f"Something went wrong: {error}\n\nThe details are in {log}."
            pop_up(message_box(QApplication.activeWindow(), text))

    sys.excepthook = show
    signal.signal(signal.SIGINT, lambda *_: QApplication.closeAllWindows())
