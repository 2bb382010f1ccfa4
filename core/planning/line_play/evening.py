"""Carry the step through an evening, a roll at a time: backwards for its chances, forwards for its ends.

Money is in chips.
"""

from typing import NamedTuple

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.line_play.games import COME_OUT
from core.planning.line_play.moves import MoveTable
from core.planning.line_play.step import Way, value, ways_between, ways_of
from core.stats.arrays import Array
from core.work.jobs import Job

_ON_A_POINT = slice(COME_OUT + 1, None)


class Countdown:
    """The outlook of an evening, which starts when time is up and is wound back a roll at a time."""

    def __init__(self, chips: Chips) -> None:
        self._chips = chips
        self._decided = np.array([[odds.decided] for odds in chips.lines[0].odds])
        has_the_goal = np.arange(chips.count) >= chips.goal
        self.outlook = np.tile(has_the_goal.astype(float), (1 + len(self._decided), 1))

    def wind_back(self, ways: list[Way]) -> None:
        """Go back one roll, on which a game that starts with `chips.playing` goes these ways."""
        outlook, least = self.outlook, self._chips.least
        coming_out = value(ways, outlook)
        # A point is either decided by this roll, or still waiting after it.
        outlook[_ON_A_POINT] += self._decided * (outlook[COME_OUT] - outlook[_ON_A_POINT])
        outlook[COME_OUT, :least] = 0
        outlook[COME_OUT, least:] = coming_out

    @property
    def chance(self) -> float:
        """The chance of success with the bankroll, for the rolls that have been wound back."""
        return float(self.outlook[COME_OUT].take(self._chips.start, mode="clip"))


def evening_chance(chips: Chips, moves: MoveTable) -> Job[float]:
    """Return the chance that these moves make the evening a success."""
    assert moves.rolls
    countdown = Countdown(chips)
    lengths = np.diff(moves.periods, append=moves.rolls).tolist()
    for period, rolls in reversed(list(enumerate(lengths))):
        ways = ways_between(chips.lines, moves.levels // chips.size, chips.bets(moves, period), chips.playing)
        for roll in range(rolls):
            yield 1 - (moves.periods[period] + rolls - roll) / moves.rolls
            countdown.wind_back(ways)
    return countdown.chance


class Ends(NamedTuple):
    """How an evening ends, and what was staked on the way. Rolls and stakes are averages."""

    lasted: Array  # the chance of lasting, by the money at the end
    broke: Array  # and of missing a game for want of money, by what is left
    busts: Array  # the chance of going bust at each roll; the last entry is for the end of the evening
    rolls: float  # before the time is up
    rolls_after: float  # that finish the last game
    wagered: float
    on_felt: float  # added up over the rolls before the time is up


def ends_of(chips: Chips, moves: MoveTable) -> Job[Ends]:
    """Follow these moves from the bankroll, with nothing cut off, and play out the last game."""
    assert moves.rolls
    is_set, decided = np.array([(odds.chance, odds.decided) for odds in chips.lines[0].odds]).T
    levels = moves.levels // chips.size
    evenings = np.zeros((1 + len(decided), chips.start + 1))  # their chances, laid out as an outlook is
    evenings[COME_OUT, chips.start] = 1
    broke, busts = np.zeros(chips.least), np.zeros(moves.rolls + 1)
    riding = np.zeros(len(decided))  # the stakes that wait on each kind of point
    rolls = wagered = on_felt = 0.0
    for roll in range(moves.rolls):
        yield roll / moves.rolls
        broke += evenings[COME_OUT, : chips.least]
        busts[roll] = evenings[COME_OUT, : chips.least].sum()
        money = chips.least + np.flatnonzero(evenings[COME_OUT, chips.least :] > 0)
        chances = evenings[COME_OUT, money]
        bets = chips.bets(moves, moves.period_at(roll)).spread(levels, money)

        rolls += 1 - broke.sum()
        on_line, in_odds = bets.stakes @ chances, bets.odds @ chances
        wagered += on_line + is_set @ in_odds
        on_felt += on_line + riding.sum()
        riding = (1 - decided) * riding + is_set * (on_line + in_odds)

        evenings[COME_OUT] = decided @ evenings[_ON_A_POINT]
        evenings[_ON_A_POINT] *= 1 - decided[:, None]
        for way in ways_of(chips.lines, money, bets):
            if (highest := way.ends.max(initial=0)) >= evenings.shape[1]:
                evenings = np.pad(evenings, [(0, 0), (0, highest + highest // 8 + 1 - evenings.shape[1])])
            np.add.at(evenings[way.stage], way.ends, way.chance * chances)
    lasted = evenings.sum(axis=0)
    busts[-1] = lasted[: chips.least].sum()
    broke = np.pad(broke, (0, len(lasted) - chips.least))
    rolls_after = evenings[_ON_A_POINT].sum(axis=1) @ (1 / decided)
    return Ends(lasted, broke, busts, *map(float, (rolls, rolls_after, wagered, on_felt)))
