import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

REPEATS = 3
REFUSED = 2  # a command's exit status


def show(what, figure, beside=""):
    print(f"  {what:<58}{figure:>22}   {beside}", flush=True)


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def typical(measure):
    return median(measure() for _ in range(REPEATS))


class Usage(NamedTuple):
    """What a program took, and what it printed."""

    processor: float  # seconds, with all its workers
    clock: float  # seconds
    megabytes: float  # the peak of its largest process
    status: int
    output: str


def show_usage(what, usage):
    refused = "; refused" if usage.status == REFUSED else ""
    beside = f"{usage.megabytes:.0f} MB; {usage.clock:.1f} s by the clock{refused}"
    show(what, f"{usage.processor:.2f} CPU-s", beside)


def usage_of(*arguments, python=sys.executable, statuses=(0,)):
    """Run Python in an empty folder, where it finds only the Craps that it has installed."""
    with tempfile.TemporaryDirectory() as folder:
        meter = subprocess.run(
            [sys.executable, Path(__file__).with_name("meter.py"), python, *arguments],
            cwd=folder,
            env=os.environ | {"CRAPS_HOME": folder},
            capture_output=True,
            check=True,
            text=True,
        )
    usage = Usage(**json.loads(meter.stdout))
    assert usage.status in statuses, meter.stderr
    return usage


def craps(line, *more, **options):
    """The usage of a whole `craps` command."""
    return usage_of("-m", "core", *line.split(), *more, **options)
