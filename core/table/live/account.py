"""The running account of a visit: its time, where it was played, and what each bet has come to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from core.game.dice import Roll
from core.table.casino import Casino
from core.table.edges import as_made
from core.table.engine import Tables
from core.table.seat import LANE

BREAK_MINUTES = 5  # a longer wait between two moves is not time played


class BetTotal(NamedTuple):
    """What one bet has come to, in cents. `wagered` counts its stake each time that it is decided."""

    wagered: int = 0
    net: int = 0
    expected: float = 0.0


@dataclass(frozen=True)
class Account:
    """The totals in `bets` add up to the seat's own. A come bet stays 'come' wherever it travels."""

    seconds: float = 0.0
    casinos: tuple[Casino, ...] = ()  # those at which the dice were thrown
    loaded: tuple[str, ...] = ()  # a warning for each kind of loaded dice that was thrown
    bets: Mapping[str, BetTotal] = field(default_factory=dict)

    def at(self, casino: Casino) -> "Account":
        """Note a casino as one where the visit was played."""
        return self if casino in self.casinos else replace(self, casinos=(*self.casinos, casino))

    def after_wait(self, seconds: float) -> "Account":
        """Count the time between two moves, unless it was a break."""
        return self if seconds > 60 * BREAK_MINUTES else replace(self, seconds=self.seconds + seconds)

    def after_betting(self, before: Tables, after: Tables) -> "Account":
        """Charge each changed stake with any vig paid up front, and with the cost of being made late."""
        account = self
        for row in np.flatnonzero(before.stakes != after.stakes).tolist():
            alone = _each_alone(before, [row])
            start = alone.only(LANE)
            alone.stake(row, LANE, after.stakes[row])
            account = account._with_changes([row], start, alone)
        return account

    def after_roll(self, before: Tables, dice: Roll, casino: Casino, loaded: str) -> "Account":
        """Add what a roll does to each bet of the table that stood `before` it."""
        account = self.at(casino)
        if loaded and loaded not in self.loaded:
            account = replace(account, loaded=(*self.loaded, loaded))
        rows = np.flatnonzero(before.stakes).tolist()
        if not rows:
            return account
        start, alone = _each_alone(before, rows), _each_alone(before, rows)
        alone.roll(np.full(len(rows), dice.code))
        return account._with_changes(rows, start, alone)

    def _with_changes(self, rows: list[int], start: Tables, end: Tables) -> "Account":
        """Add to each row's bet what has changed in the lane where it stands alone."""
        bets = dict(self.bets)
        for lane, row in enumerate(rows):
            name = as_made(start.rules, start.compiled.bets[row]).name
            wagered = int(end.wagered[lane] - start.wagered[lane])
            net = int(end.net[lane] - start.net[lane])
            expected = net - float(end.luck[lane] - start.luck[lane])
            old = bets.get(name, BetTotal())
            bets[name] = BetTotal(old.wagered + wagered, old.net + net, old.expected + expected)
        return replace(self, bets=bets)


def _each_alone(tables: Tables, rows: list[int]) -> Tables:
    """Return a copy of a player's table for each row, with no bet on it but that one.

    The engine keeps one sum for each table, so this is how it is asked about one bet.
    """
    copies = tables.only(np.zeros(len(rows), np.intp))
    copies.stakes[:] = 0
    copies.stakes[rows, np.arange(len(rows))] = tables.stakes[rows, 0]
    return copies
