"""Seat one player at the engine, which is built to play many tables at once.

A lane is one table's index in the engine's arrays. A seat has a single lane, and hides the arrays.
"""

import copy

import numpy as np

from core.game.dice import FAIR, Dice, Roll
from core.table import limits
from core.table.compiled_bets import CALLS, compile_bets
from core.table.definition import Bet, spoken, title
from core.table.engine import Tables
from core.table.house_rules import HouseRules
from core.table.names import IllegalBet
from core.table.record import RollRecord, View, record_of, view_of

LANE = np.zeros(1, np.intp)


class Seat:
    """A seat is one player's bets and money. Bets go by their exact names, and money is in cents."""

    def __init__(self, rules: HouseRules, buy_in: int, dice: Dice = FAIR) -> None:
        self.tables = Tables(compile_bets(rules, None, dice), 1, buy_in)

    def copy(self) -> "Seat":
        """Return a seat that stands as this one does, and changes apart from it."""
        seat = copy.copy(self)
        seat.tables = self.tables.only(LANE)
        return seat

    @property
    def dice(self) -> Dice:
        """The dice for which the chances and edges are worked out."""
        return self.tables.compiled.dice

    @property
    def rules(self) -> HouseRules:
        """The house rules of this table."""
        return self.tables.rules

    @property
    def point(self) -> int | None:
        """The point, or None on a come-out."""
        return int(self.tables.point[0]) or None

    @property
    def view(self) -> View:
        """A frozen copy of how the table stands now."""
        return view_of(self.tables)

    @property
    def expected(self) -> float:
        """The net, in cents, that the bets decided so far come to on average."""
        return float(self.tables.net[0] - self.tables.luck[0])

    def row(self, name: str) -> int:
        """Return the bet's index in the engine's arrays."""
        return self.tables.compiled.rows[name]

    def definition(self, name: str) -> Bet:
        """Return the bet that has this name."""
        return self.tables.compiled.bets[self.row(name)]

    def stake(self, name: str) -> int:
        """Return the stake on this bet in cents, or 0 if there is none."""
        return int(self.tables.stakes[self.row(name), 0])

    def minimum(self, name: str) -> int:
        """Return the least stake that this bet takes."""
        return limits.minimum(self.tables, self.row(name))

    def most(self, name: str) -> int:
        """Return the largest stake that the house and the rail allow."""
        allowed = limits.house_ceiling(self.tables, self.row(name), LANE)
        return int(np.minimum(allowed, limits.affordable(self.tables, self.row(name), LANE).cents)[0])

    def max_odds(self, name: str) -> int:
        """Return the largest stake on these odds that is allowed and is paid in full."""
        return int(self.tables.paid_in_full(self.row(name), LANE, np.array([self.most(name)]))[0])

    def refusal(self, name: str, cents: int) -> str | None:
        """Say why this stake cannot be made, or return None if it can."""
        return limits.refusal(self.tables, self.row(name), 0, cents)

    def bet(self, name: str, cents: int) -> None:
        """Make a stake exactly this, or raise IllegalBet."""
        if reason := self.refusal(name, cents):
            raise IllegalBet(reason)
        self.tables.stake(self.row(name), LANE, np.array([cents]))

    def called(self, name: str) -> bool | None:
        """Return True if the player has called the bet on, False if off, and None if neither."""
        return CALLS[int(self.tables.calls[self.row(name), 0])]

    @property
    def calls(self) -> dict[str, bool]:
        """The bets that the player has called on (True) or off (False)."""
        return {name: on for name in self.view.stakes if (on := self.called(name)) is not None}

    def works(self, name: str) -> bool:
        """Say whether the bet is on for the next roll."""
        return self.definition(name).works(self.point, self.called(name))

    def call(self, name: str, on: bool | None) -> None:
        """Call a bet on (True) or off (False), or return it to the house's custom (None)."""
        if not self.definition(name).can_be_called:
            raise IllegalBet(f"{title(name)} always works: it cannot be called on or off.")
        if not self.stake(name):
            raise IllegalBet(f"There is no {spoken(name)} bet to call on or off.")
        self.tables.calls[self.row(name), 0] = CALLS.index(on)

    def roll(self, dice: Roll) -> RollRecord:
        """Settle every bet on this roll, and return what happened to each."""
        return record_of(self.tables, self.tables.roll(np.array([dice.code])))
