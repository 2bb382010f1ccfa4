"""Comparing, solving, planning and searching, as a script calls them. Money is in dollars."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace

from core.comparison.result import Comparison
from core.comparison.run import processes_for, simulate, solve_all
from core.dice import Dice
from core.errors import did_you_mean
from core.jobs import finish
from core.parse_numbers import Amount
from core.process_pool import parse_workers
from core.sessions.setup import BANKROLL, PARSERS, Setup, check_system_count, setup_of
from core.strategy.finding import find_system
from core.strategy.system import System, with_parameters
from core.table.rules import HouseRules, house_rules

Named = Iterable[str | os.PathLike[str]] | str | os.PathLike[str]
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


def _systems(named: Named, parameters: Mapping[str, float] | None) -> list[System]:
    names = list(named) if isinstance(named, Iterable) and not isinstance(named, str) else [named]
    check_system_count(len(names))
    return with_parameters([find_system(name) for name in names], {} if parameters is None else parameters)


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
    setup, chosen = _setup(rules, minimum, dice, session), _systems(systems, parameters)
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
    setup, chosen = _setup(rules, minimum, dice, session), _systems(systems, parameters)
    return finish(solve_all(chosen, setup, parse_workers(workers)))
