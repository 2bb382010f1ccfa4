"""Solve the gambler's ruin: bet $1 a game until the money reaches a goal or is gone."""

import math
from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

_DIGITS = 300  # a game that is nearly fair cancels many of them


class ExactRuin(NamedTuple):
    """The chance of reaching the goal, and the mean number of games until either end."""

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


def _mean_totals(charges: list[float], win: float) -> list[float]:
    """Return the mean total charged before either end, for each number of bets from none to the goal.

    `charges` has what one game is charged at each number of bets from 1 to one short of the goal. The way up
    writes each total as a part of the next total plus a rest, and the way down from the goal fills them in.
    """
    lose = 1 - win
    parts, rests = [0.0], [0.0]
    for charge in charges:
        not_returning = 1 - lose * parts[-1]
        parts.append(win / not_returning)
        rests.append((charge + lose * rests[-1]) / not_returning)
    totals = [0.0]
    for part, rest in zip(reversed(parts), reversed(rests), strict=True):
        totals.append(part * totals[-1] + rest)
    return totals[::-1]


def variance_of_games(start: int, goal: int, chance: Fraction) -> float:
    """Return the variance of the number of games that this gambler plays."""
    win = float(chance)
    means = _mean_totals([1.0] * (goal - 1), win)
    # Each game adds the variance of what it does to the mean number of games still to come.
    added = [win * (1 - win) * (means[bets + 1] - means[bets - 1]) ** 2 for bets in range(1, goal)]
    return _mean_totals(added, win)[start]
