"""Changing the game in the window, and how Play and Analyze follow."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from core.game.dice import Dice
from core.game.game_rules import USUAL, GameRules
from gui.widgets.commands import Command

EIGHT_SIDED = GameRules(8, (9, 15), (2, 3, 16), 9)


def click_roll(user, down, across):
    grid = user.dialog.grid
    user.qtbot.mouseClick(grid, Qt.MouseButton.LeftButton, pos=grid.cell_of(down, across).center().toPoint())


def test_a_click_changes_the_chance_at_once_and_analyze_follows(user):
    page = user.open("Analyze")
    user.click(page.game_button)
    assert user.dialog.chance.value.text() == "49.29%"
    click_roll(user, 5, 6)
    assert "Exactly 433 in 990" in user.dialog.details.text()
    user.click(user.dialog.use_button)
    assert "loses on 2, 3, 11 and 12" in user.window.game_band.words.text()
    page.play("1000")
    user.wait(lambda: page.results.chosen is not None)
    assert page.results.shown.game == GameRules(wins_on=(7,), loses_on=(2, 3, 11, 12))
    assert not page.results.dice_note.isVisible()
    user.click(user.window.game_band.usual_button)
    assert "The window now has the usual game" in page.results.dice_note.words.text()
    assert not user.window.game_band.isVisible()


def test_a_refused_game_says_why_and_cancel_changes_nothing(user):
    page = user.open("Play")
    user.menu(Command.CHANGE_GAME)
    click_roll(user, 3, 4)
    click_roll(user, 3, 4)
    assert "7 is the out" in user.dialog.error.text()
    assert not user.dialog.use_button.isEnabled()
    user.dialog.reject()
    assert page._workspace.game == USUAL


def test_the_keyboard_turns_a_total_over(user):
    user.open("Play")
    user.menu(Command.CHANGE_GAME)
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Space):
        user.qtbot.keyClick(user.dialog.grid, key)
    assert "Loses at once: 3 and 12" in " ".join(words.text() for words in user.dialog.lists.values())


@pytest.mark.parametrize("sides", [2, 4, 20])
def test_dice_of_another_size_make_a_game(user, sides):
    page = user.open("Play")
    user.menu(Command.CHANGE_GAME)
    user.dialog.sides.setCurrentText(str(sides))
    user.click(user.dialog.use_button)
    assert page._workspace.game.sides == sides


def test_play_follows_with_points_words_and_numerals(user):
    page = user.open("Play")
    page.tumble.setChecked(False)
    page._workspace.use_game(EIGHT_SIDED)
    assert "9 or 15 wins" in page.stage.sentence.text()
    assert page.stage.point.points == EIGHT_SIDED.points
    user.click(page.seed_button)
    user.dialog.rolls.setText("8-9")
    user.dialog._confirm()
    assert "from 1 to 8" in user.dialog.error.text()
    user.dialog.rolls.setText("8-6 8-1")
    user.dialog._confirm()
    user.click(page.roll_button)
    assert page.fraction.text() == "Exactly 3 in 11"
    assert [cube.numerals[cube.faces_in_view()[0] - 1] for cube in page.throw.cubes()] == [8, 6]
    user.click(page.roll_button)
    assert page.stage.verdict.words == "You lost"
    user.click(user.window.header.rules_button)
    assert any("9 or 15" in words.text() for words in user.dialog.findChildren(QLabel))


def test_the_casino_keeps_its_game_and_shows_no_band(user):
    user.open("Play")._workspace.use_game(EIGHT_SIDED)
    assert user.window.game_band.isVisible()
    user.click(user.window.header.buttons["Table"])
    assert not user.window.game_band.isVisible()
    user.click(user.window.header.rules_button)
    assert any("7 or 11" in words.text() for words in user.dialog.findChildren(QLabel))


def test_loaded_dice_bring_back_the_usual_game_if_they_cannot_play_this_one(user):
    workspace = user.open("Play")._workspace
    workspace.use_game(EIGHT_SIDED)
    workspace.use_dice(Dice.sevens(7))
    assert workspace.game == USUAL
    assert "Loaded dice have six sides" in user.window.notice.text()


def test_a_window_starts_with_the_usual_game(user):
    page = user.open("Play")
    page._workspace.use_game(EIGHT_SIDED)
    user.click(page.roll_button)
    user.window.close()
    assert user.open("Play").fraction.text() == "Exactly 244 in 495"
    assert not user.window.game_band.isVisible()


@pytest.mark.parametrize(("wins_on", "loses_on", "wins"), [((2, 3, 4), (), 100), ((), (2, 3, 4), 0)])
def test_a_game_without_points_is_played_and_charted(user, wins_on, loses_on, wins):
    play = user.open("Play")
    play._workspace.use_game(GameRules(2, wins_on, loses_on, 3))
    assert not play.grab().isNull()
    user.click(user.window.header.buttons["Analyze"])
    results = user.page("Analyze").results
    user.page("Analyze").play("100")
    user.wait(lambda: results.chosen is not None)
    assert results.shown.wins == wins
    for name, chart in results.charts.items():
        user.open_tab(results.tabs, name)
        assert chart.plot.readings
