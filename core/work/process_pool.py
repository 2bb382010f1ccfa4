"""Run tasks in worker processes and hand back their results in order.

This does not use `multiprocessing`, whose workers import the caller's script again and can outlive a parent
that is killed. These workers end as soon as their standard input closes.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from core.text.errors import RunFailed
from core.text.parsing import parse_count
from core.work.jobs import HEARTBEAT, Job, Task, Waiting, run_task
from core.work.worker_process import WORKER_FLAG, Failed

T = TypeVar("T")

MOST_WORKERS = 64
_USUAL_WORKERS = 4  # each holds its own NumPy, so more would pass the memory limits
_PATIENCE = 1  # seconds for a killed worker's pipe to close; its console host may keep it open for ever
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # Otherwise glibc hands each large temporary array back to the system, and faults it in again.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
}
# A worker searches its parent's folders in their order, and takes `core` from where its parent did.
# Putting that folder first would let anything in site-packages hide a standard module.
_WORKER_SCRIPT = """
import sys
root, sys.path[:] = sys.argv[1], sys.argv[2:]
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
spec = PathFinder.find_spec("core", [root])
sys.modules["core"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["core"])
from core.work.worker_process import serve
serve()
"""


def parse_workers(value: object) -> int:
    """Read a number of workers as it was typed. For None, return a number that suits this machine."""
    if value is not None:
        return parse_count(value, "number of workers", MOST_WORKERS)
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))  # only those that this process may use
    else:
        cores = os.cpu_count() or 1
    return min(cores, _USUAL_WORKERS)


def results(
    function: Callable[..., T | Job[T]], tasks: Iterable[Task], processes: int
) -> Generator[T | Waiting, None, None]:
    """Call a function on each task's arguments, and yield the results in the order of the tasks.

    `Waiting` is yielded in between, so that the caller can show progress or stop. With 0 processes, the
    work is done in this one.
    """
    if processes:
        yield from _Pool(function, tasks).run(processes)
    else:
        for task in tasks:
            yield from run_task(function, task)


def elsewhere(function: Callable[..., T | Job[T]], *arguments: object) -> Job[T]:
    """Run one job in a process of its own, passing on its progress and its result."""
    steps = results(function, [arguments], 1)
    try:
        while isinstance(step := next(steps), Waiting):
            yield step.done
        return step
    finally:
        steps.close()


def _start() -> "subprocess.Popen[bytes]":
    """Start a worker process, from the packaged app or from this Python."""
    if getattr(sys, "frozen", False):
        command = [sys.executable, WORKER_FLAG]
    else:
        folders = [entry for entry in sys.path if isinstance(entry, str)]  # imports skip any other kind
        command = [sys.executable, "-P", "-c", _WORKER_SCRIPT, str(Path(__file__).parents[2]), *folders]
    try:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # Ctrl-C is the parent's to handle
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise RunFailed(f"A worker process could not be started: {error.strerror}.") from None


class _Pool:
    """A pool runs one list of tasks on worker processes.

    Each worker has a thread here that feeds it tasks and puts its answers on a queue. The caller's thread
    reads that queue, so it never blocks on a pipe.
    """

    def __init__(self, function: Callable[..., Any], tasks: Iterable[Task]) -> None:
        self._function = function
        self._tasks = enumerate(tasks)
        self._tasks_lock = threading.Lock()
        # A message is a task's number and an answer. One with no number says that a worker has ended.
        self._messages: queue.SimpleQueue[tuple[int | None, Any]] = queue.SimpleQueue()
        self._workers: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []
        self._working = 0  # how many workers have not yet run out of tasks
        self._ready: dict[int, Any] = {}  # results that wait for their turn, by task number
        self._progress: dict[int, float] = {}  # the share done of each task not yet handed back
        self._next_due = 0

    def run(self, processes: int) -> Iterator[Any]:
        """Yield the results in order, with `Waiting` in between. No worker outlives this generator."""
        try:
            for _ in range(processes):
                self._add_worker()
            while self._working:
                self._receive()
                yield from self._results_due()
                yield Waiting(sum(self._progress.values()))
        finally:
            self._kill_workers()

    def _add_worker(self) -> None:
        worker = _start()
        feeder = threading.Thread(target=self._feed, args=(worker,), daemon=True)
        feeder.start()
        self._workers.append((worker, feeder))
        self._working += 1

    def _feed(self, worker: "subprocess.Popen[bytes]") -> None:
        """Send a worker one task after another, and queue its answers. This runs on a thread of its own."""
        assert worker.stdin and worker.stdout
        try:
            while True:
                with self._tasks_lock:
                    number, task = next(self._tasks)
                pickle.dump((self._function, task), worker.stdin)
                worker.stdin.flush()
                while isinstance(answer := pickle.load(worker.stdout), Waiting):
                    self._messages.put((number, answer))
                self._messages.put((number, answer))
        except StopIteration:
            self._messages.put((None, None))
        except Exception:  # unpickling a message that was cut short can raise anything
            self._messages.put((None, Failed(RunFailed("A worker process ended unexpectedly."))))
        # Only this thread can close the pipes safely: another would wait for a read that is under way.
        worker.stdout.close()
        with suppress(OSError):
            worker.stdin.close()

    def _receive(self) -> None:
        """Wait briefly for one message from the workers, and record what it says."""
        try:
            number, answer = self._messages.get(timeout=HEARTBEAT)
        except queue.Empty:
            return
        if number is None:
            if isinstance(answer, Failed):
                raise answer.error
            self._working -= 1
        elif isinstance(answer, Waiting):
            self._progress[number] = answer.done
        else:
            self._ready[number] = answer
            self._progress[number] = 1.0

    def _results_due(self) -> Iterator[Any]:
        """Yield the results whose turn has come.

        A task's error waits for its turn too, so that the one raised never depends on a worker's speed.
        """
        while self._next_due in self._ready:
            answer = self._ready.pop(self._next_due)
            if isinstance(answer, Failed):
                raise answer.error
            del self._progress[self._next_due]
            self._next_due += 1
            yield answer

    def _kill_workers(self) -> None:
        for worker, _ in self._workers:
            worker.kill()
        for worker, feeder in self._workers:
            worker.wait()
            feeder.join(_PATIENCE)
