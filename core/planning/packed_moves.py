"""An evening's moves as data, packed small enough to store and to send to another process.

There is a move for each number of rolls played and each "level", which is a whole number of chips. A long
evening has a million of them, but a level's move seldom changes from one roll to the next, so they compress
well. Saved comparisons hold evenings in this form, so `PackedMoves.of_json` must always be able to read it.
"""

import base64
import zlib
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from core.game.dice import TOTALS
from core.planning.evening import Evening
from core.stats.arrays import Array
from core.text.errors import InputError
from core.text.formatting import DOLLAR

# A move is these three numbers, followed by the odds for each point. Stakes and odds are in dollars.
KIND, IS_DONT, STAKE, FIRST_ODDS = range(4)
_NUMBER = "<i4"


class PackedMoves(NamedTuple):
    """This is all that is needed to play an evening."""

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
        parts = [evening.kinds, evening.is_dont, evening.stakes // DOLLAR]
        parts += [evening.odds[..., at] // DOLLAR for at in range(len(points))]
        packer = zlib.compressobj()
        packed = b"".join(packer.compress(part[:rolls].T.astype(_NUMBER).tobytes()) for part in parts)
        return cls(rolls, evening.stakes.shape[1], evening.chip, points, packed + packer.flush())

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


@lru_cache(2)
def unpacked(moves: PackedMoves) -> Array:
    """Return the moves as a read-only array, indexed by the part of a move, the level and the roll."""
    numbers = np.frombuffer(zlib.decompress(moves.packed), _NUMBER)
    return numbers.reshape(FIRST_ODDS + len(moves.points), moves.levels, moves.rolls)
