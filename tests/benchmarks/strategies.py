"""Time `craps compare` as a whole process, beside crapssim. Then time `exact` and `replay`."""

import json
import os
import random
import time
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import crapssim
from crapssim import strategy
from crapssim.bet import Come, Field

import core
from core.rolls.log import Log
from core.rolls.replay.run import replay
from core.sessions.setup import setup_of
from core.strategy.system import BUILT_IN, built_in
from core.text.errors import InputError
from core.work.jobs import finish
from tests.benchmarks.measure import REPEATS, craps, show, timed
from tests.helpers import python

SESSIONS, THEIR_SESSIONS = 2_000_000, 300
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


class Run(NamedTuple):
    seconds: float  # of CPU time
    megabytes: float
    figures: dict


def compared(id, sessions):
    """Run one comparison as a whole process."""
    line = f"compare {id} {TERMS} --sessions {sessions} --seed 1 --workers 1 --json".split()
    process = python("-m", "core", *line)
    figures = json.loads(process.stdout.read())["strategies"][0]
    usage = os.wait4(process.pid, 0)[2]
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, figures)


def sampling():
    compared("pass", 1)  # so that nothing is timed while it compiles
    for id, system in SAME_SYSTEM.items():
        run = min((compared(id, SESSIONS) for _ in range(REPEATS)), key=attrgetter("seconds"))
        ours = SESSIONS * run.figures["mean_rolls"] / run.seconds
        theirs = their_rate(system)
        beside = f"{ours / theirs:,.0f}x crapssim's {theirs:,.0f}; {run.megabytes:.0f} MB"
        show(id, f"{ours / 1e6:.1f} M rolls/CPU-s", beside)


def solving():
    for id in BUILT_IN:
        start = time.perf_counter()
        try:
            found = f"left out {core.exact(id, minimum=15).strategies[0].left_out:.0e}"
        except InputError:
            found = "too large"
        show(f"exact {id}", f"{time.perf_counter() - start:.2f} s", found)
    took, peak = craps(f"exact press-and-regress {TERMS}", status=2)
    show("craps exact press-and-regress, refused", f"{took:.1f} s", f"{peak:.0f} MB")


def replaying():
    log = Log(bytearray(random.Random(0).choices(range(36), k=100_000)))
    for id in ("pass", "iron-cross"):
        steps = replay([built_in(id)], log, setup_of(None, bankroll=10**6))
        show(f"replay {id} on 100,000 rolls", f"{timed(partial(finish, steps)):.1f} s")


def main():
    sampling()
    solving()
    replaying()
