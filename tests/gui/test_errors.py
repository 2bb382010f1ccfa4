"""An unexpected error stays on the screen until it is dismissed."""

import gc
import logging
import signal
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from gui.runtime import report_errors
from gui.widgets.dialogs import TextPrompt, pop_up


@pytest.fixture
def fail(monkeypatch):
    """Reports an error as the app would."""

    def report(words):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "excepthook", sys.excepthook)
            patch.setattr(signal, "signal", lambda *_: None)
            patch.setattr(logging, "raiseExceptions", True)
            patch.setattr(logging.root, "handlers", [])
            report_errors()
            sys.excepthook(ValueError, ValueError(words), None)
            logging.root.handlers[0].close()

    return report


def errors_in_view():
    gc.collect()
    QApplication.processEvents()
    boxes = [each for each in QApplication.topLevelWidgets() if isinstance(each, QMessageBox)]
    return [box.text().splitlines()[0] for box in boxes if box.isVisible()]


def test_it_stays_while_another_program_is_in_front(user, fail, monkeypatch, home):
    user.open()
    monkeypatch.setattr(QApplication, "activeWindow", lambda: None)
    fail("first")
    fail("second")
    assert errors_in_view() == ["Something went wrong: first"]
    assert "ValueError: second" in (home / "craps.log").read_text()
    user.answer("OK")
    assert errors_in_view() == []


def test_it_outlives_the_dialog_that_was_open(user, fail):
    prompt = TextPrompt(user.open(), "Name", "Its name", "", print)
    pop_up(prompt)
    fail("in a dialog")
    prompt.reject()
    assert errors_in_view() == ["Something went wrong: in a dialog"]
    user.answer("OK")


def test_it_shows_when_the_window_could_not_open(user, fail):
    seen = []

    def read_and_dismiss():
        seen.extend(errors_in_view())
        user.answer("OK")

    QTimer.singleShot(0, read_and_dismiss)
    fail("no window")
    assert seen == ["Something went wrong: no window"]
