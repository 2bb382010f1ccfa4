"""Solve a few well-known systems for a plan's goal, so that the plan has something to stand beside."""

from collections.abc import Generator
from contextlib import closing

from core.comparison.figures import Solved
from core.comparison.run import solve_if_possible
from core.planning.aim import Aim
from core.sessions.exact.effort import Effort
from core.sessions.exact.solver import Solution
from core.strategy.system import built_in
from core.work.jobs import Waiting
from core.work.process_pool import results

_LINE_BETS = {"pass": "pass", "dont-pass": "dont pass", "pass-odds": "pass", "martingale": "pass"}
FAMILIAR = (*_LINE_BETS, "place-6-8", "iron-cross", "field")
_EFFORT = Effort(nodes=100_000, steps=1_700_000_000)


def _chance_of_goal(aim: Aim, solution: Solution) -> float:
    """Return the chance that a solved system meets the aim."""
    least_net = aim.goal - aim.bankroll
    chance = Solved(aim.setup, solution).at_least(least_net).value
    if aim.rolls is None:
        return chance
    # A session can go bust with more than a low goal in hand. None of these systems leaves for another cause.
    bust_with_enough = float(solution.bust_chances[solution.nets >= least_net].sum())
    return max(0.0, chance - bust_with_enough)


def _is_allowed(aim: Aim, id: str) -> bool:
    """Return whether a system keeps to the player's own choice of side, and to any cap on the line bet."""
    if id not in _LINE_BETS:
        return True
    return _LINE_BETS[id] in aim.bets and not (id == "martingale" and aim.most)


def familiar_chances(aim: Aim) -> Generator[dict[str, float], None, dict[str, float]]:
    """Yield the exact chances of the goal found so far, keyed by the name of the system.

    If the aim has a length, each system plays for that long, and must last and end with at least the goal.
    A system is left out if it would take too long to solve, or makes a line bet that the aim rules out.
    """
    systems = [built_in(id) for id in FAMILIAR if _is_allowed(aim, id)]
    steps: Generator[Solution | Waiting | None, None, None]
    steps = results(solve_if_possible, [(system, aim.setup, _EFFORT) for system in systems], 1)
    found: dict[str, float] = {}
    with closing(steps):
        for step in steps:
            if not isinstance(step, Waiting):
                system = systems.pop(0)
                if step:
                    chance = _chance_of_goal(aim, step)
                    found = found | {system.name: chance}  # a new dict: the caller may hold the last one
            yield found
    return found
