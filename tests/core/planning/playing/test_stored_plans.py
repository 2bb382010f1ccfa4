"""Stored plans open and play as they did, and damaged ones are refused."""

import json
import pickle

import numpy as np
import pytest

import core
from core.comparison.run import simulate
from core.planning.line_play.move import Move
from core.planning.line_play.moves import MoveTable
from core.planning.playing.old_forms import read_evening, read_text
from core.planning.playing.packed import PackedMoves, UnpackedMoves
from core.planning.playing.system import system_for, system_for_rule
from core.store.home import Home
from core.store.kinds.comparisons import PastComparison, past_comparisons
from core.store.recent import Recent
from core.text.errors import InputError
from core.work.jobs import finish
from tests.helpers import CASES

# Comparisons as release 1.2.0 stored them, each with what its sessions came to in that release. Some play a
# plan with other money, for another time, or at a table that cuts its odds.
RELEASED = json.loads((CASES / "plans-1.2.0.json").read_text("utf-8"))
TEXT = """# The best line bet and odds for each amount of money: an example.
# Leave with $200.5. Odds are for the points 4, 5, 6, 8, 9, 10.
with $10: pass 10, odds 0 0 0 0 0 0
with $100.25: dont pass 10, odds 30 40 50 50 40 30"""


def opened(record, folder):
    Recent(Home(folder), "comparisons", dict, dict).add(record)
    (past,) = past_comparisons(Home(folder, tell=pytest.fail)).entries
    return past


def kept(past, folder):
    past_comparisons(Home(folder)).add(past)
    (again,) = past_comparisons(Home(folder, tell=pytest.fail)).entries
    return again


@pytest.mark.parametrize("case", RELEASED, ids=lambda case: case["record"]["systems"][0]["name"])
def test_a_released_plan_plays_as_it_did_cent_for_cent(case, tmp_path):
    past = opened(case["record"], tmp_path / "old")
    assert kept(past, tmp_path / "new") == past
    (result,) = finish(simulate(past.systems, past.setup, 0)).strategies
    assert result.name == case["record"]["systems"][0]["name"]
    nets = result.sample.totals.nets
    assert [nets.values.tolist(), nets.counts.tolist()] == case["nets"]
    assert {key: result.figures[key].value for key in case["figures"]} == pytest.approx(case["figures"])


def test_stored_text_is_read_in_cents():
    _, table = read_text(TEXT)
    odds = {4: 3000, 5: 4000, 6: 5000, 8: 5000, 9: 4000, 10: 3000}
    assert table.goal == 20_050
    assert table.move_at(10_025) == Move(10_025, "dont pass", 1000, odds)
    assert table.move_at(10_024).bet == "pass"


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("9, 10", "9, 99", 2),
        ("pass 10, odds 0", "field 10, odds 0", 3),
        (" 40 30", "", 4),
        ("100.25", "5", 4),
    ],
)
def test_a_damaged_line_is_refused_by_its_number(old, new, line):
    with pytest.raises(InputError, match=f"Line {line} cannot be read"):
        read_text(TEXT.replace(old, new))


@pytest.mark.parametrize("damage", [{"rolls": 11}, {"chip": 0}, {"moves": "AAAA"}, {"points": [4]}])
def test_a_damaged_evening_of_the_old_form_is_refused(damage):
    with pytest.raises(InputError, match="damaged"):
        read_evening(RELEASED[-1]["record"]["systems"][0]["evening"] | damage)


@pytest.mark.parametrize(
    "damage", [{"goal": 1}, {"rolls": 9}, {"periods": 2}, {"levels": 1}, {"moves": "AAAA"}, {"points": [4]}]
)
def test_damaged_moves_are_refused(damage):
    with pytest.raises(InputError, match="damaged"):
        PackedMoves.of_json(PackedMoves.of(read_text(TEXT)[1]).as_json() | damage)


def test_an_amount_too_large_to_pack_is_refused():
    _, table = read_text(TEXT.replace("dont pass 10", "dont pass 99999999999"))
    with pytest.raises(InputError, match="too large"):
        PackedMoves.of(table)


@pytest.mark.parametrize("rolls", [None, 12])
def test_a_plan_and_its_rule_come_back_the_same(rolls, tmp_path):
    plan = core.plan(40, 70, rolls=rolls, minimum=10)
    systems = system_for(plan.best), system_for_rule(plan.rule)
    assert kept(PastComparison("today", systems, plan.aim.setup, ("", ""), ""), tmp_path).systems == systems


def long_table(periods, levels):
    """A table in which each level goes from the minimum to a chase, each at a time of its own."""
    period, level = np.indices((periods, levels))
    short = (levels - level) * (period > level % periods)
    return MoveTable(
        goal=100 * levels,
        rolls=3 * periods,
        chip=100,
        points=(4, 5, 6, 8, 9, 10),
        periods=3 * np.arange(periods),
        levels=500 + 100 * np.arange(levels),
        is_dont=short > 0,
        stakes=500 + short // 5 * 100,
        odds=short[..., None] // np.array([1, 2, 5, 5, 2, 1]) * 600,
    )


@pytest.mark.parametrize(("periods", "levels"), [(300, 1_200), (2, 25_000)])
def test_a_large_table_packs_small_and_keeps_its_moves(periods, levels):
    table = long_table(periods, levels)
    packed = PackedMoves.of(table)
    assert len(pickle.dumps(packed)) < 20_000
    chance = np.random.default_rng(1)
    rolls, cents = chance.integers(table.rolls, size=300), chance.integers(500, 110 * levels, size=300)
    for found, at in zip(
        UnpackedMoves(packed).at(rolls, cents).T, zip(cents, rolls, strict=True), strict=True
    ):
        move = table.move_at(*at)
        assert found.tolist() == [move.bet == "dont pass", move.stake, *move.odds.values()]
