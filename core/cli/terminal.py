"""Questions, progress and output on a terminal."""

import errno
import io
import os
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import TypeVar

from core.text.errors import RunFailed
from core.text.formatting import MINUS, time_left

T = TypeVar("T")
R = TypeVar("R")

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
_PATIENCE = 1.0  # seconds before a run is long enough for a progress bar


class ReaderGone(Exception):
    """Whatever was reading the output has what it wanted, as `head` soon does."""


def speak_utf8() -> None:
    """Redirected streams would otherwise be cp1252 on Windows, which lacks most letters."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def say(text: str, end: str = "\n") -> None:
    """Write to standard output."""
    try:
        print(text.replace(MINUS, "-"), end=end, flush=True)
    except OSError as error:
        # Python would otherwise fail again as it flushes on exit.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for a closed pipe
            raise ReaderGone from None
        raise RunFailed(f"The output could not be written: {error.strerror}.") from None


def complain(error: object) -> None:
    """Write one message to standard error."""
    print(f"craps: {error}".replace(MINUS, "-"), file=sys.stderr)


def prompt(question: str, *, aside: bool = False) -> str:
    """Ask for a line. `aside` keeps the question out of standard output."""
    if aside:
        print(question, end="", flush=True, file=sys.stderr)
    else:
        say(question, end="")
    return input().strip("\ufeff \t\r")


def follow(steps: Generator[T, None, R], done: Callable[[T], float]) -> tuple[T | R, int]:
    """The result and the exit status. After Ctrl-C or a failure, the result is the last step."""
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
            return end.value, 0
        except KeyboardInterrupt:
            return last, INTERRUPTED
        except RunFailed as error:
            failure = error
        finally:
            if bar:
                print(f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)
    complain(failure)
    return last, FAILED
