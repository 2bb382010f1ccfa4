import json

import pytest
from PySide6.QtWidgets import QLineEdit

from core.planning.playing.system import system_for_rule
from core.text.formatting import chance_words, money
from gui.widgets.commands import Command
from tests.gui.exports import csv_records, csv_values, pdf_says
from tests.gui.plan.test_plan import nights_shown, planned, stake_listed


def an_evening(user, **fields):
    return planned(user, **{"goal": "150", "hours": "0.5"} | fields)


@pytest.mark.slow
def test_an_evening_shows_both_kinds_of_night_and_exports_both_plays(user, tmp_path):
    page = an_evening(user)
    best, rule = page.plan.best, page.plan.rule.play
    assert page.plan.aim.rolls == 50
    nets, chances = rule.session.nets, rule.session.chances
    for (_, how_often, going_home), kind in zip(
        nights_shown(page.answer), (nets >= 5000, nets < 5000), strict=True
    ):
        mean = 10_000 + nets[kind] @ chances[kind] / chances[kind].sum()
        assert how_often == chance_words(chances[kind].sum())
        assert going_home == f"You go home with {money(mean, places=0)} on average."

    pdf = user.choose_file(Command.SAVE_REPORT, tmp_path / "plan.pdf")
    assert pdf_says(pdf, f"The rule: ends bust {chance_words(rule.p_bust)}")
    assert pdf_says(pdf, f"The best play: ends bust {chance_words(best.p_bust)}")
    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "plan.json").read_text("utf-8"))
    assert (document["chance"], document["p_bust"]) == (best.chance, best.p_bust)
    assert (document["rule"]["chance"], document["first_move"]["stake"]) == (
        rule.chance,
        best.first.stake / 100,
    )
    table = user.choose_file(Command.EXPORT_CSV, tmp_path / "plan.csv")
    assert float(csv_values(table)["p_bust"]) == best.p_bust
    at_the_start = [row for row in csv_records(table) if row["rolls_left"] == "50"]
    assert stake_listed(at_the_start, 100) == best.first.stake


@pytest.mark.slow
def test_a_chance_short_of_certain_never_reads_as_certain(user):
    page = an_evening(user, bankroll="25000", minimum="5", goal="24600", hours="1", most="5")
    assert [how_often for _, how_often, _ in nights_shown(page.answer)] == ["over 99.9%", "under 0.1%"]
    assert "100" not in page.answer.headline.text() + page.answer.best.text()


@pytest.mark.slow
def test_the_goal_may_be_blank_only_with_hours(user):
    assert an_evening(user, goal="").plan.aim.only_to_last
    assert "or how many hours" in planned(user, goal="").error.text()


@pytest.mark.slow
def test_an_evening_is_watched_compared_and_practised(user):
    page = an_evening(user)
    first = page.plan.rule.play.first
    user.click(page.uses["Watch"])
    user.wait(page.watch.isVisible)
    assert page.watch.felt.spots[first.bet].shown.stake == first.stake
    user.click(page.watch.back_button)
    user.click(page.uses["Compare"])
    strategies = user.page("Strategies")
    user.click(strategies.form.run_button)
    user.wait(strategies.results.isVisible)
    assert "$150" in strategies.form.picker.entry.words
    user.press("Ctrl+6")
    user.click(page.uses["Practise"])
    assert f"It wants ${first.stake // 100} on" in user.page("Table").practice.advice.text()


@pytest.mark.slow
def test_the_trip_is_a_click_away_and_leads_back(user):
    page = an_evening(user)
    user.click(page.trip_button)
    assert page.trip.isVisible()
    assert page.trip.form.picker.entry.system.name == system_for_rule(page.plan.rule).name
    user.press("Esc")
    assert page.answer.isVisible()


@pytest.mark.slow
def test_stopping_a_long_evening_keeps_the_last_answer(user):
    page = an_evening(user)
    first = page.plan
    user.type(page.fields["hours"], "12")
    user.click(page.run_button)
    user.click(page.run_bar.stop_button)
    user.wait(page.form.isVisible)
    assert page.plan is first and page.error.text().startswith("Stopped")


@pytest.mark.slow
def test_a_long_list_of_moves_is_made_behind_a_progress_bar(user, tmp_path):
    page = an_evening(user, bankroll="300", goal="400", hours="1")
    user.menu(Command.EXPORT_CSV)
    assert page.run_bar.running
    user.wait(lambda: user.dialog)
    user.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "plan.csv"))
    user.dialog.accept()
    times = {row["rolls_left"] for row in csv_records(tmp_path / "plan.csv") if row["section"] == "plan"}
    assert {"100", "10", "1"} <= times and page.answer.isVisible()
