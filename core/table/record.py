"""Frozen records of what a roll did, and of how a table stands."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from core.game.dice import ROLLS, Roll
from core.game.rules import Event
from core.table.compiled_bets import CALLS, EVENTS
from core.table.definition import Result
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
        """In dollars."""
        return dollars(self.stake_cents)

    @property
    def gain(self) -> Decimal:
        """In dollars."""
        return dollars(self.gain_cents)


@dataclass(frozen=True)
class RollRecord:
    """`point` is the point before the roll."""

    dice: Roll
    point: int | None
    event: Event
    results: tuple[BetResult, ...]

    @property
    def total(self) -> int:
        """Of the dice."""
        return self.dice.total

    @cached_property
    def gain_cents(self) -> int:
        """On all bets together."""
        return sum(result.gain_cents for result in self.results)

    @property
    def gain(self) -> Decimal:
        """In dollars."""
        return dollars(self.gain_cents)


@dataclass(frozen=True)
class View:
    """All that a felt shows. Money is cents."""

    point: int | None
    stakes: Mapping[str, int]
    resting: frozenset[str]  # bets that are off for the next roll
    marks: Mapping[str, tuple[int, ...]]
    rail: int
    on_table: int
    net: int


def record_of(tables: Tables, settled: Settled) -> RollRecord:
    """For a single table."""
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
    """For a single table."""
    bets, point = tables.compiled.bets, int(tables.point[0]) or None
    rows = zip(bets, tables.stakes[:, 0].tolist(), tables.calls[:, 0].tolist(), strict=True)
    held = [row for row in rows if row[1]]
    stakes = {bet.name: cents for bet, cents, _ in held}
    resting = frozenset(bet.name for bet, _, call in held if not bet.works(point, CALLS[call]))
    marks = {
        bets[side.row].name: tuple(n for n in range(bits.bit_length()) if bits >> n & 1)
        for side, bits in zip(tables.compiled.sides, tables.marks[:, 0].tolist(), strict=True)
        if bits
    }
    rail, on_table = int(tables.rail[0]), sum(stakes.values())
    return View(point, stakes, resting, marks, rail, on_table, rail + on_table - tables.buy_in)
