"""The dialog that chooses the dice."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from core.game.dice import Dice
from core.rolls.as_dice import dice_of
from core.rolls.reader.read import read_text
from core.rolls.reader.recipe import Recipe
from gui.felt.loaded_dice import DiceDialog
from gui.worker import Worker
from tests.helpers import CASES


@pytest.fixture
def used():
    return []


@pytest.fixture
def dialog(qtbot, used):
    parent = QWidget()
    qtbot.addWidget(parent)
    dialog = DiceDialog(parent, used.append)
    dialog.show()
    yield dialog
    dialog.reject()


def test_the_chosen_dice_are_used_and_the_thread_is_freed(qtbot, dialog, used):
    dialog.kind.setCurrentText("A 7 once in so many rolls")
    qtbot.mouseClick(dialog.use_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: bool(used), timeout=30_000)
    assert used == [Dice.sevens("6.5")]
    qtbot.waitUntil(lambda: not dialog.findChildren(Worker))


def test_cancel_keeps_the_dice_even_if_the_work_has_just_finished(qtbot, dialog, used):
    qtbot.mouseClick(dialog.use_button, Qt.MouseButton.LeftButton)
    dialog.findChild(Worker).wait()
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    qtbot.waitUntil(lambda: not dialog.findChildren(Worker))
    assert used == []


def test_dice_from_a_log_need_a_log(qtbot, dialog, used):
    dialog.kind.setCurrentText("As in a log of real rolls")
    qtbot.mouseClick(dialog.use_button, Qt.MouseButton.LeftButton)
    assert dialog.error.text() == "Choose a log first."
    assert used == []


def choose_log(qtbot, dialog, path):
    dialog.kind.setCurrentText("As in a log of real rolls")
    qtbot.mouseClick(dialog.log_button, Qt.MouseButton.LeftButton)
    chooser = QApplication.activeModalWidget()
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    qtbot.waitUntil(dialog.use_button.isEnabled, timeout=30_000)


@pytest.mark.slow
def test_a_doubtful_log_is_used_only_once_its_reading_is_chosen(qtbot, dialog, used):
    choose_log(qtbot, dialog, CASES / "rolls" / "totals-printout.txt")
    assert dialog.caution.isVisible()
    choose_log(qtbot, dialog, CASES / "rolls" / "either-bet-above-each-hand.txt")
    assert "Real rolls" in dialog.question.text() and not dialog.caution.isVisible()
    qtbot.mouseClick(dialog.use_button, Qt.MouseButton.LeftButton)
    assert dialog.error.text() == "Choose how to read the log first."

    qtbot.keyClick(dialog.ways, Qt.Key.Key_Down)
    assert "8 rolls: 6 8 4 8 11 12 6 7" in dialog.ways.currentText()
    qtbot.waitUntil(dialog.caution.isVisible, timeout=30_000)
    qtbot.mouseClick(dialog.use_button, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: bool(used), timeout=30_000)
    assert used == [dice_of(read_text("6 8 4 8 11 12 6 7", Recipe()))]
