"""Exports hold up nothing, lose nothing, and leave nothing behind."""

import gc
import time
from threading import Event

import pytest
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLineEdit
from shiboken6 import getAllValidWrappers

from gui.widgets.commands import Command
from gui.widgets.dialogs import Dialog, pop_up
from gui.widgets.files import Saving, export_on_a_thread
from tests.gui.widgets.test_paper import analyzed


def start_saving(user, parent, path, content):
    export_on_a_thread(parent, "figures", "csv", content)
    user.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    user.dialog.accept()


def test_the_window_goes_on_while_a_file_is_made_and_closing_waits_for_it(user, tmp_path):
    window, path, may_end = user.open(), tmp_path / "slow.csv", Event()
    start_saving(user, window, path, lambda: b"whole" if may_end.wait(20) else b"the window was held")
    assert not path.exists()
    window.close()
    window.close()
    may_end.set()
    user.wait(window.isHidden)
    assert path.read_bytes() == b"whole"


def test_the_window_stays_open_if_the_export_that_it_waits_for_fails(user, tmp_path):
    window, path, may_end = user.open(), tmp_path / "blocked.csv", Event()
    start_saving(user, window, path, lambda: bytes(may_end.wait(20)))
    start_saving(user, window, tmp_path / "other.csv", bytes)
    window.close()
    path.mkdir()  # no file can be written in its place
    may_end.set()
    user.wait_for_files()
    assert window.isVisible() and "blocked.csv could not be saved" in user.dialog.text()


def test_a_file_that_cannot_be_saved_is_told_though_its_dialog_has_closed(user, tmp_path):
    dialog, path, may_end = Dialog(user.open(), "Figures", 400, 300), tmp_path / "blocked.csv", Event()
    pop_up(dialog)
    start_saving(user, dialog, path, lambda: bytes(may_end.wait(20)))
    dialog.accept()
    path.mkdir()  # no file can be written in its place
    may_end.set()
    user.wait_for_files()
    assert "blocked.csv could not be saved" in user.dialog.text()


@pytest.mark.slow
def test_a_saved_report_is_freed(user, tmp_path):
    def documents_after_saving(name):
        user.choose_file(Command.SAVE_REPORT, tmp_path / name)
        gc.collect()
        return sum(isinstance(each, QTextDocument) for each in getAllValidWrappers())

    analyzed(user)
    first = documents_after_saving("first.pdf")
    assert documents_after_saving("second.pdf") <= first


def test_of_two_exports_to_one_file_the_later_stays(user, tmp_path):
    window, path, later_is_made = user.open(), tmp_path / "figures.csv", Event()

    def slow():
        later_is_made.wait(20)
        time.sleep(0.1)  # in which the later one would be written, if it did not wait
        return b"earlier"

    def quick():
        later_is_made.set()
        return b"later"

    Saving(window, path, slow)
    Saving(window, path, quick)
    user.wait_for_files()
    assert path.read_bytes() == b"later"
