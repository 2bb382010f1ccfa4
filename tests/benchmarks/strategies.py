"""Time `craps compare` as a whole process, beside crapssim. Then time `exact` and `replay`."""

import json
import random
import time
from functools import partial

import crapssim
from crapssim import strategy
from crapssim.bet import Come, Field

import core
from core.rolls.log import Log
from core.rolls.replay.run import replay
from core.sessions.setup import setup_of
from core.strategy.system import BUILT_IN, built_in
from core.work.jobs import finish
from tests.benchmarks.measure import craps, show, timed
from tests.benchmarks.waits import TOO_LARGE, WIDEST

SESSIONS, THEIR_SESSIONS = 2_000_000, 200
TERMS = "--bankroll 300 --minimum 15 --rolls 200"
SAME_SYSTEM = {
    "pass-odds": lambda: strategy.BetPassLine(15) + strategy.PassLineOddsMultiplier(),
    "three-point-molly": lambda: (
        strategy.BetPassLine(15)
        + strategy.PassLineOddsMultiplier(2)
        + strategy.ComeOddsMultiplier(2)
        + strategy.CountStrategy(Come, 2, Come(15))
    ),
    "iron-cross": lambda: (
        strategy.BetPlace({5: 15, 6: 18, 8: 18}, skip_point=False) + strategy.AddIfPointOn(Field(15))
    ),
}


def their_rate(system):
    start, rolls = time.process_time(), 0
    for seed in range(THEIR_SESSIONS):
        table = crapssim.Table(seed=seed)
        table.add_player(300, system())
        table.run(200, verbose=False)
        rolls += table.dice.n_rolls
    return rolls / (time.process_time() - start)


def compared(id, sessions):
    return craps(f"compare {id} {TERMS} --sessions {sessions} --seed 1 --workers 1 --json")


def sampling():
    compared("pass", 1)  # so that nothing is timed while it compiles
    for id, system in SAME_SYSTEM.items():
        usage = compared(id, SESSIONS)
        ours = SESSIONS * json.loads(usage.output)["strategies"][0]["mean_rolls"] / usage.processor
        theirs = their_rate(system)
        beside = f"{ours / theirs:,.0f}x crapssim's {theirs:,.0f}; {usage.megabytes:.0f} MB"
        show(id, f"{ours / 1e6:.1f} M rolls/CPU-s", beside)


def solving():
    """Solve each built-in system that is not among the waits."""
    for id in BUILT_IN:
        if id not in (*WIDEST, *TOO_LARGE):
            start = time.perf_counter()
            left_out = core.exact(id, minimum=15).strategies[0].left_out
            show(f"exact {id}", f"{time.perf_counter() - start:.2f} s", f"left out {left_out:.0e}")


def replaying():
    log = Log(bytearray(random.Random(0).choices(range(36), k=100_000)))
    for id in ("pass", "iron-cross"):
        steps = replay([built_in(id)], log, setup_of(None, bankroll=10**6))
        show(f"replay {id} on 100,000 rolls", f"{timed(partial(finish, steps)):.1f} s")


def main():
    sampling()
    solving()
    replaying()
