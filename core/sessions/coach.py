"""A system beside a live player: what it would bet, and how nearly the player follows it."""

from collections.abc import Callable

import numpy as np

from core.game.dice import Roll
from core.game.rules import Event
from core.sessions import lanes
from core.sessions.setup import MOST_ROLLS, Setup
from core.sessions.state import SessionState
from core.strategy.errors import named
from core.strategy.system import System
from core.table.definition import spoken
from core.table.record import RollRecord, View, view_of
from core.table.seat import LANE, Seat
from core.text.formatting import counted, listed, money

# When an autopilot hands back.
STOPS: dict[str, Callable[[RollRecord], bool]] = {
    "until stopped": lambda _: False,
    "until a point is set": lambda record: record.event is Event.POINT_SET,
    "until a point is made": lambda record: record.event is Event.POINT_MADE,
    "until a seven-out": lambda record: record.event is Event.SEVEN_OUT,
    "until a bet is lost": lambda record: any(result.gain_cents < 0 for result in record.results),
}


class Coach:
    """The system plays a table of its own, on the player's dice and with the player's money."""

    def __init__(self, system: System, seat: Seat) -> None:
        self.system, view = system, seat.view
        self._program = system.program(seat.rules)
        setup = Setup(seat.rules, view.rail + view.on_table, MOST_ROLLS, 1, 0, dice=seat.dice)
        with named(system.name):
            self._state = SessionState(self._program, setup, 1)
        tables = self._state.tables
        tables.point[:], tables.new_shooter[:] = seat.tables.point, seat.tables.new_shooter
        tables.after_seven[:] = seat.tables.after_seven
        for name, row in tables.compiled.rows.items():
            tables.stakes[row] = seat.stake(name)
        self.rolls = self.followed = 0
        self._earlier: list[tuple[SessionState, int]] = []
        self._bet(seat)

    @property
    def needs_faces(self) -> bool:
        """Whether a total alone is not enough for it."""
        return bool(self._program.faces)

    @property
    def has_left(self) -> bool:
        """Whether the system has ended its session."""
        return bool(self._state.over[0])

    @property
    def wanted(self) -> View:
        """Its bets for the next roll."""
        return view_of(self._state.tables)

    def _bet(self, seat: Seat) -> None:
        tables, view = self._state.tables, seat.view
        tables.rail[:] = np.maximum(0, view.rail + view.on_table - tables.on_table)
        with named(self.system.name):
            lanes.make_bets(self._program, self._state)

    def differences(self, view: View) -> list[str]:
        """Where these bets are not the system's."""
        wanted, found = self.wanted, []
        for name in dict.fromkeys([*wanted.stakes, *view.stakes]):
            theirs, yours = wanted.stakes.get(name, 0), view.stakes.get(name, 0)
            if theirs != yours:
                instead = f", not {money(yours)}" if yours else ""
                found.append(
                    f"{money(theirs)} on {spoken(name)}{instead}" if theirs else f"nothing on {spoken(name)}"
                )
            elif (name in wanted.resting) != (name in view.resting):
                found.append(f"{spoken(name)} {'off' if name in wanted.resting else 'on'}")
        return found

    def advice(self, view: View) -> str:
        """What to do before the next roll, with the score so far."""
        differences = self.differences(view)
        words = f"It wants {listed(differences)}." if differences else "Your bets match."
        score = f" Score: {self.followed:,} of {counted(self.rolls, 'roll')}." if self.rolls else ""
        return ("It has left the table." if self.has_left else words) + score

    def follow(self, before: View, dice: Roll, seat: Seat) -> None:
        """Score the bets that stood for a roll, and play it. The seat is as the roll left it."""
        self._earlier = [*self._earlier[-100:], (self._state.only(LANE), self.followed)]
        self.rolls += 1
        self.followed += not self.differences(before)
        with named(self.system.name):
            lanes.roll(self._program, self._state, np.array([dice.code]))
        self._bet(seat)

    def undo(self) -> bool:
        """Go back a roll, if it was there for that one."""
        if not self._earlier:
            return False
        (self._state, self.followed), self.rolls = self._earlier.pop(), self.rolls - 1
        return True
