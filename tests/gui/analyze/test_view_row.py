"""The row of Analyze's views, and what its first result shows."""

import pytest

from tests.gui.analyze.test_analyze import run


def marked(page):
    return [title for title, button in page.view_row.buttons.items() if button.isChecked()]


@pytest.mark.slow
def test_the_row_is_in_every_view_and_marks_the_one_on_show(user):
    page = user.open("Analyze")
    views = {
        "Why": lambda: page.why.next_button,
        "Many runs": lambda: page.many.summary,
        "Ruin": lambda: page.ruin.summary,
        "Check a program": lambda: page.claim.check_button,
        "The run": lambda: page.games,
    }
    for title, part in views.items():
        for _ in range(2):  # a second click must not take the mark off
            user.click(page.view_row.buttons[title])
            user.wait(part().isVisible)
            assert marked(page) == [title]


def test_the_intervals_are_a_click_away_and_stay_as_they_were_left(user):
    page = user.open("Analyze")
    run(user, page, "1000", "1")
    cards = page.results.figures.cards
    assert [card.stat.name.text() for card in cards.values()] == [
        "Games won",
        "Games lost",
        "Percentage won",
        "Money at $1 a game",
        "Average per game",
    ]
    assert cards["win_percent"].notes.text() == "Expected 49.3%"
    page.results.intervals.setFocus()
    user.press("Space")
    assert "95%: " in cards["win_percent"].notes.text()
    assert "95%: " in user.open("Analyze").results.figures.cards["net_dollars"].notes.text()


def test_the_runs_so_far_appear_with_the_second_run(user):
    page = user.open("Analyze")
    run(user, page, "10")
    assert not page.results.earlier.isVisible() and not page.results.unfold_button.isVisible()
    run(user, page, "10")
    assert page.results.earlier.isVisible()


def test_the_modes_button_and_its_key_lead_back_to_the_run(user):
    page = user.open("Analyze")
    user.click(page.view_row.buttons["Why"])
    user.click(user.window.header.buttons["Analyze"])
    assert page.games.isVisible() and marked(page) == ["The run"]
    user.click(page.view_row.buttons["Check a program"])
    user.press("Ctrl+2")
    assert page.games.hasFocus() and marked(page) == ["The run"]
