"""Rolls by the million, 64 to a machine word.

A roll is eight random bits. Of their 256 patterns, 252 stand for the 36 rolls, seven each, and 4 are
drawn again. Bit k of eight words is roll k, so one AND sorts 64 rolls and a population count tallies
them. docs/architecture.md has the layout of the patterns.
"""

import numpy as np
from numpy import bitwise_and as both
from numpy import bitwise_or as either
from numpy import bitwise_xor as without
from numpy.typing import NDArray

Words = NDArray[np.uint64]

AGAIN = 0  # the slot that counts patterns to be drawn again; slots 2 to 12 count totals
SLOTS = 13
_BLOCK = 6144  # words to a bit plane: the planes and masks of a block fit in a core's cache
_FEW = 24576  # below this many rolls, looking each up costs less than the calls that sort them


def count_planes(planes: Words, masks: Words) -> list[int]:
    """Tally the rolls in eight bit planes. `masks` is scratch space of eleven rows."""
    p, q, r, half, quarter, x, y, z = planes
    main, upper, first, third, ten, four, three, nine_up, eleven_up, two, valid = masks
    either(either(p, q, out=main), r, out=main)
    either(either(either(main, half, out=valid), quarter, out=valid), x, out=valid)
    both(main, half, out=upper)
    both(upper, quarter, out=first)
    lower = without(main, upper, out=p)
    both(lower, quarter, out=third)
    three_eighths = both(either(y, z, out=q), x, out=q)
    both(first, three_eighths, out=ten)
    both(third, three_eighths, out=four)
    both(both(without(upper, first, out=three), x, out=three), y, out=three)
    both(without(lower, third, out=nine_up), x, out=nine_up)
    both(nine_up, y, out=eleven_up)
    both(eleven_up, z, out=two)
    return _totals(planes.shape[1] * 64, *_ones(masks))


def _ones(masks: Words) -> list[int]:
    ones = np.bitwise_count(masks)
    if ones.shape[1] % 3 == 0:
        # Three counts of at most 64 still fit in a byte, and widening is the slow part of a sum.
        a, b, c = ones.reshape(len(masks), 3, -1).swapaxes(0, 1)
        ones = a + b + c
    counts: list[int] = ones.sum(axis=1, dtype=np.uint32).tolist()
    return counts


def _totals(rolls: int, *ones: int) -> list[int]:
    main, upper, first, third, ten, four, three, nine_up, eleven_up, two, valid = ones
    return [
        rolls - valid,
        0,
        two,
        three,
        four,
        valid - main,
        third - four,
        upper - first - three,
        first - ten,
        main - upper - third - nine_up,
        ten,
        nine_up - eleven_up,
        eleven_up - two,
    ]


def _slot_of(pattern: int) -> int:
    planes = np.array([[-(pattern >> bit & 1)] for bit in range(8)]).astype(np.uint64)
    return count_planes(planes, np.empty((11, 1), np.uint64)).index(64)


class BitDice:
    """One batch's dice."""

    # Read off the sorter itself, so that a pattern means the same total on both paths.
    SLOT_OF = np.array([_slot_of(pattern) for pattern in range(256)], np.intp)

    def __init__(self, seed: int, batch: int) -> None:
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,)))
        self._masks = np.empty(11 * _BLOCK, np.uint64)

    def roll(self, rolls: int, _point: int | None = None) -> list[int]:
        """Roll this many times. Returns how often each total came, indexed by total."""
        counts = [0] * SLOTS
        while rolls:
            if rolls < _FEW:
                patterns = self._bits.random_raw((rolls + 7) // 8).view(np.uint8)[:rolls]
                drawn = np.bincount(self.SLOT_OF.take(patterns), minlength=SLOTS).tolist()
            else:
                words = min(rolls // 192 * 3, _BLOCK)
                planes = self._bits.random_raw(8 * words).reshape(8, words)
                drawn = count_planes(planes, self._masks[: 11 * words].reshape(11, words))
            drawn[AGAIN] = 0
            counts = [a + b for a, b in zip(counts, drawn, strict=True)]
            rolls -= sum(drawn)
        return counts
