"""Choose the best move at every level, given the outlook that follows one come-out.

Money is in chips. Of moves that are equally good, the choice is the cheaper side, then the smallest stake,
then the least odds.
"""

import numpy as np

from core.planning.best.breadth import Breadth
from core.planning.best.every_odds import EveryOdds
from core.planning.best.levels import Levels
from core.planning.line_play.chips import Chips
from core.planning.line_play.games import LineBet, PointOdds
from core.planning.line_play.step import Bets, Outlook, Way, come_out_ways, value, ways_of, ways_with_odds
from core.stats.arrays import Array

AS_GOOD = 1 - 1e-13  # of the best value; a smaller difference is rounding
# A player who must go on betting does best to land a whole number of minimums from the goal. An evening's
# odds are rounded to do that, and its stakes aim at the goal and at this many such amounts over it.
_CUSHIONS = 3
_FURTHEST_CUSHION = 12  # no stake in an evening's selection goes further over the goal than this


def _every_stake(chips: Chips, most: Array) -> Array:
    """Return a row of rising stakes for each level, which repeats its largest to fill the row."""
    stakes: Array = np.minimum(np.arange(chips.least, most.max() + 1), most[:, None])
    return stakes


def _selected_stakes(chips: Chips, line: LineBet, money: Array, most: Array, spread: int) -> Array:
    """Return a row of rising stakes for each level, perhaps with repeats.

    They run from the minimum to the largest. They include those that would just reach the goal, alone or with
    full odds, and those that would just use all the money with full odds.
    """
    most = np.clip(chips.goal + _FURTHEST_CUSHION * chips.least - money, chips.least, most)
    cushions = range(_CUSHIONS + 1 if chips.aim.rolls else 1)
    shortfalls = [chips.goal + cushion * chips.least - money for cushion in cushions]
    stakes = [*np.geomspace(chips.least, most, spread).round(), *shortfalls]
    for odds in line.odds:
        each_stake = np.arange(len(odds.limits))
        full_odds = odds.whole(odds.limits)
        stakes.extend((each_stake + odds.payouts(full_odds)).searchsorted(shortfalls))
        stakes.append((each_stake + full_odds).searchsorted(money))
    return np.sort(np.clip(stakes, chips.least, most).astype(np.int64).T)


class _SomeOdds:
    """Tries a few amounts of odds for each pair of a level and a stake, given as a row of ways for each."""

    def __init__(self, ways: list[Way]) -> None:
        self._ways = ways

    def best(self, outlook: Outlook) -> Array:
        """Return each pair's value with the best of those odds."""
        best: Array = value(self._ways, outlook).max(axis=0)
        return best


class _Side:
    """Chooses the stake on one line bet, and then the odds for that stake.

    The stakes to try never change, so they are listed once, as pairs of a level and a stake.
    """

    def __init__(self, chips: Chips, levels: Levels, line: LineBet, breadth: Breadth) -> None:
        self._chips, self._levels, self._line, self._effort = chips, levels, line, breadth
        # A stake past the one that makes success certain only risks more.
        most = np.minimum(np.clip(chips.count - 1 - levels.money, chips.least, levels.money), chips.most)
        if breadth.tries_every_move:
            stakes = _every_stake(chips, most)
        else:
            stakes = _selected_stakes(chips, line, levels.money, most, breadth.stakes)
        is_new = np.diff(stakes, prepend=0) > 0
        self._counts = is_new.sum(axis=1)
        self._starts = self._counts.cumsum() - self._counts
        self._stakes = stakes[is_new]
        at = np.arange(len(levels.money)).repeat(self._counts)
        money = levels.money[at]
        self._come_out = levels.over_bands(come_out_ways(line, money, self._stakes), at)
        self._searches: list[EveryOdds | _SomeOdds] = []
        for odds in line.odds:
            if breadth.tries_every_move:
                self._searches.append(EveryOdds(odds, money, self._stakes, chips.count - 1))
            else:
                amounts = self._odds_to_try(odds, money, self._stakes)
                ways = ways_with_odds(odds, money, self._stakes, amounts)
                self._searches.append(_SomeOdds(levels.over_bands(ways, at)))

    def _odds_to_try(self, odds: PointOdds, money: Array, stakes: Array) -> Array:
        """Return a column of odds for each stake, from none to the most."""
        chips, most = self._chips, odds.most(money, stakes)
        if self._effort.tries_every_move:
            most = np.minimum(most, odds.enough(chips.count - 1 - money - stakes))
            return odds.whole(np.minimum(np.arange(most.max() + 1)[:, None], most))
        short = chips.goal - money - stakes
        parts = np.arange(1, self._effort.odds + 1)[:, None]
        if chips.aim.rolls:
            wins = parts * odds.payouts(most) // len(parts)
            spread = odds.enough(wins - (wins - short) % chips.least)
        else:
            spread = odds.in_steps(parts * most // len(parts))
        to_goal = np.minimum(odds.enough(short), most)
        return np.vstack([0 * most, spread, to_goal, odds.in_steps(most), most])

    def _best_stakes(self, outlook: Outlook) -> Array:
        if len(self._stakes) == len(self._starts):
            return self._stakes  # there is no choice
        values = value(self._come_out, outlook)
        for search in self._searches:
            values += search.best(outlook)
        good_enough = AS_GOOD * np.maximum.reduceat(values, self._starts)
        good_pairs = np.flatnonzero(values >= good_enough.repeat(self._counts))
        stakes: Array = self._stakes[good_pairs[good_pairs.searchsorted(self._starts)]]
        return stakes

    def best(self, outlook: Outlook) -> tuple[Array, Array, Array]:
        """Return the best stake at each level, the odds for each kind of point, and the move's value."""
        levels, every_level = self._levels, slice(None)
        stakes = self._best_stakes(outlook)
        total = value(
            levels.over_bands(come_out_ways(self._line, levels.money, stakes), every_level), outlook
        )
        chosen = []
        for odds in self._line.odds:
            amounts = self._odds_to_try(odds, levels.money, stakes)
            ways = ways_with_odds(odds, levels.money, stakes, amounts)
            values = value(levels.over_bands(ways, every_level), outlook)
            best = values.max(axis=0)
            chosen.append(np.where(values >= AS_GOOD * best, amounts, amounts[-1]).min(axis=0))
            total += best
        return stakes, np.array(chosen), total


class Chooser:
    """Chooses among every stake and every amount of odds, or among a selection of them."""

    def __init__(self, chips: Chips, levels: Levels, breadth: Breadth) -> None:
        self._chips, self._levels = chips, levels
        self._sides = [_Side(chips, levels, line, breadth) for line in chips.lines]

    def best(self, outlook: Array, so_far: Bets | None = None) -> Bets:
        """Return the best move at every level. A move of `so_far` is kept unless it is bettered."""
        levels = self._levels
        outlook = levels.averaged(outlook)
        best, best_values = so_far, np.full(len(levels.money), -1.0)
        if so_far:
            ways = ways_of(self._chips.lines, levels.money, so_far)
            best_values = value(levels.over_bands(ways, slice(None)), outlook)
        for number, side in enumerate(self._sides):
            stakes, odds, values = side.best(outlook)
            bets = Bets(np.full(len(stakes), number), stakes, odds)
            is_better = AS_GOOD * values > best_values
            best = bets.where(is_better, best or bets)
            best_values = np.where(is_better, values, best_values)
        assert best
        return best
