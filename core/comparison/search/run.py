"""Search betting systems for the one that best meets an objective, such as the chance of ending ahead.

There are two kinds of search. One races hundreds of recipes through "heats", rounds of ever more sessions
that each drop the losers. The other, a "sweep", tries each combination of values for one system's numbers.
Both measure their leaders again on fresh dice, because the dice that picked them flatter them.
"""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from core.comparison.search.candidates import OBJECTIVES, Candidate, measure
from core.comparison.search.crew import Crew
from core.comparison.search.race import race, recipes_for
from core.comparison.search.result import Search
from core.comparison.search.sweep import Axis, Variant, axes_of, variants_of
from core.comparison.search.together import family_of
from core.sessions.setup import Setup
from core.strategy.system import System
from core.strategy.writing.recipes import Recipe
from core.text.errors import InputError, quoted
from core.text.formatting import listed
from core.text.parsing import parse_share
from core.work.jobs import Job, Task, Waiting


class _Heat(NamedTuple):
    """One round of the race between recipes."""

    sessions: int
    going_on: int  # how many recipes survive it
    done: float  # the share of the search that is finished after it


_FINALISTS = 10
_HEATS = (_Heat(sessions=192, going_on=60, done=0.45), _Heat(sessions=1536, going_on=_FINALISTS, done=0.65))
_MEASURED_AGAIN = 5  # how many of a sweep's leaders meet fresh dice
_SWEPT = 0.9  # the share of a sweep that is finished before they do
_NEARLY_DONE = 0.99  # progress stops here, since 1 marks a finished search
Searching = Generator[Search, None, Search]


def begin(setup: Setup, objective: object, risk: object) -> Search:
    """Check values as a person typed them, and return a search that has tried nothing yet."""
    if not isinstance(objective, str) or objective not in OBJECTIVES:
        raise InputError(f"A search is for {listed(OBJECTIVES, 'or')}, not {quoted(objective)}.")
    if objective == "goal" and not setup.goal:
        raise InputError("A search for a goal needs one: give the total to leave with.")
    blank = risk is None or not str(risk).strip()
    return Search(setup, objective, 1 if blank else parse_share(risk, "risk of going bust"))


def _run_tasks(
    search: Search, work: Callable[..., Job[Any]], tasks: Sequence[Task], crew: Crew, until: float
) -> Searching:
    """Call `work` on each task, and yield the search as the candidates come in.

    A task gives one candidate or a list, and each replaces any earlier one of the same name and settings.
    The search's progress rises to `until`.
    """
    start = search.done
    until = max(start, until)
    finished = 0
    known = {(each.name, *each.settings.values()): each for each in search.candidates}
    for step in crew.results(work, tasks):
        if not isinstance(step, Waiting):
            for candidate in step if isinstance(step, list) else [step]:
                known[candidate.name, *candidate.settings.values()] = candidate
            finished += 1
            done = min(_NEARLY_DONE, start + (until - start) * finished / len(tasks))
            search = replace(search, candidates=tuple(known.values()), done=done)
        yield search
    return search


class _Standings:
    """How the recipes did in one heat, and which of them have gone on from it."""

    def __init__(self, heat: _Heat) -> None:
        self.heat = heat
        self._found: dict[str, Candidate] = {}
        self._gone_on: set[str] = set()

    def note(self, search: Search, entrants: Sequence[Recipe]) -> None:
        """Keep the figures that the search has just found for these recipes."""
        names = {recipe.name for recipe in entrants}
        self._found |= {each.name: each for each in search.candidates if each.name in names}

    def send_on(self, risk: float, best: Candidate | None) -> list[str]:
        """Name the next to go on, from among those that did better in this heat than the `best` so far.

        A third of the places go to the best that are surely within the risk, so that some are left at the
        end. The rest go to the best that may be within it.
        """
        ordered = sorted(self._found.values(), key=lambda each: (-each.value.value, each.loss.value))
        if best:
            ordered = ordered[: ordered.index(self._found[best.name])]
        ordered = [each for each in ordered if each.name not in self._gone_on]
        count = self.heat.going_on
        safe = [each for each in ordered if each.bust.high <= risk or each.bust.value == 0][: count // 3]
        possible = [each for each in ordered if each.bust.low <= risk and each not in safe]
        names = [each.name for each in safe + possible[: count - len(safe)]]
        self._gone_on.update(names)
        return names


def _measure_recipe(recipe: Recipe, setup: Setup, objective: str) -> Job[Candidate]:
    """Measure a finalist. Its text is read here, in a worker that has already loaded the language."""
    return measure(recipe.system, setup, objective)


def search_recipes(search: Search, processes: int) -> Searching:
    """Race all the recipes through the heats. Then solve the finalists, or measure them on fresh dice.

    Recipes that turn out to be over the risk can take the places of better ones than the winner. So the heats
    send on more, until none is left that did better than the winner and may be within the risk.
    """
    setup = search.setup
    recipes = {recipe.name: recipe for recipe in recipes_for(search.setup)}
    entrants = list(recipes.values())
    all_standings = [_Standings(heat) for heat in _HEATS]
    yield search
    with closing(Crew(min(processes, _FINALISTS))) as crew:
        while True:
            best = next((each for each in search.leaders if each.final), None)
            before = search
            for standings in all_standings:
                groups = [list(group) for _, group in groupby(sorted(entrants), family_of)]
                tasks = [(group, setup, search.objective, standings.heat.sessions) for group in groups]
                search = yield from _run_tasks(search, race, tasks, crew, standings.heat.done)
                standings.note(search, entrants)
                entrants = [recipes[name] for name in standings.send_on(search.risk, best)]
            finals = [(recipe, setup, search.objective) for recipe in entrants]
            search = yield from _run_tasks(search, _measure_recipe, finals, crew, 1)
            if search is before:  # nothing was left to play
                return replace(search, done=1)
            entrants = []


def _on_common_dice(variant: Variant, objective: str) -> Job[Candidate]:
    """Measure one combination of a sweep, on dice that all share and that differ from the final ones."""
    setup = variant.setup
    found = yield from measure(variant.system(), replace(setup, seed=setup.seed + 1), objective)
    return replace(found, final=found.exact, settings=variant.settings)


def _on_fresh_dice(variant: Variant, objective: str) -> Job[Candidate]:
    """Measure again a leader of a sweep that could not be solved."""
    found = yield from measure(variant.system(), variant.setup, objective, solving=False)
    return replace(found, settings=variant.settings)


def search_sweep(search: Search, system: System, axes: Sequence[Axis], processes: int) -> Searching:
    """Measure each combination of values. Then measure the best of the sampled ones again, on fresh dice."""
    search = replace(search, varied=tuple(axis.name for axis in axes))
    yield search
    variants = list(variants_of(system, search.setup, axes))
    with closing(Crew(min(processes, len(variants)))) as crew:
        tasks = [(variant, search.objective) for variant in variants]
        search = yield from _run_tasks(search, _on_common_dice, tasks, crew, _SWEPT)

        allowed = [each for each in search.candidates if each.bust.low <= search.risk]
        allowed.sort(key=lambda each: -each.value.value)
        again = [each.settings for each in allowed[:_MEASURED_AGAIN] if not each.final]
        finals = [(variant, search.objective) for variant in variants if variant.settings in again]
        search = yield from _run_tasks(search, _on_fresh_dice, finals, crew, 1)
    return replace(search, done=1)


def run_search(search: Search, system: System | None, vary: Sequence[str], processes: int) -> Searching:
    """Search the recipes or, if a system is given, sweep the numbers of it that `vary` names."""
    if system:
        return search_sweep(search, system, axes_of(vary, system), processes)
    if vary:
        raise InputError("Name the system whose numbers are to be varied.")
    return search_recipes(search, processes)
