"""Test counts against fair dice, and say how many rolls a test needs."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from core.game.dice import FAIR, TOTALS
from core.stats.estimates import chi_square_tail

LEVEL = 0.05
POWER = 0.8
# The bias that a log must be able to show: a seven once in seven rolls, as dice setters claim.
BIASED_SEVENS = 1 / 7
_DRAWS = 19_999


class Test(NamedTuple):
    """How far counts are from fair, and how often luck goes so far."""

    statistic: float
    p: float  # never below SMALLEST_P


SMALLEST_P = 1 / (_DRAWS + 1)


def chi_square(counts: Sequence[int], chances: Sequence[float], draws: int = _DRAWS) -> Test:
    """Pearson's statistic, ranked among those of fair logs of the same length: valid however short."""
    rolls = sum(counts)
    expected = rolls * np.array(chances)
    statistic = float((np.square(counts - expected) / expected).sum())
    # A fixed seed: one log always gets one verdict.
    fair = np.random.Generator(np.random.SFC64(rolls)).multinomial(rolls, chances, draws)
    as_far = np.count_nonzero((np.square(fair - expected) / expected).sum(axis=1) >= statistic - 1e-9)
    return Test(statistic, (1 + int(as_far)) / (1 + draws))


def _power(shift: float, critical: float, degrees: int) -> float:
    """The tail of a noncentral chi-square, which is a Poisson mixture of central ones."""
    weights = (math.exp(k * math.log(shift / 2) - shift / 2 - math.lgamma(k + 1)) for k in range(100))
    return sum(weight * chi_square_tail(critical, degrees + 2 * k) for k, weight in enumerate(weights))


@cache
def rolls_needed(level: float) -> int:
    """How many rolls the test of totals needs to catch the bias four times in five, to the next hundred."""
    degrees, fair = len(TOTALS) - 1, float(FAIR.chance(7))
    critical = next(x / 100 for x in range(100, 10_000) if chi_square_tail(x / 100, degrees) <= level)
    each = (BIASED_SEVENS - fair) ** 2 / (fair * (1 - fair))
    return next(n for n in range(100, 10**6, 100) if _power(n * each, critical, degrees) >= POWER)


def rolls_to_show(rolls_per_seven: float) -> int:
    """How many rolls a one-sided test of the sevens alone needs to show this skill four times in five."""
    fair, skilled = float(FAIR.chance(7)), 1 / rolls_per_seven
    spreads = (
        NormalDist().inv_cdf(p) * math.sqrt(q * (1 - q)) for p, q in ((1 - LEVEL, fair), (POWER, skilled))
    )
    return 100 * math.ceil((sum(spreads) / (fair - skilled)) ** 2 / 100)
