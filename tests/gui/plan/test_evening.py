import json

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QScrollArea

from core.game.dice import Dice
from core.text.formatting import chance_words
from gui.widgets.commands import Command
from tests.gui.exports import csv_records, csv_values, pdf_says
from tests.gui.plan.test_plan import pages_of, planned, shown


def an_evening(user, **fields):
    return planned(user, **{"goal": "150", "hours": "0.5"} | fields)


def overflow_of(page):
    scroller = next(each for each in page.findChildren(QScrollArea) if each.widget() is page.form)
    return scroller.horizontalScrollBar().maximum(), scroller.verticalScrollBar().maximum()


@pytest.mark.slow
def test_a_plan_with_no_time_fits_too_and_charts_other_goals(user, tmp_path):
    page = planned(user, bankroll="300", minimum="15", goal="400")
    user.wait(lambda: page.answer.chart.chances)
    assert "$400 or more: 74.8%" in [reading.words for reading in page.answer.chart.plot.readings]
    assert overflow_of(page) == (0, 0)
    assert pages_of(user.choose_file(Command.SAVE_REPORT, tmp_path / "plan.pdf")) == 1


@pytest.mark.slow
def test_wide_figures_do_not_widen_the_smallest_window(user):
    page = planned(user, most="10")
    page._workspace.use_dice(Dice.sevens(7))
    user.click(page.dice_note.again_button)
    user.wait(lambda: not page.answer.plan.aim.dice.fair)
    user.qtbot.wait(50)
    assert overflow_of(page)[0] == 0


@pytest.mark.slow
def test_an_evening_fits_the_smallest_window_and_one_page(user, tmp_path):
    page = an_evening(user)
    answer = page.answer
    evening = answer.plan
    assert evening.aim.rolls == 50
    assert shown(answer, "chance") == chance_words(evening.chance)
    assert shown(answer, "p_bust") == chance_words(evening.p_bust)
    assert answer.map.isVisible() and not answer.next_bet.isVisible()
    user.wait(lambda: answer.chart.chances and answer.familiar.model().rowCount() > 4)
    assert "$150 or more: " + chance_words(evening.chance) in [r.words for r in answer.chart.plot.readings]
    assert overflow_of(page) == (0, 0)
    assert pages_of(user.choose_file(Command.SAVE_REPORT, tmp_path / "plan.pdf")) == 1
    assert pdf_says(tmp_path / "plan.pdf", "Exact chance, fair dice 53.7% exact", "Ends bust 41.1% exact")
    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "plan.json").read_text("utf-8"))
    assert (document["chance"], document["p_bust"]) == (evening.chance, evening.p_bust)
    table = user.choose_file(Command.EXPORT_CSV, tmp_path / "plan.csv")
    assert float(csv_values(table)["p_bust"]) == evening.p_bust
    (first,) = (row for row in csv_records(table) if (row["rolls_left"], row["money"]) == ("50", "100"))
    assert (first["stake"], float(first["chance"])) == ("10", pytest.approx(evening.chance))


@pytest.mark.slow
def test_a_wordy_evening_with_every_familiar_system_fits_one_short_page(user, tmp_path, monkeypatch):
    monkeypatch.setattr("gui.widgets.paper.local_paper", lambda: QPageSize(QPageSize.PageSizeId.Letter))
    page = an_evening(user, most="40", hours="0.2")
    page._workspace.use_dice(Dice.sevens(7))
    user.click(page.dice_note.again_button)
    user.wait(lambda: not page.answer.plan.aim.dice.fair and len(page.answer.familiar_chances) == 7)
    assert pages_of(user.choose_file(Command.SAVE_REPORT, tmp_path / "plan.pdf")) == 1


def test_the_map_gives_the_bet_by_keyboard_and_by_pointer(user):
    answer = an_evening(user).answer
    evening, play_map = answer.plan, answer.map
    assert f"30 minutes left (50 rolls). {evening.step_at(0, 10_000)}" in play_map.reading.text()
    play_map.setFocus()
    user.press("Right", "Shift+Right", "Up", "Shift+Down")
    assert f"(39 rolls). {evening.step_at(11, 10_000 + 9 * evening.chip)}" in play_map.reading.text()
    view = play_map.plot.widget

    def point_at_no_money():
        # Aimed afresh each time, because the plot takes its size a little after it is shown.
        place = view.getViewBox().mapViewToScene(QPointF(45.5, 200)).toPoint() + view.pos()
        user.qtbot.mouseMove(play_map, place)
        return "too little to bet" in play_map.reading.text()

    user.wait(point_at_no_money)
    assert "(5 rolls)" in play_map.reading.text()


@pytest.mark.slow
def test_the_goal_may_be_blank_only_with_hours(user):
    assert an_evening(user, goal="").answer.plan.aim.only_to_last
    assert "or how many hours" in planned(user, goal="").error.text()


@pytest.mark.slow
def test_an_evening_is_watched_compared_and_practised(user):
    page = an_evening(user)
    first = page.answer.plan.step_at(0, 10_000)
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
def test_the_card_of_an_evening_and_its_full_table(user, tmp_path):
    page = an_evening(user)
    user.click(page.uses["Pocket card"])
    user.wait(lambda: user.dialog)
    card = user.dialog
    assert 1 <= len(card.lines) <= 3
    assert shown(card, "best_chance") == shown(page.answer, "chance")
    user.wait(lambda: card.familiar.model().rowCount() > 3)
    user.open_tab(card.tabs, "The full table")
    card.full_table.time_left.setCurrentIndex(45)
    assert "3 minutes left (5 rolls)" in card.full_table.words.text()
    assert card.full_table.sheet.text(0, 0) == "$10"
    user.open_tab(card.tabs, "The rule")
    assert pages_of(user.choose_file(card.save_button, tmp_path / "card.pdf")) == 1
    card.accept()


@pytest.mark.slow
def test_the_trip_is_a_click_away_and_leads_back(user):
    page = an_evening(user)
    user.click(page.trip_button)
    assert page.trip.isVisible()
    user.press("Esc")
    assert page.answer.isVisible()


@pytest.mark.slow
def test_stopping_a_long_evening_keeps_the_last_answer(user):
    page = an_evening(user)
    first = page.answer.plan
    user.type(page.fields["hours"], "12")
    user.click(page.run_button)
    user.click(page.run_bar.stop_button)
    user.wait(page.form.isVisible)
    assert page.answer.plan is first and page.error.text().startswith("Stopped")


@pytest.mark.slow
def test_a_huge_bankroll_has_a_map_and_a_short_table(user, tmp_path):
    answer = an_evening(user, bankroll="100000", goal="").answer
    assert "With $100,000, bet $10" in answer.map.reading.text()
    rows = csv_records(user.choose_file(Command.EXPORT_CSV, tmp_path / "plan.csv"))
    assert len(rows) < 5_000 and (rows[-2]["or_more"], rows[-1]["or_more"]) == ("no", "yes")
