"""Run tasks in worker processes and hand back their results in order.

Not `multiprocessing`: its workers import the caller's script again, and can outlive a parent that is
killed. These end as soon as their standard input closes.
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
    """As typed, or for None what suits this machine."""
    if value is not None:
        return parse_count(value, "number of workers", MOST_WORKERS)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _USUAL_WORKERS)


def results(
    function: Callable[..., T | Job[T]], tasks: Iterable[Task], processes: int
) -> Generator[T | Waiting, None, None]:
    """Each task's result, with `Waiting` in between so that the caller can stop. 0 processes works here."""
    if processes:
        yield from _in_processes(function, iter(tasks), processes)
    else:
        for task in tasks:
            yield from run_task(function, task)


def elsewhere(function: Callable[..., T | Job[T]], *arguments: object) -> Job[T]:
    """One job, moved to a process of its own."""
    steps = results(function, [arguments], 1)
    try:
        while isinstance(step := next(steps), Waiting):
            yield step.done
        return step
    finally:
        steps.close()


def _start() -> "subprocess.Popen[bytes]":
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


def _in_processes(function: Callable[..., Any], tasks: Iterator[Task], processes: int) -> Iterator[Any]:
    numbered, turn = enumerate(tasks), threading.Lock()
    news: queue.SimpleQueue[tuple[int | None, Any]] = queue.SimpleQueue()

    def feed(worker: "subprocess.Popen[bytes]") -> None:
        assert worker.stdin and worker.stdout
        try:
            while True:
                with turn:
                    number, task = next(numbered)
                pickle.dump((function, task), worker.stdin)
                worker.stdin.flush()
                while isinstance(answer := pickle.load(worker.stdout), Waiting):
                    news.put((number, answer))
                news.put((number, answer))
        except StopIteration:
            news.put((None, None))
        except Exception:  # unpickling a message that was cut short can raise anything
            news.put((None, Failed(RunFailed("A worker process ended unexpectedly."))))
        # Only this thread can close the pipes safely: another would wait for a read that is under way.
        worker.stdout.close()
        with suppress(OSError):
            worker.stdin.close()

    crew: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []
    ready: dict[int, Any] = {}
    under_way: dict[int, float] = {}
    due = 0
    try:
        for _ in range(processes):
            worker = _start()
            feeder = threading.Thread(target=feed, args=(worker,), daemon=True)
            feeder.start()
            crew.append((worker, feeder))
        while processes:
            with suppress(queue.Empty):
                number, answer = news.get(timeout=HEARTBEAT)
                if number is None and answer:
                    raise answer.error
                if number is None:
                    processes -= 1
                elif isinstance(answer, Waiting):
                    under_way[number] = answer.done
                else:
                    ready[number], under_way[number] = answer, 1.0
            while due in ready:
                # In turn, so that the error reported does not depend on which worker was quicker.
                if isinstance(answer := ready.pop(due), Failed):
                    raise answer.error
                del under_way[due]
                due += 1
                yield answer
            yield Waiting(sum(under_way.values()))
    finally:
        for worker, _ in crew:
            worker.kill()
        for worker, feeder in crew:
            worker.wait()
            feeder.join(_PATIENCE)
