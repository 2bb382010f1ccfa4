"""Questions, progress and output on a terminal."""

import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

from core.text import MINUS, time_left

T = TypeVar("T")
R = TypeVar("R")

INTERRUPTED = 130
_PATIENCE = 1.0  # seconds before a run is long enough for a progress bar


def say(text: str) -> None:
    print(text.replace(MINUS, "-"))


def ask(question: str, *, aside: bool = False) -> str:
    """`aside` keeps the question out of standard output."""
    print(question, end="", flush=True, file=sys.stderr if aside else sys.stdout)
    return input().strip()


def follow(steps: Generator[T, None, R], done: Callable[[T], float]) -> T | R:
    """The result, or after Ctrl-C the last step."""
    started = drawn = time.monotonic()
    bar = ""
    with closing(steps):
        last = next(steps)
        try:
            while True:
                last, now = next(steps), time.monotonic()
                if now - started > _PATIENCE and now - drawn > 0.1 and sys.stderr.isatty():
                    share, drawn = done(last), now
                    bar = f"[{'#' * int(30 * share):<30}] {share:4.0%}  {time_left(share, now - started):<30}"
                    print(f"\r{bar}", end="", file=sys.stderr, flush=True)
        except StopIteration as end:
            result: R = end.value
            return result
        except KeyboardInterrupt:
            pass
        finally:
            if bar:
                print(f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)
    return last
