"""Analyze's stored runs. `cases/runs-1.2.0/craps.db` was written by that release."""

import json
import shutil

import pytest

from core import Dice, analyze
from core.store.home import Home
from core.store.kinds.runs import past_runs
from tests.core.store.test_recent import sql
from tests.helpers import CASES


def records(home):
    return [json.loads(text) for (text,) in sql(home, "SELECT record FROM entries ORDER BY id DESC")]


def test_a_run_keeps_its_seed_and_its_wins_and_losses_by_length(home):
    run = analyze(1000, 1)
    past_runs(Home(home)).add(run)
    (stored,) = past_runs(Home(home)).entries
    assert stored == run and stored.seed == 1
    won, lost = zip(*stored.outcomes_by_length.values(), strict=True)
    assert (sum(won), sum(lost)) == (run.wins, run.losses)


def test_runs_of_1_2_0_open_whole_and_without_their_seeds(home):
    shutil.copytree(CASES / "runs-1.2.0", home)
    written = records(home)
    runs = past_runs(Home(home)).entries
    assert [(run.games, run.wins, run.rolls) for run in runs] == [
        (1000, 517, 3425),
        (2000, 980, 7055),
        (500, 270, 2186),
    ]
    assert (runs[1].dice, runs[2].game.sides) == (Dice.sevens(6.5), 8)
    for run, record in zip(runs, written, strict=True):
        assert (run.seed, run.outcomes_by_length) == (None, None)
        assert (run.totals, run.lengths) == (dict(record["totals"]), dict(record["lengths"]))
        assert run.trace == tuple(map(tuple, record["trace"]))
        assert str(record["seed"]) not in repr(run)
    assert records(home) == written


def test_runs_of_version_1_lose_nothing_on_the_way_in_and_offer_no_seed(home):
    shutil.copytree(CASES / "version-1", home)
    written = json.loads((home / "runs.json").read_text("utf-8"))["entries"]
    assert [run.seed for run in past_runs(Home(home)).entries] == [None, None]
    assert [run.seed for run in past_runs(Home(home)).entries] == [None, None]
    for record, original in zip(records(home), written, strict=True):
        assert {key: record[key] for key in original} == original


@pytest.mark.parametrize("damage", ["[]", "[[900, WINS]]", "7"])
def test_wins_by_length_that_disagree_with_the_other_counts_are_damage(home, damage):
    run = analyze(100, 1)
    past_runs(Home(home)).add(run)
    damage = damage.replace("WINS", str(run.wins))
    sql(home, f"UPDATE entries SET record = json_set(record, '$.wins_by_length', json('{damage}'))")
    told = []
    assert past_runs(Home(home, told.append)).entries == []
    assert "damaged" in told[0]
