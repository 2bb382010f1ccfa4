"""A job is long work written as a generator.

It yields the share that is done, from 0 to 1, and returns its result. To stop a job, stop asking it for
more.
"""

import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Step = TypeVar("Step")
Changed = TypeVar("Changed")
Job = Generator[float, None, T]  # long work: yields the share that is done, returns the result

Task = tuple[Any, ...]  # the arguments of one call
HEARTBEAT = 0.04  # seconds between reports of progress


def finish(job: Generator[object, None, T]) -> T:
    """Run a job to its end, and return its result."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result


def mapped(steps: Generator[Step, None, T], change: Callable[[Step], Changed]) -> Generator[Changed, None, T]:
    """Do the same work, but pass each thing that it yields through `change`."""
    with closing(steps):
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            yield change(step)


def part_of(job: Job[T], at: int, parts: int) -> Job[T]:
    """Report a job's progress as that of part number `at`, from 0, among equal parts of a larger job."""
    return mapped(job, lambda done: (at + done) / parts)


def standing_at(done: float, job: Job[T]) -> Job[T]:
    """Report one share throughout a job that cannot tell its own progress."""
    return mapped(job, lambda _: done)


def at_once(function: Callable[..., T], *arguments: object) -> Job[T]:
    """Wrap a short call as a job of one step."""
    yield 0
    return function(*arguments)


class Waiting(NamedTuple):
    """A stand-in for a result that is not ready. `done` is the progress made, counted in tasks."""

    done: float


def run_task(function: Callable[..., Any], task: Task) -> Iterator[Any]:
    """Call a function in this process, and yield its result last of all.

    If the function is a job, `Waiting` is yielded now and then while it runs.
    """
    result = function(*task)
    if isinstance(result, Generator):
        last_report = time.monotonic()
        try:
            while True:
                done = next(result)
                if time.monotonic() - last_report > HEARTBEAT:
                    last_report = time.monotonic()
                    yield Waiting(done)
        except StopIteration as end:
            result = end.value
    yield result
