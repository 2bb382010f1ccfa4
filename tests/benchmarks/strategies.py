"""Time `craps compare` as a whole process, beside commit cfbcdde and crapssim. Then time `exact` and
`replay`.
"""

import json
import math
import os
import random
import subprocess
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from statistics import median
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
from tests.benchmarks.measure import craps, show, timed
from tests.helpers import ROOT, python

RELEASE = "cfbcdde"
LEAST_GAIN = 1.1  # over that commit, on each of the three systems
PAIRS = 3  # of runs, one of each version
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


@contextmanager
def one_core():
    """Keep to one core. Over a few seconds, two cores can differ by more than the versions do."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


class Run(NamedTuple):
    seconds: float  # of CPU time
    megabytes: float
    figures: dict


def compared(folder, id, sessions):
    """Run one comparison as a whole process, on the code in this folder."""
    line = f"compare {id} {TERMS} --sessions {sessions} --seed 1 --workers 1 --json".split()
    process = python("-m", "core", *line, cwd=folder)
    figures = json.loads(process.stdout.read())["strategies"][0]
    usage = os.wait4(process.pid, 0)[2]
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, figures)


def side_by_side(release, id, sessions, pairs):
    """Run the release and this code in turn. Return the median gain in speed, and this code's fastest run.

    Taking turns on one core gives both the same drift in the machine's speed.
    """
    gains, runs = [], []
    for _ in range(pairs):
        old, new = compared(release, id, sessions), compared(ROOT, id, sessions)
        for key in ("mean_net", "p_ahead"):
            assert new.figures[key] == old.figures[key]
        assert math.isclose(new.figures["expected_loss"], old.figures["expected_loss"], rel_tol=1e-9)
        gains.append(old.seconds / new.seconds)
        runs.append(new)
    return median(gains), min(runs, key=attrgetter("seconds"))


def sampling(release):
    for id, system in SAME_SYSTEM.items():
        gain, run = side_by_side(release, id, SESSIONS, PAIRS)
        ours = SESSIONS * run.figures["mean_rolls"] / run.seconds
        theirs = their_rate(system)
        beside = f"{ours / theirs:,.0f}x crapssim's {theirs:,.0f}; {run.megabytes:.0f} MB"
        show(id, f"{ours / 1e6:.1f} M rolls/CPU-s", beside)
        show(f"{id}, speed beside commit {RELEASE}", f"{gain:.2f}x", f"target {LEAST_GAIN}x")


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
    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", release], input=archive, check=True)
        for folder in (release, ROOT):
            compared(folder, "pass", 1)  # so that neither is timed while it compiles
        with one_core():
            sampling(release)
    solving()
    replaying()
