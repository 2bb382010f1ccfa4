"""The tab for game lengths, and what its figures become in an export."""

from dataclasses import replace

import pytest

from core import analyze
from gui.widgets.commands import Command
from gui.window import SMALLEST
from tests.gui.analyze.test_analyze import run
from tests.gui.exports import csv_records, csv_values, pdf_says


@pytest.mark.slow
def test_the_figures_wait_for_their_tab_follow_the_run_and_are_exported(user, tmp_path):
    page = user.open("Analyze")
    user.window.resize(SMALLEST)
    lengths = page.results.lengths
    run(user, page, "1M", "1")
    assert lengths.averages.model().rowCount() == 0
    user.open_tab(page.results.tabs, "Game lengths")
    user.click(lengths.choices["Each roll"])
    user.wait(lambda: lengths.by_roll.isVisible() and not lengths.by_roll.horizontalScrollBar().maximum())
    assert lengths.by_roll.text(0, 2) == "222,222"

    run(user, page, "1000", "1")
    assert lengths.by_roll.text(0, 1) == "203\n179 to 229"
    lengths.choices["Each roll"].setFocus()
    user.press("Up")
    assert lengths.averages.isVisible()
    assert [lengths.averages.text(0, at) for at in (1, 2, 3)] == ["3.10", "2.94", "2.85 to 3.36"]
    pdf = user.choose_file(Command.SAVE_REPORT, tmp_path / "run.pdf")
    assert pdf_says(pdf, "Longest game 19", "1 203 179 to 229 222.2")
    sheet = user.choose_file(Command.EXPORT_CSV, tmp_path / "run.csv")
    assert csv_values(sheet, "Game lengths")["longest_game"] == "19"
    first = next(row for row in csv_records(sheet) if row["section"] == "Game lengths: by_roll")
    assert (first["won"], round(float(first["won_low_95"]))) == ("203", 179)


def test_a_run_of_an_earlier_release_says_that_it_has_no_such_counts(user):
    page = user.open("Analyze")
    run(user, page, "100")
    user.open_tab(page.results.tabs, "Game lengths")
    page._present(replace(analyze(200, 1), seed=None, retired_seed=1))
    lengths = page.results.lengths
    assert lengths.note.isVisible() and "earlier release" in lengths.note.text()
    assert lengths.by_roll.model().rowCount() == 0
    assert lengths.averages.text(0, 0) == "Median length"
