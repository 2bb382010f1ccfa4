"""Choose the best move at every level, for one come-out of an evening.

Money is in chips. An array of "chances" holds the chance that the evening succeeds from each level, and any
money past its end counts as its last level.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from core.planning.best.evening.chips import Chips
from core.planning.best.evening.odds import AS_GOOD, FullOddsSearch, Odds, OddsSearch
from core.planning.best.games import LineBet, line_bet
from core.stats.arrays import Array

_STAKES_SELECTED = 7  # from the minimum to the largest, besides those that have a purpose


class Side(NamedTuple):
    """A line bet, with the chances of one come-out roll."""

    bet: str
    wins: float
    loses: float
    pushes: float
    odds: tuple[Odds, ...]

    @property
    def gain(self) -> float:
        """What a bet of one chip gains on average, which is under zero with fair dice."""
        return self.wins - self.loses + sum(odds.chance * (2 * odds.terms.wins - 1) for odds in self.odds)


class Outlook(NamedTuple):
    """The chances from each level once a come-out has been rolled."""

    next_game: Array
    # For the money that a point will leave when it is decided, by the chance that one roll decides it.
    after_point: dict[float, Array]


class Moves(NamedTuple):
    """The moves at the levels that bet on one side, and the chance that each gives."""

    side: Side
    levels: Array
    stakes: Array
    odds: list[Array]  # for each of the side's odds
    chances: Array


def _side(line: LineBet) -> Side:
    no_push = 1 - line.pushes
    points_of = defaultdict(list)
    for point, (_, terms) in line.points.items():
        points_of[terms].append(point)
    odds = []
    for terms, points in points_of.items():
        chance = no_push * sum(line.points[point][0] for point in points)
        odds.append(Odds(terms, tuple(points), chance, np.array(terms.most)))
    return Side(line.bet, no_push * line.wins, no_push * line.loses, line.pushes, tuple(odds))


def sides_of(chips: Chips) -> list[Side]:
    """Return the line bets that may be made, the cheapest first."""
    sides = [_side(line_bet(chips.aim, bet, chips.size, chips.top)) for bet in chips.aim.bets]
    return sorted(sides, key=lambda side: -side.gain)


def _after_come_out(side: Side, levels: Array, stakes: Array, chances: Array) -> Array:
    """Return the part of each move's chance that comes from games of one roll."""
    found: Array = (side.wins * chances).take(levels + stakes, mode="clip")
    found += (side.loses * chances).take(levels - stakes)
    found += (side.pushes * chances).take(levels)
    return found


class Chooser:
    """Chooses among every stake and every amount of odds, or among a selection of them.

    The stakes to try do not change with time, so they are listed once, as pairs of a level and a stake. Of
    moves that are equally good, it takes the smallest stake, then the cheaper side, then the least odds.
    """

    def __init__(self, chips: Chips, every_move: bool) -> None:
        self.sides = sides_of(chips)
        self._chips = chips
        self._searched = np.arange(chips.least, chips.top + 1)
        # A stake past the one that reaches the top only risks more.
        most = np.clip(chips.top - self._searched, chips.least, self._searched)
        most = np.minimum(most, chips.aim.largest_stake // chips.size)
        stakes = self._every_stake(most) if every_move else self._selected_stakes(most)
        is_new = np.diff(stakes, prepend=0) > 0
        self._counts = is_new.sum(axis=1)
        self._starts = self._counts.cumsum() - self._counts
        self._levels = self._searched.repeat(self._counts)
        self._stakes = stakes[is_new]

        search = FullOddsSearch if every_move else OddsSearch
        self._searches = {
            odds: search(odds, chips, self._levels, self._stakes) for side in self.sides for odds in side.odds
        }

    def _every_stake(self, most: Array) -> Array:
        """Return a row of rising stakes for each level, which repeats its largest to fill the row."""
        stakes: Array = np.minimum(np.arange(self._chips.least, most.max() + 1), most[:, None])
        return stakes

    def _selected_stakes(self, most: Array) -> Array:
        """Return a row of stakes for each level, in rising order and perhaps with repeats.

        They run from the minimum to the largest, and include those that would just reach the goal, or just
        use all the money, with full odds.
        """
        least = self._chips.least
        short = self._chips.goal - self._searched
        stakes = [*np.geomspace(least, most, _STAKES_SELECTED).round(), short]
        for side in self.sides:
            odds = side.odds[0]
            risk, win = odds.terms.step
            multiple = odds.most[least] / least
            stakes.append(np.ceil(short / (1 + multiple * win / risk)))
            stakes.append(np.ceil(self._searched / (1 + multiple)))
        return np.sort(np.clip(stakes, least, most).astype(np.int64).T)

    def _pair_chances(self, side: Side, outlook: Outlook) -> Array:
        """Return the chance for each pair of level and stake on this side, with the best odds."""
        found = _after_come_out(side, self._levels, self._stakes, outlook.next_game)
        for odds in side.odds:
            chances = outlook.after_point[odds.terms.decided]
            found += odds.chance * self._searches[odds].best_chances(chances)
        return found

    def _with_best_odds(self, side: Side, levels: Array, stakes: Array, outlook: Outlook) -> Moves:
        """Return the moves that make these line bets, with the best odds up to the top and none above."""
        found = _after_come_out(side, levels, stakes, outlook.next_game)
        searched = np.flatnonzero(levels <= self._chips.top)
        amounts = []
        for odds in side.odds:
            chances = outlook.after_point[odds.terms.decided]
            steps = np.zeros_like(levels)
            steps[searched] = self._searches[odds].best_steps(levels[searched], stakes[searched], chances)
            found += odds.chance * odds.chances_at(odds.ends(levels, stakes, steps), chances)
            amounts.append(steps * odds.terms.step[0])
        return Moves(side, levels, stakes, amounts, found)

    def best_moves(self, outlook: Outlook) -> list[Moves]:
        """Return the best move at every level from which a bet can be made, side by side."""
        by_side = np.array([self._pair_chances(side, outlook) for side in self.sides])
        by_pair = by_side.max(axis=0)
        good_enough = AS_GOOD * np.maximum.reduceat(by_pair, self._starts)
        good_pairs = np.flatnonzero(by_pair >= good_enough.repeat(self._counts))
        pairs = good_pairs[good_pairs.searchsorted(self._starts)]

        # Above the top, the move is the minimum on the cheapest side.
        levels = np.arange(self._chips.least, self._chips.levels)
        stakes = np.full_like(levels, self._chips.least)
        side_numbers = np.zeros_like(levels)
        stakes[: len(pairs)] = self._stakes[pairs]
        side_numbers[: len(pairs)] = np.argmax(by_side[:, pairs] >= good_enough, axis=0)
        moves = []
        for number, side in enumerate(self.sides):
            chosen = side_numbers == number
            moves.append(self._with_best_odds(side, levels[chosen], stakes[chosen], outlook))
        return moves
