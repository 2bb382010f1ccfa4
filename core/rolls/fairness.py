"""Test counts against fair dice, and say how many rolls a test needs."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from core.game.dice import FAIR, TOTALS
from core.stats.estimates import chi_square_tail
from core.stats.multinomial import multinomial

LEVEL = 0.05  # how often a test may accuse fair dice
POWER = 0.8  # how often a test should catch biased ones
# The bias that a log must be able to show: a seven once in seven rolls, as dice setters claim.
BIASED_SEVENS = 1 / 7
_DRAWS = 19_999  # fair logs that are simulated for each test
_AMPLE = 20_000  # rolls: more than any level needs, and few enough for the terms that `_power` adds
_PLENTY = 50  # expected of even the rarest count, from which nothing need be simulated


class Test(NamedTuple):
    """The result of a test: how far the counts are from fair, and how often luck alone goes as far."""

    statistic: float
    p: float  # never below SMALLEST_P


SMALLEST_P = 1 / (_DRAWS + 1)


def chi_square(counts: Sequence[int], chances: Sequence[float], draws: int = _DRAWS) -> Test:
    """Test counts against their chances, with Pearson's statistic.

    The chi-square distribution is not valid for a short log. Its statistic is ranked instead among those of
    simulated fair logs of the same length.
    """
    rolls = sum(counts)
    expected = rolls * np.array(chances)
    statistic = float((np.square(counts - expected) / expected).sum())
    if expected.min() >= _PLENTY:
        return Test(statistic, max(SMALLEST_P, chi_square_tail(statistic, len(counts) - 1)))
    # A fixed seed: one log always gets one verdict.
    fair = multinomial(np.random.SFC64(rolls), rolls, chances, draws).T
    as_far = np.count_nonzero((np.square(fair - expected) / expected).sum(axis=1) >= statistic - 1e-9)
    return Test(statistic, (1 + int(as_far)) / (1 + draws))


def _power(shift: float, critical: float, degrees: int) -> float:
    """Return the chance that a biased log's statistic passes the critical value.

    The statistic is then a noncentral chi-square with noncentrality `shift`, which is a Poisson mixture of
    central ones.
    """
    weights = (math.exp(k * math.log(shift / 2) - shift / 2 - math.lgamma(k + 1)) for k in range(100))
    return sum(weight * chi_square_tail(critical, degrees + 2 * k) for k, weight in enumerate(weights))


def _first(numbers: range, is_enough: Callable[[int], bool]) -> int:
    """Return the first number that is enough, given that all after it are too."""
    return numbers[bisect_left(numbers, True, key=is_enough)]


@cache
def rolls_needed(level: float) -> int:
    """Return how many rolls, to the next hundred, the test of totals needs to catch the bias 4 times in 5."""
    degrees = len(TOTALS) - 1
    fair = float(FAIR.chance(7))
    # The least statistic, to two places, that the test takes as a sign of bias.
    critical = _first(range(100, 10_000), lambda x: chi_square_tail(x / 100, degrees) <= level) / 100
    shift_per_roll = (BIASED_SEVENS - fair) ** 2 / (fair * (1 - fair))
    return _first(range(100, _AMPLE, 100), lambda n: _power(n * shift_per_roll, critical, degrees) >= POWER)


def rolls_to_show(rolls_per_seven: float) -> int:
    """Return how many rolls, to the next hundred, it takes to show this skill 4 times in 5.

    The test is one-sided, and counts only the sevens.
    """
    fair = float(FAIR.chance(7))
    skilled = 1 / rolls_per_seven
    fair_margin = NormalDist().inv_cdf(1 - LEVEL) * math.sqrt(fair * (1 - fair))
    skilled_margin = NormalDist().inv_cdf(POWER) * math.sqrt(skilled * (1 - skilled))
    rolls = ((fair_margin + skilled_margin) / (fair - skilled)) ** 2
    return 100 * math.ceil(rolls / 100)
