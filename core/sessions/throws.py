"""The dice of a batch of sessions. Each session's rolls depend only on the seed and its number."""

import itertools
from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.dice import FAIR, ROLLS, Dice, Weights

LANES = 16_384  # sessions to a batch. A seed's dice depend on it, so it never changes.
_AT_ONCE = 3  # throws that are drawn together
_UNEVEN = 2**16 % len(ROLLS)


class Throw(NamedTuple):
    """One roll for every lane of a batch, played or not."""

    drawn: Array  # codes for fair dice; for others, 32 random bits
    dice: Dice = FAIR

    def codes(self, ids: Array, on_come_out: Callable[[], Array]) -> Array:
        """The rolls of these sessions. `on_come_out` is asked only where the dice depend on it."""
        drawn = self.drawn if len(ids) == len(self.drawn) else self.drawn.take(ids, mode="wrap")
        if self.dice.fair:
            return drawn.astype(np.intp)
        codes = _bounds(self.dice.weights).searchsorted(drawn, "right")
        if self.dice.come_out:
            return np.where(on_come_out(), _bounds(self.dice.come_out).searchsorted(drawn, "right"), codes)
        return codes


@lru_cache(16)
def _bounds(weights: Weights) -> Array:
    return np.array([(below << 32) // sum(weights) for below in accumulate(weights)])


def _fair_codes(bits: np.random.BitGenerator) -> Iterator[Array]:
    """What `Generator.integers(36, size=LANES, dtype=uint16)` gives, call after call, in a third of the time.

    That is Lemire's method: 16 bits times 36, with the few products that would be uneven passed over.
    """
    spare = np.zeros(0, np.uint16)
    while True:
        drawn = np.concatenate([spare, bits.random_raw(_AT_ONCE * LANES // 4).view(np.uint16)])
        passed_over = deque((drawn * np.uint16(len(ROLLS)) < _UNEVEN).nonzero()[0].tolist())
        codes, start = _times_36(drawn), 0
        while start + LANES + len(passed_over) < len(drawn):
            pieces, end = [], start + LANES
            while passed_over and passed_over[0] < end:
                if (at := passed_over.popleft()) >= start:
                    pieces.append(codes[start:at])
                    start, end = at + 1, end + 1
            yield np.concatenate([*pieces, codes[start:end]])
            start = end + end % 2  # each call starts on a whole 32 bits
        spare = drawn[start:]


def _times_36(drawn: Array) -> Array:
    """The top 16 bits of the product, in steps that fit 16 bits."""
    eighth = drawn >> 3
    codes: Array = (eighth + ((eighth + (drawn & 7)) >> 3)) >> 8
    return codes


def throws_of(seed: int, batch: int, dice: Dice = FAIR) -> Iterator[Throw]:
    """Without end."""
    bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,)))
    if dice.fair:
        return map(Throw, _fair_codes(bits))
    return (Throw(bits.random_raw(LANES // 2).view(np.uint32), dice) for _ in itertools.count())
