"""Estimates with 95% intervals, and the distributions behind them."""

import math
from fractions import Fraction
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple

Z95 = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A value with its interval."""

    value: float
    low: float
    high: float

    def scaled(self, factor: float, offset: float = 0) -> "Estimate":
        """In other units."""
        return Estimate(*(factor * x + offset for x in self))

    def covering(self, other: "Estimate") -> "Estimate":
        """This value, with an interval that takes in the other's too."""
        return Estimate(self.value, min(self.low, other.low), max(self.high, other.high))

    @property
    def negated(self) -> "Estimate":
        """A loss as a gain, or the reverse."""
        return Estimate(-self.value, -self.high, -self.low)

    @property
    def complement(self) -> "Estimate":
        """Of a chance: that of the opposite."""
        return Estimate(1 - self.value, 1 - self.high, 1 - self.low)

    @property
    def holds_zero(self) -> bool:
        """Whether its sign is in doubt."""
        return self.low <= 0 <= self.high


def wilson(hits: int, trials: int) -> Estimate:
    """A share with Wilson's interval, which holds for small counts too."""
    share, pull = hits / trials, Z95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, centre - reach if hits else 0.0, centre + reach if hits < trials else 1.0)


class Bar(NamedTuple):
    """One bar of a chart: how often something came, beside its exact chance."""

    label: str
    hits: int
    trials: int
    exact: Fraction

    @property
    def share(self) -> Estimate:
        """Of the trials."""
        return wilson(self.hits, self.trials)


def binomial_mass(hits: int, trials: int, chance: float) -> float:
    if chance in (0, 1):
        return float(hits == trials * chance)
    ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
    return math.exp(ways + hits * math.log(chance) + (trials - hits) * math.log1p(-chance))


def likely_counts(trials: int, chance: float) -> tuple[int, int]:
    """The 2.5th and 97.5th percentiles of a binomial count."""
    mean = trials * chance
    spread = math.sqrt(mean * (1 - chance))
    if spread > 7:
        return round(mean - Z95 * spread), round(mean + Z95 * spread)
    counts = range(max(0, int(mean - 8 * spread - 8)), min(trials, int(mean + 8 * spread + 8)) + 1)
    below = list(zip(counts, accumulate(binomial_mass(k, trials, chance) for k in counts), strict=True))
    return next(k for k, p in below if p >= 0.025), next(k for k, p in below if p >= 0.975)


def likely_shares(trials: int, chance: float) -> tuple[float, float]:
    """Between which 95% of runs fall."""
    low, high = likely_counts(trials, chance)
    return low / trials, high / trials


def chance_of_gap(hits: int, trials: int, chance: float) -> float:
    """How often luck alone lands at least this far from the expected count, on either side."""
    expected = trials * chance
    gap = abs(hits - expected)
    if chance in (0, 1):
        return float(not gap)
    if trials <= 2000:
        far = (k for k in range(trials + 1) if abs(k - expected) >= gap - 1e-9)
        return min(1.0, sum(binomial_mass(k, trials, chance) for k in far))
    return math.erfc(max(0.0, gap - 0.5) / math.sqrt(2 * expected * (1 - chance)))


def student_95(degrees: int) -> float:
    """The 97.5th percentile of Student's t: exact to 2 degrees, then Fisher's expansion (within 0.2%)."""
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
    """The chance of a statistic at least this large, for an even number of degrees of freedom."""
    term = total = math.exp(-statistic / 2)
    for k in range(1, degrees // 2):
        term *= statistic / 2 / k
        total += term
    return min(1.0, total)
