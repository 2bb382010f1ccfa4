"""Roll any dice, fair or loaded, by the million.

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
    """Return the total whose share holds every number that starts with these digits, or None if none does.

    The `places` binary digits read so far are packed into the integer `digits`, so the number lies between
    digits / 2**places and (digits + 1) / 2**places.
    """
    at = bisect(bounds, digits * bounds[-1] >> places)
    return TOTALS[at] if (digits + 1) * bounds[-1] <= bounds[at] << places else None


def bounds_of(weights: Weights) -> tuple[int, ...]:
    """Return the running sum of the totals' weights, from 2 to 12: where each total's share ends."""
    return tuple(accumulate(weights_of_totals(weights).values()))


class LoadedDice:
    """Any dice, for one batch of a run's games. The seed and the batch's number fix every roll."""

    def __init__(self, seed: int, batch: int, dice: Dice) -> None:
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,)))
        self._bounds = {point: bounds_of(dice.weights_on(point)) for point in (None, *POINTS)}

    def _ones(self, bits: int) -> int:
        """Draw this many random bits, and return how many of them are ones."""
        words, rest = divmod(bits, 64)
        ones = (int(self._bits.random_raw()) >> (64 - rest)).bit_count()
        if words:
            ones += int(np.bitwise_count(self._bits.random_raw(words)).sum())
        return ones

    def roll(self, rolls: int, point: int | None) -> list[int]:
        """Roll this many times with this point on, and return how often each total came, indexed by total."""
        counts = [0] * (TOTALS[-1] + 1)
        bounds = self._bounds[point]
        # Each entry is a group of rolls that have read the same digits. One more bit splits it in two.
        pending = [(rolls, 0, 0)]
        while pending:
            rolls, digits, places = pending.pop()
            if total := _total_within(bounds, digits, places):
                counts[total] += rolls
            elif rolls:
                ones = self._ones(rolls)
                pending += [(rolls - ones, 2 * digits, places + 1), (ones, 2 * digits + 1, places + 1)]
        return counts
