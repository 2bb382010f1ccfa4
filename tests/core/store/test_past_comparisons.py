"""The list of past comparisons: older files, and entries that are brought up to date."""

import shutil

import pytest

from core.comparison.run import simulate
from core.store.comparisons import past_comparisons
from core.store.home import Home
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
