"""Play several systems on the same dice, or solve them exactly.

Sessions are played in batches of `LANES`. The long functions here are generators that yield the comparison
so far. To stop one, stop asking it for more.
"""

import math
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import combinations
from typing import Any

from core.comparison.batch import Batch, play_task
from core.comparison.figures import Sampled, Solved
from core.comparison.result import Comparison, Difference
from core.comparison.system_result import SystemResult
from core.sessions.exact.effort import FULL_EFFORT, Effort
from core.sessions.exact.solver import Solution, Unsolvable, solve
from core.sessions.sampler.sampler import batches_at_once
from core.sessions.setup import Setup, check_system_count
from core.sessions.throws import LANES
from core.stats.summaries import Moments
from core.strategy.errors import ScriptError
from core.strategy.system import System, with_distinct_names
from core.work.jobs import Job, Waiting
from core.work.process_pool import results

_WORTH_PROCESSES = 20_000_000  # rolls in all: fewer are over before a process has started
_TASKS_PER_PROCESS = 3  # with a few each, no process is left working alone for long


def processes_for(systems: Sequence[System], setup: Setup, workers: int) -> int:
    """Return how many worker processes are worth starting. A short run gets 0, and is done here."""
    is_long = len(systems) * setup.sessions * setup.rolls >= _WORTH_PROCESSES
    return workers if is_long and workers > 1 else 0


def _later_batches(systems: Sequence[System], setup: Setup, processes: int) -> list[range]:
    """Divide the numbers of all batches but the first into groups, each to be played as one task."""
    batches = range(1, math.ceil(setup.sessions / LANES))
    most = min(batches_at_once(system.program(setup.rules), setup) for system in systems)
    even_share = len(batches) // max(1, _TASKS_PER_PROCESS * processes)
    size = max(1, min(most, even_share))
    return [batches[start : start + size] for start in range(0, len(batches), size)]


def _differences(batches: Sequence[Batch]) -> list[Difference]:
    """Compare each pair of systems session by session, given the same batch of each system."""
    differences = []
    for first, second in combinations(range(len(batches)), 2):
        gap = Moments.of(batches[first].nets - batches[second].nets)
        expected_gap = Moments.of(batches[first].expected_nets - batches[second].expected_nets)
        differences.append(Difference(first, second, gap, expected_gap))
    return differences


def _begun(setup: Setup, systems: Sequence[System], played: list[Any]) -> Comparison:
    """Start a comparison. `played` holds each system's first batch, and then each one's `Needs`."""
    batches = played[: len(systems)]
    all_needs = played[len(systems) :]
    found = []
    for system, batch, needs in zip(systems, batches, all_needs, strict=True):
        sample = Sampled(setup, batch.totals, batch.bands, needs, batch.idle_lines, batch.refusals)
        found.append(SystemResult(system, sample))
    return Comparison(setup, tuple(found), tuple(_differences(batches)))


def _extended(so_far: Comparison, batches: Sequence[Batch]) -> Comparison:
    """Return the comparison with one more batch of each system added to it."""
    found = []
    for result, batch in zip(so_far.strategies, batches, strict=True):
        assert result.sample
        sample = replace(result.sample, totals=result.sample.totals + batch.totals)
        found.append(replace(result, sample=sample))
    differences = [
        new._replace(gap=new.gap + old.gap, expected_gap=new.expected_gap + old.expected_gap)
        for new, old in zip(_differences(batches), so_far.differences, strict=True)
    ]
    return Comparison(so_far.setup, tuple(found), tuple(differences))


def simulate(
    systems: Sequence[System], setup: Setup, processes: int
) -> Generator[Comparison, None, Comparison]:
    """Play the systems' sessions, and yield the comparison of the batches that all of them have finished.

    Results are added in a fixed order, so the figures do not depend on the number of processes.
    """
    check_system_count(len(systems))
    systems = with_distinct_names(systems)
    comparison = Comparison(setup)
    # Each system plays its first batch, then finds the money that it needs (None), then plays the rest.
    order = [range(1), None, *_later_batches(systems, setup, processes)]
    yield comparison
    tasks = ((system, setup, batches, len(systems)) for batches in order for system in systems)
    count = len(systems) * len(order)
    finished = 0
    played: list[Any] = []  # results that wait until every system has come as far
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
    """Solve the systems, and yield those solved so far. One that is too large raises `Unsolvable`."""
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
            if isinstance(step, Waiting):
                under_way = step.done
            else:
                under_way = 0
                found.append(SystemResult(systems[len(found)], solved=Solved(setup, step)))
            yield Comparison(setup, tuple(found), done=(len(found) + under_way) / len(systems))
    return Comparison(setup, tuple(found))


def solve_if_possible(system: System, setup: Setup, effort: Effort = FULL_EFFORT) -> Job[Solution | None]:
    """Solve a system, or return None if it is too large or meets an error.

    The solver visits rare states, so it can meet an error in the rules that no sampled session met.
    """
    try:
        return (yield from solve(system, setup, effort))
    except (Unsolvable, ScriptError):
        return None


def add_solutions(comparison: Comparison, processes: int) -> Generator[Comparison, None, Comparison]:
    """Solve the systems of a sampled comparison, and yield it again as each solution is added."""
    setup = comparison.setup
    found = list(comparison.strategies)
    at = 0  # the place of the system whose answer comes next
    tasks = [(result.system, setup) for result in found]
    steps: Generator[Solution | Waiting | None, None, None]
    steps = results(solve_if_possible, tasks, min(processes, len(tasks)))
    with closing(steps):
        for step in steps:
            if isinstance(step, Solution):
                found[at] = replace(found[at], solved=Solved(setup, step))
                comparison = replace(comparison, strategies=tuple(found))
            if not isinstance(step, Waiting):
                at += 1
            yield comparison
    return comparison
