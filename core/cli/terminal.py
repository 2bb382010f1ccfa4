"""Ask questions, show progress and write output on a terminal."""

import errno
import io
import os
import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from typing import TypeVar

from core.report.data import as_json
from core.report.parts import Report
from core.report.text import as_text
from core.text.errors import RunFailed
from core.text.export import json_text
from core.text.formatting import MINUS, time_left

T = TypeVar("T")
R = TypeVar("R")

# The exit statuses, besides 0 for success.
FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

_REDRAW = 0.1  # seconds between drawings of the progress bar
_BAR_WIDTH = 30
_PATIENCE = 1.0  # seconds before a run is long enough for a progress bar


class ReaderGone(Exception):
    """Raised when whatever was reading the output has closed it, as `head` does once it has enough."""


def speak_utf8() -> None:
    """Make redirected streams UTF-8. On Windows they would otherwise be cp1252, which lacks most letters."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def say(text: str, end: str = "\n") -> None:
    """Write to standard output, with plain hyphens for minus signs so that other programs can read them.

    A closed pipe raises ReaderGone, and any other failure to write raises RunFailed.
    """
    try:
        print(text.replace(MINUS, "-"), end=end, flush=True)
    except OSError as error:
        # Python would otherwise fail again as it flushes on exit.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for a closed pipe
            raise ReaderGone from None
        raise RunFailed(f"The output could not be written: {error.strerror}.") from None


def show(report: Report, *, in_json: bool) -> None:
    """Write a report to standard output, for people or for a program."""
    say(json_text(as_json(report)) if in_json else as_text(report))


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


class _ProgressBar:
    """A bar on standard error. It appears only on a terminal, and only once the work has taken a while."""

    def __init__(self) -> None:
        self._started = self._drawn = time.monotonic()
        self._text = ""

    def is_due(self) -> bool:
        """Return whether it is time to draw the bar."""
        now = time.monotonic()
        return now - self._started > _PATIENCE and now - self._drawn > _REDRAW and sys.stderr.isatty()

    def draw(self, share: float) -> None:
        """Show that this share of the work is done, over the last bar drawn."""
        self._drawn = time.monotonic()
        filled = "#" * int(_BAR_WIDTH * share)
        left = time_left(share, self._drawn - self._started)
        self._text = f"[{filled:<{_BAR_WIDTH}}] {share:4.0%}  {left:<30}"
        print(f"\r{self._text}", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._text:
            print(f"\r{' ' * len(self._text)}\r", end="", file=sys.stderr, flush=True)


def follow(steps: Generator[T, None, R], done: Callable[[T], float]) -> tuple[T | R, int]:
    """Run a job to its end under a progress bar, and return its result and the exit status.

    `done` turns a step that the job yields into the share of the work that is finished. After Ctrl-C or a
    failure, the last step takes the place of the result, so that the work so far can still be printed.
    """
    bar = _ProgressBar()
    with closing(steps):
        last = next(steps)
        try:
            while True:
                last = next(steps)
                if bar.is_due():
                    bar.draw(done(last))
        except StopIteration as end:
            return end.value, 0
        except KeyboardInterrupt:
            return last, INTERRUPTED
        except RunFailed as error:
            failure = error
        finally:
            bar.erase()
    complain(failure)
    return last, FAILED
