"""A coach tells a live player what a system would bet, and scores how closely the player follows it."""

from collections import deque
from collections.abc import Callable

import numpy as np

from core.game.dice import Roll
from core.game.rules import Event
from core.practice.reasons import Reasons
from core.sessions import lanes
from core.sessions.in_dollars import teller_for
from core.sessions.setup import MOST_ROLLS, Setup
from core.sessions.state import SessionState
from core.strategy.errors import named
from core.strategy.system import System
from core.table.definition import spoken
from core.table.record import RollRecord, View, record_of, view_of
from core.table.seat import LANE, Seat
from core.text.formatting import counted, listed, money

_MOST_UNDOS = 101  # rolls

# A system that bets for the player hands the table back after a roll that passes the chosen test.
STOPS: dict[str, Callable[[RollRecord], bool]] = {
    "until stopped": lambda _: False,
    "until a point is set": lambda record: record.event is Event.POINT_SET,
    "until a point is made": lambda record: record.event is Event.POINT_MADE,
    "until a seven-out": lambda record: record.event is Event.SEVEN_OUT,
    "until a bet is lost": lambda record: any(result.gain_cents < 0 for result in record.results),
}


def differing_bets(wanted: View, actual: View) -> list[str]:
    """Return the bets that have different stakes at two tables, or are on at one and off at the other."""
    found = []
    for name in {**wanted.stakes, **actual.stakes}:
        same_stake = wanted.stakes.get(name) == actual.stakes.get(name)
        same_call = (name in wanted.resting) == (name in actual.resting)
        if not (same_stake and same_call):
            found.append(name)
    return found


def stake_wanted(name: str, wanted: View, actual: View) -> str:
    """Say what the system wants on a bet that the player has otherwise, such as '$10 on pass (not $5)'."""
    theirs = wanted.stakes.get(name, 0)
    yours = actual.stakes.get(name, 0)
    if theirs == yours:
        return f"{spoken(name)} {'off' if name in wanted.resting else 'on'}"
    if not theirs:
        return f"nothing on {spoken(name)}"
    if not yours:
        return f"{money(theirs)} on {spoken(name)}"
    return f"{money(theirs)} on {spoken(name)} (not {money(yours)})"


def _differences(wanted: View, actual: View) -> list[str]:
    """Return a phrase for each bet that the system wants otherwise, and one for all that it does not want."""
    differing = differing_bets(wanted, actual)
    phrases = [stake_wanted(name, wanted, actual) for name in differing if name in wanted.stakes]
    if unwanted := [spoken(name) for name in differing if name not in wanted.stakes]:
        phrases.append(f"nothing on {listed(unwanted, 'or')}")
    return phrases


class Coach:
    """A coach plays a system at a hidden table of its own, on the player's dice and with the player's
    money.

    `rolls` counts the rolls that it has seen, and `followed` those on which the player's bets matched.
    `reasons` has the move that is behind each of its bets.
    """

    def __init__(self, system: System, seat: Seat) -> None:
        self.system = system
        self.rolls = self.followed = 0
        self._sit_down(system, seat)

    def move_to(self, system: System, seat: Seat) -> None:
        """Start the system, as it now stands, afresh under other rules. The score runs on."""
        self._sit_down(system, seat)

    def _sit_down(self, system: System, seat: Seat) -> None:
        """Start the system at a copy of the player's table."""
        view = seat.view
        self._program = system.program(seat.rules)
        setup = Setup(seat.rules, view.rail + view.on_table, MOST_ROLLS, sessions=1, seed=0, dice=seat.dice)
        with named(system.name):
            self._state = SessionState(self._program, setup, 1)
        tables = self._state.tables
        tables.point[:] = seat.tables.point
        tables.new_shooter[:] = seat.tables.new_shooter
        tables.after_seven[:] = seat.tables.after_seven
        for name, row in tables.compiled.rows.items():
            tables.stakes[row] = seat.stake(name)
        self.reasons = Reasons(teller_for(system, setup))
        self._state.moves = []
        self._earlier: deque[tuple[SessionState, int, Reasons]] = deque(maxlen=_MOST_UNDOS)
        self._bet(seat)

    @property
    def needs_faces(self) -> bool:
        """Return whether the system needs the faces of the dice, and not only their total."""
        return bool(self._program.faces)

    @property
    def has_left(self) -> bool:
        """Return whether the system has ended its session."""
        return bool(self._state.over[0])

    @property
    def wanted(self) -> View:
        """Return the table as the system would have it for the next roll."""
        return view_of(self._state.tables)

    def _bet(self, seat: Seat) -> None:
        """Give the system as much money in all as the player has, and let it make its bets."""
        tables, view = self._state.tables, seat.view
        tables.rail[:] = np.maximum(0, view.rail + view.on_table - tables.on_table)
        with named(self.system.name):
            lanes.make_bets(self._program, self._state)
        self.reasons = self.reasons.after_moves(self._state.moves or [])

    def advice(self, view: View) -> str:
        """Say what to do before the next roll, and give the score so far."""
        differences = _differences(self.wanted, view)
        if self.has_left:
            words = "It has left the table."
        elif differences:
            words = f"It wants {listed(differences)}."
        else:
            words = "Your bets match."
        if self.rolls:
            words += f" Score: {self.followed:,} of {counted(self.rolls, 'roll')}."
        return words

    def follow(self, before: View, dice: Roll, seat: Seat) -> RollRecord:
        """Score the player's bets for a roll, and then play that roll at the system's table.

        `before` is the player's table as the dice were thrown, and `seat` is as the roll left it. Return
        what the roll did to the system's bets.
        """
        self._earlier.append((self._state.only(LANE), self.followed, self.reasons))
        self.rolls += 1
        if not differing_bets(self.wanted, before):
            self.followed += 1
        self._state.moves = []
        with named(self.system.name):
            settled = lanes.roll(self._program, self._state, np.array([dice.code]))
        record = record_of(self._state.tables, settled)
        self.reasons = self.reasons.after_roll(record, self.wanted)
        self._bet(seat)
        return record

    def undo(self) -> bool:
        """Go back one roll. Return False if the coach remembers no earlier roll."""
        if not self._earlier:
            return False
        self._state, self.followed, self.reasons = self._earlier.pop()
        self.rolls -= 1
        return True
