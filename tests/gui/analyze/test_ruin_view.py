import json

import pytest

from core.game.game_rules import GameRules
from gui.widgets.commands import Command
from tests.gui.exports import csv_records, pdf_says


def open_ruin(user):
    page = user.open("Analyze")
    user.click(page.view_row.buttons["Ruin"])
    user.wait(page.ruin.heading.isVisible)
    return page.ruin


def expected(view):
    return [card.notes.text().splitlines()[0] for card in view.figures.cards.values()]


@pytest.mark.slow
def test_the_ruin_shows_the_exact_chance_and_follows_the_game(user):
    view = open_ruin(user)
    assert "The exact chance of reaching $20 is 43.0%." in view.summary.text()
    assert len(view.charts["The gamblers' money"].plot.readings) == 30
    view._workspace.use_game(GameRules(2, (3,), (2, 4), 3))
    user.click(view.dice_note.again_button)
    user.wait(view.heading.isVisible)
    assert expected(view) == ["Expected 50.0%", "Expected 100.0"]
    assert not view.dice_note.isVisible()


def test_a_goal_under_the_start_is_refused(user):
    view = open_ruin(user)
    user.type(view.goal, "5")
    user.click(view.run_button)
    assert "more than the $10" in view.error.text()


@pytest.mark.slow
def test_the_gamblers_are_there_after_a_restart(user):
    before = open_ruin(user).result
    assert open_ruin(user).result == before


def test_stop_keeps_the_gamblers_who_have_finished(user):
    view = open_ruin(user)
    for field, text in ((view.money, "100"), (view.goal, "200"), (view.gamblers, "100k")):
        user.type(field, text)
    user.click(view.run_button)
    user.wait(lambda: view.run_bar.bar.value() > 0)
    user.click(view.run_bar.stop_button)
    user.wait(view.heading.isVisible)
    assert "stopped short of 100,000" in view.heading.text()
    assert expected(view)[0] == "Expected 5.6%"


def test_the_exports_hold_the_exact_chance_and_every_gambler(user, tmp_path):
    ruin = open_ruin(user).result
    chance = 1 / (1 + (251 / 244) ** 10)
    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "r.json").read_text("utf-8"))
    assert (document["exact"]["p_goal"], document["reached"]) == (pytest.approx(chance), ruin.reached)
    assert [(each["reached_goal"], each["games"]) for each in document["gamblers"]] == list(ruin.gamblers)
    records = csv_records(user.choose_file(Command.EXPORT_CSV, tmp_path / "r.csv"))
    (figure,) = [row for row in records if row["item"] == "p_goal"]
    assert (float(figure["value"]), float(figure["exact"])) == pytest.approx((ruin.reached / 1000, chance))
    assert sum(row["ending"] == "reached $20" for row in records) == ruin.reached
    saved = user.choose_file(Command.SAVE_REPORT, tmp_path / "r.pdf")
    assert pdf_says(saved, f"Reached $20 {ruin.reached / 10:.1f}% 43.0%")
