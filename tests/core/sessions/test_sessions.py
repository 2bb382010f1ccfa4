"""The three ways of playing a session agree."""

import json
import math
import random
from collections import Counter
from dataclasses import replace
from itertools import islice
from operator import attrgetter

import numpy as np
import pytest

import core
from core.comparison.figures import Solved
from core.comparison.run import simulate, solve_all
from core.comparison.sentences import cautions, sentence
from core.game.dice import ROLLS, Dice
from core.sessions.exact.effort import Effort
from core.sessions.exact.solver import solve
from core.sessions.sampler.sampler import TABLE_BYTES, Sampler
from core.sessions.sampler.table_walk import TableWalk
from core.sessions.setup import setup_of
from core.sessions.throws import LANES, Throw, throws_of
from core.strategy.system import BUILT_IN, built_in, system_of
from core.table.house_rules import HouseRules
from core.text.errors import InputError
from core.work.jobs import finish

BETS = ("pass", "don't pass", "field", "place 6 and 8", "come", "hard 8", "buy 4", "lay 10", "inside", "fire")
RULES = (
    "before each roll: bet {n} units on {bet}",
    "before each roll if point is on: bet step level of (1, 2, {n}) units on {bet}",
    "before each roll: bet {n}x odds on pass and come",
    "when {bet} wins: set level to min(level + 1, 4)",
    "when {bet} loses: set level to 1",
    "after a point is made: take down {bet}",
    "before each roll if total is {n}: call place 6 off",
    "after each roll if net > {n}0: leave",
    "before each roll if shooters < {n}: bet rail / 9 on field",
)
TERMS = ({}, {"stop_win": 60, "stop_loss": 90}, {"goal": 200}, {"shooters": 3}, {"unit": 20})
HOUSES = (HouseRules(), HouseRules(minimum=10, vig="up front"), HouseRules(maximum=30, rounding="cent"))


def generated(seed):
    source = random.Random(seed)
    lines = [RULES[0], *source.sample(RULES, 3)]
    text = "\n".join(line.format(n=source.randint(2, 5), bet=source.choice(BETS)) for line in lines)
    terms = {"bankroll": 150, "rolls": 25, "sessions": 600, "seed": seed} | source.choice(TERMS)
    return system_of(f"remember level = 1\n{text}", "generated"), setup_of(source.choice(HOUSES), **terms)


def played(system, setup, table_bytes, credit=False, batches=1):
    """Return the last batch's outcomes, by a state table that is kept whether or not it pays."""
    sampler = Sampler(system.program(setup.rules), setup, table_bytes, credit=credit)
    sampler.allowance = math.inf
    for batch in range(batches):
        outcomes = finish(sampler.play(min(1500, setup.sessions), throws_of(setup.seed, batch, setup.dice)))
    return {name: array.tobytes() for name, array in vars(outcomes).items()}


def strides_agree(system, setup, table_bytes=TABLE_BYTES):
    """A long run takes strides from its second batch on."""
    setup = replace(setup, sessions=5 * LANES)
    return played(system, setup, table_bytes, batches=2) == played(system, setup, 0, batches=2)


@pytest.mark.parametrize("id", BUILT_IN)
@pytest.mark.slow
def test_the_state_table_plays_as_the_lanes_do(id):
    setup = setup_of(HouseRules(minimum=15), bankroll=300, rolls=150, sessions=1500, seed=3)
    for credit in (False, True):
        assert played(built_in(id), setup, TABLE_BYTES, credit) == played(built_in(id), setup, 0, credit)


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_on_generated_systems_too_and_when_the_state_table_overflows(seed):
    system, setup = generated(seed)
    assert played(system, setup, TABLE_BYTES) == played(system, setup, 60_000) == played(system, setup, 0)


@pytest.mark.parametrize("id", [id for id in BUILT_IN if id not in ("labouchere", "press-and-regress")])
@pytest.mark.slow
def test_strides_play_as_the_lanes_do(id):
    assert strides_agree(built_in(id), setup_of(HouseRules(minimum=15), bankroll=300, rolls=30, seed=3))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.slow
def test_strides_on_generated_systems(seed):
    assert strides_agree(*generated(seed), TABLE_BYTES if seed % 4 else 400_000)


@pytest.mark.parametrize(
    ("bets", "house", "terms"),
    [
        ("bet 20 on buy 4 and lay 10", {"vig": "up front"}, {"stop_win": 90}),
        ("bet 7 on place 6 and 5", {"rounding": "cent"}, {"goal": 380}),
        ("bet 5 on hard 8 and field", {}, {"stop_loss": 100}),
        ("bet 5 on pass, bet 2x odds on pass", {}, {"rolls": 600}),
        ("bet 6 on place 6 and 8", {}, {"dice": Dice.sevens(7)}),
    ],
)
def test_strides_are_taken_under_every_kind_of_term(bets, house, terms, monkeypatch):
    taken, stride = [], TableWalk.stride

    def counted(walk, index, throws):
        taken.append(walk.left - (unusual := stride(walk, index, throws)))
        return unusual

    monkeypatch.setattr(TableWalk, "stride", counted)
    setup = setup_of(HouseRules(**house), **{"bankroll": 300, "rolls": 60, "seed": 1} | terms)
    assert strides_agree(system_of(f"before each roll: {bets}", "x"), setup)
    assert sum(taken) > 5000


def test_a_state_table_that_does_not_pay_is_given_up_with_no_change():
    system, setup = built_in("oscars-grind"), setup_of(None, bankroll=300, rolls=80, sessions=1500, seed=3)
    sampler = Sampler(system.program(setup.rules), setup, TABLE_BYTES)
    outcomes = finish(sampler.play(1500, throws_of(3, 0)))
    assert {name: array.tobytes() for name, array in vars(outcomes).items()} == played(system, setup, 0)


def test_with_rows_learnt_ahead_and_with_stakes_past_32_bits():
    molly = setup_of(HouseRules(minimum=15), bankroll=200, rolls=40, sessions=10**6, seed=3)
    rich = setup_of(HouseRules(minimum=20_000, maximum=10**6), bankroll=10**9, rolls=300, sessions=99, seed=3)
    for id, setup in (("three-point-molly", molly), ("martingale", rich), ("pass", rich)):
        assert played(built_in(id), setup, TABLE_BYTES) == played(built_in(id), setup, 0)


def test_the_worked_example_of_the_sampler():
    setup = setup_of(HouseRules(minimum=10), bankroll=100, rolls=100, sessions=10**5, seed=1)
    sampler = Sampler(built_in("pass").program(setup.rules), setup, TABLE_BYTES)
    finish(sampler.play(LANES, throws_of(1, 0)))
    state_table, index = sampler._packed.state_table, sampler._strides
    start, zero = np.array([state_table.start]), np.array([0])

    (row,) = state_table.rows(start, zero)
    cells = slice(row * 11, (row + 1) * 11)
    assert (state_table.start, state_table.low.all[row]) == (3, -9000)
    assert state_table.following.all[cells].tolist() == [3, 3, 4, 5, 6, 3, 7, 8, 9, 3, 3]
    assert state_table.gain.all[cells].tolist() == [-1000, -1000, 0, 0, 0, 1000, 0, 0, 0, 1000, -1000]
    assert state_table.luck.all[cells][[5, 0]] == pytest.approx([1014.14, -985.86], abs=0.005)

    code_of = {roll.total: roll.code for roll in ROLLS}
    throws = [Throw(np.array([code_of[total]], np.uint8)) for total in (7, 6, 7, 11)]
    stride = index.strides.only(index.find(start, zero, throws)[0])
    assert (index.rolls, stride.following[0], stride.low[0]) == (4, 3, -9000)
    assert (stride.gain[0], stride.drawdown[0], round(stride.luck[0], 2)) == (1000, 1000, 1042.42)
    assert len(index.strides.gain) == 217


def test_fair_throws_are_numpys_own():
    numpys = np.random.Generator(np.random.SFC64(np.random.SeedSequence(5, spawn_key=(2,))))
    for throw in islice(throws_of(5, 2), 300):
        assert (throw.drawn == numpys.integers(36, size=LANES, dtype=np.uint16)).all()


@pytest.mark.parametrize(
    ("id", "terms", "ahead", "bust", "mean"),
    [
        ("pass", {}, 0.427570163, 0.011358542, -12.701149),
        ("pass-odds", {}, 0.342117176, 0.602406670, -7.830453),
        ("pass-odds", {"stop_win": 150}, 0.607868530, 0.391070519, -2.361448),
        ("martingale", {}, 0.399822409, 0.566915273, -21.135497),
    ],
)
def test_exact_figures(id, terms, ahead, bust, mean):
    (found,) = core.exact(id, bankroll=300, minimum=15, rolls=200, **terms).strategies
    assert (found.p_ahead, found.p_bust) == pytest.approx((ahead, bust), abs=1e-9 + found.left_out)
    assert (found.mean_net, found.left_out < 1e-8) == (pytest.approx(mean, abs=2e-6), True)
    assert sum(chance for _, chance in found.distribution) + found.left_out == pytest.approx(1, abs=1e-12)


def test_a_goal_and_shooters_need_no_length():
    assert core.exact("pass", bankroll=100, minimum=10, goal=200).strategies[0].p_goal == pytest.approx(
        0.429756, abs=1e-6
    )
    assert core.exact("pass", bankroll=10**5, minimum=28, shooters=3).strategies[0].mean_net == pytest.approx(
        -3
    )


def test_a_goal_once_reached_is_never_undone():
    (found,) = core.exact("pass-odds", bankroll=100, minimum=10, goal=150).strategies
    assert found.p_goal + found.p_bust == pytest.approx(1, abs=1e-8)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.slow
def test_the_solver_agrees_with_a_sample(seed):
    system, setup = generated(seed)
    setup = replace(setup, rolls=5, sessions=LANES)
    (sampled,) = finish(simulate([system], setup, 0)).strategies
    for key, exact in Solved(setup, finish(solve(system, setup))).figures.items():
        value, low, high = sampled.figures[key]
        assert (
            value == exact.value or abs(value - exact.value) <= high - low + exact.high - exact.low + 1e-6
        ), key


def test_a_system_too_large_is_refused_with_a_way_on():
    setup = setup_of(HouseRules(minimum=15), bankroll=300)
    with pytest.raises(InputError, match=r"too many states.*craps compare"):
        finish(solve(built_in("press-and-regress"), setup, Effort(nodes=20_000)))


def test_the_command(craps):
    found = json.loads(craps("exact pass field --hours 0.5 --pace 60 --goal 320 --json")[1])
    assert (found["rolls"], found["differences"][0]["loses_less"]) == (30, "Pass line")
    assert {"distribution", "left_out", "p_goal", "p5_net", "cost_per_hour"} <= found["strategies"][0].keys()
    assert "It costs $12.70 a session" in " ".join(craps("exact pass --minimum 15")[1].split())


@pytest.mark.parametrize(
    ("run", "id", "rolls", "words"),
    [
        (core.exact, "field", 5, "go broke never"),
        (core.exact, "pass", 160, "go broke almost never"),  # 60 losses in a row is a chance left out
        (core.compare, "field", 5, "go broke at most 4 times"),
    ],
)
def test_never_is_said_only_of_what_cannot_happen(run, id, rolls, words):
    (found,) = run(id, bankroll=300, rolls=rolls, sessions=100, seed=1).strategies
    assert found.p_bust == 0
    assert words in sentence(found)


def test_a_rule_that_never_fires_is_flagged():
    system = system_of("before each roll: bet 5 on field\nafter each roll if total is 13: leave", "Mine")
    (found,) = finish(solve_all([system], setup_of(None, bankroll=50, rolls=5), 1)).strategies
    assert cautions(found)[-1].startswith("Line 2 never came into play")


@pytest.mark.parametrize(
    ("id", "bankroll"), [("martingale", 20_000), ("pass-odds", 300), ("dice-doctor", 300)]
)
@pytest.mark.slow
def test_intervals_hold_the_truth_95_times_in_100(id, bankroll):
    terms = {"bankroll": bankroll, "minimum": 15, "rolls": 40}
    truth, flat = core.exact([id, "pass"], **terms).strategies
    misses, wrong_verdicts, runs = Counter(), 0, 60
    for seed in range(runs):
        result = core.compare([id, "pass"], sessions=100, seed=seed, **terms)
        for key, exact in truth.figures.items():
            _, low, high = result.strategies[0].figures[key]
            misses[key] += not low - 1e-6 <= exact.value <= high + 1e-6
        cheaper = max((truth, flat), key=attrgetter("mean_net")).name
        wrong_verdicts += result.verdicts()[0].loses_less not in (None, cheaper)
    # 60 runs at 95% miss more than 8 times once in 400.
    assert (max(misses.values()) <= 8, wrong_verdicts <= 3) == (True, True), misses
