"""Copy what a roll did, and how a table stands, out of the engine's arrays into frozen records."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from core.game.dice import ROLLS, Roll
from core.game.rules import Event
from core.table.compiled_bets import CALLS, EVENTS
from core.table.definition import Result, StateMachine
from core.table.engine import Settled, Tables
from core.text.formatting import dollars

_WORDS = {int(result): result.name.lower() for result in Result}


@dataclass(frozen=True)
class BetResult:
    """What a roll did to one bet."""

    bet: str
    result: str  # won, lost, pushed, returned or moved
    stake_cents: int
    gain_cents: int

    @property
    def stake(self) -> Decimal:
        """The stake in dollars."""
        return dollars(self.stake_cents)

    @property
    def gain(self) -> Decimal:
        """The gain in dollars, which is negative for a loss."""
        return dollars(self.gain_cents)


@dataclass(frozen=True)
class RollRecord:
    """One roll and what it did to each bet. `point` is the point before the roll."""

    dice: Roll
    point: int | None
    event: Event
    results: tuple[BetResult, ...]

    @property
    def total(self) -> int:
        """The sum of the two dice."""
        return self.dice.total

    @cached_property
    def gain_cents(self) -> int:
        """The gain on all bets together, in cents."""
        return sum(result.gain_cents for result in self.results)

    @property
    def gain(self) -> Decimal:
        """The gain on all bets together, in dollars."""
        return dollars(self.gain_cents)


@dataclass(frozen=True)
class View:
    """A view is all that is needed to draw one player's table. Money is in cents."""

    point: int | None
    stakes: Mapping[str, int]
    resting: frozenset[str]  # bets that are off for the next roll
    marks: Mapping[str, tuple[int, ...]]  # the numbers that each side bet has marked off
    rail: int
    on_table: int
    net: int
    progress: Mapping[str, str] = field(default_factory=dict)  # how far a side bet has got, as "2 of 4"


def record_of(tables: Tables, settled: Settled) -> RollRecord:
    """Make the record of a roll that the engine has just settled. `tables` must hold a single table."""
    compiled = tables.compiled
    touched = (settled.rows, compiled.result[settled.outcomes], settled.stakes, settled.gains)
    results = tuple(
        BetResult(compiled.bets[row].name, _WORDS[result], stake, gain)
        for row, result, stake, gain in zip(*(array.tolist() for array in touched), strict=True)
    )
    return RollRecord(
        ROLLS[settled.codes[0]], int(settled.point[0]) or None, EVENTS[settled.event[0]], results
    )


def view_of(tables: Tables) -> View:
    """Return how a table stands now. `tables` must hold a single table."""
    point = int(tables.point[0]) or None
    stakes = {}
    resting = set()
    rows = zip(tables.compiled.bets, tables.stakes[:, 0].tolist(), tables.calls[:, 0].tolist(), strict=True)
    for bet, cents, call in rows:
        if cents:
            stakes[bet.name] = cents
            if not bet.works(point, CALLS[call]):
                resting.add(bet.name)
    rail = int(tables.rail[0])
    on_table = sum(stakes.values())
    net = rail + on_table - tables.buy_in
    marks = {}
    progress = {}
    for name, machine, state in standing_side_bets(tables):
        if marked := machine.marked(state):
            marks[name] = marked
        if words := machine.progress(state):
            progress[name] = words
    return View(point, stakes, frozenset(resting), marks, rail, on_table, net, progress)


def standing_side_bets(tables: Tables) -> Iterator[tuple[str, StateMachine[Any], Any]]:
    """Yield the name, state machine and state of each side bet that has a stake at a single table."""
    for side, number in zip(tables.compiled.sides, tables.side_states[:, 0].tolist(), strict=True):
        if tables.stakes[side.row, 0]:
            name = tables.compiled.bets[side.row].name
            yield name, side.enumerated.machine, side.enumerated.states[number]
