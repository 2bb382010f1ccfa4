"""`craps compare` as a whole process, beside release 1.0.0 and crapssim. Then `craps exact` and `replay`."""

import json
import os
import random
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import fmean

import crapssim
from crapssim import strategy
from crapssim.bet import Come, Field

import core
from core.rolls.log import Log
from core.rolls.replay import replay
from core.sessions.setup import setup_of
from core.strategy.system import BUILT_IN, built_in
from core.text.errors import InputError
from core.work.jobs import finish
from tests.benchmarks.measure import craps, show, timed
from tests.helpers import ROOT, python

RELEASE = "014c2da"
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


def compared(folder, id, sessions):
    """The CPU-seconds, the peak megabytes and the figures of one whole process."""
    line = f"compare {id} {TERMS} --sessions {sessions} --seed 1 --workers 1 --json".split()
    process = python("-m", "core", *line, cwd=folder)
    figures = json.loads(process.stdout.read())["strategies"][0]
    usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000, figures


def side_by_side(release, id, sessions):
    """CPU-seconds of the release, and the mean of this code's runs for as long as that takes.

    Both then meet the same drift in the machine's speed, and both share it with a busy neighbour.
    """
    with ThreadPoolExecutor(1) as other_core:
        running = other_core.submit(compared, release, id, sessions)
        runs = [compared(ROOT, id, sessions)]
        while not running.done():
            runs.append(compared(ROOT, id, sessions))
    (old_seconds, _, old), (_, peak, new) = running.result(), runs[0]
    assert all(old[key] == new[key] for key in ("mean_net", "p_ahead", "expected_loss"))
    return (old_seconds, fmean(seconds for seconds, _, _ in runs)), new["mean_rolls"], peak


def sampling(release):
    for id, system in SAME_SYSTEM.items():
        (old, new), rolls, peak = side_by_side(release, id, SESSIONS)
        ours, theirs = SESSIONS * rolls / new, their_rate(system)
        beside = (
            f"{old / new:.1f}x the release, {ours / theirs:,.0f}x crapssim's {theirs:,.0f}; {peak:.0f} MB"
        )
        show(id, f"{ours / 1e6:.1f} M rolls/CPU-s", beside)


def gain(release, id, sessions):
    (old, new), _, _ = side_by_side(release, id, sessions)
    return old / new


def short_runs(release):
    """Both take turns on one core. Over a few seconds, two cores can differ by more than the versions do."""
    released = [id for id in BUILT_IN if id != "labouchere"]
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    for sessions in (10_000, 50_000):
        gains = sorted((gain(release, id, sessions), id) for id in released)
        (least, id), (middle, _) = gains[0], gains[len(gains) // 2]
        show(f"median gain at {sessions:,} sessions", f"{middle:.2f}x the release", f"{id} {least:.2f}x")
    os.sched_setaffinity(0, cores)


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
        sampling(release)
        short_runs(release)
    solving()
    replaying()
