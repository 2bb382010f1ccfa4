"""Dice that are not fair."""

import json
from fractions import Fraction

import pytest

import core
from core.analysis import charts, report
from core.analysis.many_runs.run import many_runs
from core.game.dice import Dice
from core.report.data import as_rows
from core.report.text import as_text
from core.table.bets import bets_of
from core.table.break_even import break_even
from core.table.edges import edge
from core.table.house_rules import HouseRules
from core.work.jobs import finish
from tests.helpers import CASES

SEVENS, FACES = Dice.sevens(6.5), Dice.faces([1, 1, 1, 1, 1, 2])
ON_POINTS = Dice.sevens("13/2", point_only=True)


@pytest.mark.parametrize(
    ("dice", "chance"), [(SEVENS, "904927/1807455"), (ON_POINTS, "42397/83421"), (FACES, "119298/245245")]
)
def test_a_run_follows_its_theory(dice, chance):
    result = core.analyze(10**7, 1, dice=dice)
    assert result.chance == Fraction(chance) and abs(result.wins / 10**7 - result.chance) < 5e-4
    assert all(abs(bar.share.value - bar.exact) < 4e-4 for bar in charts.totals(result.totals, dice))
    said = report.report_of(result)
    assert "LOADED DICE" in as_text(said) and "LOADED DICE" in str(as_rows(said))
    assert abs(finish(many_runs(1000, 500, 1, 1, dice)).wins.mean() / 1000 - result.chance) < 2.5e-3


@pytest.mark.parametrize(
    ("flags", "edges"),
    [
        ("--sevens 6.5", (-0.036232, 0.006452, 0.012821)),
        ("--faces 1,1,1,1,1,2", (0.166667, 0.236364, -0.204082)),
    ],
)
@pytest.mark.slow
def test_edges_and_break_evens(craps, flags, edges):
    bets = {row["bet"]: row for row in json.loads(craps(f"odds {flags} --json")[1])["bets"]}
    assert [float(Fraction(bets[name]["edge"])) for name in ("place 6", "place 4", "field")] == pytest.approx(
        edges, abs=1e-6
    )
    evens = [bets[name]["break_even"] for name in ("pass", "place 6", "place 4", "pass odds")]
    assert evens == pytest.approx([6.458153, 43 / 7, 59 / 9, 6], abs=1e-6)


def test_the_break_even_with_a_fair_come_out():
    rules = HouseRules()
    assert break_even(rules, bets_of(rules)["pass"], point_only=True) == pytest.approx(6.226109, abs=1e-6)


@pytest.mark.parametrize("name", ["fire", "small", "all"])
def test_side_bets_with_nearly_fair_dice_are_nearly_as_usual(name):
    rules = HouseRules()
    near = edge(rules, bets_of(rules)[name], None, Dice.sevens(6.000001, point_only=True))
    assert float(near) == pytest.approx(float(edge(rules, bets_of(rules)[name])), abs=1e-5)


@pytest.mark.slow
def test_sessions():
    terms = {"bankroll": 300, "minimum": 15, "rolls": 100}
    (found,) = core.exact("pass", dice=SEVENS, **terms).strategies
    assert (found.p_ahead, found.mean_net) == (
        pytest.approx(0.461944036, abs=1e-9),
        pytest.approx(0.581985, abs=1e-6),
    )
    for id in ("three-point-molly", "iron-cross"):
        terms |= {"rolls": 12, "dice": ON_POINTS}
        (truth,), (sample,) = core.exact(id, **terms).strategies, core.compare(id, seed=1, **terms).strategies
        for key in ("expected_loss", "p_ahead"):
            value, low, high = sample.figures[key]
            assert abs(value - truth.figures[key].value) < high - low


@pytest.mark.parametrize(
    "line",
    [
        "analyze 9",
        "odds",
        "compare pass",
        "exact pass --rolls 9",
        "plan --bankroll 20 --goal 40",
        "search pass --for ahead --vary size=1..2 --rolls 5",
    ],
)
@pytest.mark.slow
def test_every_result_says_so(craps, line):
    assert "LOADED DICE: a 7 once in 7 rolls" in craps(f"{line} --sevens 7")[1]
    found = json.loads(craps(f"{line} --sevens 7 --json")[1])
    assert (found["dice"]["fair"], found.get("bound")) == (False, None)


def test_dice_from_a_log_come_with_a_warning(craps):
    _, out, err = craps(
        ["analyze", "1000", "--dice-from", str(CASES / "rolls" / "totals-spaces.txt"), "--json"]
    )
    assert ("8 rolls shows little" in err, json.loads(out)["totals"]["5"]) == (True, 0)


def test_equal_weights_are_fair_and_keep_their_seeds():
    assert (
        core.analyze(999, 3, dice=Dice.faces("2 2 2 2 2 2"))
        == core.analyze(999, 3, dice=Dice.sevens(6))
        == core.analyze(999, 3)
    )


@pytest.mark.parametrize(("faces", "wins"), [("0,1,0,0,0,0", 50), ("0,0,0,0,0,1", 0), ("1,1,1,0,0,0", None)])
def test_dice_with_no_seven_still_end_their_games(craps, faces, wins):
    found = json.loads(craps(f"analyze 50 --faces {faces} --runs 3 --json")[1])
    assert found["totals"]["7"] == 0 and wins in (None, found["wins"])
    assert craps(f"analyze 5000 --faces {faces} --runs 3")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("analyze 9 --faces 1,1,1,1,1,-1", "negative"),
        ("analyze 9 --faces 0,0,0,0,0,0", "all zero"),
        ("analyze 9 --faces 1,2,3", "six weights"),
        ("analyze 9 --faces 0,0,0,0,0,1 --point-only", "endless"),
        ("analyze 9 --sevens 0.5", "from 1 to"),
        ("analyze 9 --point-only", "needs dice"),
        ("odds --faces 0,0,0,0,0,1", "never be decided"),
    ],
)
def test_refusals(craps, line, cause):
    status, out, err = craps(line)
    assert (status, out, cause in err) == (2, "", True)
