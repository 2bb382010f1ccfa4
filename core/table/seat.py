"""One player at one table: the engine, one lane wide, by the names of bets and in cents."""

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
    """Bets go by their plain names."""

    def __init__(self, rules: HouseRules, buy_in: int, dice: Dice = FAIR) -> None:
        self.tables = Tables(compile_bets(rules, None, dice), 1, buy_in)

    @property
    def dice(self) -> Dice:
        """Those that its chances and edges are worked out for."""
        return self.tables.compiled.dice

    @property
    def rules(self) -> HouseRules:
        """Of the house."""
        return self.tables.rules

    @property
    def point(self) -> int | None:
        """None on a come-out."""
        return int(self.tables.point[0]) or None

    @property
    def view(self) -> View:
        """How the table stands now."""
        return view_of(self.tables)

    @property
    def expected(self) -> float:
        """The net that the bets decided so far come to on average."""
        return float(self.tables.net[0] - self.tables.luck[0])

    def row(self, name: str) -> int:
        """In the engine's arrays."""
        return self.tables.compiled.rows[name]

    def definition(self, name: str) -> Bet:
        """Of the bet with this name."""
        return self.tables.compiled.bets[self.row(name)]

    def stake(self, name: str) -> int:
        """Zero where there is none."""
        return int(self.tables.stakes[self.row(name), 0])

    def minimum(self, name: str) -> int:
        """For this bet."""
        return limits.minimum(self.tables, self.row(name))

    def most(self, name: str) -> int:
        """The largest stake that the house and the rail allow."""
        allowed = limits.house_ceiling(self.tables, self.row(name), LANE)
        return int(np.minimum(allowed, limits.affordable(self.tables, self.row(name), LANE).cents)[0])

    def max_odds(self, name: str) -> int:
        """The largest stake on these odds that is allowed, and is paid in full."""
        return int(self.tables.paid_in_full(self.row(name), LANE, np.array([self.most(name)]))[0])

    def refusal(self, name: str, cents: int) -> str | None:
        """Why this stake cannot be made, or None."""
        return limits.refusal(self.tables, self.row(name), 0, cents)

    def bet(self, name: str, cents: int) -> None:
        """Make a stake exactly this, or raise IllegalBet."""
        if reason := self.refusal(name, cents):
            raise IllegalBet(reason)
        self.tables.stake(self.row(name), LANE, np.array([cents]))

    def called(self, name: str) -> bool | None:
        """True for on, False for off, None for neither."""
        return CALLS[int(self.tables.calls[self.row(name), 0])]

    def works(self, name: str) -> bool:
        """On the next roll."""
        return self.definition(name).works(self.point, self.called(name))

    def call(self, name: str, on: bool | None) -> None:
        """On, off, or with None as usual."""
        if not self.definition(name).can_be_called:
            raise IllegalBet(f"{title(name)} always works: it cannot be called on or off.")
        if not self.stake(name):
            raise IllegalBet(f"There is no {spoken(name)} bet to call on or off.")
        self.tables.calls[self.row(name), 0] = CALLS.index(on)

    def roll(self, dice: Roll) -> RollRecord:
        """Settle every bet."""
        return record_of(self.tables, self.tables.roll(np.array([dice.code])))
