"""Search systems for the one that best meets an aim."""

from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from core.planning.candidates import OBJECTIVES, Candidate, Search, measure
from core.planning.race import race
from core.planning.recipes import recipes_for
from core.planning.sweep import Axis, axes_of, points_of
from core.sessions.setup import Setup
from core.strategy.system import System
from core.text.errors import InputError, quoted
from core.text.formatting import listed
from core.text.parsing import parse_share
from core.work.jobs import Job, Task, Waiting
from core.work.process_pool import results

_HEATS = ((192, 60), (1536, 10))  # the sessions of each, and how many go on from it
_MEASURED_AGAIN = 5  # of a sweep
Searching = Generator[Search, None, Search]


def begin(setup: Setup, objective: object, risk: object) -> Search:
    """A search that has tried nothing yet, from values as a person typed them."""
    if not isinstance(objective, str) or objective not in OBJECTIVES:
        raise InputError(f"A search is for {listed(OBJECTIVES, 'or')}, not {quoted(objective)}.")
    if objective == "goal" and not setup.goal:
        raise InputError("A search for a goal needs one: give the total to leave with.")
    blank = risk is None or not str(risk).strip()
    return Search(setup, objective, 1 if blank else parse_share(risk, "risk of going bust"))


def _gathered(
    search: Search,
    work: Callable[..., Any],
    tasks: Sequence[Task],
    processes: int,
    until: float,
    settings: Sequence[Mapping[str, float]] = (),
) -> Searching:
    """Run tasks that each give candidates, which take the place of any of the same name."""
    start, finished = search.done, 0
    known = {(each.name, *each.settings.values()): each for each in search.candidates}
    steps: Generator[Any, None, None] = results(work, tasks, min(processes, len(tasks)))
    with closing(steps):
        for step in steps:
            if not isinstance(step, Waiting):
                for each in step if isinstance(step, list) else [step]:
                    each = replace(each, settings=settings[finished]) if settings else each
                    known[each.name, *each.settings.values()] = each
                finished += 1
                done = min(0.99, start + (until - start) * finished / len(tasks))
                search = replace(search, candidates=tuple(known.values()), done=done)
            yield search
    return search


def _promising(search: Search, among: Collection[str], count: int) -> list[Candidate]:
    """The best that may be within the risk, and some of the best that surely are."""
    ordered = sorted(
        (each for each in search.candidates if each.name in among),
        key=lambda each: (-each.value.value, each.loss.value),
    )
    safe = [each for each in ordered if each.bust.high <= search.risk or each.bust.value == 0][: count // 3]
    possible = [each for each in ordered if each.bust.low <= search.risk and each not in safe]
    return safe + possible[: count - len(safe)]


def search_recipes(search: Search, processes: int) -> Searching:
    """Race them all, dropping the losers after each heat. The finalists meet fresh dice, or are solved."""
    setup, recipes = search.setup, {recipe.name: recipe for recipe in recipes_for(search.setup)}
    yield search
    for (sessions, going_on), until in zip(_HEATS, (0.45, 0.65), strict=True):
        groups = [list(group) for _, group in groupby(sorted(recipes.values()), itemgetter(0, 1))]
        tasks = [(group, setup, search.objective, sessions) for group in groups]
        search = yield from _gathered(search, race, tasks, processes, until)
        recipes = {each.name: recipes[each.name] for each in _promising(search, recipes, going_on)}
    finals = [(recipe.system, setup, search.objective) for recipe in recipes.values()]
    search = yield from _gathered(search, measure, finals, processes, 1)
    return replace(search, done=1)


def _on_common_dice(system: System, setup: Setup, objective: str) -> Job[Candidate]:
    found = yield from measure(system, replace(setup, seed=setup.seed + 1), objective)
    return replace(found, final=found.exact)


def search_sweep(search: Search, system: System, axes: Sequence[Axis], processes: int) -> Searching:
    """Measure each combination. The best of those that were sampled meet fresh dice."""
    search = replace(search, varied=tuple(axis.name for axis in axes))
    yield search
    points = list(points_of(system, search.setup, axes))
    tasks = [(each, setup, search.objective) for _, each, setup in points]
    search = yield from _gathered(
        search, _on_common_dice, tasks, processes, 0.9, [point[0] for point in points]
    )
    allowed = sorted(
        (c for c in search.candidates if c.bust.low <= search.risk), key=lambda c: -c.value.value
    )
    again = [each.settings for each in allowed[:_MEASURED_AGAIN] if not each.final]
    tasks = [task for task, point in zip(tasks, points, strict=True) if point[0] in again]
    settings = [point[0] for point in points if point[0] in again]
    search = yield from _gathered(search, partial(measure, solving=False), tasks, processes, 1, settings)
    return replace(search, done=1)


def run_search(search: Search, system: System | None, vary: Sequence[str], processes: int) -> Searching:
    """Over the recipes, or with a system named over its numbers."""
    if system:
        return search_sweep(search, system, axes_of(vary, system), processes)
    if vary:
        raise InputError("Name the system whose numbers are to be varied.")
    return search_recipes(search, processes)
