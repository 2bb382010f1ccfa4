"""Each bet's exact edge agrees with the published figure."""

from fractions import Fraction

import pytest

from core import HouseRules
from core.game.dice import FAIR
from core.game.rules import POINTS
from core.table.edges import fate_of
from core.table.house_rules import odds_multiple
from core.table.odds_sheet import odds_sheet


def edges(**rules):
    return {odds.bet: odds.edge for odds in odds_sheet(HouseRules(**rules))}


def by_number(kind, text):
    return {
        f"{kind} {n}": edge
        for low, edge in zip((4, 5, 6), text.split(), strict=True)
        for n in (low, 14 - low)
    }


USUAL = {
    **dict.fromkeys(("pass", "come"), "7/495"),
    **dict.fromkeys(("dont pass", "dont come"), "3/220"),
    **dict.fromkeys(("pass odds", "dont pass odds"), "0"),
    **by_number("come odds", "0 0 0"),
    **by_number("put odds", "0 0 0"),
    **by_number("dont come odds", "0 0 0"),
    **by_number("put", "1/3 1/5 1/11"),
    **by_number("place", "1/15 1/25 1/66"),
    **by_number("buy", "1/60 1/50 1/44"),
    **by_number("lay", "1/60 1/50 1/44"),
    **by_number("place to lose", "1/33 1/40 1/55"),
    **dict.fromkeys(("big 6", "big 8", "hard 6", "hard 8"), "1/11"),
    **dict.fromkeys(("hard 4", "hard 10", "any craps", "three", "eleven", "c and e"), "1/9"),
    **dict.fromkeys(("two", "twelve"), "5/36"),
    **{f"hop {a}-{b}": "5/36" if a == b else "1/9" for a in range(1, 7) for b in range(a, 7)},
    **dict.fromkeys(("horn high 2", "horn high 12"), "23/180"),
    **dict.fromkeys(("horn high 3", "horn high 11"), "11/90"),
    **{"field": "1/36", "any seven": "1/6", "horn": "1/8", "world": "2/15"},
}


def test_the_usual_edges():
    assert {
        name: str(edge) for name, edge in edges().items() if name not in ("fire", "small", "tall", "all")
    } == USUAL


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"field_12": 2}, {"field": "1/18"}),
        ({"field_2": 3}, {"field": "0"}),
        ({"bar": 2}, {"dont pass": "3/220"}),
        ({"vig": "up front"}, by_number("buy", "1/21 1/21 1/21") | by_number("lay", "1/41 1/31 1/25")),
        (
            {"crapless": True},
            {"pass": "373/6930", "place 2": "1/14", "place 11": "1/16", "come odds 12": "0"},
        ),
    ],
)
def test_other_house_rules(rules, expected):
    found = edges(**rules)
    assert {name: str(found[name]) for name in expected} == expected


@pytest.mark.parametrize(
    ("rules", "percents"),
    [
        ({}, [20.7628, 18.3029, 18.3029, 20.6087]),
        (
            {"fire_pays": "10/200/2000", "small_tall_pays": 34, "all_pays": 175},
            [24.8562, 7.7613, 7.7613, 7.4644],
        ),
    ],
)
def test_side_bets(rules, percents):
    found = edges(**rules)
    assert [round(100 * float(found[name]), 4) for name in ("fire", "small", "tall", "all")] == percents


def test_rolls_to_a_decision():
    rules = HouseRules()
    assert fate_of(rules, "pass").rolls == fate_of(rules, "come").rolls == Fraction(557, 165)
    assert fate_of(rules, "place 6").rolls == Fraction(36, 11)
    # A fire bet lasts a hand, except in the rare one that makes all six points.
    assert 0 < Fraction(1671, 196) - fate_of(rules, "fire").rolls < 0.002


@pytest.mark.parametrize(("odds", "percent"), [(1, 0.8485), (2, 0.6061), ("3-4-5x", 0.3743), (10, 0.1845)])
def test_pass_with_odds(odds, percent):
    staked = 1 + sum(FAIR.chance(n) * odds_multiple(HouseRules(odds=odds), n) for n in POINTS)
    assert round(100 * float(edges()["pass"] / staked), 4) == percent
