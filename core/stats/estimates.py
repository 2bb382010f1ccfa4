"""Estimates with their 95% intervals, and the distributions that those need."""

import math
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

Z95 = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """An estimate is a value with the two ends of its interval."""

    value: float
    low: float
    high: float

    def scaled(self, factor: float, offset: float = 0) -> "Estimate":
        """Convert the estimate to other units, by a factor that is not negative and then an offset."""
        return Estimate(*(factor * x + offset for x in self))

    def covering(self, other: "Estimate") -> "Estimate":
        """Return this value with an interval that is wide enough to hold the other's too."""
        return Estimate(self.value, min(self.low, other.low), max(self.high, other.high))

    @property
    def negated(self) -> "Estimate":
        """Return the estimate with its sign changed, which turns a loss into a gain."""
        return Estimate(-self.value, -self.high, -self.low)

    @property
    def complement(self) -> "Estimate":
        """Return the chance of the opposite event, given that this is a chance."""
        return Estimate(1 - self.value, 1 - self.high, 1 - self.low)

    @property
    def holds_zero(self) -> bool:
        """Return whether the interval includes zero, so that the sign is in doubt."""
        return self.low <= 0 <= self.high


def wilson(hits: int, trials: int) -> Estimate:
    """Return the share of hits with Wilson's interval, which holds for small counts too."""
    share = hits / trials
    pull = Z95**2 / trials  # how strongly the interval's centre is drawn towards one half
    centre = (share + pull / 2) / (1 + pull)
    half_width = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    low = centre - half_width if hits else 0.0
    high = centre + half_width if hits < trials else 1.0
    return Estimate(share, low, high)


class Bar(NamedTuple):
    """One bar of a chart: how often something came, beside its exact chance."""

    label: str
    hits: int
    trials: int
    exact: Fraction

    @property
    def share(self) -> Estimate:
        """Return the share of the trials that were hits, with its interval."""
        return wilson(self.hits, self.trials)


def student_95(degrees: int) -> float:
    """Return the 97.5th percentile of Student's t with this many degrees of freedom.

    It is exact for one or two degrees. Beyond that it uses Fisher's expansion, which is within 0.2%.
    """
    if degrees == 1:
        return math.tan(math.pi * 0.475)
    if degrees == 2:
        return 0.95 * math.sqrt(2 / (1 - 0.95**2))
    z = Z95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / float(degrees) ** power for power, term in enumerate(terms, 1))


def chi_square_tail(statistic: float, degrees: int) -> float:
    """Return the chance of a chi-square statistic at least this large."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    total = math.erfc(math.sqrt(half)) if degrees % 2 else 0.0
    # Each two more degrees of freedom add one term.
    for fewer in range(degrees % 2, degrees, 2):
        total += math.exp(fewer / 2 * math.log(half) - half - math.lgamma(fewer / 2 + 1))
    return min(1.0, total)
