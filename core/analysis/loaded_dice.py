"""Rolls of any dice, by the million.

A roll reads random bits as the binary digits of a number from 0 to 1, until that number must lie in one
total's share. That is exact, and takes about five bits. Rolls that have read the same digits so far need only
be counted, so each step is one population count.
"""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate

import numpy as np

from core.game.dice import TOTALS, Dice, Weights, weights_of_totals
from core.game.rules import POINTS


@lru_cache(8192)
def _total_within(bounds: tuple[int, ...], digits: int, places: int) -> int | None:
    """The total whose share holds every number that starts with these digits, if one does."""
    at = bisect(bounds, digits * bounds[-1] >> places)
    return TOTALS[at] if (digits + 1) * bounds[-1] <= bounds[at] << places else None


def bounds_of(weights: Weights) -> tuple[int, ...]:
    """Where each total's share of the weights ends."""
    return tuple(accumulate(weights_of_totals(weights).values()))


class LoadedDice:
    """One batch's dice."""

    def __init__(self, seed: int, batch: int, dice: Dice) -> None:
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,)))
        self._bounds = {point: bounds_of(dice.weights_on(point)) for point in (None, *POINTS)}

    def _ones(self, bits: int) -> int:
        words, rest = divmod(bits, 64)
        ones = (int(self._bits.random_raw()) >> (64 - rest)).bit_count()
        return ones + int(np.bitwise_count(self._bits.random_raw(words)).sum()) if words else ones

    def roll(self, rolls: int, point: int | None) -> list[int]:
        """Roll this many times with this point on. Returns how often each total came, indexed by total."""
        counts, bounds = [0] * (TOTALS[-1] + 1), self._bounds[point]
        pending = [(rolls, 0, 0)]
        while pending:
            rolls, digits, places = pending.pop()
            if total := _total_within(bounds, digits, places):
                counts[total] += rolls
            elif rolls:
                ones = self._ones(rolls)
                pending += [(rolls - ones, 2 * digits, places + 1), (ones, 2 * digits + 1, places + 1)]
        return counts
