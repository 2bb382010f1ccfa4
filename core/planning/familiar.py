"""Solve a few well-known systems for a plan's goal, so that the plan has something to stand beside."""

from collections.abc import Generator
from contextlib import closing

from core.comparison.figures import Solved
from core.comparison.run import solve_if_possible
from core.planning.aim import Aim
from core.sessions.effort import Effort
from core.sessions.exact import Solution
from core.strategy.system import built_in
from core.work.jobs import Waiting
from core.work.process_pool import results

FAMILIAR = ("pass", "dont-pass", "pass-odds", "martingale", "place-6-8", "iron-cross", "field")
_EFFORT = Effort(nodes=100_000, steps=1_700_000_000)


def familiar_chances(aim: Aim) -> Generator[dict[str, float], None, dict[str, float]]:
    """Yield the exact chances of the goal found so far, keyed by the name of the system.

    A system that would take too long to solve is left out.
    """
    systems = [built_in(id) for id in FAMILIAR if id != "dont-pass" or not aim.rules.crapless]
    steps: Generator[Solution | Waiting | None, None, None]
    steps = results(solve_if_possible, [(system, aim.setup, _EFFORT) for system in systems], 1)
    found: dict[str, float] = {}
    with closing(steps):
        for step in steps:
            if not isinstance(step, Waiting):
                system = systems.pop(0)
                if step:
                    chance = Solved(aim.setup, step).at_least(aim.goal - aim.bankroll).value
                    found = found | {system.name: chance}  # a new dict: the caller may hold the last one
            yield found
    return found
