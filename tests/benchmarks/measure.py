import subprocess
import time
from contextlib import suppress
from statistics import median

import psutil

from tests.helpers import python

REPEATS = 3


def show(what, figure, beside=""):
    print(f"  {what:<58}{figure:>22}   {beside}", flush=True)


def timed(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def typical(measure):
    return median(measure() for _ in range(REPEATS))


def megabytes(process):
    """Resident memory of a process and all that it started. Shared pages count once in each."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for each in (process, *process.children(recursive=True)):
            total += each.memory_info().rss
    return total / 1e6


def craps(line, status=0):
    """The seconds and the peak megabytes of a whole `craps` command."""
    start, peak = time.perf_counter(), 0
    with python("-m", "core", *line.split(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, megabytes(watched))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
    assert process.returncode == status
    return time.perf_counter() - start, peak
