"""The Casino dialog: its groups of rules, and the casinos that it saves."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPushButton, QWidget

from core import HouseRules
from core.table.casino import Casino
from core.table.house_rules import UNNAMED
from gui.felt.casino_dialog import CasinoDialog
from gui.widgets.dialogs import TextPrompt


@pytest.fixture
def open_dialog(qtbot, tmp_path, monkeypatch):
    monkeypatch.setenv("CRAPS_HOME", str(tmp_path))
    parent = QWidget()
    qtbot.addWidget(parent)

    def opened(rules):
        applied = []
        dialog = CasinoDialog(
            parent, Casino(UNNAMED, rules), 30000, lambda casino, _: applied.append(casino.rules)
        )
        dialog.show()
        return dialog, applied

    return opened


@pytest.fixture
def press(qtbot):
    def pressed(window, text):
        (button,) = [each for each in window.findChildren(QPushButton) if each.text() == text]
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    return pressed


@pytest.fixture
def save_as(qtbot, press):
    def saved(dialog, name):
        press(dialog, "Save as…")
        prompt = dialog.findChild(TextPrompt)
        qtbot.keyClicks(prompt.field, name)
        press(prompt, "OK")

    return saved


def test_rules_are_saved_chosen_and_deleted(qtbot, open_dialog, press, save_as):
    first, _ = open_dialog(HouseRules(odds="full double"))
    first.inputs["side_bets"].boxes["fire"].click()
    save_as(first, "Downtown")
    assert first.casinos.currentText() == "Downtown"

    second, applied = open_dialog(HouseRules())
    assert not second.delete_button.isEnabled()
    qtbot.keyClicks(second.casinos, "Downtown")
    press(second, "Delete")
    press(second.findChild(QMessageBox), "Delete")
    assert (second.casinos.currentText(), second.casinos.findText("Downtown")) == ("Unnamed casino", -1)
    press(second, "Apply")
    assert applied == [HouseRules(odds="full double", side_bets="small, tall, all")]


@pytest.mark.parametrize(("answer", "minimum"), [("Cancel", "10"), ("Replace them", "25")])
def test_saved_rules_are_replaced_only_when_the_user_agrees(
    qtbot, open_dialog, press, save_as, answer, minimum
):
    save_as(open_dialog(HouseRules(minimum=10))[0], "Downtown")
    dialog, _ = open_dialog(HouseRules(minimum=25))
    save_as(dialog, "Downtown")
    press(dialog.findChild(QMessageBox), answer)
    later, _ = open_dialog(HouseRules())
    qtbot.keyClicks(later.casinos, "Downtown")
    assert later.inputs["minimum"].text() == minimum


def test_a_wrong_value_on_another_tab_is_brought_into_view(open_dialog, press):
    dialog, applied = open_dialog(HouseRules())
    dialog.inputs["easy_hop_pays"].setText("lots")
    press(dialog, "Apply")
    assert dialog.inputs["easy_hop_pays"].isVisible()
    assert "easy hop" in dialog.error.text()
    assert not applied


@pytest.mark.parametrize(("typed", "cause"), [("10", "under the table minimum of $25"), ("lots", "bankroll")])
def test_a_bankroll_that_cannot_play_is_refused(open_dialog, press, typed, cause):
    dialog, applied = open_dialog(HouseRules(minimum=25))
    dialog.bankroll.setText(typed)
    press(dialog, "Apply")
    assert cause in dialog.error.text()
    assert not applied
