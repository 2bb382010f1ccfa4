"""The dialog that chooses the dice."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.game.dice import Dice
from gui.felt.loaded_dice import DiceDialog
from gui.worker import Worker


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
