"""Summaries of many sessions that add up batch by batch, so that memory does not grow with them."""

import math
from dataclasses import dataclass

import numpy as np

from core.estimates import Estimate, likely_counts, student_95
from core.table.lookup import Array


@dataclass(frozen=True)
class Moments:
    count: int
    average: float
    squares: float  # about the average

    @classmethod
    def of(cls, values: Array) -> "Moments":
        average = float(values.mean())
        return cls(len(values), average, float(np.square(values - average).sum()))

    def __add__(self, other: "Moments") -> "Moments":
        count, gap = self.count + other.count, other.average - self.average
        squares = self.squares + other.squares + gap**2 * self.count * other.count / count
        return Moments(count, self.average + gap * other.count / count, squares)

    @property
    def mean(self) -> Estimate:
        degrees = self.count - 1
        reach = student_95(degrees) * math.sqrt(self.squares / degrees / self.count) if degrees else math.inf
        return Estimate(self.average, self.average - reach, self.average + reach)


@dataclass(frozen=True, eq=False)
class Spread:
    """How often each value came, and the first session that had it."""

    values: Array
    counts: Array
    first: Array

    @classmethod
    def of(cls, values: Array, start: int = 0) -> "Spread":
        distinct, first, counts = np.unique(values, return_index=True, return_counts=True)
        return cls(distinct, counts, first + start)

    def __add__(self, later: "Spread") -> "Spread":
        both = np.concatenate((self.values, later.values))
        values, first, place = np.unique(both, return_index=True, return_inverse=True)
        counts = np.bincount(place, np.concatenate((self.counts, later.counts)), len(values))
        return Spread(values, counts.astype(np.int64), np.concatenate((self.first, later.first)).take(first))

    @property
    def count(self) -> int:
        return int(self.counts.sum())

    def count_up_to(self, value: float) -> int:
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

    def rank_of(self, share: float) -> int:
        return max(1, math.ceil(share * self.count - 1e-9))

    def percentile(self, share: float) -> Estimate:
        """A value that some session had, with an interval of ranks that assumes no shape."""
        low, high = likely_counts(self.count, share)
        return Estimate(self._ranked(self.rank_of(share)), self._ranked(low), self._ranked(high + 1))
