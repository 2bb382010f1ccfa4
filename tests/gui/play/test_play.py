import json

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QLabel

from core.game.dice import FAIR, Dice
from core.game.rules import Game


def totals(page):
    return [page.history.text(row, 1) for row in range(page.history.model().rowCount())]


def words_on(page):
    return [each.text() for each in page.findChildren(QLabel) if each.isVisible()]


def use_dice(user, dice):
    user.window._workspace.use_dice(dice)


@pytest.fixture
def spoken(monkeypatch):
    """The announcements that are handed to Qt for screen readers."""
    messages = []

    def listen(event):
        assert event.type() == QAccessible.Event.Announcement
        messages.append(event.message())

    monkeypatch.setattr(QAccessible, "updateAccessibility", listen)
    return messages


@pytest.mark.parametrize(
    ("rolls", "headline", "words", "money"),
    [
        ("7", "You won!", "natural", "+$1"),
        ("12", "You lost", "craps", "−$1"),
        ("4 9 4", "You won!", "made your point", "+$1"),
        ("6 11 7", "You lost", "seven-out", "−$1"),
    ],
)
@pytest.mark.slow
def test_a_game_to_its_end(user, rolls, headline, words, money):
    page = user.open("Play", rolls)
    user.click(page.tumble)
    for _ in rolls.split():
        user.click(page.roll_button)
    assert (page.stage.verdict.words, page.money.value.text(), page.roll_button.text()) == (
        headline,
        money,
        "Play again",
    )
    assert page.stage.verdict.isVisible() and not page.stage.point.isVisible()
    assert words in page.stage.sentence.text()
    assert page.history.model().rowCount() == len(rolls.split())


def test_space_plays_again_and_the_tally_resets(user):
    page = user.open("Play", "7 2-4")
    user.click(page.tumble)
    user.press("Space", "Space", "Space")
    assert (page.stage.point.point, page.throw.roll, page.chance.value.text()) == (6, (2, 4), "45.45%")
    assert page.games.value.text() == "1"
    user.click(page.reset_button)
    assert (page.games.value.text(), page.stage.point.point) == ("0", 6)
    assert not user.open("Play").tumble.isChecked()


@pytest.mark.slow
def test_a_tumble_gives_nothing_away_and_fast_presses_each_count_once(user):
    page = user.open("Play", "4 5 6 8 9")
    user.press("Space")
    assert (page.throw.flying, page.stage.point.point, page.chance.value.text()) == (True, None, "49.29%")
    user.press("Space", "Space", "Space")
    user.wait(lambda: not page.throw.flying)
    assert [page.history.text(row, 1) for row in range(page.history.model().rowCount())] == [
        "4",
        "5",
        "6",
        "8",
    ]


def test_tab_then_space_presses_the_focused_button_and_a_reset_is_undone(user):
    page = user.open("Play", "7")
    user.click(page.tumble)
    user.press("Space")
    while not page.reset_button.hasFocus():
        user.press("Tab")
    user.press("Space")
    assert (page.games.value.text(), page.stage.verdict.words) == ("0", "You won!")
    user.press("Ctrl+Z")
    assert page.games.value.text() == "1"


def test_a_class_sees_the_same_game(user):
    page = user.open("Play")
    user.click(page.tumble)
    assert page.throw.roll is None
    user.click(page.seed_button)
    user.type(user.dialog.seed, "7")
    user.type(user.dialog.rolls, "2-2")
    user.answer("Start a new game")
    user.click(page.roll_button)
    user.click(page.roll_button)
    assert [page.history.text(row, 0) for row in range(2)] == ["2-2", str(Game(seed=7).roll().dice)]


@pytest.mark.slow
def test_a_roll_is_saved_at_the_press_and_told_only_when_it_lands(user, home, spoken):
    page = user.open("Play", "3-4")
    before = words_on(page)
    user.press("Space")
    saved = json.loads((home / "tally.json").read_text())
    assert (saved["wins"], saved["game"]["rolls"]) == (1, [[3, 4]])
    assert (words_on(page), totals(page), spoken, page.stage.verdict.isVisible()) == (before, [], [], False)
    user.wait(page.stage.verdict.isVisible)
    assert spoken == ["3 and 4. You rolled 7, a natural on the come-out, so you win."]


@pytest.mark.parametrize("tumble", [True, False])
@pytest.mark.slow
def test_each_roll_is_announced_once(user, spoken, tumble):
    page = user.open("Play", "2-2 4-5 6-1")
    page.tumble.setChecked(tumble)
    user.press("Space", "Space", "Space")
    assert page.throw.flying == tumble
    user.wait(lambda: not page.throw.flying)
    assert [words.split(".")[0] for words in spoken] == ["2 and 2", "4 and 5", "6 and 1"]
    assert "you lose" in spoken[-1]


def test_a_press_that_lands_the_last_roll_leaves_the_verdict_up(user):
    page = user.open("Play", "12")
    user.press("Space", "Space")
    assert (page.throw.flying, page.stage.verdict.isVisible(), page.lost.value.text()) == (False, True, "1")
    user.press("Space")
    assert (page.throw.roll, page.stage.verdict.isVisible()) == (None, False)


def test_thrown_dice_roll_what_the_seed_rolls_without_them(user):
    page = user.open("Play")
    user.click(page.seed_button)
    user.type(user.dialog.seed, "7")
    user.answer("Start a new game")
    game = Game(seed=7)
    while not game.over:
        user.click(page.roll_button)
        assert page.throw.roll == game.roll().dice


def test_the_tally_and_the_game_come_back_even_from_the_middle_of_a_throw(user):
    user.open("Play", "7 4 9")
    user.press(*["Space"] * 5)
    page = user.open("Play", "4")
    assert (page.won.value.text(), page.stage.point.point, totals(page)) == ("1", 4, ["4", "9"])
    assert page.throw.roll.total == 9
    user.press("Space")
    page = user.open("Play")
    assert (page.won.value.text(), page.stage.verdict.isVisible()) == ("2", True)


@pytest.mark.slow
def test_the_tally_names_loaded_dice_until_it_is_reset(user):
    page = user.open("Play", "7 4 4")
    user.click(page.tumble)
    user.press("Space", "Space")
    assert not page.unfair_note.isVisible()
    use_dice(user, Dice.sevens(7))
    user.press("Space")
    use_dice(user, FAIR)
    user.press("Space")
    page = user.open("Play")
    assert page.unfair_note.text() == "Includes 1 game with loaded dice (a 7 once in 7 rolls)."
    user.click(page.reset_button)
    assert not page.unfair_note.isVisible()
    user.click(page.undo_button)
    assert page.unfair_note.isVisible()


def test_the_tally_names_rolls_that_were_chosen(user):
    page = user.open("Play")
    user.click(page.tumble)
    user.click(page.seed_button)
    user.type(user.dialog.rolls, "3-4")
    user.answer("Start a new game")
    user.click(page.roll_button)
    assert page.unfair_note.text() == "Includes 1 game with rolls that you chose."


def test_loading_dice_that_can_never_decide_the_point_shows_no_chance(user):
    page = user.open("Play", "4")
    user.press("Space")
    use_dice(user, Dice.faces([0, 0, 0, 0, 0, 1]))
    assert page.chance.value.text() == "0.00%"


@pytest.mark.slow
def test_play_fits_the_smallest_window_with_every_note_up(user, qtbot):
    page = user.open("Play", "7")
    use_dice(user, Dice.sevens(7))
    user.press("Space")
    user.wait(page.unfair_note.isVisible)
    user.wait(lambda: page.height() <= page.parentWidget().height())
    assert page.roll_button.visibleRegion().boundingRect() == page.roll_button.rect()


@pytest.mark.parametrize("size", [(900, 440), (1366, 768)])
def test_the_first_screens_titles_are_level(user, qapp, size):
    window = user.open()
    window.resize(*size)
    qapp.processEvents()
    titles = [each for each in window.welcome.findChildren(QLabel) if each.text() in ("Play", "Analyze")]
    play, analyze = (title.mapTo(window, QPoint()).y() for title in titles)
    assert play == analyze
