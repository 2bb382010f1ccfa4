"""The public functions that compare, solve, plan and search, as a script calls them. Money is in dollars."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from core.comparison.result import Comparison
from core.comparison.run import processes_for, simulate, solve_all
from core.comparison.search.result import Search
from core.comparison.search.run import begin, run_search
from core.game.dice import Dice
from core.planning.aim import aim_of
from core.planning.best.plan import Plan
from core.planning.best.solver import best_plan
from core.planning.playing.system import Name, named_system, setup_for
from core.sessions.setup import BANKROLL, PARSERS, Setup, check_system_count
from core.strategy.system import System, with_parameters
from core.table.house_rules import HouseRules, house_rules
from core.text.errors import did_you_mean
from core.text.parsing import Amount
from core.work.jobs import finish
from core.work.process_pool import parse_workers

Named = Iterable[Name] | Name
Rules = HouseRules | Mapping[str, object] | None


def _rules(rules: Rules, minimum: Amount | None) -> HouseRules:
    """Return the house rules, with `minimum` in place of their table minimum if it is given."""
    if minimum is None:
        return house_rules(rules)
    return replace(house_rules(rules), minimum=minimum)  # type: ignore[arg-type]  # HouseRules parses it


def _names(named: Named) -> list[Name]:
    return list(named) if isinstance(named, Iterable) and not isinstance(named, str) else [named]


def _setup(
    names: list[Name], rules: Rules, minimum: Amount | None, dice: Dice | None, terms: Mapping[str, object]
) -> Setup:
    """Check a session's keywords and return its terms. An unknown keyword is a TypeError, as in any call."""
    for name in terms:
        if name not in PARSERS:
            raise TypeError(f"unexpected keyword argument {name!r}.{did_you_mean(name, PARSERS)}")
    return setup_for(names, _rules(rules, minimum), dice, **{"bankroll": BANKROLL, **terms})


def _systems(names: list[Name], parameters: Mapping[str, float] | None, setup: Setup) -> list[System]:
    """Find the systems of these names, and give them these parameters."""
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
    """Simulate betting systems on the same dice, and return how each did.

        result = compare(["pass", "martingale"], bankroll=500, rolls=100, seed=1)
        for system in result.strategies:
            print(system.name, system.mean_net, system.p_bust)

    `systems` is one system or several. Each is the id of a built-in system, the path of a `.craps` file, or a
    plan that `plan` returned. `parameters` sets their parameters by name. `rules` is a `HouseRules` or a
    mapping of its fields, and `minimum` is a short way to set the table minimum. `dice` takes loaded dice.
    `workers` is the number of processes to use, which changes only the speed.

    The other keywords are the terms of a session, with money in dollars:

        bankroll      the money to start with (300)
        unit          the size of a system's unit (the table minimum)
        rolls, hours  the length of a session, in one or the other (200 rolls)
        pace          the rolls in an hour (100)
        goal          leave on having this much in all
        stop_win      leave this far ahead
        stop_loss     leave this far behind
        shooters      leave after this many shooters
        sessions      how many sessions to play (10,000)
        seed          repeat the dice of an earlier run

    With a goal or a number of shooters, a session has no length unless one is given.

    The system "plan" is what `plan` gives for the same bankroll, goal and length. An evening's plan bets
    until the time is up, so beside one no system leaves at the goal: each must end with it.

    The result has `sessions`, `seed`, `as_json()` and `strategies`. Each of those has `name`, `mean_net`,
    `median_net`, `p_ahead`, `p_bust` and `p_goal`. Bad input raises an InputError.
    """
    names = _names(systems)
    setup = _setup(names, rules, minimum, dice, session)
    chosen = _systems(names, parameters, setup)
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
    """Solve betting systems exactly, with no sampling, and return how each does.

        result = exact("martingale", bankroll=300, goal=400)
        print(result.strategies[0].p_goal)

    The arguments and the result are those of `compare`. Each system also has `distribution`, the chance of
    each net result, and `left_out`, the chance that the distribution does not account for. A system that is
    too large to solve raises an InputError; `compare` can still simulate it.
    """
    names = _names(systems)
    setup = _setup(names, rules, minimum, dice, session)
    chosen = _systems(names, parameters, setup)
    return finish(solve_all(chosen, setup, parse_workers(workers)))


def plan(
    bankroll: Amount,
    goal: Amount | None = None,
    *,
    hours: Amount | None = None,
    rolls: Amount | None = None,
    pace: Amount | None = None,
    side: str = "either",
    most: Amount | None = None,
    minimum: Amount | None = None,
    rules: Rules = None,
    dice: Dice | None = None,
) -> Plan:
    """Find the play with the best chance of turning `bankroll` into `goal`, both in dollars.

        best = plan(300, 600)
        print(best.chance, best.bound)

    A plan makes one line bet and its odds at a time. `side` is "pass", "dont" or "either". `most` caps the
    line bet, which makes for a longer evening at some cost in chance. `minimum`, `rules` and `dice` are as in
    `compare`.

    The result has `chance`, `mean_rolls`, `expected_loss`, `as_json()`, which lists every move, and `bound`,
    a chance that no play of any kind can beat (None for loaded dice). `compare` and `exact` take the result
    as a system. Bad input raises an InputError.

        evening = plan(300, 400, hours=3, minimum=15)
        print(evening.chance, evening.p_bust, evening.expected_loss)

    With `hours` (at `pace` rolls an hour) or `rolls`, the player bets on every game until the time is up, and
    wants to end with at least the goal. The goal may then be at or under the bankroll, or left out, which is
    only to last. The result also has `p_bust`, and its `as_json()` gives the first move only.
    """
    house = _rules(rules, minimum)
    aim = aim_of(house, bankroll, goal, side, most, dice, rolls=rolls, hours=hours, pace=pace)
    return finish(best_plan(aim))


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
    """Try many betting systems, and rank them by how well they meet an aim.

        found = search("ahead", risk=0.25, rolls=100, seed=1)
        print(found.ranked[0]["source"])

    `aim` is "goal" (the chance of reaching `goal`, which must then be given), "ahead" (the chance of ending
    ahead), "median" (the median result) or "survival" (the chance of still playing at the end). `risk` is the
    largest chance of going bust to allow, as 0.25 or "25%".

    With no `system`, hundreds are built from common bets and progressions. With one, `vary` names one or two
    of its numbers to try, each as NAME=FROM..TO or NAME=FROM..TO:STEP. A name is one of its parameters, or
    bankroll, unit, stop-win or stop-loss. The other keywords are as in `compare`.

    The result has `tried`, the number of systems played; `ranked`, a dictionary for each leader, best first;
    and `as_json()`. Bad input raises an InputError.
    """
    setup = _setup([], rules, minimum, dice, session)
    chosen = None if system is None else named_system(system, setup)
    axes = [vary] if isinstance(vary, str) else list(vary)
    return finish(run_search(begin(setup, aim, risk), chosen, axes, parse_workers(workers)))
