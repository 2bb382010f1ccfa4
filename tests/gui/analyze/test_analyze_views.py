"""Analyze's views: their dice, their charts, their menu entries, a restart and an error."""

import json

import pyqtgraph
import pytest
from PySide6.QtGui import QColor

from core import Dice
from core.analysis import report
from core.analysis.simulator.run import analyze
from core.game.dice import FAIR
from core.store.home import Home
from core.store.kinds.runs import past_runs
from gui.analyze import page as analyze_page
from gui.analyze.many_runs import view as many_runs_view
from gui.widgets.commands import Command
from tests.gui.analyze.test_analyze import run
from tests.gui.exports import csv_records, csv_values, pdf_says

LOADED = Dice.sevens(8)


def use_dice(page, dice):
    page._workspace.use_dice(dice)


def open_many(user, page):
    user.menu(Command.MANY_RUNS)
    user.wait(page.many.summary.isVisible)
    return page.many


def run_many(user, many, runs, games, seed="1"):
    for field, text in ((many.runs, runs), (many.games, games), (many.seed, seed)):
        user.type(field, text)
    user.click(many.run_button)
    user.wait(lambda: not many.run_bar.running)


def drawn(chart, kind):
    return [item for item in chart.plot.widget.getPlotItem().items if isinstance(item, kind)]


def assert_lines_inside(chart):
    bottom, top = chart.plot.widget.viewRange()[1]
    lines = drawn(chart, pyqtgraph.PlotCurveItem)
    assert len(lines) == 2
    for line in lines:
        low, high = line.dataBounds(1)
        assert bottom <= low <= high <= top


def test_the_lines_stay_inside_and_the_green_bars_hold_what_the_text_says(user):
    page = user.open("Analyze")
    run(user, page, "1000", "186935228")
    assert_lines_inside(page.results.charts["Win rate"])
    many = open_many(user, page)
    assert_lines_inside(many.charts["Win rates"])
    run_many(user, many, "30", "100")
    user.open_tab(many.tabs, "Results")
    chart = many.charts["Results"]
    (bars,) = drawn(chart, pyqtgraph.BarGraphItem)
    green = QColor(chart.plot.colors.series[0])
    heights = [top for top, ink in zip(bars.opts["y1"], bars.opts["brushes"], strict=True) if green == ink]
    assert 30 * sum(heights) == pytest.approx(12)
    assert "12 of 30 runs ended ahead" in many.summary.text()


def test_a_run_shows_when_its_dice_are_no_longer_the_windows(user):
    page = user.open("Analyze")
    results = page.results
    run(user, page, "500", "9")
    assert not results.dice_note.isVisible()
    use_dice(page, LOADED)
    assert results.dice_note.isVisible() and "is for fair dice" in results.dice_note.words.text()
    assert results.earlier.text(0, 2) == "fair\nnot in use"
    user.click(results.dice_note.again_button)
    user.wait(results.isVisible)
    assert (results.shown.games, results.shown.dice, results.dice_note.isVisible()) == (500, LOADED, False)
    results = user.open("Analyze").results
    assert results.dice_note.isVisible() and "is for loaded dice" in results.dice_note.words.text()
    assert [results.earlier.text(row, 2) for row in (0, 1)] == ["loaded\nnot in use", "fair"]
    results.earlier.setFocus()
    user.press("Down")
    assert not results.dice_note.isVisible()


def test_why_explains_the_windows_dice_beside_a_run_only_if_they_made_it(user):
    page = user.open("Analyze")
    run(user, page, "500", "9")
    user.menu(Command.WHY)
    why = page.why
    beside = ("Why 49.3%?", "The usual game. Fair dice, beside a run of 500 games, with 95% margins.", 5)
    assert (why.title.text(), why.run.text(), why.sheet.model().columnCount()) == beside
    use_dice(page, LOADED)
    assert LOADED.warning in why.run.text()
    assert why.sheet.model().columnCount() == 4
    assert why.title.text() != "Why 49.3%?"
    use_dice(page, FAIR)
    assert (why.title.text(), why.run.text(), why.sheet.model().columnCount()) == beside


def test_many_runs_and_its_fields_are_there_after_a_restart(user):
    page = user.open("Analyze")
    many = open_many(user, page)
    use_dice(page, LOADED)
    assert many.dice_note.isVisible()
    run_many(user, many, "30", "100", seed="")
    assert not many.dice_note.isVisible()
    before = many.summary.text(), many.seed_used.text()
    page = user.open("Analyze")
    user.menu(Command.MANY_RUNS)
    many = page.many
    assert not many.run_bar.running
    assert (many.summary.text(), many.seed_used.text()) == before
    assert [field.text() for field in (many.runs, many.games, many.seed)] == ["30", "100", ""]
    assert "LOADED DICE" in many.heading.text() and many.dice_note.isVisible()
    user.click(many.dice_note.again_button)
    user.wait(many.summary.isVisible)
    assert (many.heading.text(), many.dice_note.isVisible()) == ("30 runs of 100 games. Fair dice", False)


def test_the_view_menu_leads_from_any_view_to_any_other_even_during_a_run(user):
    page = user.open("Analyze")
    user.type(page.games, "1e12")
    user.click(page.run_button)
    user.menu(Command.CHECK)
    assert page.claim.isVisible()
    user.menu(Command.WHY)
    assert page.why.isVisible()
    user.menu(Command.BACK)
    assert page.run_bar.isVisible()
    open_many(user, page)
    page.run_bar.stop()
    user.wait(lambda: not page.run_bar.running)
    assert page.many.isVisible()
    user.menu(Command.BACK)
    assert page.games.isVisible()


def fail(*_):
    raise ZeroDivisionError("no luck")


def failing_job(*_):
    yield from fail()


def test_a_job_that_fails_gives_one_message_and_the_form(user, monkeypatch):
    monkeypatch.setattr(analyze_page, "simulate", failing_job)
    monkeypatch.setattr(many_runs_view, "many_runs", failing_job)
    page = user.open("Analyze")
    run(user, page, "10")
    assert (page.games.isVisible(), page.error.text()) == (True, "That failed: no luck")
    user.menu(Command.MANY_RUNS)
    user.wait(page.many.games.isVisible)
    assert page.many.error.text() == "That failed: no luck"


def test_a_result_that_cannot_be_shown_gives_one_error_and_the_form(user, qtbot, monkeypatch):
    monkeypatch.setattr(report, "verdict", fail)
    monkeypatch.setattr(many_runs_view, "report_of", fail)
    page = user.open("Analyze")
    with qtbot.captureExceptions() as errors:
        run(user, page, "10")
        assert (page.games.isVisible(), len(errors), page.error.text()) == (True, 0, "That failed: no luck")
        assert page.results.delete_button.isVisible() and not page.results.figures.isVisible()
        user.menu(Command.MANY_RUNS)
        user.wait(page.many.games.isVisible)
        assert (len(errors), page.many.error.text()) == (0, "That failed: no luck")


def test_a_stored_run_that_cannot_be_shown_lets_the_page_open(user, home, monkeypatch):
    past_runs(Home(home)).add(analyze(10, 1))
    monkeypatch.setattr(report, "verdict", fail)
    page = user.open("Analyze")
    assert (page.error.text(), page.results.delete_button.isVisible()) == ("That failed: no luck", True)


def test_the_exports_of_many_runs_hold_the_runs_on_screen_under_their_own_dice(user, tmp_path):
    page = user.open("Analyze")
    many = open_many(user, page)
    run_many(user, many, "30", "100")
    use_dice(page, LOADED)
    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "runs.json").read_text("utf-8"))
    assert (document["dice"]["words"], document["seed"], document["runs"]["ahead"]) == ("fair dice", 1, 12)
    saved = user.choose_file(Command.EXPORT_CSV, tmp_path / "runs.csv")
    assert "30 runs of 100 games, seed 1. Fair dice" in csv_values(saved, "run")["terms"]
    wins = [int(row["wins"]) for row in csv_records(saved) if row["section"] == "runs"]
    assert wins == document["runs"]["wins"] == many.result.wins.tolist()
    assert float(csv_values(saved)["p_ahead"]) == pytest.approx(0.404509, abs=1e-6)
    saved = user.choose_file(Command.SAVE_REPORT, tmp_path / "runs.pdf")
    assert pdf_says(saved, "Chance of ending ahead 40.5%", "Runs that ended ahead 12")


@pytest.mark.parametrize("dice", [Dice.sevens(1), Dice.faces("1,0,0,0,0,0")])
@pytest.mark.parametrize("count", ["1", "20"])
@pytest.mark.slow
def test_every_chart_is_drawn_for_dice_that_always_win_or_always_lose(user, dice, count):
    page = user.open("Analyze")
    use_dice(page, dice)
    run(user, page, count)
    assert_lines_inside(page.results.charts["Win rate"])
    many = open_many(user, page)
    run_many(user, many, count, count)
    for name, chart in many.charts.items():
        user.open_tab(many.tabs, name)
        assert chart.plot.readings


def test_a_checked_claim_says_that_it_is_for_fair_dice(user):
    page = user.open("Analyze")
    use_dice(page, LOADED)
    user.menu(Command.CHECK)
    user.type(page.claim.wins, "49")
    user.type(page.claim.games, "100")
    user.click(page.claim.check_button)
    assert page.claim.dice_note.isVisible() and "is for fair dice" in page.claim.dice_note.words.text()
