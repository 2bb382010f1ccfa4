"""Follow an evening's moves forwards from the bankroll, to find exactly how it can end.

Money is in chips. Nothing is cut off here: a level past the end of the moves uses the last of them.
"""

from typing import NamedTuple

import numpy as np

from core.planning.best.evening.chips import Chips
from core.planning.best.evening.moves import Side
from core.stats.arrays import Array
from core.work.jobs import Job


class Play(NamedTuple):
    """An evening's moves, indexed by the rolls played and the level. Stakes and odds are in cents."""

    points: tuple[int, ...]
    is_dont: Array
    stakes: Array
    odds: Array  # with a third axis for the points
    chances: Array


class Ends(NamedTuple):
    """The chance of ending at each level, and the average length of the evening."""

    lasted: Array
    broke: Array  # for want of money, before the time was up
    mean_rolls: float


class _Evenings:
    """The chance of being at each level after some number of rolls."""

    def __init__(self, chips: Chips, sides: list[Side], play: Play) -> None:
        self._chips = chips
        self._sides = sides
        self._play = play
        # No odds pay more than this, and past the top the player can only win the minimum on each roll.
        most_paid = max(odds.terms.step[1] // odds.terms.step[0] + 1 for side in sides for odds in side.odds)
        highest = max(chips.start, chips.top * (1 + most_paid)) + chips.rolls * chips.least
        self.coming_out = np.zeros(highest + 1)
        self.coming_out[chips.start] = 1
        self.broke = np.zeros(highest + 1)
        # A point is filed under the money that it will leave, and the chance that one roll decides it. That
        # is sound because how long a point lasts does not depend on who wins it.
        self.on_point = {odds.terms.decided: np.zeros(highest + 1) for odds in sides[0].odds}

    def roll(self, rolls_played: int) -> None:
        """Move every evening on by one roll."""
        least = self._chips.least
        self.broke[:least] += self.coming_out[:least]
        levels = np.flatnonzero(self.coming_out[least:] > 0) + least
        chances = self.coming_out[levels]
        self.coming_out[:] = 0
        for decided, waiting in self.on_point.items():
            self.coming_out += decided * waiting
            waiting *= 1 - decided
        is_dont = self._play.is_dont[rolls_played].take(levels, mode="clip")
        for side in self._sides:
            chosen = is_dont == (side.bet == "dont pass")
            self._come_out(side, rolls_played, levels[chosen], chances[chosen])

    def _come_out(self, side: Side, rolls_played: int, levels: Array, chances: Array) -> None:
        """Roll the come-out for the evenings that are at these levels, with these chances."""
        play, chip = self._play, self._chips.size
        stakes = play.stakes[rolls_played].take(levels, mode="clip") // chip
        np.add.at(self.coming_out, levels + stakes, side.wins * chances)
        np.add.at(self.coming_out, levels - stakes, side.loses * chances)
        self.coming_out[levels] += side.pushes * chances
        for odds in side.odds:
            column = play.points.index(odds.points[0])
            amounts = play.odds[rolls_played, :, column].take(levels, mode="clip") // chip
            waiting, wins = self.on_point[odds.terms.decided], odds.terms.wins
            np.add.at(waiting, levels + stakes + odds.terms.payouts(amounts), odds.chance * wins * chances)
            np.add.at(waiting, levels - stakes - amounts, odds.chance * (1 - wins) * chances)


def ends_of(chips: Chips, sides: list[Side], play: Play) -> Job[Ends]:
    """Find how the evening ends when these moves are followed, and the last game is played out."""
    evenings = _Evenings(chips, sides, play)
    mean_rolls = 0.0
    for rolls_played in range(chips.rolls):
        yield rolls_played / chips.rolls
        evenings.roll(rolls_played)
        mean_rolls += 1 - evenings.broke[: chips.least].sum()
    lasted = evenings.coming_out
    for decided, waiting in evenings.on_point.items():
        lasted += waiting
        mean_rolls += waiting.sum() / decided
    return Ends(lasted, evenings.broke, float(mean_rolls))
