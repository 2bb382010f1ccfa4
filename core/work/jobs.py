"""Long work as a generator: it yields its progress, returns its result, and stops when no longer asked."""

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
    """The same work, with each step changed."""
    with closing(steps):
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            yield change(step)


def part_of(job: Job[T], at: int, parts: int) -> Job[T]:
    """A job that is one of several equal parts of a larger one."""
    return mapped(job, lambda done: (at + done) / parts)


def at_once(function: Callable[..., T], *arguments: object) -> Job[T]:
    """Short work, as a job of one step."""
    yield 0
    return function(*arguments)


class Waiting(NamedTuple):
    """No result yet. `done` is how many tasks' worth of the outstanding work is finished."""

    done: float


def run_task(function: Callable[..., Any], task: Task) -> Iterator[Any]:
    """Call a function here. Yields `Waiting` now and then if it is a job, and last of all its result."""
    result = function(*task)
    if isinstance(result, Generator):
        told = time.monotonic()
        try:
            while True:
                done = next(result)
                if time.monotonic() - told > HEARTBEAT:
                    told = time.monotonic()
                    yield Waiting(done)
        except StopIteration as end:
            result = end.value
    yield result
