"""A way to play the line, as a table of what to bet by the time and the money in hand."""

from dataclasses import dataclass, replace

import numpy as np

from core.planning.line_play.move import Move
from core.stats.arrays import Array

LINE_BETS = ("pass", "dont pass")  # indexed by `is_dont`


@dataclass(frozen=True, eq=False)
class MoveTable:
    """A move for each period of time and each level of money. All amounts are cents.

    A game that starts after some rolls uses the last period that has begun, and the highest level that the
    money reaches. Under the first level there is too little to bet. `is_dont` and `stakes` are indexed by the
    period and the level, and `odds` has a third axis for `points`.

    With `rolls`, the player bets on every game that starts within that many. Without, there is one period,
    and the player leaves at the `goal`.
    """

    goal: int
    rolls: int | None
    chip: int  # every stake, and every win, is a whole number of these
    points: tuple[int, ...]
    periods: Array  # the rolls played when each begins, rising from 0
    levels: Array  # rising
    is_dont: Array
    stakes: Array
    odds: Array

    def period_at(self, rolls_played: int) -> int:
        """Return the index of the period for a game that starts after this many rolls."""
        return int(self.periods.searchsorted(rolls_played, "right")) - 1

    def move_at(self, cents: int, rolls_played: int = 0) -> Move | None:
        """Return the move for a game that starts now, or None if the play is over."""
        is_over = cents >= self.goal if self.rolls is None else rolls_played >= self.rolls
        if is_over or cents < self.levels[0]:
            return None
        level = int(self.levels.searchsorted(cents, "right")) - 1
        return self._move(self.period_at(rolls_played), level)._replace(money=cents)

    def _move(self, period: int, level: int) -> Move:
        odds = dict(zip(self.points, self.odds[period, level].tolist(), strict=True))
        bet = LINE_BETS[int(self.is_dont[period, level])]
        return Move(int(self.levels[level]), bet, int(self.stakes[period, level]), odds)

    def at_each_level(self) -> list[Move]:
        """Return the moves of the first period."""
        return [self._move(0, level) for level in range(len(self.levels))]

    def changes(self, period: int) -> list[Move]:
        """Return the moves of one period, but for those that are the same as the one below."""
        moves = np.column_stack([self.is_dont[period], self.stakes[period], self.odds[period]])
        differs = np.diff(moves, axis=0, prepend=-1).any(axis=1)
        return [self._move(period, level) for level in np.flatnonzero(differs).tolist()]

    def after(self, rolls_played: int) -> "MoveTable":
        """Return the moves for the rest of an evening."""
        if self.rolls is None:
            return self
        rest = slice(self.period_at(rolls_played), None)
        return replace(
            self,
            rolls=self.rolls - rolls_played,
            periods=np.maximum(self.periods[rest] - rolls_played, 0),
            is_dont=self.is_dont[rest],
            stakes=self.stakes[rest],
            odds=self.odds[rest],
        )
