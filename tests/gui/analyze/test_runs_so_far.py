"""The list of runs: deleting, sharing it with another window, and a damaged entry."""

import json
import shutil

import pytest

from core import analyze
from core.store.home import Home
from core.store.kinds.runs import past_runs
from gui.widgets.commands import Command
from tests.core.store.test_recent import sql
from tests.gui.exports import pdf_says
from tests.helpers import CASES


def store_runs(home, *seeds):
    for seed in seeds:
        past_runs(Home(home)).add(analyze(100, seed))


def test_a_run_is_deleted_only_once_that_is_confirmed(user, home):
    store_runs(home, 1, 2)
    results = user.open("Analyze").results
    user.click(results.delete_button)
    assert "100 games with seed 2" in user.dialog.text()
    user.answer("Cancel")
    assert len(results.keys) == 2
    user.click(results.delete_button)
    user.answer("Delete")
    assert results.seed_used.text() == "Seed 1"
    assert [run.seed for run in past_runs(Home(home)).entries] == [1]
    user.click(results.delete_button)
    user.answer("Delete")
    assert not results.isVisible()


def test_another_windows_run_joins_the_list_and_the_choice_stays(user, home):
    store_runs(home, 1)
    results = user.open("Analyze").results
    user.click(user.window.header.buttons["Play"])
    store_runs(home, 2)
    user.click(user.window.header.buttons["Analyze"])
    assert (results.earlier.model().rowCount(), results.shown.seed) == (2, 1)


def test_a_damaged_run_says_so_and_the_others_open(user, home):
    store_runs(home, 1, 2)
    sql(home, "UPDATE entries SET record = '{}' WHERE id = 2")
    results = user.open("Analyze").results
    assert results.heading.text() == "This run cannot be read" and not results.export_button.isVisible()
    results.earlier.setFocus()
    user.press("Down")
    assert results.tabs.isVisible() and results.seed_used.text() == "Seed 1"


@pytest.mark.slow
def test_a_run_of_1_2_0_shows_its_counts_and_its_seed_nowhere(user, home, tmp_path):
    shutil.copytree(CASES / "runs-1.2.0", home, dirs_exist_ok=True)
    results = user.open("Analyze").results
    assert results.seed_used.text() == "From an earlier version"
    document = json.loads(user.choose_file(Command.EXPORT_JSON, tmp_path / "a.json").read_text("utf-8"))
    assert (document["wins"], document["seed"]) == (517, None)
    sheet = user.choose_file(Command.EXPORT_CSV, tmp_path / "a.csv").read_text("utf-8")
    chart = user.choose_file(Command.SAVE_CHART, tmp_path / "a.svg").read_text("utf-8")
    pdf = user.choose_file(Command.SAVE_REPORT, tmp_path / "a.pdf")
    assert pdf_says(pdf, "1,000 games. Fair dice", "Games won 517")
    user.click(results.delete_button)
    assert "517" in sheet and "24680" not in sheet
    for words in (chart, user.dialog.text()):
        assert "1,000 games" in words and "seed" not in words
