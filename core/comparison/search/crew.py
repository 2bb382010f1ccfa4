"""Worker processes that stay from one round of a search to the next."""

from collections.abc import Callable, Generator, Iterator, Sequence
from queue import SimpleQueue
from typing import Any

from core.text.errors import InputError
from core.work.jobs import Job, Task, Waiting
from core.work.process_pool import results


def _attempt(work: Callable[..., Job[Any]], *arguments: object) -> Job[Any]:
    """Do a job, and return its error as a result. A pool that met one would wait for the crew to close."""
    try:
        return (yield from work(*arguments))
    except InputError as error:
        return error


class Crew:
    """One pool for several rounds of tasks, since starting a worker costs more than most tasks do."""

    def __init__(self, processes: int) -> None:
        self._calls: SimpleQueue[Task | None] = SimpleQueue()  # None dismisses the workers
        self._steps: Generator[Any, None, None] = results(_attempt, iter(self._calls.get, None), processes)

    def results(self, work: Callable[..., Job[Any]], tasks: Sequence[Task]) -> Iterator[Any]:
        """Call `work` on each task, and yield the results in order, with `Waiting` in between."""
        for task in tasks:
            self._calls.put((work, *task))
        for _ in tasks:
            while isinstance(step := next(self._steps), Waiting):
                yield step
            if isinstance(step, InputError):
                raise step
            yield step

    def close(self) -> None:
        """End the workers, even in the middle of a round."""
        self._calls.put(None)
        self._steps.close()
