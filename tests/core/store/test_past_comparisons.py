"""The list of past comparisons: older files, and entries that are brought up to date."""

import json
import shutil

import pytest

from core.comparison.run import simulate
from core.store.home import Home
from core.store.kinds.comparisons import PastComparison, past_comparisons
from core.store.recent import Recent
from core.strategy.system import system_of
from core.work.jobs import finish
from tests.helpers import CASES


@pytest.fixture
def old_home(tmp_path):
    shutil.copy(CASES / "comparisons-version-1.json", tmp_path / "comparisons.json")
    return Home(tmp_path, tell=pytest.fail)


def test_a_version_1_amount_on_a_group_is_for_each_and_gives_what_it_gave(old_home):
    (past,) = past_comparisons(old_home).entries
    assert "bet $30 each on inside" in past.systems[0].source
    comparison = finish(simulate(past.systems, past.setup, 0))
    assert comparison.strategies[0].mean_net == pytest.approx(-60.585)


def test_a_revised_entry_keeps_its_place_and_what_another_window_added(old_home):
    one, other = past_comparisons(old_home), past_comparisons(old_home)
    (past,) = one.entries
    other.add(past._replace(when="2030-01-01 12:00", findings=("Newer.",)))
    one.revise(past._replace(findings=("Solved.",)))
    assert [entry.findings for entry in past_comparisons(old_home).entries] == [("Newer.",), ("Solved.",)]


def stored_by_1_2_0(folder):
    """The comparison of systems that parlay, and the mean net that release 1.2.0 gave each."""
    case = json.loads((CASES / "parlays-1.2.0.json").read_text("utf-8"))
    Recent(Home(folder), "comparisons", dict, dict).add(case["record"])
    (past,) = past_comparisons(Home(folder, tell=pytest.fail)).entries
    return past, case


def test_an_older_parlay_is_reworded_and_gives_the_same_cents(tmp_path):
    past, case = stored_by_1_2_0(tmp_path)
    assert past.systems[0].source.endswith("when inside wins: press by its payout # parlay")
    assert past.findings[:-1] == tuple(case["record"]["findings"][:-1])
    comparison = finish(simulate(past.systems[:-1], past.setup, 0))
    assert [result.mean_net for result in comparison.strategies] == case["mean_nets"][:-1]
    assert PastComparison.of(comparison).findings == past.findings[:-1]


def test_figures_are_withheld_where_an_older_parlay_cannot_be_reworded(tmp_path):
    past, case = stored_by_1_2_0(tmp_path)
    assert past.systems[-1].source == case["record"]["systems"][-1]["source"]
    assert past.findings[-1].endswith("Open it in full to work them out again.")


def test_a_parlay_that_is_stored_today_stays_as_written(tmp_path):
    past, _ = stored_by_1_2_0(tmp_path)
    system = system_of("before each roll: bet 6 on place 6\nwhen place 6 wins: parlay", "new")
    past_comparisons(Home(tmp_path)).add(past._replace(systems=(system,), findings=("Found.",)))
    assert past_comparisons(Home(tmp_path)).entries[0].systems == (system,)
