"""A worker process reads a task, answers it, and repeats until its standard input closes."""

import os
import pickle
import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from core.text.errors import InputError, RunFailed
from core.work.jobs import Task, run_task

WORKER_FLAG = "--worker"


class Failed(NamedTuple):
    """A worker sends this in place of a result when its task raised an error."""

    error: Exception


def serve() -> NoReturn:
    """Answer pickled tasks until the parent process goes away.

    A second thread reads the tasks, so that the worker ends at once even in the middle of a long one.
    """
    # On Windows, a thread that waits on descriptor 0 hangs NumPy's import (numpy#24290).
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    tasks: queue.SimpleQueue[tuple[Callable[..., Any], Task]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                tasks.put(pickle.load(orders))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    with suppress(OSError), open(1, "wb", closefd=False) as answers:
        while True:
            for answer in _answers(*tasks.get()):
                pickle.dump(answer, answers)
                answers.flush()
    os._exit(0)


def _answers(function: Callable[..., Any], task: Task) -> Iterator[Any]:
    """Yield a task's progress and then its result, or `Failed` if it raises an error."""
    try:
        yield from run_task(function, task)
    except InputError as error:
        yield Failed(error)
    except Exception as error:
        yield Failed(RunFailed(f"A worker process failed with {error!r}."))
