"""A search's results say which dice made them, and how long each leader plays."""

from core.game.dice import Dice
from tests.gui.plan.test_plan import searched


def test_a_search_names_its_dice_and_can_be_run_again_with_the_windows(user):
    page = user.open("Plan")
    user.click(page.search_button)
    page.search.among.setCurrentText("The numbers of Martingale")
    user.type(page.search.ranges[0], "1..2")
    results = searched(user, page.search)
    assert "fair dice" in results.heading.text().lower()
    assert "It plays for" in results.verdict.text()
    assert not results.dice_note.isVisible()

    loaded = Dice.sevens(7)
    page._workspace.use_dice(loaded)
    assert "This result is for fair dice" in results.dice_note.words.text()
    user.click(results.dice_note.again_button)
    user.wait(lambda: results.isVisible() and results.search.setup.dice == loaded)
    assert "LOADED" in results.heading.text()
    assert not results.dice_note.isVisible()
