"""The terms of a simple rule, and the bets that they call for."""

from typing import NamedTuple

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.line_play.games import LineBet
from core.planning.line_play.moves import MoveTable
from core.planning.line_play.step import Bets
from core.stats.arithmetic import divide_up
from core.stats.arrays import Array


class Terms(NamedTuple):
    """A rule. The player bets the table minimum with no odds, except in a chase for the `target`.

    In a chase, the line bet is one of `parts` equal parts of what is still needed, rounded up to a `unit`.
    With no `parts` it stays at the minimum. Money is in cents.
    """

    side: int  # indexes the line bets that the aim allows
    target: int
    unit: int
    parts: int | None = None
    of_money: bool = False  # the part is of the player's money, when that is less than what is needed
    odds: bool = False  # in a chase, add the least odds with which a win reaches the target
    most_odds: int | None = None  # a limit of the rule's own
    last_rolls: int | None = None  # chase only in games that start within this many rolls of the end

    @property
    def chases(self) -> bool:
        """Whether anything but the minimum is ever bet."""
        return bool(self.parts or self.odds)


class Chase:
    """The bets of a chase at each of some `amounts` of money, and the steps that lead to them, in chips."""

    def __init__(self, terms: Terms, chips: Chips, amounts: Array) -> None:
        self.line: LineBet = chips.lines[terms.side]
        self.amounts = amounts
        self.held = chips.spare + chips.size * amounts  # cents, as is what is needed
        self.needed = np.maximum(terms.target - self.held, 0)
        self.whole = np.minimum(self.needed, self.held) if terms.of_money else self.needed
        self.part = np.zeros_like(amounts)
        if terms.parts:
            self.part = divide_up(self.whole, terms.parts * terms.unit) * terms.unit // chips.size
        self.stakes = np.clip(self.part, chips.least, np.minimum(amounts, chips.most))

        # Odds come in steps that are paid exactly, and have a row for each kind of point.
        costs, wins = np.array([odds.step for odds in self.line.odds]).T[:, :, None]
        short = np.maximum(divide_up(self.needed, chips.size) - self.stakes, 0)
        self.enough = divide_up(short * terms.odds, wins) * costs
        self.affordable = (amounts - self.stakes) // costs * costs
        self.allowed = np.array([odds.most(amounts, self.stakes) for odds in self.line.odds]) // costs * costs
        self.odds = np.minimum(self.enough, self.allowed)
        self.is_held_back = False  # by the rule's own limit, at any amount
        if terms.most_odds:
            limited = np.minimum(self.odds, terms.most_odds // chips.size // costs * costs)
            self.odds, self.is_held_back = limited, bool((limited < self.odds).any())


def moves_of(terms: Terms, chips: Chips) -> MoveTable:
    """Return a rule's move for every time and amount of money. A chase is the last period."""
    levels = np.arange(chips.least, chips.count if terms.chases else chips.least + 1)
    chase = Chase(terms, chips, levels)
    chasing = Bets(np.full_like(levels, terms.side), chase.stakes, chase.odds)
    if not (terms.last_rolls and chips.aim.rolls):
        return chips.table([0], levels, [chasing])
    waiting = Bets(chasing.side, np.full_like(levels, chips.least), np.zeros_like(chase.odds))
    return chips.table([0, chips.aim.rolls - terms.last_rolls], levels, [waiting, chasing])
