"""How far off a count of wins may be, and how many games it takes to catch a mistake."""

import math
from fractions import Fraction
from statistics import NormalDist

FITS = 0.05  # a count with a smaller p-value is never right
WRONG = 0.01  # and one with less than this is wrong, when it is checked alone
SMALLEST_MISTAKE = 0.04  # in the share won. A run must be long enough to catch one of this size.
_CAUGHT = 0.9  # how often it must catch it
_NONE_ACCUSED = 0.95  # the least chance that nobody in a class of right programs is called wrong
_standard_errors = NormalDist().inv_cdf


def level_for(students: int) -> float:
    """Return the p-value below which a count is wrong in a class of this size, by Šidák's correction.

    A small class is judged no more harshly than its students would be alone.
    """
    return min(WRONG, float(1 - _NONE_ACCUSED ** (1 / students)))


def _spread(share: float | Fraction) -> float:
    return math.sqrt(share * (1 - share))


def _rounded_up(games: float) -> int:
    """Round up to two significant figures."""
    whole = max(1, math.ceil(games))
    unit: int = 10 ** max(0, len(str(whole)) - 2)
    return math.ceil(whole / unit) * unit


def games_to_catch(chance: float, level: float, gap: float = SMALLEST_MISTAKE) -> int:
    """Return the games at which a program that is `gap` away from `chance` is called wrong 9 times in 10."""
    widest = max(_spread(share) for share in (chance - gap, chance + gap) if 0 <= share <= 1)
    reach = _standard_errors(1 - level / 2) * _spread(chance) + _standard_errors(_CAUGHT) * widest
    return _rounded_up((reach / gap) ** 2 + 1 / gap)  # the second term allows for wins being whole


def games_to_tell_apart(share: Fraction, other: Fraction) -> int:
    """Return the games at which two shares' 99% ranges no longer overlap."""
    reach = _standard_errors(1 - WRONG / 2) * (_spread(share) + _spread(other))
    return _rounded_up((reach / float(share - other)) ** 2)
