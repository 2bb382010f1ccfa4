"""The one step that values a move: each way that its game can go, times what that way leads to.

Money is in chips. An "outlook" gives the chance of success from each amount of money, with a row for each
stage of a game. A point's row is indexed by the money that will be left once that point is decided, which is
sound because how long a point lasts does not depend on who wins it. Money past the end of a row counts as its
last entry.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.planning.line_play.games import COME_OUT, LineBet, PointOdds
from core.stats.arrays import Array

Outlook = Sequence[Array] | Array


class Bets(NamedTuple):
    """A move for each of some amounts of money."""

    side: Array  # an index among the line bets that may be made
    stakes: Array
    odds: Array  # with a row for each kind of point

    def where(self, chosen: Array, others: "Bets") -> "Bets":
        """Return these moves at the chosen amounts, and the others elsewhere."""
        return Bets(*(np.where(chosen, own, other) for own, other in zip(self, others, strict=True)))

    def spread(self, levels: Array, money: Array) -> "Bets":
        """Take these as the moves at `levels`, and give each amount that of the highest it reaches."""
        at = levels.searchsorted(money, "right") - 1
        return Bets(*(part.take(at, axis=-1) for part in self))


class Way(NamedTuple):
    """One way that a game can go: the stage after its come-out roll, its chance, and the money it leaves."""

    stage: int
    chance: Array | float
    ends: Array


def value(ways: Sequence[Way], outlook: Outlook) -> Array:
    """Return the part of each move's chance of success that comes by these ways."""
    first, *others = (way.chance * outlook[way.stage].take(way.ends, mode="clip") for way in ways)
    total: Array = sum(others, first)
    return total


def come_out_ways(line: LineBet, money: Array, stakes: Array) -> list[Way]:
    """Return the ways in which a game is over in one roll."""
    return [
        Way(COME_OUT, line.wins, money + stakes),
        Way(COME_OUT, line.loses, money - stakes),
        Way(COME_OUT, line.pushes, money),
    ]


def point_ways(odds: PointOdds, if_won: Array, if_lost: Array) -> list[Way]:
    """Return the two ways in which a game on this kind of point ends, given the money that each leaves."""
    return [
        Way(odds.stage, odds.chance * odds.wins, if_won),
        Way(odds.stage, odds.chance * (1 - odds.wins), if_lost),
    ]


def ways_with_odds(odds: PointOdds, money: Array, stakes: Array, amounts: Array) -> list[Way]:
    """Return the `point_ways` of these line bets with these amounts of odds."""
    return point_ways(odds, money + stakes + odds.payouts(amounts), money - stakes - amounts)


def ways_of(lines: Sequence[LineBet], money: Array, bets: Bets) -> list[Way]:
    """Return every way that a game can go, when these bets are made with this money."""
    by_side = []
    for line in lines:
        ways = come_out_ways(line, money, bets.stakes)
        for odds, amounts in zip(line.odds, bets.odds, strict=True):
            ways += ways_with_odds(odds, money, bets.stakes, amounts)
        by_side.append(ways)
    if len(by_side) == 1:
        return by_side[0]
    is_second = bets.side == 1
    return [
        Way(
            one.stage,
            np.where(is_second, other.chance, one.chance),
            np.where(is_second, other.ends, one.ends),
        )
        for one, other in zip(*by_side, strict=True)
    ]


def ways_between(lines: Sequence[LineBet], levels: Array, bets: Bets, money: Array) -> list[Way]:
    """Return the ways from each amount of `money`, given the bets at each of `levels`."""
    return ways_of(lines, money, bets.spread(levels, money))
