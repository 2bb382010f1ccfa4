"""Compare systems on the same dice."""

import os
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, combinations
from typing import Any

from core.errors import InputError, did_you_mean, quoted
from core.lab.batch import Batch, play_task
from core.lab.comparison import Comparison, Difference, Standing
from core.lab.sessions import LANES
from core.lab.setup import BANKROLL, ROLLS, SESSIONS, Setup, check_company, setup_of
from core.lab.summaries import Moments
from core.strategy.system import System, find_system
from core.table.rules import HouseRules
from core.typed import Amount
from core.workers import Waiting, finish, parse_workers, results

_WORTH_PROCESSES = 3_000_000  # rolls in all: fewer are over before a process has started


def processes_for(systems: Sequence[System], setup: Setup, workers: int) -> int:
    return workers if len(systems) * setup.sessions * setup.rolls >= _WORTH_PROCESSES else 0


def told_apart(systems: Sequence[System]) -> list[System]:
    names = [system.name for system in systems]
    return [
        replace(s, name=f"{s.name} ({n})") if names.count(s.name) > 1 else s for n, s in enumerate(systems, 1)
    ]


def _with_batch(so_far: Comparison, systems: Sequence[System], played: list[Any]) -> Comparison:
    batches: list[Batch] = played[: len(systems)]
    pairs = combinations(range(len(systems)), 2)
    differences = [Difference(a, b, Moments.of(batches[a].nets - batches[b].nets)) for a, b in pairs]
    if so_far.strategies:
        standings = [
            replace(s, totals=s.totals + b.totals) for s, b in zip(so_far.strategies, batches, strict=True)
        ]
        differences = [
            d._replace(gap=d.gap + e.gap) for d, e in zip(so_far.differences, differences, strict=True)
        ]
    else:
        firsts = zip(systems, played, played[len(systems) :], strict=False)
        standings = [Standing(system, batch.totals, batch.bands, needed) for system, batch, needed in firsts]
    return replace(so_far, strategies=tuple(standings), differences=tuple(differences))


def simulate(
    systems: Sequence[System], setup: Setup, processes: int
) -> Generator[Comparison, None, Comparison]:
    """Yields the comparison of the batches that every system has finished. To stop, stop asking."""
    check_company(len(systems))
    systems, comparison = told_apart(systems), Comparison(setup)
    for system in systems:
        system.program(setup.rules)
    batches = -(-setup.sessions // LANES)
    # None is the first batch again, on credit.
    tasks = ((system, setup, batch) for batch in chain((0, None), range(1, batches)) for system in systems)
    count, finished = len(systems) * (batches + 1), 0
    played: list[object] = []
    steps: Generator[object, None, None] = results(play_task, tasks, min(processes, count))
    with closing(steps):
        for step in steps:
            if not isinstance(step, Waiting):
                finished += 1
                played.append(step)
                if len(played) == len(systems) * (1 if comparison.strategies else 2):
                    comparison, played = _with_batch(comparison, systems, played), []
            yield replace(
                comparison, done=(finished + (step.done if isinstance(step, Waiting) else 0)) / count
            )
    return comparison


def with_parameters(systems: Sequence[System], values: Mapping[str, object]) -> list[System]:
    """'size' sets it in every system that has it; 'martingale.size', or '2.size' by position, in one."""
    systems = list(systems)
    for key, value in values.items():
        owner, _, name = key.strip().lower().rpartition(".")
        if owner:
            meant = [at for at, system in enumerate(systems) if owner in (system.id.lower(), str(at + 1))]
        else:
            meant = [at for at, system in enumerate(systems) if name in system.settings]
        if not meant:
            known = [s.id for s in systems] if owner else [n for s in systems for n in s.settings]
            what = "is called" if owner else "has a parameter"
            raise InputError(
                f"None of these systems {what} {quoted(owner or name)}.{did_you_mean(owner or name, known)}"
            )
        for at in meant:
            systems[at] = systems[at].with_values({name: value})
    return systems


def compare(
    systems: "Iterable[str | os.PathLike[str]] | str | os.PathLike[str]",
    *,
    bankroll: Amount = BANKROLL,
    minimum: Amount | None = None,
    rolls: int | str = ROLLS,
    sessions: int | str = SESSIONS,
    stop_win: Amount | None = None,
    stop_loss: Amount | None = None,
    unit: Amount | None = None,
    rules: HouseRules | None = None,
    parameters: Mapping[str, float] | None = None,
    seed: int | str | None = None,
    workers: int | None = None,
) -> Comparison:
    """Play built-in systems (by id) or `.craps` files on the same dice. Money is in dollars."""
    rules = rules or HouseRules()
    if minimum is not None:
        rules = replace(rules, minimum=minimum)  # type: ignore[arg-type]  # HouseRules parses it
    setup = setup_of(
        rules,
        bankroll=bankroll,
        rolls=rolls,
        sessions=sessions,
        seed=seed,
        unit=unit,
        stop_win=stop_win,
        stop_loss=stop_loss,
    )
    names = [systems] if isinstance(systems, str | os.PathLike) else list(systems)
    check_company(len(names))
    chosen = with_parameters([find_system(name) for name in names], parameters or {})
    return finish(simulate(chosen, setup, processes_for(chosen, setup, parse_workers(workers))))
