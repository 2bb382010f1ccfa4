"""An evening's moves as data, packed small enough to store and to send to another process.

There is a move for each number of rolls played and each "level", which is a whole number of chips. A long
evening has millions of them, but a level's move seldom changes from one roll to the next. So each "run" of
rolls with the same move is kept once, with its length, level after level, and the whole is compressed.

Saved comparisons hold evenings in this form, so `PackedMoves.of_json` must always be able to read it.
"""

import base64
import zlib
from typing import Any, NamedTuple

import numpy as np

from core.game.dice import TOTALS
from core.planning.best.evening.plan import Evening
from core.stats.arrays import Array
from core.text.errors import InputError
from core.text.formatting import DOLLAR

# A move is these three numbers, followed by the odds for each point. Stakes and odds are in dollars.
KIND, IS_DONT, STAKE, FIRST_ODDS = range(4)
_NUMBER = "<i4"


class PackedMoves(NamedTuple):
    """All that is needed to play an evening."""

    rolls: int
    levels: int
    chip: int  # cents
    points: tuple[int, ...]
    packed: bytes

    @classmethod
    def of(cls, evening: Evening) -> "PackedMoves":
        """Pack the moves of a solved evening."""
        assert evening.aim.rolls
        rolls = evening.aim.rolls
        points = tuple(int(point) for point in evening.points)
        begins_run = np.ones(evening.stakes.shape, bool)
        begins_run[1:] = (evening.odds[1:] != evening.odds[:-1]).any(axis=-1)
        for part in (evening.is_dont, evening.stakes):
            begins_run[1:] |= part[1:] != part[:-1]
        levels, first_rolls = begins_run.T.nonzero()
        at = first_rolls, levels
        lengths = np.diff(levels * rolls + first_rolls, append=begins_run.size)
        parts = [evening.kinds[at], evening.is_dont[at], evening.stakes[at] // DOLLAR]
        numbers = np.vstack([lengths, *parts, evening.odds[at].T // DOLLAR]).astype(_NUMBER)
        return cls(rolls, evening.stakes.shape[1], evening.chip, points, zlib.compress(numbers.tobytes()))

    def as_json(self) -> dict[str, Any]:
        """Return the form in which the moves are stored."""
        return {
            "rolls": self.rolls,
            "levels": self.levels,
            "chip": self.chip,
            "points": list(self.points),
            "moves": base64.b64encode(self.packed).decode("ascii"),
            "check": self._checksum(),
        }

    @classmethod
    def of_json(cls, stored: dict[str, Any]) -> "PackedMoves":
        """Read what `as_json` wrote. Damage is found by the checksum, so nothing has to be unpacked."""
        points = tuple(int(point) for point in stored["points"])
        packed = base64.b64decode(stored["moves"], validate=True)
        moves = cls(int(stored["rolls"]), int(stored["levels"]), int(stored["chip"]), points, packed)
        if moves._checksum() != stored["check"] or not set(points) <= set(TOTALS):
            raise InputError("The stored moves of this evening are damaged.")
        return moves

    def _checksum(self) -> int:
        sizes = " ".join(map(str, [self.rolls, self.levels, self.chip, *self.points]))
        return zlib.crc32(sizes.encode("ascii") + self.packed)


class UnpackedMoves:
    """An evening's moves, ready to be looked up. `of_runs` has a column for each run's move."""

    def __init__(self, moves: PackedMoves) -> None:
        self._packed = moves
        numbers = np.frombuffer(zlib.decompress(moves.packed), _NUMBER)
        numbers = numbers.reshape(1 + FIRST_ODDS + len(moves.points), -1)
        self.of_runs = numbers[1:]
        self._run_of = np.arange(numbers.shape[1], dtype=np.int32).repeat(numbers[0])

    def at(self, rolls_played: Array, cents: Array) -> Array:
        """Return a column for each game that starts with these rolls played and this money: its move."""
        levels = np.clip(cents // self._packed.chip, 0, self._packed.levels - 1)
        runs = self._run_of.take(levels * self._packed.rolls + rolls_played)
        moves: Array = self.of_runs.take(runs, axis=1).astype(np.int64)
        return moves
