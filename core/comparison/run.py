"""Play systems on the same dice, or solve them."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from typing import Any

from core.comparison.batch import Batch, play_task
from core.comparison.figures import Sampled, Solved
from core.comparison.result import Comparison, Difference
from core.comparison.system_result import SystemResult
from core.sessions.effort import FULL_EFFORT, Effort
from core.sessions.exact import Solution, Unsolvable, solve
from core.sessions.sampler.sampler import batches_at_once
from core.sessions.setup import Setup, check_system_count
from core.sessions.throws import LANES
from core.stats.summaries import Moments
from core.strategy.errors import ScriptError
from core.strategy.system import System, with_distinct_names
from core.work.jobs import Job, Waiting
from core.work.process_pool import results

_WORTH_PROCESSES = 20_000_000  # rolls in all: fewer are over before a process has started


def processes_for(systems: Sequence[System], setup: Setup, workers: int) -> int:
    """How many worker processes are worth starting, for a caller that only waits."""
    is_long = len(systems) * setup.sessions * setup.rolls >= _WORTH_PROCESSES
    return workers if is_long and workers > 1 else 0


def _later_batches(systems: Sequence[System], setup: Setup, processes: int) -> list[range]:
    """All but the first, in groups that are played at once. Each process gets a few, to even the load."""
    batches = range(1, -(-setup.sessions // LANES))
    most = min(batches_at_once(system.program(setup.rules), setup) for system in systems)
    size = max(1, min(most, len(batches) // max(1, 3 * processes)))
    return [batches[start : start + size] for start in range(0, len(batches), size)]


def _differences(batches: Sequence[Batch]) -> list[Difference]:
    return [
        Difference(a, b, Moments.of(one.nets - two.nets), Moments.of(one.expected_nets - two.expected_nets))
        for (a, one), (b, two) in combinations(enumerate(batches), 2)
    ]


def _begun(setup: Setup, systems: Sequence[System], played: list[Any]) -> Comparison:
    batches, needed = played[: len(systems)], played[len(systems) :]
    found = [
        SystemResult(
            system, Sampled(setup, batch.totals, batch.bands, bankrolls, batch.idle_lines, batch.refusals)
        )
        for system, batch, bankrolls in zip(systems, batches, needed, strict=True)
    ]
    return Comparison(setup, tuple(found), tuple(_differences(batches)))


def _extended(so_far: Comparison, batches: Sequence[Batch]) -> Comparison:
    found = []
    for result, batch in zip(so_far.strategies, batches, strict=True):
        assert result.sample
        found.append(
            replace(result, sample=replace(result.sample, totals=result.sample.totals + batch.totals))
        )
    differences = [
        new._replace(gap=new.gap + old.gap, expected_gap=new.expected_gap + old.expected_gap)
        for new, old in zip(_differences(batches), so_far.differences, strict=True)
    ]
    return Comparison(so_far.setup, tuple(found), tuple(differences))


def simulate(
    systems: Sequence[System], setup: Setup, processes: int
) -> Generator[Comparison, None, Comparison]:
    """Yields the comparison of the batches that every system has finished. To stop, stop asking."""
    check_system_count(len(systems))
    systems, comparison = with_distinct_names(systems), Comparison(setup)
    order = [range(1), None, *_later_batches(systems, setup, processes)]
    yield comparison
    tasks = ((system, setup, batches, len(systems)) for batches in order for system in systems)
    count, finished = len(systems) * len(order), 0
    played: list[Any] = []
    steps: Generator[object, None, None] = results(play_task, tasks, min(processes, count))
    with closing(steps):
        for step in steps:
            if isinstance(step, Waiting):
                yield replace(comparison, done=(finished + step.done) / count)
                continue
            finished += 1
            played.append(step)
            if comparison.strategies and len(played) == len(systems):
                for batches in zip(*played, strict=True):
                    comparison = _extended(comparison, batches)
                played = []
            elif len(played) == 2 * len(systems):
                comparison, played = _begun(setup, systems, played), []
            yield replace(comparison, done=finished / count)
    return comparison


def solve_all(
    systems: Sequence[System], setup: Setup, workers: int
) -> Generator[Comparison, None, Comparison]:
    """Yields the systems solved so far. One that is too large raises `Unsolvable`."""
    check_system_count(len(systems))
    systems = with_distinct_names(systems)
    found: list[SystemResult] = []
    yield Comparison(setup)
    processes = min(workers, len(systems)) if len(systems) > 2 else 0
    steps: Generator[Solution | Waiting, None, None] = results(
        solve, ((s, setup) for s in systems), processes
    )
    with closing(steps):
        for step in steps:
            if not isinstance(step, Waiting):
                found.append(SystemResult(systems[len(found)], solved=Solved(setup, step)))
            under_way = step.done if isinstance(step, Waiting) else 0
            yield Comparison(setup, tuple(found), done=(len(found) + under_way) / len(systems))
    return Comparison(setup, tuple(found))


def solve_if_possible(system: System, setup: Setup, effort: Effort = FULL_EFFORT) -> Job[Solution | None]:
    """None for a system that is too large, or that has an error in some state that no session met."""
    try:
        return (yield from solve(system, setup, effort))
    except (Unsolvable, ScriptError):
        return None


def add_solutions(comparison: Comparison, processes: int) -> Generator[Comparison, None, Comparison]:
    """Yields a sampled comparison, with the solution of each system as it is found."""
    setup, found, at = comparison.setup, list(comparison.strategies), 0
    tasks = [(result.system, setup) for result in found]
    steps: Generator[Solution | Waiting | None, None, None]
    steps = results(solve_if_possible, tasks, min(processes, len(tasks)))
    with closing(steps):
        for step in steps:
            if isinstance(step, Solution):
                found[at] = replace(found[at], solved=Solved(setup, step))
                comparison = replace(comparison, strategies=tuple(found))
            at += not isinstance(step, Waiting)
            yield comparison
    return comparison
