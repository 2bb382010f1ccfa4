"""Draw many rolls at once, exactly, from random bits.

A roll reads one bit at a time until its total is settled. Rolls that have read the same bits are a "group",
and only its size matters: to give each of them one more bit, draw that many bits and count the ones.

A group at depth 3 has read three bits, so a roll has a chance of 1/8 of being in it. Write a total's chance
in binary, as 6/36 = 0.0010101..., and give the total one group at each depth where the digit is 1: here 3,
5, 7 and so on. Those groups add up to exactly its chance. This is Knuth and Yao's method, and it takes about
four bits for a roll of two usual dice.

A seed must keep its dice, so neither the order of the draws nor the sizes here may change.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from operator import sub

import numpy as np

_WORD = 64  # bits
_BLOCK_WORDS = 15_360  # as many as fit in a core's cache
_FEW_WORDS = 1024  # fewer than this are not worth a call to NumPy, and come from the spare words
_SPARE_WORDS = 8192
_SINGLE_WORDS = 256  # drawn ahead, to be used one by one


class Chances:
    """The chances of some totals, each as its weight in `whole`. They need not add up to 1."""

    def __init__(self, weights: Mapping[int, int], whole: int) -> None:
        self._weights = weights
        self._whole = whole
        self.groups_at = cache(self._groups_at)

    def _groups_at(self, depth: int) -> tuple[bool, list[int]]:
        """Say whether these totals together have a group at this depth, and which have one of their own."""

        def has_group(weight: int) -> bool:
            return (weight << depth) // self._whole % 2 == 1

        owners = [total for total, weight in self._weights.items() if has_group(weight)]
        return has_group(sum(self._weights.values())), owners


def _one_by_one(bits: np.random.BitGenerator) -> Iterator[int]:
    while True:
        yield from bits.random_raw(_SINGLE_WORDS).tolist()


class Draws:
    """The random draws of one batch. The seed and the batch's number fix them all."""

    def __init__(self, seed: int, batch: int) -> None:
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,)))
        self._words = _one_by_one(self._bits)
        self._spare_ones = memoryview(b"")  # a running count of the ones in the spare words
        self._last_used = _SPARE_WORDS

    def ones(self, bits: int) -> int:
        """Draw this many random bits, and return how many of them are ones."""
        if bits <= _WORD:
            return (next(self._words) >> (_WORD - bits)).bit_count()
        words, odd_bits = divmod(bits, _WORD)
        return self._ones_in_words(words) + self.ones(odd_bits)

    def _ones_in_words(self, words: int) -> int:
        ones = 0
        while words >= _FEW_WORDS:
            block = self._bits.random_raw(min(words, _BLOCK_WORDS))
            ones += int(np.add.reduce(np.bitwise_count(block), dtype=np.uint32))
            words -= len(block)
        if self._last_used + words >= _SPARE_WORDS:
            spare = self._bits.random_raw(_SPARE_WORDS)
            self._spare_ones = np.bitwise_count(spare).cumsum(dtype=np.int32).data
            self._last_used = 0
        before = self._spare_ones[self._last_used]
        self._last_used += words
        return ones + self._spare_ones[self._last_used] - before

    def hits(self, rolls: int, weight: int, whole: int, misses: defaultdict[int, int]) -> int:
        """Return how many of these rolls hit a chance of `weight` in `whole`.

        The others are added to `misses`, by their depth, so that `totals` can go on from the bits that they
        have read.
        """
        hits = 0
        depth = 0
        while rolls and weight:
            ones = self.ones(rolls)
            rolls -= ones
            depth += 1
            weight *= 2
            if weight >= whole:  # the chance's next digit is 1
                weight -= whole
                hits += ones
            else:
                misses[depth] += ones
        if rolls:
            misses[depth] += rolls
        return hits

    def totals(self, rolls: Mapping[int, int], chances: Chances) -> dict[int, int]:
        """Settle some rolls, and return how often each total came.

        `rolls` are counted by depth. They are either new rolls, at depth 0, or the misses that `hits` left,
        and `chances` then has only the totals that miss.
        """
        counts: defaultdict[int, int] = defaultdict(int)
        unsettled = sum(rolls.values())
        groups: list[int] = []
        depth = 0
        while unsettled:
            rolls_join, owners = chances.groups_at(depth)
            if rolls_join:
                groups.append(rolls.get(depth, 0))
            for total in owners:
                if settled := groups.pop():
                    counts[total] += settled
                    unsettled -= settled
            ones = [self.ones(group) if group else 0 for group in groups]
            groups = ones + list(map(sub, groups, ones))
            depth += 1
        return counts
