"""A table of moves, packed small enough to store and to send to another process.

A long evening has millions of moves, but a level's move seldom changes from one period to the next. So only
the changes are kept, each with its place in the table, and the whole is compressed. Saved comparisons hold
plans in this form, which docs/formats.md describes.
"""

import base64
import zlib
from typing import Any, NamedTuple

import numpy as np

from core.game.dice import TOTALS
from core.planning.line_play.moves import MoveTable
from core.stats.arrays import Array
from core.text.errors import InputError

IS_DONT, STAKE, FIRST_ODDS = range(3)  # the parts of a move, which goes on with the odds for each point
NUMBER = "<i4"
DAMAGED = "The stored moves of this plan are damaged."


class PackedMoves(NamedTuple):
    """All that is needed to play a `MoveTable`. Amounts are cents."""

    goal: int
    rolls: int | None
    periods: int  # how many
    levels: int  # how many
    points: tuple[int, ...]
    packed: bytes

    @classmethod
    def of(cls, table: MoveTable) -> "PackedMoves":
        """Pack a table."""
        periods, levels = table.stakes.shape
        changes = np.ones((periods, levels), bool)
        changes[1:] = (table.odds[1:] != table.odds[:-1]).any(axis=-1)
        for part in (table.is_dont, table.stakes):
            changes[1:] |= part[1:] != part[:-1]
        moves = [table.is_dont[changes], table.stakes[changes], *table.odds[changes].T]
        rows = [table.periods, table.levels, np.flatnonzero(changes), *moves]
        # Neighbours are alike, so their differences compress far better than they do.
        differences = np.diff(np.concatenate(rows, dtype=np.int64), prepend=0)
        if np.abs(differences).max() > np.iinfo(NUMBER).max:
            raise InputError("This plan's amounts are too large to play.")
        packed = zlib.compress(differences.astype(NUMBER).tobytes())
        return cls(int(table.goal), table.rolls, periods, levels, tuple(map(int, table.points)), packed)

    @property
    def checksum(self) -> int:
        """A CRC-32 of all the fields."""
        sizes = [self.goal, self.rolls or 0, self.periods, self.levels, *self.points]
        return checksum_of(sizes, self.packed)

    def as_json(self) -> dict[str, Any]:
        """Return the form in which the moves are stored."""
        return {
            "goal": self.goal,
            "rolls": self.rolls,
            "periods": self.periods,
            "levels": self.levels,
            "points": list(self.points),
            "moves": base64.b64encode(self.packed).decode("ascii"),
            "check": self.checksum,
        }

    @classmethod
    def of_json(cls, stored: dict[str, Any]) -> "PackedMoves":
        """Read what `as_json` wrote. Damage is found by the checksum, so nothing has to be unpacked."""
        moves = cls(
            goal=int(stored["goal"]),
            rolls=None if stored["rolls"] is None else int(stored["rolls"]),
            periods=int(stored["periods"]),
            levels=int(stored["levels"]),
            points=tuple(map(int, stored["points"])),
            packed=base64.b64decode(stored["moves"]),
        )
        if moves.checksum != stored["check"] or not set(moves.points) <= set(TOTALS):
            raise InputError(DAMAGED)
        return moves


def checksum_of(sizes: list[int], packed: bytes) -> int:
    """Return the CRC-32 of these numbers, with spaces between them, followed by these bytes."""
    return zlib.crc32(" ".join(map(str, sizes)).encode("ascii") + packed)


class UnpackedMoves:
    """Moves that are ready to be looked up, as a `MoveTable`'s are, in a fraction of its memory.

    `columns` has a column for each move that was kept, and `least` is the least money that can bet.
    """

    def __init__(self, moves: PackedMoves) -> None:
        numbers = np.frombuffer(zlib.decompress(moves.packed), NUMBER).cumsum(dtype=np.int64)
        self._periods, self._levels, grid = np.split(numbers, [moves.periods, moves.periods + moves.levels])
        grid = grid.reshape(1 + FIRST_ODDS + len(moves.points), -1)
        places, self.columns = grid[0], grid[1:]
        changes = np.zeros((moves.periods, moves.levels), np.int32)
        changes.put(places, np.arange(len(places)))
        self._column_at = np.maximum.accumulate(changes)  # a level keeps its latest move
        self.least = int(self._levels[0])

    def at(self, rolls_played: Array, cents: Array) -> Array:
        """Return a column for each game that starts after these rolls and with this money: its move.

        With too little to bet, the move is all zeros.
        """
        period = self._periods.searchsorted(rolls_played, "right") - 1
        level = self._levels.searchsorted(cents, "right") - 1
        return np.where(level >= 0, self.columns.take(self._column_at[period, level], axis=1), 0)
