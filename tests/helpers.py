import os
import subprocess
import sys
import time
from pathlib import Path

import psutil

from core.dice import ROLLS, Roll
from core.lab.setup import setup_of
from core.lab.watch import tell
from core.strategy.system import BUILT_IN, built_in, system_of
from core.table.rules import HouseRules
from core.workers import finish

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"


def dice(text):
    """'2-4 7' as rolls; a bare total gets any faces that make it."""
    easy = {roll.total: roll for roll in reversed(ROLLS)}
    return [Roll(*map(int, word.split("-"))) if "-" in word else easy[int(word)] for word in text.split()]


def story(system, rolls, *, plays_out=False, limit=None, rules=None, bankroll=10_000, **terms):
    """A built-in's id, or a system's text, played on these rolls."""
    system = built_in(system) if system in BUILT_IN else system_of(system, "test")
    codes = [roll.code for roll in dice(rolls)]
    length = limit or len(codes) + 1
    setup = setup_of(rules or HouseRules(), bankroll=bankroll, rolls=length, sessions=1, seed=0, **terms)
    return finish(tell(system, setup, iter(codes), plays_out=plays_out))


def python(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "cwd": ROOT} | options
    return subprocess.Popen([sys.executable, *arguments], env=os.environ | {"PYTHONUTF8": "1"}, **options)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def alive(processes):
    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if running(process)]
