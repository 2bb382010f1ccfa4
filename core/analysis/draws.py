"""Draw many rolls at once, exactly, from random bits.

Many rolls are only counted: each reads one bit at a time, and those that have read the same bits are a group.
A few rolls are sooner drawn one by one, as "tickets", which are random numbers of 16 bits.

A seed must keep its dice, so none of the sizes here may change.
"""

from bisect import bisect
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

_FEW = 8192  # below this many bits, Python counts the ones sooner than NumPy can be called
_SPARE_WORDS = 4096
_BLOCK_WORDS = 12288  # as many as fit in a core's cache
_TICKETS = 2**16
_FEW_ROLLS = 2**16  # below this many, rolls are drawn as tickets
MOST_WEIGHT = 4096  # chances in finer parts than this are never drawn as tickets

TotalWeights = list[tuple[int, int]]  # each total that can come, with its weight


class Draws:
    """These are the random draws of one batch. The seed and the batch's number fix them all."""

    def __init__(self, seed: int, batch: int) -> None:
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,)))
        self._spare = b""
        self._used = 0

    def _ones(self, bits: int) -> int:
        """Draw this many random bits, and return how many of them are ones."""
        ones = 0
        while bits >= _FEW:
            words = min(bits // 64, _BLOCK_WORDS)
            ones += int(np.bitwise_count(self._bits.random_raw(words)).sum(dtype=np.uint32))
            bits -= 64 * words
        size = bits // 8 + 1
        if self._used + size > len(self._spare):
            self._spare = self._bits.random_raw(_SPARE_WORDS).tobytes()
            self._used = 0
        drawn = int.from_bytes(self._spare[self._used : self._used + size])
        self._used += size
        return ones + (drawn >> (8 * size - bits)).bit_count()

    def hits(self, rolls: int, weight: int, whole: int) -> int:
        """Return how many of these rolls hit a chance of `weight` in `whole`.

        Each roll reads bits as the binary digits of a number from 0 to 1, and hits if that number is below
        the chance. It is settled at the first digit in which the two differ.
        """
        hits = 0
        while rolls and weight:
            ones = self._ones(rolls)
            weight *= 2
            if weight >= whole:  # the chance's next digit is 1, so a 0 is below it
                weight -= whole
                hits += rolls - ones
                rolls = ones
            else:
                rolls -= ones
        return hits

    def _tickets(self, count: int, whole: int) -> NDArray[np.uint16]:
        """Draw up to `count` tickets, leaving out the highest so that the rest split into `whole` parts."""
        tickets = self._bits.random_raw(count // 4 + 1).view(np.uint16)[:count]
        return tickets[tickets <= _TICKETS // whole * whole - 1]

    def waits(self, games: int, weight: int, whole: int) -> list[int]:
        """Roll each game until it hits a chance of `weight` in `whole`. Return how many took each wait.

        The list is indexed by the number of rolls. The games are played one after another.
        """
        last_hit = _TICKETS // whole * weight - 1
        ends = []
        rolled = 0
        while games:
            tickets = self._tickets(min((games + 16) * whole // weight, 4 * _BLOCK_WORDS), whole)
            hits = np.flatnonzero(tickets <= last_hit)[:games]
            ends.append(hits + rolled)
            rolled += len(tickets)
            games -= len(hits)
        counts: list[int] = np.bincount(np.diff(np.concatenate(ends), prepend=-1)).tolist()
        return counts

    def totals(self, rolls: int, weights: TotalWeights) -> dict[int, int]:
        """Roll this many times, and return how often each total came."""
        if not rolls:
            return {}
        bounds = list(accumulate(weight for _, weight in weights))
        if rolls < _FEW_ROLLS and bounds[-1] <= MOST_WEIGHT:
            counts = self._sort_tickets(rolls, bounds)
        else:
            counts = self._sort_groups(rolls, bounds)
        return {total: count for (total, _), count in zip(weights, counts, strict=True) if count}

    def _sort_tickets(self, rolls: int, bounds: list[int]) -> list[int]:
        """Count the rolls that fall in each share, where `bounds` are the ends of the shares."""
        whole = bounds[-1]
        by_part = np.zeros(whole, np.int64)
        while rolls:
            tickets = self._tickets(rolls, whole)
            by_part += np.bincount(tickets // np.int32(_TICKETS // whole), minlength=whole)
            rolls -= len(tickets)
        counts: list[int] = np.add.reduceat(by_part, [0, *bounds[:-1]]).tolist()
        return counts

    def _sort_groups(self, rolls: int, bounds: list[int]) -> list[int]:
        """Count as `_sort_tickets` does, splitting each group by one more bit until it lies in one share."""
        whole = bounds[-1]
        counts = [0] * len(bounds)
        pending = [(rolls, 0, 0)]
        while pending:
            rolls, digits, places = pending.pop()
            share = bisect(bounds, digits * whole >> places)
            if (digits + 1) * whole <= bounds[share] << places:
                counts[share] += rolls
            elif rolls:
                ones = self._ones(rolls)
                pending += [(rolls - ones, 2 * digits, places + 1), (ones, 2 * digits + 1, places + 1)]
        return counts
