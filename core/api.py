"""Comparing, solving, planning and searching, as a script calls them. Money is in dollars."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from core.comparison.result import Comparison
from core.comparison.run import processes_for, simulate, solve_all
from core.game.dice import Dice
from core.planning.aim import aim_of
from core.planning.best_play import best_play
from core.planning.candidates import Search
from core.planning.plan import Plan
from core.planning.plan_system import named_system
from core.planning.search import begin, run_search
from core.sessions.setup import BANKROLL, PARSERS, Setup, check_system_count, setup_of
from core.strategy.system import System, with_parameters
from core.table.house_rules import HouseRules, house_rules
from core.text.errors import did_you_mean
from core.text.parsing import Amount
from core.work.jobs import finish
from core.work.process_pool import parse_workers

Name = str | os.PathLike[str] | Plan
Named = Iterable[Name] | Name
Rules = HouseRules | Mapping[str, object] | None


def _rules(rules: Rules, minimum: Amount | None) -> HouseRules:
    if minimum is None:
        return house_rules(rules)
    return replace(house_rules(rules), minimum=minimum)  # type: ignore[arg-type]  # HouseRules parses it


def _setup(rules: Rules, minimum: Amount | None, dice: Dice | None, terms: Mapping[str, object]) -> Setup:
    for name in terms:
        if name not in PARSERS:
            raise TypeError(f"unexpected keyword argument {name!r}.{did_you_mean(name, PARSERS)}")
    return setup_of(_rules(rules, minimum), dice, **{"bankroll": BANKROLL, **terms})


def _systems(named: Named, parameters: Mapping[str, float] | None, setup: Setup) -> list[System]:
    names = list(named) if isinstance(named, Iterable) and not isinstance(named, str) else [named]
    check_system_count(len(names))
    return with_parameters(
        [named_system(name, setup) for name in names], {} if parameters is None else parameters
    )


def compare(
    systems: Named,
    *,
    minimum: Amount | None = None,
    rules: Rules = None,
    parameters: Mapping[str, float] | None = None,
    dice: Dice | None = None,
    workers: int | None = None,
    **session: Amount | None,
) -> Comparison:
    """Play built-in systems (by id) or `.craps` files on the same dice.

    The session's terms are `bankroll`, `unit`, `rolls` or `hours`, `pace`, `goal`, `stop_win`, `stop_loss`,
    `shooters`, `sessions` and `seed`.
    """
    setup = _setup(rules, minimum, dice, session)
    chosen = _systems(systems, parameters, setup)
    return finish(simulate(chosen, setup, processes_for(chosen, setup, parse_workers(workers))))


def exact(
    systems: Named,
    *,
    minimum: Amount | None = None,
    rules: Rules = None,
    parameters: Mapping[str, float] | None = None,
    dice: Dice | None = None,
    workers: int | None = None,
    **session: Amount | None,
) -> Comparison:
    """Solve systems, on the terms that `compare` takes. One that is too large raises an InputError."""
    setup = _setup(rules, minimum, dice, session)
    chosen = _systems(systems, parameters, setup)
    return finish(solve_all(chosen, setup, parse_workers(workers)))


def plan(
    bankroll: Amount,
    goal: Amount,
    *,
    side: str = "either",
    most: Amount | None = None,
    minimum: Amount | None = None,
    rules: Rules = None,
    dice: Dice | None = None,
) -> Plan:
    """The best play with one line bet and its odds at a time. `compare` and `exact` take it as a system."""
    return finish(best_play(aim_of(_rules(rules, minimum), bankroll, goal, side, most, dice)))


def search(
    aim: str,
    system: Name | None = None,
    *,
    vary: Sequence[str] | str = (),
    risk: float | str | None = None,
    minimum: Amount | None = None,
    rules: Rules = None,
    dice: Dice | None = None,
    workers: int | None = None,
    **session: Amount | None,
) -> Search:
    """The best system for 'goal', 'ahead', 'median' or 'survival', on the terms that `compare` takes."""
    setup = _setup(rules, minimum, dice, session)
    chosen = None if system is None else named_system(system, setup)
    axes = [vary] if isinstance(vary, str) else list(vary)
    return finish(run_search(begin(setup, aim, risk), chosen, axes, parse_workers(workers)))
