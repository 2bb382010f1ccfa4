"""The longest waits, each as a whole process, beside the same work in another checkout."""

import json
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.measure import REFUSED, craps, show, show_usage, usage_of
from tests.benchmarks.reading import a_million_rolls

WIDEST = ("three-point-molly", "three-point-dolly")
TOO_LARGE = ("press-and-regress", "double-tap", "labouchere", "risk-12")

EVENING = "core.plan(300, 400, hours=3, minimum=15)"
ITS_TERMS = "bankroll=300, hours=3, minimum=15"
GOAL = "core.plan(300, 600, minimum=15)"
# As the window compares: it samples, and then tries to solve.
COMPARISON = f"""
from contextlib import suppress
core.compare([plan], seed=1, {ITS_TERMS})
with suppress(core.InputError):
    core.exact([plan], {ITS_TERMS})
"""
# The chart has no public name, so it is looked for wherever a release has had it.
CHART = """
from core.work.jobs import finish
try:
    from core.planning.best.other_goals import chances_by_goal
except ImportError:
    from core.planning.evening_play import chances_by_goal
finish(chances_by_goal(plan.aim))
"""
PLANNING = """
import os, time
start = time.perf_counter()
import core
plan = {plan}
print(sum(os.times()[:4]), time.perf_counter() - start)
"""


def after_plan(plan, code, python):
    """The usage of some code that is given a `plan`, less the time that it took to make the plan."""
    whole = usage_of("-c", PLANNING.format(plan=plan) + code, python=python)
    processor, clock = map(float, whole.output.split())
    return whole._replace(processor=whole.processor - processor, clock=whole.clock - clock)


def wrong_counts():
    wins = random.Random(0).sample(range(400_000, 480_000), 400)
    return "Name,Wins,Games\n" + "".join(f"Student {n},{won},1000000\n" for n, won in enumerate(wins, 1))


def rolls_as_objects(rolls):
    return json.dumps([{"die1": roll.die1, "die2": roll.die2} for roll in rolls])


def rolls_as_csv(rolls):
    lines = (f"{n},{roll.die1},{roll.die2},{roll.total}\n" for n, roll in enumerate(rolls, 1))
    return "Roll,Die 1,Die 2,Total\n" + "".join(lines)


def waits(folder):
    """Yield the name of each wait, and a function that measures it with a given `python`."""
    for id in WIDEST:
        yield f"exact {id}", partial(craps, f"exact {id} --minimum 15")
    for id in TOO_LARGE:
        yield f"exact {id}", partial(craps, f"exact {id} --minimum 15", statuses=(0, REFUSED))
    search = "search --for ahead --risk 25%"
    yield search, partial(craps, f"{search} --minimum 15 --seed 1")
    plan = "plan --bankroll 99995 --goal 100000"
    yield plan, partial(craps, plan)
    for name, plan, code in (
        ("an evening's plan, compared", EVENING, COMPARISON),
        (
            "an evening's plan, six visits",
            EVENING,
            f"core.trip(plan, purse=1200, visits=6, seed=1, {ITS_TERMS})",
        ),
        ("the chart of other goals, for an evening", EVENING, CHART),
        ("the chart of other goals, with no length", GOAL, CHART),
    ):
        yield name, partial(after_plan, plan, code)
    rolls = a_million_rolls()
    for name, command, file, text in (
        ("a class of 400 wrong counts of a million games", "check --class", "class.csv", wrong_counts()),
        ("a million rolls, JSON objects", "rolls --json", "rolls.json", rolls_as_objects(rolls)),
        ("a million rolls, CSV of four columns", "rolls --json", "rolls.csv", rolls_as_csv(rolls)),
    ):
        (folder / file).write_text(text)
        yield name, partial(craps, command, folder / file)


def main(other_python=None):
    for python in filter(None, (sys.executable, other_python)):
        craps("exact pass --rolls 1", python=python)  # so that little is timed while it compiles
    with tempfile.TemporaryDirectory() as folder:
        for name, measure in waits(Path(folder)):
            here = measure(python=sys.executable)
            show_usage(name, here)
            if other_python:
                there = measure(python=other_python)
                show_usage("  in the other checkout", there)
                show("  its processor time over this one's", f"{there.processor / here.processor:.1f}x")
