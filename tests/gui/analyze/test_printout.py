"""A printout is refereed in the window, beside a key that the user can correct."""

import json
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from core.checking.referee.key import Meaning
from core.checking.rulings import Ruling
from gui.analyze.check.key import MEANING, SAMPLE, UNSETTLE
from gui.analyze.check.printout import PrintoutView
from gui.widgets.commands import Command

CASES = Path(__file__).parents[2] / "cases" / "printouts"
GAMES = [
    (7, "Hooray"),
    (4, 9, 4, "Hooray"),
    (2, "You lose"),
    (6, 8, 7, "You lose"),
    (11, "Hooray"),
    (5, 10, 7, "You lose"),
]
PRINTOUT = "".join(f"Rolled {each}\n" if isinstance(each, int) else f"{each}\n" for g in GAMES for each in g)

pytestmark = pytest.mark.slow


@pytest.fixture
def view(user):
    page = user.open("Analyze")
    user.menu(Command.CHECK)
    user.refocus()
    user.open_tab(page.claim.tabs, "A printout")
    return page.claim.printout


def ruled(user, view, ruling):
    user.wait(lambda: view.badge.ruling is ruling and view.export_button.isEnabled())


def click_cell(user, view, sample, column):
    row = [entry.sample for entry in view.key.entries].index(sample)
    cell = view.key.model().index(row, column)
    view.key.scrollTo(cell)
    user.qtbot.mouseClick(
        view.key.viewport(), Qt.MouseButton.LeftButton, pos=view.key.visualRect(cell).center()
    )


def pick(user, words):
    menu = QApplication.activePopupWidget()
    (action,) = [each for each in menu.actions() if each.text() == words]
    user.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def test_a_short_run_leads_to_the_printout_and_its_wrong_line(user, tmp_path):
    page = user.open("Analyze")
    user.menu(Command.CHECK)
    user.type(page.claim.wins, "49")
    user.type(page.claim.games, "100")
    user.click(page.claim.check_button)
    user.click(page.claim.printout_link)
    view = page.claim.printout
    user.choose_file(view.open_button, CASES / "point-overwritten.txt")
    ruled(user, view, Ruling.WRONG)
    assert view.text.marked == 6
    assert 6 in view.key.entry.lines
    view.text.scroll_to(1000)
    user.click(view.line_button)
    assert 6 in dict(view.text.lines_in_view())
    saved = user.choose_file(Command.EXPORT_JSON, tmp_path / "ruling.json")
    assert json.loads(saved.read_text("utf-8"))["ruling"] == "wrong"


def test_a_shape_lights_its_lines_and_a_line_chooses_its_shape(user, view):
    user.paste(view.text, PRINTOUT)
    ruled(user, view, Ruling.RIGHT)
    assert [entry.words for entry in view.key.entries] == ["A roll", "A win", "A loss"]
    click_cell(user, view, "You lose", SAMPLE)
    assert view.text.lit == {8, 12, 18}
    view.text.setFocus()
    user.press("Ctrl+Home", "Down")
    assert view.key.entry.sample == "Hooray"
    assert view.text.lit == {2, 6, 14}


def test_the_ruling_follows_a_click_in_the_key_and_the_choice_can_be_taken_back(user, view):
    keys = []
    view.key_corrected.connect(keys.append)
    user.paste(view.text, PRINTOUT)
    ruled(user, view, Ruling.RIGHT)
    click_cell(user, view, "Hooray", MEANING)
    pick(user, "A loss")
    ruled(user, view, Ruling.WRONG)
    assert view.text.marked == 2
    shape = view.key.entry.shape
    click_cell(user, view, "Hooray", MEANING)
    pick(user, UNSETTLE)
    ruled(user, view, Ruling.RIGHT)
    assert keys == [{shape: Meaning(won=False)}, {}]


def test_the_key_is_corrected_by_keyboard_and_does_not_pass_to_the_next_printout(user, view):
    user.paste(view.text, PRINTOUT)
    ruled(user, view, Ruling.RIGHT)
    view.key.setFocus()
    user.press("Ctrl+Home", "Down", "Space")
    while QApplication.activePopupWidget().activeAction().text() != "A loss":
        user.press("Down")
    user.press("Return")
    ruled(user, view, Ruling.WRONG)
    user.refocus()
    user.paste(view.text, PRINTOUT)
    ruled(user, view, Ruling.RIGHT)


def test_a_printout_is_handed_over_with_its_settled_key(user, view):
    handed = PrintoutView(view._workspace, read_only=True)
    user.qtbot.addWidget(handed)
    handed.show()
    handed.show_printout(PRINTOUT, {})
    ruled(user, handed, Ruling.RIGHT)
    with user.qtbot.assertNotEmitted(handed.key_corrected):
        handed.show_printout(PRINTOUT, {handed.key.entries[1].shape: Meaning(won=False)})
        ruled(user, handed, Ruling.WRONG)
    user.qtbot.keyClicks(handed.text, "x")
    assert handed.text.printout() == PRINTOUT
    assert not handed.open_button.isVisible()


def test_a_long_printout_arrives_bit_by_bit_and_one_undo_takes_it_back(user, view):
    user.paste(view.text, "Rolled 7")
    user.paste(view.text, PRINTOUT * 200)
    assert view.text.blockCount() < 2000
    user.wait(lambda: not view.text.is_writing)
    assert view.text.printout() == PRINTOUT * 200
    user.press("Ctrl+Z")
    assert view.text.printout() == "Rolled 7"


def test_a_paste_past_the_limit_is_refused_and_nothing_is_lost(user, view):
    user.paste(view.text, PRINTOUT)
    user.paste(view.text, "7 " * 100_000)
    assert "too long" in view.reason.text()
    assert view.text.printout() == PRINTOUT


def test_a_ruling_fits_the_smallest_window(user, view):
    view.open_file(CASES / "wrong-a-list-for-each-game.txt")
    ruled(user, view, Ruling.WRONG)
    QApplication.processEvents()
    for part in (view.badge, view.reason, view.games_button):
        assert part.visibleRegion().boundingRect() == part.rect()


def test_terminal_colours_are_not_shown(user, view):
    user.paste(view.text, PRINTOUT.replace("Hooray", "\x1b[32mHooray\x1b[0m"))
    assert view.text.printout() == PRINTOUT


def test_the_test_games_are_saved_and_can_be_dropped_back(user, view, tmp_path):
    user.drop(view.text, user.choose_file(view.games_button, tmp_path / "games.txt"))
    ruled(user, view, Ruling.RIGHT)
    assert view.decision.unreached == []


def test_one_click_makes_the_chosen_shape_a_win_or_a_loss(user, view):
    user.paste(view.text, PRINTOUT)
    ruled(user, view, Ruling.RIGHT)
    assert not view.results.buttons[False].isEnabled()
    click_cell(user, view, "Hooray", SAMPLE)
    user.click(view.results.buttons[False])
    ruled(user, view, Ruling.WRONG)
    user.click(view.results.buttons[True])
    ruled(user, view, Ruling.RIGHT)
