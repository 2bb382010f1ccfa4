"""Summaries of many sessions that add up batch by batch, so that memory does not grow with them."""

import math
from dataclasses import dataclass

import numpy as np

from core.stats.arrays import Array
from core.stats.estimates import Estimate, likely_counts, student_95

_UNSEEN = 3  # what none of n sessions had may still come 3 times in n, at 95%


@dataclass(frozen=True)
class Moments:
    """Enough to give a mean and its interval."""

    count: int
    average: float
    squares: float  # about the average
    least: float
    most: float

    @classmethod
    def of(cls, values: Array) -> "Moments":
        """Of one batch."""
        average = float(values.mean())
        squares = float(np.square(values - average).sum())
        return cls(len(values), average, squares, float(values.min()), float(values.max()))

    def __add__(self, other: "Moments") -> "Moments":
        count, gap = self.count + other.count, other.average - self.average
        squares = self.squares + other.squares + gap**2 * self.count * other.count / count
        extremes = min(self.least, other.least), max(self.most, other.most)
        return Moments(count, self.average + gap * other.count / count, squares, *extremes)

    @property
    def mean(self) -> Estimate:
        """With Student's interval, which is too narrow where rare values matter."""
        reach = _student_reach(self.squares, self.count)
        return Estimate(self.average, self.average - reach, self.average + reach)

    def cautious_mean(self, *possible: float) -> Estimate:
        """With room on each side for a few more of the most extreme values, seen or `possible`."""
        value, low, high = self.mean
        least, most = min((self.least, *possible)), max((self.most, *possible))
        unseen = _UNSEEN / self.count
        return Estimate(value, low - unseen * (value - least), high + unseen * (most - value))


def _student_reach(squares: float, count: int) -> float:
    return student_95(count - 1) * math.sqrt(squares / (count - 1) / count) if count > 1 else math.inf


@dataclass(frozen=True)
class Ratio:
    """One total over another, such as all money lost over all money bet."""

    top: Moments
    bottom: Moments
    both: Moments  # of their sum, which gives their covariance

    @classmethod
    def of(cls, top: Array, bottom: Array) -> "Ratio":
        """Of one batch."""
        return cls(Moments.of(top), Moments.of(bottom), Moments.of(top + bottom))

    def __add__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top + other.top, self.bottom + other.bottom, self.both + other.both)

    @property
    def estimate(self) -> Estimate:
        """By the delta method, and widened as much as the top's own mean is."""
        top, bottom = self.top, self.bottom
        if not bottom.average:
            return Estimate(0, 0, 0)
        value, crossed = top.average / bottom.average, self.both.squares - top.squares - bottom.squares
        squares = max(0.0, top.squares - value * crossed + value**2 * bottom.squares)
        reach = _student_reach(squares, top.count) / bottom.average
        top_reach = top.mean.high - top.average
        # Values that differ only by rounding leave the top's mean with no reach at all.
        if 0 < top_reach < math.inf:
            reach *= (top.cautious_mean().high - top.average) / top_reach
        reach += 1e-9 * abs(value)  # a ratio that never varies still has its rounding
        return Estimate(value, value - reach, value + reach)


def rank_of(share: float, count: int) -> int:
    """From 1, of the value at this percentile among so many."""
    return max(1, math.ceil(share * count - 1e-9))


@dataclass(frozen=True, eq=False)
class Spread:
    """How often each value came, and the first session that had it."""

    values: Array
    counts: Array
    first: Array

    @classmethod
    def of(cls, values: Array, start: int = 0) -> "Spread":
        """Of one batch of whole numbers, whose sessions are numbered from `start`."""
        # With its place in the low bits, a plain sort does for a stable one, which is ten times slower.
        bits = len(values).bit_length()
        if np.abs(values).max(initial=0) >> (62 - bits):
            distinct, first, counts = np.unique(values, return_index=True, return_counts=True)
            return cls(distinct, counts, first + start)
        keys = np.sort((values << bits) + np.arange(len(values)))
        starts = np.flatnonzero(np.diff(keys >> bits, prepend=(keys[:1] >> bits) - 1))
        firsts = keys.take(starts)
        return cls(firsts >> bits, np.diff(starts, append=len(keys)), (firsts & (2**bits - 1)) + start)

    def __add__(self, later: "Spread") -> "Spread":
        both = np.concatenate((self.values, later.values))
        values, first, place = np.unique(both, return_index=True, return_inverse=True)
        counts = np.bincount(place, np.concatenate((self.counts, later.counts)), len(values))
        return Spread(values, counts.astype(np.int64), np.concatenate((self.first, later.first)).take(first))

    @property
    def count(self) -> int:
        """Of all values."""
        return int(self.counts.sum())

    def count_up_to(self, value: float) -> int:
        """How many are at most this."""
        return int(self.counts[: self.values.searchsorted(value, "right")].sum())

    def _place(self, rank: int) -> int:
        return int(self.counts.cumsum().searchsorted(rank))

    def session(self, rank: int) -> int:
        """The number, from 1, of a session that ranks so from the bottom."""
        return int(self.first[self._place(rank)]) + 1

    def _ranked(self, rank: int) -> float:
        if 1 <= rank <= self.count:
            return float(self.values[self._place(rank)])
        return -math.inf if rank < 1 else math.inf

    def percentile(self, share: float) -> Estimate:
        """A value that some session had, with an interval of ranks that assumes no shape."""
        low, high = likely_counts(self.count, share)
        return Estimate(self._ranked(rank_of(share, self.count)), self._ranked(low), self._ranked(high + 1))
