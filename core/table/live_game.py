"""A player's game to the table: a seat, its history, and the things done with one press."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.dice import Roll
from core.errors import InputError
from core.formatting import DOLLAR, listed, money
from core.game import points
from core.parse_numbers import MAX_DOLLARS, parse_money
from core.table.definition import spoken, title
from core.table.engine import Tables
from core.table.history import History
from core.table.names import IllegalBet
from core.table.record import RollRecord
from core.table.rules import HouseRules
from core.table.seat import LANE, Seat

BUY_IN = 1000 * DOLLAR
CHIPS = tuple(dollars * DOLLAR for dollars in (1, 5, 25, 100, 500))


def parse_buy_in(value: object) -> int:
    return parse_money(value, "buy-in", 1)


def usual_buy_in(cents: int, rules: HouseRules) -> int:
    """The amount last chosen, as long as it is a real one and covers a bet."""
    return max(min(cents, MAX_DOLLARS * DOLLAR), rules.minimum * DOLLAR)


class LiveGame:
    def __init__(self, seat: Seat | None = None) -> None:
        self.seat = seat or Seat(HouseRules(), BUY_IN)
        self.history = History()
        self.last_bets: dict[str, int] = {}
        self._undo: list[Tables] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def broke(self) -> bool:
        tables = self.seat.tables
        return bool(tables.rail[0] < DOLLAR * tables.rules.minimum and not tables.on_table[0])

    @contextmanager
    def _undoable(self) -> Iterator[None]:
        before = self.seat.tables.only(LANE)
        yield
        after = self.seat.tables
        if (before.stakes != after.stakes).any() or (before.calls != after.calls).any():
            self._undo.append(before)

    def bet(self, name: str, cents: int) -> None:
        with self._undoable():
            self.seat.bet(name, cents)

    def add_chip(self, name: str, chip: int) -> None:
        """A first chip under the minimum bets the minimum."""
        self.bet(name, max(self.seat.stake(name) + chip, self.seat.minimum(name)))

    def take_chip(self, name: str, chip: int) -> None:
        left = self.seat.stake(name) - chip
        self.bet(name, left if left >= self.seat.minimum(name) else 0)

    def toggle(self, name: str) -> None:
        """Call a working bet off, or a resting one on. Calling it back returns it to the house's custom."""
        on = not self.seat.works(name)
        with self._undoable():
            self.seat.call(
                name, None if on == self.seat.definition(name).works(self.seat.point, None) else on
            )

    def undo(self) -> None:
        if not self._undo:
            raise IllegalBet("There is nothing to undo since the last roll.")
        self.seat.tables = self._undo.pop()

    def maximum_odds(self) -> None:
        seat = self.seat
        with self._undoable():
            names = [bet.name for bet in seat.tables.compiled.bets if bet.backs and seat.stake(bet.backs)]
            before = seat.view.stakes
            for name in names:
                seat.bet(name, seat.most(name))
        if seat.view.stakes == before:
            reason = seat.refusal(names[0], seat.stake(names[0]) + DOLLAR) if names else None
            raise IllegalBet(reason or "Odds go behind a line, come or put bet that has its number.")

    def clear(self) -> str:
        """Take down all that may come down. Says what stays."""
        with self._undoable():
            for name in self.seat.view.stakes:
                if not self.seat.refusal(name, 0):
                    self.seat.bet(name, 0)
        bound = self.seat.view.stakes
        return f"These stay until they are decided: {listed(map(spoken, bound))}." if bound else ""

    def repeat(self) -> str:
        """Make the last bets again. Says what could not be made."""
        if not self.last_bets:
            raise IllegalBet("There are no earlier bets to repeat.")
        refused = []
        with self._undoable():
            for name, cents in self.last_bets.items():
                if cents > self.seat.stake(name):
                    if reason := self.seat.refusal(name, cents):
                        refused.append(f"{title(name)} {money(cents)} was not repeated. {reason}")
                    else:
                        self.seat.bet(name, cents)
        return (
            refused[0] + (f" ({len(refused) - 1} more were not.)" if refused[1:] else "") if refused else ""
        )

    def roll(self, dice: Roll) -> RollRecord:
        seat = self.seat
        travelled = seat.tables.compiled.travelled
        made = {name: cents for name, cents in seat.view.stakes.items() if name not in travelled}
        self.last_bets = made or self.last_bets
        record = seat.roll(dice)
        self.history.add(record, int(seat.tables.net[0]), seat.expected)
        self._undo.clear()
        return record

    def buy_in(self, cents: int) -> None:
        """More chips. The net stays as it is."""
        self.seat.tables.rail += cents
        self.seat.tables.buy_in += cents
        self._undo.clear()

    def change_rules(self, rules: HouseRules) -> None:
        if self.seat.view.stakes:
            raise InputError(
                "Bets are on the table under the present rules. Settle or clear them, or start a new game."
            )
        if self.seat.point not in (None, *points(crapless=rules.crapless)):
            raise InputError(f"The point is {self.seat.point}, which only crapless craps has.")
        old, self.seat = self.seat.tables, Seat(rules, self.seat.tables.buy_in)
        for name in ("rail", "point", "new_shooter", "after_seven", "shooters", "wagered", "luck"):
            setattr(self.seat.tables, name, getattr(old, name))
        self.last_bets = {n: c for n, c in self.last_bets.items() if n in self.seat.tables.compiled.rows}
        self._undo.clear()
