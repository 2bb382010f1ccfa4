import pytest

from core.game import Game


@pytest.mark.parametrize(
    ("rolls", "headline", "words", "money"),
    [
        ("7", "You won!", "natural", "+$1"),
        ("12", "You lost", "craps", "−$1"),
        ("4 9 4", "You won!", "made your point", "+$1"),
        ("6 11 7", "You lost", "seven-out", "−$1"),
    ],
)
def test_a_game_to_its_end(user, rolls, headline, words, money):
    page = user.open("Play", rolls)
    user.click(page.tumble)
    for _ in rolls.split():
        user.click(page.roll_button)
    assert (page.headline.text(), page.money.value.text(), page.roll_button.text()) == (
        headline,
        money,
        "Play again",
    )
    assert words in page.sentence.text()
    assert page.history.model().rowCount() == len(rolls.split())


def test_space_plays_again_and_the_tally_resets(user):
    page = user.open("Play", "7 2-4")
    user.click(page.tumble)
    user.press("Space", "Space", "Space")
    assert (page.point.point, page.dice.roll, page.chance.value.text()) == (6, (2, 4), "45.45%")
    assert page.games.value.text() == "1"
    user.click(page.reset_button)
    assert (page.games.value.text(), page.point.point) == ("0", 6)
    assert not user.open("Play").tumble.isChecked()


def test_a_tumble_gives_nothing_away_and_fast_presses_each_count_once(user):
    page = user.open("Play", "4 5 6 8 9")
    user.press("Space")
    assert (page.dice.tumbling, page.point.point, page.chance.value.text()) == (True, None, "49.29%")
    user.press("Space", "Space", "Space")
    user.wait(lambda: not page.dice.tumbling)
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
    assert (page.games.value.text(), page.headline.text()) == ("0", "You won!")
    user.press("Ctrl+Z")
    assert page.games.value.text() == "1"


def test_a_class_sees_the_same_game(user):
    page = user.open("Play")
    user.click(page.tumble)
    assert page.dice.roll is None
    user.click(page.seed_button)
    user.type(user.dialog.seed, "7")
    user.type(user.dialog.rolls, "2-2")
    user.answer("Start a new game")
    user.click(page.roll_button)
    user.click(page.roll_button)
    assert [page.history.text(row, 0) for row in range(2)] == ["2-2", str(Game(seed=7).roll().dice)]
