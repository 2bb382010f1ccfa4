"""Summaries of a value over many sessions, made without keeping each session.

Each is made from one group of sessions by `of`, and two are merged by `+`.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.stats.arrays import Array
from core.stats.binomial import likely_counts
from core.stats.estimates import Estimate, student_95

_UNSEEN = 3  # what none of n sessions had may still come 3 times in n, at 95%
_ROUNDING = 1e-9
_KEY_BITS = 62  # the bits of a signed 64-bit sort key that are safe to fill


@dataclass(frozen=True)
class Moments:
    """The few numbers that are enough to give the mean of many values, and its interval."""

    count: int
    average: float
    squares: float  # the sum of the squared distances from the average
    least: float
    most: float

    @classmethod
    def of(cls, values: Array) -> "Moments":
        """Summarize these values. There must be at least one."""
        average = float(values.mean())
        squares = float(np.square(values - average).sum())
        return cls(len(values), average, squares, float(values.min()), float(values.max()))

    def __add__(self, other: "Moments") -> "Moments":
        count = self.count + other.count
        gap = other.average - self.average
        squares = self.squares + other.squares + gap**2 * self.count * other.count / count
        extremes = min(self.least, other.least), max(self.most, other.most)
        return Moments(count, self.average + gap * other.count / count, squares, *extremes)

    @property
    def mean(self) -> Estimate:
        """Return the mean with Student's interval, which is too narrow where rare values matter."""
        reach = _student_reach(self.squares, self.count)
        return Estimate(self.average, self.average - reach, self.average + reach)

    def cautious_mean(self, *possible: float) -> Estimate:
        """Return the mean with an interval that allows for rare values that the sample missed.

        Each side gets room for a few more of its most extreme value, whether seen or given as `possible`.
        """
        value, low, high = self.mean
        least, most = min((self.least, *possible)), max((self.most, *possible))
        unseen = _UNSEEN / self.count
        return Estimate(value, low - unseen * (value - least), high + unseen * (most - value))


def _student_reach(squares: float, count: int) -> float:
    """Return how far Student's interval reaches on each side of a mean. One value gives no bound."""
    if count <= 1:
        return math.inf
    return student_95(count - 1) * math.sqrt(squares / (count - 1) / count)


@dataclass(frozen=True)
class Ratio:
    """One total divided by another, such as all money lost over all money bet."""

    top: Moments
    bottom: Moments
    both: Moments  # of their sum, which gives their covariance

    @classmethod
    def of(cls, top: Array, bottom: Array) -> "Ratio":
        """Summarize the numerator and the denominator of each session."""
        return cls(Moments.of(top), Moments.of(bottom), Moments.of(top + bottom))

    def __add__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top + other.top, self.bottom + other.bottom, self.both + other.both)

    @property
    def estimate(self) -> Estimate:
        """Return the ratio with an interval by the delta method.

        The interval is widened in the same proportion as `cautious_mean` widens the numerator's.
        """
        top, bottom = self.top, self.bottom
        if not bottom.average:
            return Estimate(0, 0, 0)
        value = top.average / bottom.average
        crossed = self.both.squares - top.squares - bottom.squares  # twice the sum of the cross products
        squares = max(0.0, top.squares - value * crossed + value**2 * bottom.squares)
        reach = _student_reach(squares, top.count) / bottom.average
        top_reach = top.mean.high - top.average
        # Values that differ only by rounding leave the top's mean with no reach at all.
        if 0 < top_reach < math.inf:
            reach *= (top.cautious_mean().high - top.average) / top_reach
        reach += _ROUNDING * abs(value)  # a ratio that never varies still has its rounding
        return Estimate(value, value - reach, value + reach)


def rank_of(share: float, count: int) -> int:
    """Return the rank, from 1, of a percentile among `count` values. The median's `share` is 0.5."""
    return max(1, math.ceil(share * count - _ROUNDING))


@dataclass(frozen=True, eq=False)
class Spread:
    """A spread counts how often each value came, and remembers the first session that had it."""

    values: Array
    counts: Array
    first: Array

    @classmethod
    def of(cls, values: Array, start: int = 0) -> "Spread":
        """Count these whole numbers, one for each session. The sessions are numbered from `start`."""
        index_bits = len(values).bit_length()
        too_large_to_pack = np.abs(values).max(initial=0) >> (_KEY_BITS - index_bits)
        if too_large_to_pack:
            distinct, first, counts = np.unique(values, return_index=True, return_counts=True)
            return cls(distinct, counts, first + start)
        # With each index packed below its value, a plain sort does for a stable one, ten times as fast.
        keys = np.sort((values << index_bits) + np.arange(len(values)))
        ordered = keys >> index_bits
        run_starts = np.flatnonzero(np.diff(ordered, prepend=ordered[:1] - 1))
        counts = np.diff(run_starts, append=len(keys))
        first = keys.take(run_starts) & (2**index_bits - 1)
        return cls(ordered.take(run_starts), counts, first + start)

    def __add__(self, later: "Spread") -> "Spread":
        both = np.concatenate((self.values, later.values))
        values, first, place = np.unique(both, return_index=True, return_inverse=True)
        counts = np.bincount(place, np.concatenate((self.counts, later.counts)), len(values))
        return Spread(values, counts.astype(np.int64), np.concatenate((self.first, later.first)).take(first))

    @property
    def count(self) -> int:
        """The number of sessions that were counted."""
        return int(self.counts.sum())

    def count_up_to(self, value: float) -> int:
        """Return how many sessions had this value or a lower one."""
        return int(self.counts[: self.values.searchsorted(value, "right")].sum())

    def _place(self, rank: int) -> int:
        """Return the index in `values` of the value with this rank, where the lowest has rank 1."""
        return int(self.counts.cumsum().searchsorted(rank))

    def session(self, rank: int) -> int:
        """Return the number, from 1, of the first session whose value has this rank from the bottom."""
        return int(self.first[self._place(rank)]) + 1

    def _ranked(self, rank: int) -> float:
        """Return the value with this rank, or an infinity if the rank is beyond either end."""
        if 1 <= rank <= self.count:
            return float(self.values[self._place(rank)])
        return -math.inf if rank < 1 else math.inf

    def percentile(self, share: float) -> Estimate:
        """Return a percentile, which is a value that some session had.

        Its interval lies between two other ranks, and so assumes nothing about the distribution's shape.
        """
        low, high = likely_counts(self.count, share)
        return Estimate(self._ranked(rank_of(share, self.count)), self._ranked(low), self._ranked(high + 1))
