"""Every bet is paid, limited and named as the rules say."""

import tomllib
from dataclasses import FrozenInstanceError
from decimal import Decimal

import numpy as np
import pytest

from core import HouseRules, IllegalBet, InputError, Table
from core.game.dice import ROLLS
from core.game.rules import points
from core.table.bets import bets_of
from core.table.compiled_bets import CALLS, compile_bets
from core.table.engine import Tables
from tests.core.table.dealer import settle
from tests.helpers import CASES, dice

RULES = [
    HouseRules(),
    HouseRules(rounding="cent", bar=2, field_2=3, field_12=2, hardways_work_on_come_out=True),
    HouseRules(crapless=True, vig="up front"),
]


def state(table):
    return table.rail, table.bets, table.point


def play(steps, bankroll=10_000, **rules):
    """Rolls ('3-4'), stakes ('place 6 = 18'), and stakes that must be refused ('!field = 4')."""
    table = Table(bankroll, HouseRules(**rules))
    for step in steps.split(", ") if isinstance(steps, str) else steps:
        name, _, amount = step.lstrip("!").partition(" = ")
        if not amount:
            for roll in dice(step):
                table.roll(*roll)
        elif step.startswith("!"):
            before = state(table)
            with pytest.raises(IllegalBet):
                table.bet(name, int(amount))
            assert state(table) == before
        else:
            table.bet(name, int(amount))
    return table


@pytest.mark.parametrize(
    "case", tomllib.loads((CASES / "table.toml").read_text())["case"], ids=lambda c: c["name"]
)
def test_cases(case):
    table = play(case["steps"], **case.get("rules", {}))
    assert (table.net, table.on_table) == (Decimal(str(case["net"])), case["on_table"])


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.slow
def test_every_bet_in_every_state_against_every_roll(rules):
    for name, bet in bets_of(rules).items():
        if bet.machine:
            continue
        situations = [
            (stake, point, call, roll)
            for stake in (700, 13_300)
            for point in (None, *points(crapless=rules.crapless))
            for call in (CALLS if bet.can_be_called else [None])
            for roll in ROLLS
            if point or "pass odds" not in name
        ]
        compiled = compile_bets(rules, frozenset([name]))
        tables, row = Tables(compiled, len(situations), 0), compiled.rows[name]
        tables.stakes[row], tables.point[:], tables.calls[row], codes = np.transpose(
            [(stake, point or 0, CALLS.index(call), roll.code) for stake, point, call, roll in situations]
        )
        tables.roll(codes)
        for situation, rail, stakes in zip(
            situations, tables.rail.tolist(), tables.stakes.T.tolist(), strict=True
        ):
            stake, point, call, roll = situation
            gain, spot = settle(name, stake, point, call, *roll, rules)
            left = {compiled.bets[at].name: cents for at, cents in enumerate(stakes) if cents}
            assert (rail, left) == ((gain, {spot: stake}) if spot else (gain + stake, {})), (name, situation)


def state_numbers(tables):
    (side,) = tables.compiled.sides
    return {frozenset(marked): number for number, marked in enumerate(side.enumerated.states)}


@pytest.mark.parametrize(
    ("name", "numbers"), [("small", {2, 3, 4, 5, 6}), ("tall", {8, 9, 10, 11, 12}), ("all", None)]
)
def test_small_tall_and_all_in_every_state_against_every_roll(name, numbers):
    numbers = numbers or set(range(2, 13)) - {7}
    states = [{n for at, n in enumerate(numbers) if bits >> at & 1} for bits in range(2 ** len(numbers) - 1)]
    situations = [(marked, point, roll) for marked in states for point in (0, 6) for roll in ROLLS]
    tables = Tables(compile_bets(HouseRules(), frozenset([name])), len(situations), 0)
    tables.stakes[0] = 100
    numbered = state_numbers(tables)
    tables.side_states[0], tables.point[:], codes = np.transpose(
        [(numbered[frozenset(m)], p, r.code) for m, p, r in situations]
    )
    tables.roll(codes)
    for (marked, _, roll), *found in zip(
        situations, tables.rail, tables.stakes[0], tables.side_states[0], strict=True
    ):
        marked = marked | {roll.total} & numbers
        won = [15_100 if name == "all" else 3_100, 0, 0]
        assert found == (
            [0, 0, 0]
            if roll.total == 7
            else won
            if marked == numbers
            else [0, 100, numbered[frozenset(marked)]]
        )


def test_fire_in_every_state_against_every_roll():
    box = (4, 5, 6, 8, 9, 10)
    states = [{n for at, n in enumerate(box) if bits >> at & 1} for bits in range(63)]
    situations = [(made, point, roll) for made in states for point in (0, *box) for roll in ROLLS]
    tables = Tables(compile_bets(HouseRules(), frozenset(["fire"])), len(situations), 0)
    tables.stakes[0] = 100
    numbered = state_numbers(tables)
    tables.side_states[0], tables.point[:], codes = np.transpose(
        [(numbered[frozenset(m)], p, r.code) for m, p, r in situations]
    )
    tables.roll(codes)
    for (made, point, roll), *found in zip(
        situations, tables.rail, tables.stakes[0], tables.side_states[0], strict=True
    ):
        made = made | {roll.total} & {point}
        over = len(made) == 6 or (point and roll.total == 7)
        paid = {4: 2_500, 5: 25_000, 6: 100_000}.get(len(made), 0)
        assert found == ([paid, 0, 0] if over else [0, 100, numbered[frozenset(made)]])


@pytest.mark.parametrize(
    ("steps", "rules", "net", "bets"),
    [
        ("4, pass = 10, pass = 20, !pass = 15, pass odds = 60, 4", {}, 140, {}),
        ("4, come = 10, 6, come = 5, 6", {}, 10, {"come 6": 5}),
        (
            "4, come = 10, 6, !come 6 = 5, !come 6 = 15, !come 8 = 10, !dont come 8 = 10",
            {},
            0,
            {"come 6": 10},
        ),
        ("put 6 = 10, put odds 6 = 50, !put 6 = 5, 6", {}, 10, {}),
        (
            "4, dont come = 20, 5, dont come odds 5 = 120, !dont come 5 = 25, dont come 5 = 10",
            {},
            0,
            {"dont come 5": 10, "dont come odds 5": 60},
        ),
        (
            "dont pass = 5, 5, !dont pass odds = 8, dont pass odds = 7",
            {"odds": 1},
            0,
            {"dont pass": 5, "dont pass odds": 7},
        ),
        ("pass = 50, 6, pass odds = 250, !field = 51", {"maximum": 50}, 0, {"pass": 50, "pass odds": 250}),
        ("pass = 5, 6, !pass odds = 1", {"odds": 0}, 0, {"pass": 5}),
        ("6, buy 4 = 40, 4", {"vig": "up front"}, 76, {"buy 4": 40}),
        ("6, buy 4 = 40, 4, buy 4 = 0", {"vig": "up front"}, 78, {}),
        ("lay 4 = 40, 4", {"vig": "up front"}, -41, {}),
        ("lay 4 = 1, 7", {"minimum": 1}, 0, {"lay 4": 1}),
        ("small = 1, 11, !small = 0, !small = 2, !tall = 1, 7, tall = 1, tall = 0", {}, -1, {}),
        ("fire = 1, 4 4 4 4 5 5 6 6 8 7, fire = 1", {}, -1, {"fire": 1}),
        ("pass = 10, 12, pass odds = 10, !dont come = 5, 12", {"crapless": True}, 70, {}),
        ("place 6 = 0, pass odds = 0, come 6 = 0, fire = 0, !place 2 = 10", {}, 0, {}),
    ],
)
def test_limits_contracts_and_vig(steps, rules, net, bets):
    table = play(steps, **rules)
    assert (table.net, table.bets) == (net, bets)


def test_the_rail_must_cover_the_stake_and_its_vig():
    assert play("!buy 4 = 100, !buy 4 = 97, buy 4 = 96", bankroll=100, vig="up front").rail == 0
    assert play("!field = 21, field = 20", bankroll=20.5).rail == Decimal("0.50")


def test_calls_last_until_the_bet_comes_down():
    table = play("place 6 = 12")
    table.call("place 6", on=True)
    assert table.roll(3, 3).gain == 14
    table.call("place 6", on=False)
    assert table.roll(3, 4).gain == 0
    table.bet("place 6", 0)
    table.roll(2, 2)
    table.bet("place 6", 12)
    assert table.roll(3, 3).gain == 14
    with pytest.raises(IllegalBet, match="always works"):
        table.call("field", on=False)


def test_the_record_is_frozen_and_in_dollars():
    record = play("pass = 10, 4, field = 5, come = 5").roll(2, 2)
    assert [(r.bet, r.result, r.stake, r.gain) for r in record.results] == [
        ("pass", "won", 10, 10),
        ("come", "moved", 5, 0),
        ("field", "won", 5, 5),
    ]
    with pytest.raises(FrozenInstanceError):
        record.point = 5


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Don’t Pass", "dont pass"),
        (" PLACE  6", "place 6"),
        ("hop 3-2", "hop 2-3"),
        ("C&E", "c and e"),
        ("hard_8", "hard 8"),
    ],
)
def test_names_as_people_write_them(typed, name):
    table = Table()
    table.bet(typed, "$10")
    assert table.bets == {name: 10}


@pytest.mark.parametrize(
    ("name", "amount", "cause"),
    [
        ("feild", 5, "Did you mean 'field'"),
        ("field", 5.5, "whole dollars"),
        ("field", float("nan"), "not a number"),
        ("field", 10**30, "too large"),
    ],
)
def test_refusals_name_the_cause(name, amount, cause):
    with pytest.raises(IllegalBet, match=cause):
        Table().bet(name, amount)


@pytest.mark.parametrize(
    "rule",
    [
        {"odds": 101},
        {"odds": 1.5},
        {"bar": 3},
        {"vig": "never"},
        {"minimum": 0},
        {"minimum": 6000},
        {"fire_pays": (1, 2)},
        {"field_2": 6},
    ],
)
def test_impossible_house_rules(rule):
    with pytest.raises(InputError):
        HouseRules(**rule)


def test_the_largest_stakes_do_not_wrap():
    rules = {"maximum": 1_000_000, "odds": 100, "small_tall_pays": 100_000, "crapless": True}
    table = play("small = 1000000, pass = 1000000, 2, pass odds = 100000000, 2 3 4 5 6", 10**9, **rules)
    assert table.net == 100_000 * 10**6 + 601 * 10**6
