"""Count an aim's money in whole chips, which are dollars unless that would be too much work."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core.planning.aim import Aim
from core.planning.line_play.games import LineBet, line_bet
from core.planning.line_play.moves import LINE_BETS, MoveTable
from core.planning.line_play.step import Bets
from core.stats.arithmetic import divide_up
from core.stats.arrays import Array
from core.text.formatting import DOLLAR

_SIZES = (1, 5, 25, 100)  # dollars
_MOST_AMOUNTS = 25_001  # for a goal
_MOST_AMOUNTS_TIMES_ROLLS = 8_000_000  # for an evening


@dataclass(frozen=True)
class Chips:
    """An aim's amounts of money, counted in chips of `size` cents. The table minimum is a whole number."""

    aim: Aim
    size: int

    @property
    def spare(self) -> int:
        """The cents of the bankroll that do not make a chip, and so are never bet."""
        return self.aim.bankroll % self.size

    @property
    def start(self) -> int:
        """The bankroll."""
        return self.aim.bankroll // self.size

    @property
    def least(self) -> int:
        """The smallest line bet."""
        return DOLLAR * self.aim.rules.minimum // self.size

    @property
    def most(self) -> int:
        """The largest line bet."""
        return self.aim.largest_stake // self.size

    @property
    def goal(self) -> int:
        """The least money that meets the goal."""
        return max(0, divide_up(self.aim.goal - self.spare, self.size))

    @property
    def count(self) -> int:
        """How many amounts are worked out, from 0. At the last, success is certain or all but certain."""
        rolls = self.aim.rolls
        if rolls is None:
            return self.goal + 1
        # Minimum bets stray by about half a bet times the root of the rolls, and this is over six times that.
        minimums = min(rolls, 3 * math.isqrt(rolls) + 12)
        return self.goal + (minimums + 1) * self.least + 1

    @property
    def playing(self) -> Array:
        """The amounts with which a game is played."""
        return np.arange(self.least, self.count if self.aim.rolls else self.goal)

    @cached_property
    def lines(self) -> list[LineBet]:
        """The line bets that may be made, the cheaper first."""
        return _lines(self)

    @cached_property
    def _kind_of_point(self) -> dict[int, int]:
        kinds = {point: kind for kind, odds in enumerate(self.lines[0].odds) for point in odds.points}
        return dict(sorted(kinds.items()))

    def table(self, periods: Sequence[int], levels: Array, bets: Sequence[Bets]) -> MoveTable:
        """Return the table that makes these bets, one `Bets` for each period, at these levels."""
        is_dont = np.array([LINE_BETS.index(line.bet) for line in self.lines], bool)
        kinds = list(self._kind_of_point.values())
        return MoveTable(
            self.aim.goal,
            self.aim.rolls,
            self.size,
            tuple(self._kind_of_point),
            np.array(periods),
            self.size * levels,
            np.array([is_dont[each.side] for each in bets]),
            np.array([self.size * each.stakes for each in bets], np.int32),
            np.array([(self.size * each.odds[kinds].T).astype(np.int32) for each in bets]),
        )

    def bets(self, moves: MoveTable, period: int) -> Bets:
        """Return one period of a table, in chips."""
        first_is_dont = LINE_BETS.index(self.lines[0].bet)
        columns = [moves.points.index(odds.points[0]) for odds in self.lines[0].odds]
        return Bets(
            (moves.is_dont[period] != first_is_dont).astype(np.intp),
            moves.stakes[period].astype(np.intp) // self.size,
            moves.odds[period].T[columns].astype(np.intp) // self.size,
        )


@lru_cache(maxsize=8)  # a plan follows dozens of plays in the same chips
def _lines(chips: Chips) -> list[LineBet]:
    lines = [line_bet(chips.aim, bet, chips.size, min(chips.most, chips.count)) for bet in chips.aim.bets]
    return sorted(lines, key=lambda line: -line.gain)


def chips_for(aim: Aim, finest: int = DOLLAR) -> Chips:
    """Choose the finest chips, of at least `finest` cents, that are not too much work."""
    minimum = aim.rules.minimum
    sizes = [DOLLAR * size for size in _SIZES if minimum % size == 0 and DOLLAR * size >= finest]
    most = _MOST_AMOUNTS_TIMES_ROLLS // aim.rolls if aim.rolls else _MOST_AMOUNTS
    for size in sizes:
        if (chips := Chips(aim, size)).count <= most:
            return chips
    return Chips(aim, DOLLAR * minimum)
