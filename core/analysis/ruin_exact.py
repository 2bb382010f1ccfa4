"""Solve the gambler's ruin: bet $1 a game until the money reaches a goal or is gone."""

import math
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

_DIGITS = 300  # a game that is nearly fair cancels many of them


class ExactRuin(NamedTuple):
    """This is the chance of reaching the goal, and the mean number of games until either end."""

    p_goal: float
    mean_games: float


def exact_ruin(start: int, goal: int, chance: Fraction) -> ExactRuin:
    """Solve for a gambler who has `start` bets, stops at `goal` bets, and wins each game with `chance`."""
    if chance == 0:
        return ExactRuin(0.0, start)
    if chance == 1:
        return ExactRuin(1.0, goal - start)
    if chance == Fraction(1, 2):
        return ExactRuin(start / goal, start * (goal - start))
    with localcontext() as context:
        context.prec, context.Emax, context.Emin = _DIGITS, MAX_EMAX, MIN_EMIN
        win = Decimal(chance.numerator) / chance.denominator
        lose = 1 - win
        odds_against = lose / win
        p_goal = (odds_against**start - 1) / (odds_against**goal - 1)
        # The mean loss in all is the mean loss in one game times the mean number of games.
        mean_games = (start - goal * p_goal) / (lose - win)
    # Either end can come, so rounding must not make one of them certain.
    possible = min(max(float(p_goal), math.nextafter(0, 1)), math.nextafter(1, 0))
    return ExactRuin(possible, float(mean_games))
