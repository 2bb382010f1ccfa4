"""The dice of a batch of sessions. Each session's rolls depend only on the seed and its number."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.dice import FAIR, ROLLS, Dice, Weights

LANES = 16_384  # sessions to a batch. A seed's dice depend on it, so it never changes.


class Throw(NamedTuple):
    """One roll for every lane of a batch, played or not."""

    drawn: Array  # codes for fair dice; for others, 32 random bits
    dice: Dice = FAIR

    def codes(self, ids: Array, on_come_out: Callable[[], Array]) -> Array:
        """The rolls of these sessions. `on_come_out` is asked only where the dice depend on it."""
        drawn = self.drawn.take(ids)
        if self.dice.fair:
            return drawn.astype(np.intp)
        codes = _bounds(self.dice.weights).searchsorted(drawn, "right")
        if self.dice.come_out:
            return np.where(on_come_out(), _bounds(self.dice.come_out).searchsorted(drawn, "right"), codes)
        return codes


@lru_cache(16)
def _bounds(weights: Weights) -> Array:
    return np.array([(below << 32) // sum(weights) for below in accumulate(weights)])


def throws_of(seed: int, batch: int, dice: Dice = FAIR) -> Iterator[Throw]:
    """Without end."""
    bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,)))
    generator = np.random.Generator(bits)
    while True:
        if dice.fair:
            yield Throw(generator.integers(len(ROLLS), size=LANES, dtype=np.uint16))
        else:
            yield Throw(bits.random_raw(LANES // 2).view(np.uint32), dice)
