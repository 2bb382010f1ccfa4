"""Worker processes that stay from one round of a search to the next."""

import operator
from collections.abc import Callable, Generator, Iterator, Sequence
from queue import SimpleQueue
from typing import Any

from core.work.jobs import Task, Waiting
from core.work.process_pool import results


class Crew:
    """One pool for several rounds of tasks, since starting a worker costs more than most tasks do."""

    def __init__(self, processes: int) -> None:
        self._calls: SimpleQueue[Task | None] = SimpleQueue()  # None dismisses the workers
        self._steps: Generator[Any, None, None] = results(
            operator.call, iter(self._calls.get, None), processes
        )

    def results(self, work: Callable[..., Any], tasks: Sequence[Task]) -> Iterator[Any]:
        """Call `work` on each task, and yield the results in order, with `Waiting` in between."""
        for task in tasks:
            self._calls.put((work, *task))
        for _ in tasks:
            while isinstance(step := next(self._steps), Waiting):
                yield step
            yield step

    def close(self) -> None:
        """End the workers, even in the middle of a round."""
        self._calls.put(None)
        self._steps.close()
