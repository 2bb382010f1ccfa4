import os
import subprocess
import sys
import time
from dataclasses import replace
from itertools import chain
from pathlib import Path

import psutil

from core.game.dice import ROLLS, Roll
from core.sessions.playback import play_back
from core.sessions.setup import setup_of
from core.strategy.system import BUILT_IN, built_in, system_of
from core.work.jobs import finish

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"


def dice(text):
    """'2-4 7' as rolls; a bare total gets any faces that make it."""
    easy = {roll.total: roll for roll in reversed(ROLLS)}
    return [Roll(*map(int, word.split("-"))) if "-" in word else easy[int(word)] for word in text.split()]


def playback(system, rolls, *, limit=None, rules=None, bankroll=10_000, **terms):
    """A built-in's id, or a system's text, played on these rolls. With a `limit`, bets are played out."""
    system = built_in(system) if system in BUILT_IN else system_of(system, "test")
    codes = [roll.code for roll in dice(rolls)]
    setup = setup_of(rules, bankroll=bankroll, rolls=limit or len(codes), seed=0, **terms)
    throws = chain(codes, [0])
    return finish(play_back(system, replace(setup, plays_out=bool(limit)), lambda _: next(throws)))


def python(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "cwd": ROOT} | options
    return subprocess.Popen([sys.executable, *arguments], env=os.environ | {"PYTHONUTF8": "1"}, **options)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def child_processes():
    """All but the desktop, which Wine starts as a child of the first program to need one."""
    children = psutil.Process().children()
    return [child for child in children if _last_word(child) != ["/desktop"]]


def _last_word(process):
    try:
        return process.cmdline()[-1:]
    except psutil.NoSuchProcess:  # it is ending
        return []


def alive(processes):
    def running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if running(process)]


def said(label):
    """A label's text, without the marks that steer its wrapping."""
    return label.text().replace("\u2060", "").replace("\u200b", "")
