"""Draw the dice for batches of sessions. Each session's rolls depend only on the seed and its number.

A batch is `LANES` sessions, and a session's lane is its place in the batch. A roll is given as its code,
which is its number among the 36.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from core.game.dice import FAIR, ROLLS, Dice, Weights
from core.stats.arrays import Array, look_up

LANES = 16_384  # sessions to a batch. A seed's dice depend on it, so it never changes.
_AT_ONCE = 8  # throws that are drawn together
# Of the 16-bit numbers, each roll gets _EVEN, and the _UNEVEN that are left over are passed over.
_EVEN, _UNEVEN = divmod(2**16, len(ROLLS))


class Throw(NamedTuple):
    """A throw is one roll for every session of some batches, whether or not the session is still playing."""

    drawn: Array  # codes for fair dice; for others, 32 random bits
    dice: Dice = FAIR

    def codes(self, ids: Array, on_come_out: Callable[[], Array]) -> Array:
        """Return the rolls of these sessions. `on_come_out` is called only if the dice depend on it."""
        drawn = self.drawn if len(ids) == len(self.drawn) else look_up(self.drawn, ids)
        codes = Throw(drawn, self.dice).all_codes().astype(np.intp)
        if self.dice.come_out:
            return np.where(on_come_out(), _bounds(self.dice.come_out).searchsorted(drawn, "right"), codes)
        return codes

    def all_codes(self) -> Array:
        """Return every session's roll in a byte, as it would be with a point on."""
        if self.dice.fair:
            return self.drawn
        return _bounds(self.dice.weights).searchsorted(self.drawn, "right").astype(np.uint8)


@lru_cache(16)
def _bounds(weights: Weights) -> Array:
    """Return where each roll's share of the 32-bit numbers ends, for dice with these weights."""
    return np.array([(below << 32) // sum(weights) for below in accumulate(weights)])


def _some_codes(bits: np.random.BitGenerator) -> tuple[memoryview, bytes]:
    """Draw fair rolls by Lemire's method: multiply 16 random bits by 36, and keep the high half.

    With them comes a byte for each, which is 1 if the roll must be passed over to keep the chances even.
    """
    codes = bits.random_raw(_AT_ONCE * LANES // 4).view(np.uint16)
    low_half = codes * len(ROLLS)
    uneven = (low_half < _UNEVEN).tobytes()
    # The high half of the product, in steps that fit 16 bits.
    low_half >>= 6
    codes -= low_half
    codes //= _EVEN
    return codes.astype(np.uint8).data, uneven  # a view's slices cost a fraction of an array's


def _fair_codes(bits: np.random.BitGenerator) -> Iterator[list[memoryview]]:
    """Yield each throw of a batch, in pieces that the caller joins.

    The rolls are just what `Generator.integers(36, size=LANES, dtype=uint16)` gives at each call, but
    faster.
    """
    pieces: list[memoryview] = []
    wanted = LANES
    while True:
        codes, uneven = _some_codes(bits)
        start = 0
        while True:
            passed_over = uneven.find(1, start, start + wanted)
            if passed_over >= 0:
                pieces.append(codes[start:passed_over])
                wanted -= passed_over - start
                start = passed_over + 1
            elif start + wanted <= len(codes):
                yield [*pieces, codes[start : start + wanted]]
                start += wanted
                start += start % 2  # each call starts on a whole 32 bits
                pieces = []
                wanted = LANES
            else:
                break
        pieces.append(codes[start:])
        wanted -= len(codes) - start


def throws_of(seed: int, batch: int, dice: Dice = FAIR, batches: int = 1) -> Iterator[Throw]:
    """Yield throws without end, for `batches` batches side by side, of which the first is number `batch`."""
    seeds = [np.random.SeedSequence(seed, spawn_key=(batch + later,)) for later in range(batches)]
    sources = [np.random.SFC64(each) for each in seeds]
    if dice.fair:
        for pieces in zip(*map(_fair_codes, sources), strict=True):
            yield Throw(np.frombuffer(b"".join(chain(*pieces)), np.uint8))
    while True:
        yield Throw(np.concatenate([bits.random_raw(LANES // 2) for bits in sources]).view(np.uint32), dice)
