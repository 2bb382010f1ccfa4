"""Try every amount of odds on one kind of point, for many pairs of money and line bet at once.

Money is in chips. Picture a grid of values, with a row for the money if the odds lose and a column for the
money if they win. In the flattened grid, each further step of odds moves back by a fixed stride, so one
pair's choices are an evenly spaced run, and there is such a run for each part of a step. Any run is covered
by two whose length is a power of two, and the best of all such runs is found by doubling their length. This
is the "sparse table" method for the maximum of a range.
"""

from collections import defaultdict

import numpy as np

from core.planning.line_play.games import PointOdds
from core.planning.line_play.step import Outlook, point_ways, value
from core.stats.arithmetic import divide_up
from core.stats.arrays import Array


class EveryOdds:
    """The pairs are given by `money` and `stakes`. Odds past those that reach `top` only risk more."""

    def __init__(self, odds: PointOdds, money: Array, stakes: Array, top: int) -> None:
        risk, win = odds.step
        columns = max(top, int((money + stakes).max())) + 2 * win
        self._grid = point_ways(odds, np.arange(columns), np.arange(top + 1)[:, None])
        self._stride = risk * columns - win
        self._pairs = len(money)

        # For each power of two: the pairs that use it, and where their two runs start.
        self._runs: dict[int, list[Array]] = defaultdict(list)
        most = odds.most(money, stakes)
        for part, payout in enumerate(odds.parts.tolist()):
            won, lost = money + stakes + payout, money - stakes - part
            lengths = np.minimum((most - part) // risk, np.maximum(0, divide_up(top - won, win))) + 1
            powers = np.frexp(np.maximum(lengths, 0))[1] - 1  # log2, rounded down
            for power in range(powers.max() + 1):
                pairs = np.flatnonzero(powers == power)
                first = lost[pairs] * columns + won[pairs]
                second = first - self._stride * (lengths[pairs] - 2**power)
                self._runs[power].append(np.array([pairs, first, second], np.int32))

    def best(self, outlook: Outlook) -> Array:
        """Return each pair's value with the best odds."""
        runs = value(self._grid, outlook).ravel()
        best = np.zeros(self._pairs)
        for power in range(len(self._runs)):
            if power:
                # Make each entry the best of the 2**power choices that start there.
                back = self._stride * 2 ** (power - 1)
                runs[back:] = np.maximum(runs[back:], runs[:-back])
            for pairs, first, second in self._runs[power]:
                best[pairs] = np.maximum(best.take(pairs), np.maximum(runs.take(first), runs.take(second)))
        return best
