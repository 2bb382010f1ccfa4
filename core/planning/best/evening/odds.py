"""Find the best odds on a point, for many pairs of a level and a line bet at once.

Money is in chips, and odds are bet only in whole steps, which are the amounts that win whole chips. An array
of "chances" holds the chance that the evening succeeds from each level. Money past its end counts as its last
level.
"""

from dataclasses import dataclass

import numpy as np

from core.planning.best.evening.chips import Chips
from core.planning.best.games import PointOdds
from core.stats.arithmetic import divide_up
from core.stats.arrays import Array

AS_GOOD = 1 - 1e-12  # of the best chance; a smaller difference is rounding


@dataclass(frozen=True, eq=False)
class Odds:
    """The odds on the points that share their terms, and the chance that a come-out sets one of them."""

    terms: PointOdds
    points: tuple[int, ...]
    chance: float
    most: Array  # by the stake on the line

    def most_steps(self, levels: Array, stakes: Array) -> Array:
        """Return the most steps of odds that both the table and the player's money allow."""
        steps: Array = np.minimum(self.most.take(stakes), levels - stakes) // self.terms.step[0]
        return steps

    def steps_to(self, target: int, levels: Array, stakes: Array) -> Array:
        """Return the fewest steps with which a win reaches the target, or else the most that are allowed."""
        needed = divide_up(target - levels - stakes, self.terms.step[1])
        steps: Array = np.minimum(np.maximum(needed, 0), self.most_steps(levels, stakes))
        return steps

    def ends(self, levels: Array, stakes: Array, steps: Array) -> tuple[Array, Array]:
        """Return the levels that winning and losing the point lead to, with this many steps of odds."""
        risk, win = self.terms.step
        return levels + stakes + steps * win, levels - stakes - steps * risk

    def chances_at(self, ends: tuple[Array, Array], chances: Array) -> Array:
        """Return the chances of success when the point leads to these levels if it is won and lost."""
        won, lost = ends
        found: Array = (self.terms.wins * chances).take(won, mode="clip")
        found += ((1 - self.terms.wins) * chances).take(lost, mode="clip")
        return found


class OddsSearch:
    """Tries three amounts of odds for each pair: none, enough to reach the goal, and the most."""

    def __init__(self, odds: Odds, chips: Chips, levels: Array, stakes: Array) -> None:
        self._odds = odds
        self._chips = chips
        self._prepare(levels, stakes)

    def _prepare(self, levels: Array, stakes: Array) -> None:
        """Work out whatever does not change from roll to roll."""
        self._ends = self._odds.ends(levels, stakes, self._steps_to_try(levels, stakes))

    def _steps_to_try(self, levels: Array, stakes: Array) -> Array:
        """Return the steps of odds to try, with a rising column for each level and stake."""
        to_goal = self._odds.steps_to(self._chips.goal, levels, stakes)
        return np.array([np.zeros_like(to_goal), to_goal, self._odds.most_steps(levels, stakes)])

    def best_chances(self, chances: Array) -> Array:
        """Return each pair's chance once the point is set, if it takes the best odds."""
        best: Array = self._odds.chances_at(self._ends, chances).max(axis=0)
        return best

    def best_steps(self, levels: Array, stakes: Array, chances: Array) -> Array:
        """Return, for each of these levels and stakes, the fewest steps that are as good as the best."""
        tried = self._steps_to_try(levels, stakes)
        found = self._odds.chances_at(self._odds.ends(levels, stakes, tried), chances)
        first_best = np.argmax(found >= AS_GOOD * found.max(axis=0), axis=0)
        steps: Array = tried[first_best, np.arange(len(levels))]
        return steps


class FullOddsSearch(OddsSearch):
    """Tries every amount of odds, up to the one with which a win reaches the top level.

    Picture a grid of chances, with a row for the money if the odds lose and a column for the money if they
    win. In the flattened grid, each further step of odds moves back by a fixed stride, so one pair's choices
    are an evenly spaced run. Any run is covered by two whose length is a power of two, and the best of all
    such runs is found by doubling their length. This is the "sparse table" method for the maximum of a range.
    """

    def _prepare(self, levels: Array, stakes: Array) -> None:
        odds = self._odds
        risk, win = odds.terms.step
        most = odds.steps_to(self._chips.top, levels, stakes)
        highest_won, _ = odds.ends(levels, stakes, most)
        self._rows = self._chips.top + 1
        self._columns = np.arange(max(highest_won.max(), win) + 1)
        self._stride = risk * len(self._columns) - win

        powers = np.frexp(most + 1)[1].astype(np.int64) - 1  # log2, rounded down
        self._queries = []  # for each power of two: the pairs that use it, and where their two runs start
        for power in range(powers.max() + 1):
            pairs = np.flatnonzero(powers == power)
            won, lost = odds.ends(levels[pairs], stakes[pairs], np.zeros_like(pairs))
            first = lost * len(self._columns) + won
            self._queries.append((pairs, first, first - self._stride * (most[pairs] + 1 - 2**power)))
        self._pairs = len(levels)

    def _steps_to_try(self, levels: Array, stakes: Array) -> Array:
        most = self._odds.steps_to(self._chips.top, levels, stakes)
        steps: Array = np.minimum(np.arange(most.max(initial=0) + 1)[:, None], most)
        return steps

    def best_chances(self, chances: Array) -> Array:
        """Return each pair's chance once the point is set, if it takes the best odds."""
        wins = self._odds.terms.wins
        if_lost = (1 - wins) * chances[: self._rows]
        if_won = wins * chances.take(self._columns, mode="clip")
        runs, shorter = np.empty((2, self._rows * len(self._columns)))
        np.add.outer(if_lost, if_won, out=runs.reshape(self._rows, -1))
        best = np.empty(self._pairs)
        for power, (pairs, first, second) in enumerate(self._queries):
            if power:
                # Make each entry the best of the 2**power choices that start there.
                runs, shorter = shorter, runs
                back = self._stride * 2 ** (power - 1)
                runs[:back] = shorter[:back]
                np.maximum(shorter[back:], shorter[:-back], out=runs[back:])
            best[pairs] = np.maximum(runs.take(first), runs.take(second))
        return best
