"""Roll fair dice by the million, 64 rolls to a machine word.

A roll is eight random bits. Of their 256 patterns, 252 stand for the 36 rolls, seven each, and 4 are drawn
again. The bits are kept in eight arrays of words, called "planes": roll k is bit k of each plane. So one AND
sorts 64 rolls at once, and counting the ones in the result tallies them.

Call a roll's bits p, q, r, half, quarter, x, y and z. When p, q and r are not all zero, which is 7 of their 8
patterns, the other five bits pick one of 32 of the 36 rolls. `half` and `quarter` pick a group of eight, and
x, y and z pick within it (a dot is either bit):

    half  quarter  x y z          total  ways
     1      1      101, 110, 111   10     3
                   the rest         8     5
     1      0      11.              3     2
                   the rest         7     6
     0      1      101, 110, 111    4     3
                   the rest         6     5
     0      0      111              2     1
                   110             12     1
                   10.             11     2
                   0..              9     4

That leaves the four ways to roll a 5, which need 28 patterns. They have the 32 in which p, q and r are all
zero, except for the 4 in which half, quarter and x are zero as well. Those are drawn again.

A seed must keep its dice, so neither this layout nor `_BLOCK` and `_FEW` may change.
"""

import numpy as np
from numpy import bitwise_and as both
from numpy import bitwise_or as either
from numpy import bitwise_xor as without
from numpy.typing import NDArray

Words = NDArray[np.uint64]

AGAIN = 0  # in a list of counts, the slot for patterns to be drawn again; slots 2 to 12 are for the totals
SLOTS = 13
_BLOCK = 6144  # words to a bit plane: the planes and masks of a block fit in a core's cache
_PLANES = 8
_MASKS = 11
_WORD = 64  # bits, and so rolls
_FEW = 24576  # below this many rolls, looking each up costs less than the calls that sort them


def count_planes(planes: Words, masks: Words) -> list[int]:
    """Count the rolls in eight bit planes, and return a list indexed by total.

    A mask has a 1 for each roll of some kind. `masks` is scratch space for eleven of them, and the planes are
    overwritten too: every step writes into memory that is already in the cache.
    """
    p, q, r, half, quarter, x, y, z = planes
    not_five, upper, eight_or_ten, six_or_four, ten, four, three, rare, rarer, two, valid = masks

    either(either(p, q, out=not_five), r, out=not_five)
    either(either(either(not_five, half, out=valid), quarter, out=valid), x, out=valid)

    # Split the rolls into the upper and lower halves of the grid above, and those into groups.
    both(not_five, half, out=upper)
    both(upper, quarter, out=eight_or_ten)
    lower = without(not_five, upper, out=p)
    both(lower, quarter, out=six_or_four)

    three_eighths = both(either(y, z, out=q), x, out=q)
    both(eight_or_ten, three_eighths, out=ten)
    both(six_or_four, three_eighths, out=four)
    both(both(without(upper, eight_or_ten, out=three), x, out=three), y, out=three)

    both(without(lower, six_or_four, out=rare), x, out=rare)  # 11, 12 or 2
    both(rare, y, out=rarer)  # 12 or 2
    both(rarer, z, out=two)
    return _totals(planes.shape[1] * _WORD, *_ones(masks))


def _ones(masks: Words) -> list[int]:
    """Count the ones in each mask."""
    ones = np.bitwise_count(masks)
    if ones.shape[1] % 3 == 0:
        # Three counts of at most 64 still fit in a byte, and widening is the slow part of a sum.
        a, b, c = ones.reshape(len(masks), 3, -1).swapaxes(0, 1)
        ones = a + b + c
    counts: list[int] = ones.sum(axis=1, dtype=np.uint32).tolist()
    return counts


def _totals(rolls: int, *ones: int) -> list[int]:
    """Turn the count of each mask into a count of each total. Those with no mask come by subtraction."""
    not_five, upper, eight_or_ten, six_or_four, ten, four, three, rare, rarer, two, valid = ones
    return [
        rolls - valid,  # to be drawn again
        0,  # no roll totals 1
        two,
        three,
        four,
        valid - not_five,  # 5
        six_or_four - four,  # 6
        upper - eight_or_ten - three,  # 7
        eight_or_ten - ten,  # 8
        not_five - upper - six_or_four - rare,  # 9
        ten,
        rare - rarer,  # 11
        rarer - two,  # 12
    ]


def _slot_of(pattern: int) -> int:
    """Return the total that a pattern of eight bits stands for, or AGAIN, by sorting 64 copies of it."""
    planes = np.zeros((_PLANES, 1), np.uint64)
    for bit in range(_PLANES):
        if pattern >> bit & 1:
            planes[bit] = 2**_WORD - 1
    return count_planes(planes, np.empty((_MASKS, 1), np.uint64)).index(_WORD)


class BitDice:
    """Fair dice for one batch of a run's games. The seed and the batch's number fix every roll."""

    # Read off the sorter itself, so that a pattern means the same total on both paths.
    SLOT_OF = np.array([_slot_of(pattern) for pattern in range(256)], np.intp)

    def __init__(self, seed: int, batch: int) -> None:
        self._bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,)))
        self._masks = np.empty(_MASKS * _BLOCK, np.uint64)

    def roll(self, rolls: int, _point: int | None = None) -> list[int]:
        """Roll this many times, and return how often each total came, indexed by total.

        The point makes no difference to fair dice. It is taken so that `LoadedDice.roll` can stand in for
        this.
        """
        counts = [0] * SLOTS
        while rolls:
            if rolls < _FEW:
                patterns = self._bits.random_raw((rolls + 7) // 8).view(np.uint8)[:rolls]
                drawn = np.bincount(self.SLOT_OF.take(patterns), minlength=SLOTS).tolist()
            else:
                words = min(
                    rolls // (3 * _WORD) * 3, _BLOCK
                )  # a multiple of three, which `_ones` sums faster
                planes = self._bits.random_raw(_PLANES * words).reshape(_PLANES, words)
                drawn = count_planes(planes, self._masks[: _MASKS * words].reshape(_MASKS, words))
            drawn[AGAIN] = 0
            counts = [a + b for a, b in zip(counts, drawn, strict=True)]
            rolls -= sum(drawn)
        return counts
