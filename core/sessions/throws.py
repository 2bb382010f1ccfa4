"""The dice of a batch of sessions. Each session's rolls depend only on the seed and its number."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from core.game.dice import FAIR, ROLLS, Dice, Weights
from core.stats.arrays import Array, look_up

LANES = 16_384  # sessions to a batch. A seed's dice depend on it, so it never changes.
_AT_ONCE = 8  # throws that are drawn together
_EVEN, _UNEVEN = divmod(2**16, len(ROLLS))


class Throw(NamedTuple):
    """One roll for every lane of some batches, played or not."""

    drawn: Array  # codes for fair dice; for others, 32 random bits
    dice: Dice = FAIR

    def codes(self, ids: Array, on_come_out: Callable[[], Array]) -> Array:
        """The rolls of these sessions. `on_come_out` is asked only where the dice depend on it."""
        drawn = self.drawn if len(ids) == len(self.drawn) else look_up(self.drawn, ids)
        codes = Throw(drawn, self.dice).all_codes().astype(np.intp)
        if self.dice.come_out:
            return np.where(on_come_out(), _bounds(self.dice.come_out).searchsorted(drawn, "right"), codes)
        return codes

    def all_codes(self) -> Array:
        """The roll of every lane, in a byte, if each has a point on."""
        if self.dice.fair:
            return self.drawn
        return _bounds(self.dice.weights).searchsorted(self.drawn, "right").astype(np.uint8)


@lru_cache(16)
def _bounds(weights: Weights) -> Array:
    return np.array([(below << 32) // sum(weights) for below in accumulate(weights)])


def _some_codes(bits: np.random.BitGenerator) -> tuple[memoryview, bytes]:
    """By Lemire's method: 16 bits times 36. With them comes a 1 for each product that would be uneven."""
    codes = bits.random_raw(_AT_ONCE * LANES // 4).view(np.uint16)
    low_half = codes * len(ROLLS)
    uneven = (low_half < _UNEVEN).tobytes()
    # The high half of the product, in steps that fit 16 bits.
    low_half >>= 6
    codes -= low_half
    codes //= _EVEN
    return codes.astype(np.uint8).data, uneven  # a view's slices cost a fraction of an array's


def _fair_codes(bits: np.random.BitGenerator) -> Iterator[list[memoryview]]:
    """Fast, and in pieces: what `Generator.integers(36, size=LANES, dtype=uint16)` gives each call."""
    pieces: list[memoryview] = []
    wanted = LANES
    while True:
        codes, uneven = _some_codes(bits)
        start = 0
        while (passed_over := uneven.find(1, start, start + wanted)) >= 0 or start + wanted <= len(codes):
            if passed_over >= 0:
                pieces.append(codes[start:passed_over])
                wanted -= passed_over - start
                start = passed_over + 1
                continue
            yield [*pieces, codes[start : start + wanted]]
            start += wanted
            start += start % 2  # each call starts on a whole 32 bits
            pieces, wanted = [], LANES
        pieces.append(codes[start:])
        wanted -= len(codes) - start


def throws_of(seed: int, batch: int, dice: Dice = FAIR, batches: int = 1) -> Iterator[Throw]:
    """Without end, for that many `batches` from this one on."""
    seeds = [np.random.SeedSequence(seed, spawn_key=(batch + later,)) for later in range(batches)]
    sources = [np.random.SFC64(each) for each in seeds]
    if dice.fair:
        for pieces in zip(*map(_fair_codes, sources), strict=True):
            yield Throw(np.frombuffer(b"".join(chain(*pieces)), np.uint8))
    while True:
        yield Throw(np.concatenate([bits.random_raw(LANES // 2) for bits in sources]).view(np.uint32), dice)
