"""Solve any side bet from its states: the chance of each ending, and the mean rolls until one comes.

A bet never returns to a state that it has left, so each state is solved from those that follow it. Within a
state only the puck moves, from the come-out to a point and back.

Fair dice are solved in fractions. That is quick because states which are alike, such as 2 marked and 12
marked, come to share one forecast. Loaded dice would make huge fractions, so they are solved in floats.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import numpy as np

from core.game.dice import ROLLS, Dice
from core.game.rules import point_after, points
from core.stats.arrays import Array
from core.table.definition import Outcome
from core.table.side_bets.states import START, SideStates
from core.text.errors import InputError

# A forecast's figures are the chance of each ending, and then these two.
_BACK = -2  # the chance of returning to the come-out with the state unchanged
_ROLLS = -1  # the mean number of rolls


def undecided() -> InputError:
    """Return the error for dice so loaded that a bet could stand for ever."""
    return InputError("With these dice some bets would never be decided. A table needs sevens and points.")


@dataclass(frozen=True, eq=False)
class _Forecast:
    """A forecast says what will become of a bet. It is compared by identity, which makes it a cheap key."""

    figures: Array


def solve(side: SideStates, dice: Dice) -> tuple[dict[Outcome, Fraction], Fraction]:
    """Return the chance of each of a new bet's endings, and the mean number of rolls that it stands."""
    figures = _Solver(side, dice).forecast(START, None).figures.tolist()
    chances = dict(zip(side.endings, map(Fraction, figures[:_BACK]), strict=True))
    return chances, Fraction(figures[_ROLLS])


class _Solver:
    """Solves one side bet for one pair of dice, and remembers each step."""

    def __init__(self, side: SideStates, dice: Dice) -> None:
        self._exact = dice.fair
        self._moves = side.moves
        certain = np.eye(len(side.endings) + 2, dtype=object if self._exact else float)
        self._endings = [_Forecast(figures) for figures in certain[:_BACK]]
        self._back = _Forecast(certain[_BACK])
        self._one_roll = certain[_ROLLS]
        self._rolls_from = _rolls_by_point(side, dice)
        self.forecast = cache(self._forecast)
        self._leg = cache(self._until_come_out)
        self._mixed = cache(self._mix)
        self._repeated = cache(_repeat)
        self._continued = cache(_continue)

    def _forecast(self, state: int, point: int | None) -> _Forecast:
        """Return the forecast from this state and point to the end of the bet."""
        if point is None:
            return self._repeated(self._leg(state, None))
        return self._continued(self._leg(state, point), self.forecast(state, None))

    def _until_come_out(self, state: int, point: int | None) -> _Forecast:
        """Return the forecast from this state and point, stopping at any return to this state's come-out."""
        moves = self._moves[state, point or 0].tolist()
        weights: dict[_Forecast, int] = defaultdict(int)
        all_weight = 0
        for total, weight, next_point in self._rolls_from[point]:
            all_weight += weight
            following = moves[total]
            if following < 0:
                weights[self._endings[~following]] += weight
            elif following != state:
                weights[self.forecast(following, next_point)] += weight
            elif next_point != point:
                weights[self._leg(state, next_point) if next_point else self._back] += weight
        return self._mixed(frozenset(weights.items()), all_weight)

    def _mix(self, parts: frozenset[tuple[_Forecast, int]], all_weight: int) -> _Forecast:
        """Return the forecast of rolling until one of these parts comes. Other rolls change nothing."""
        deciding = sum(weight for _, weight in parts)
        if not deciding:
            raise undecided()
        terms = [self._one_roll * self._ratio(all_weight, deciding)]
        for forecast, weight in parts:
            terms.append(forecast.figures * self._ratio(weight, deciding))
        # A set has no fixed order, and the last digit of a sum of floats depends on the order.
        in_order = np.array(terms) if self._exact else np.sort(terms, axis=0)
        return _Forecast(in_order.sum(axis=0))

    def _ratio(self, part: int, whole: int) -> Fraction | float:
        return Fraction(part, whole) if self._exact else part / whole


def _rolls_by_point(side: SideStates, dice: Dice) -> dict[int | None, list[tuple[int, int, int | None]]]:
    """Return, for each point, every total that can come, with its weight and the point that follows it.

    If neither the bet nor the dice depend on the point, the puck is left off.
    """
    puck_matters = side.follows_point or dice.come_out is not None
    found: dict[int | None, list[tuple[int, int, int | None]]] = defaultdict(list)
    for point in (None, *points(crapless=side.crapless)):
        weights: dict[int, int] = defaultdict(int)
        for roll, weight in zip(ROLLS, dice.weights_on(point), strict=True):
            weights[roll.total] += weight
        for total, weight in weights.items():
            next_point = point_after(point, total, crapless=side.crapless) if puck_matters else None
            if weight:
                found[point].append((total, weight, next_point))
    return found


def _repeat(come_out: _Forecast) -> _Forecast:
    """Return the forecast of playing from a come-out again and again, until it does not come back."""
    moves_on = come_out.figures[:_BACK].sum()
    if not moves_on:
        raise undecided()
    figures = come_out.figures / moves_on
    figures[_BACK] = 0
    return _Forecast(figures)


def _continue(on_point: _Forecast, come_out: _Forecast) -> _Forecast:
    """Replace a point's chance of returning to the come-out with the come-out's own forecast."""
    figures = on_point.figures + come_out.figures * on_point.figures[_BACK]
    figures[_BACK] = 0
    return _Forecast(figures)
