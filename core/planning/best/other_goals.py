"""What more or less ambition would come to, with the same money and time."""

from contextlib import suppress
from dataclasses import replace

from core.planning.aim import MOST_GOAL, Aim
from core.planning.best.breadth import QUICK
from core.planning.best.search import best_moves
from core.planning.figures import short_of_certain
from core.planning.line_play.chain import TooSlowToSolve
from core.planning.line_play.chips import chips_for
from core.stats.arithmetic import divide_up
from core.text.formatting import DOLLAR
from core.work.jobs import Job, part_of

_GOALS = 12
_GOAL_STEPS = (5, 10, 25, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000)  # dollars
_QUICK_CHIP = 5 * DOLLAR


def _goals_around(aim: Aim) -> list[int]:
    """Return about a dozen round goals, in cents, around the bankroll and the aim's own goal."""
    lowest = min(aim.goal, aim.bankroll // 2) if aim.rolls else aim.bankroll
    highest = min(max(2 * aim.bankroll, aim.goal + aim.goal // 4), MOST_GOAL * DOLLAR)
    steps = [DOLLAR * step for step in _GOAL_STEPS]
    step = next((step for step in steps if highest - lowest <= _GOALS * step), steps[-1])
    first = divide_up(lowest if aim.rolls else lowest + 1, step) * step
    goals = range(first, highest + 1, step)
    return [goal for goal in goals if goal > DOLLAR * aim.rules.minimum and goal != aim.goal]


def chances_by_goal(aim: Aim) -> Job[list[tuple[int, float]]]:
    """Return about a dozen other goals in cents, each with the chance of meeting it on the aim's other terms.

    They are solved more coarsely than a plan is, so their own plans may do a little better.
    """
    goals = _goals_around(aim)
    found = []
    for number, goal in enumerate(goals):
        chips = chips_for(replace(aim, goal=goal), _QUICK_CHIP)
        with suppress(TooSlowToSolve):
            _, chance = yield from part_of(best_moves(chips, QUICK), number, len(goals))
            found.append((goal, short_of_certain(chance)))
    return found
