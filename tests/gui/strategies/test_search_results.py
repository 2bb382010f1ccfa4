"""A search's results say which dice made them, how long each leader plays, and the same in every export."""

import json

import pytest

from core import exact
from core.comparison.search.run import begin, run_search
from core.game.dice import Dice
from gui.widgets.commands import Command
from gui.window import SMALLEST
from tests.gui.exports import csv_records, csv_values, pdf_says


def searched(user, search):
    user.fill(search.terms, rolls="8", seed="1")
    user.click(search.run_button)
    user.wait(search.results.isVisible)
    return search.results


@pytest.mark.slow
def test_a_search_and_a_sweep(user):
    page = user.open("Strategies")
    user.click(page.search_button)
    search = page.search
    results = searched(user, search)
    assert (len(results.chart.plot.readings), "It costs" in results.verdict.text()) == (720, True)
    user.click(results.back_button)
    search.among.setCurrentText("The numbers of Martingale")
    assert len(searched(user, search).sweep.plot.readings) == 5
    user.click(results.back_button)
    search.names[1].setCurrentText("bankroll")
    user.type(search.ranges[1], "100..200:100")
    searched(user, search).sweep.setFocus()
    user.press("Home", "Return")
    user.wait(page.results.isVisible)
    (result,) = page.results.comparison.strategies
    assert (result.name, page.results.comparison.setup.bankroll) == (
        "Martingale: size 1, bankroll 100",
        10_000,
    )
    assert "$100" in page.results.dice_note.words.text()
    assert page._workspace.bankroll == 30_000


@pytest.mark.slow
def test_a_search_names_its_dice_and_can_be_run_again_with_the_windows(user):
    page = user.open("Strategies")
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


@pytest.mark.slow
def test_the_exports_hold_the_leaders_figures(user, tmp_path):
    page = user.open("Strategies")
    user.click(page.search_button)
    page.search.among.setCurrentText("The numbers of Martingale")
    user.type(page.search.ranges[0], "1..2")
    results = searched(user, page.search)
    terms = {"rules": results.search.setup.rules, "bankroll": 300, "rolls": 8}
    truth = {n: exact(["martingale"], parameters={"size": n}, **terms).strategies[0] for n in (1, 2)}
    size = max(truth, key=lambda n: (round(truth[n].p_ahead, 9), truth[n].mean_net))
    best, name = truth[size], f"Martingale: size {size}"
    assert (results.sheet.text(0, 1), results.sheet.text(0, 2)) == (name, f"{best.p_ahead:.1%}\nexact")

    path = user.choose_file(Command.EXPORT_CSV, tmp_path / "s.csv")
    assert csv_values(path, "run").items() >= {"for": "ahead", "tried": "2", "rolls": "8"}.items()
    first, _ = (row for row in csv_records(path) if row["section"] == "ranked")
    assert (first["name"], first["method"]) == (name, "exact")
    numbers = [float(first[key]) for key in ("value", "expected_loss", "mean_hours", "settings.size")]
    hours = best.figures["mean_rolls"].value / 100
    assert numbers == pytest.approx([best.p_ahead, -best.mean_net, hours, size])

    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "s.json").read_text("utf-8"))
    leader = document["ranked"][0]
    assert (leader["name"], leader["value"]) == (name, pytest.approx(best.p_ahead))

    pdf = user.choose_file(Command.SAVE_REPORT, tmp_path / "s.pdf")
    assert pdf_says(pdf, f"Best: {name}.", f"{name} {best.p_ahead:.1%} exact", f"${-best.mean_net:.2f} exact")


@pytest.mark.slow
def test_sampled_leaders_fit_the_smallest_window(user):
    page = user.open("Strategies")
    user.click(page.search_button)
    page.search.among.setCurrentText("The numbers of Martingale")
    user.type(page.search.ranges[0], "1..2")
    results = searched(user, page.search)
    steps = run_search(begin(results.search.setup, "ahead", None), None, [], 0)
    results.present(next(so_far for so_far in steps if so_far.tried))
    steps.close()
    user.window.resize(SMALLEST)
    user.open_tab(results.tabs, "Leaders")
    assert " to " in results.sheet.text(0, 5)
    user.wait(lambda: results.sheet.horizontalHeader().length() <= results.sheet.viewport().width())
    assert "unit" in results.sheet.text(0, 1)
    user.wait(lambda: results.verdict.height() >= results.verdict.heightForWidth(results.verdict.width()))
