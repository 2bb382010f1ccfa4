"""Do arithmetic on numbers that are known only to lie between two bounds.

For example, a span of 1 to 3 plus a span of 10 to 20 is a span of 11 to 23.
"""

import math
from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from core.strategy.playing.scope import TOLERANCE


class Span(NamedTuple):
    """A span is the least and the most that a number can be.

    Each bound is one number, or an array with a number for each session.
    """

    low: Any
    high: Any

    @property
    def may_be_zero(self) -> Any:
        """Return whether zero lies within the span."""
        return np.logical_and(self.low < TOLERANCE, self.high > -TOLERANCE)


class Truth(NamedTuple):
    """Whether a condition can hold, and whether it can fail. One in doubt can do both."""

    can_hold: Any
    can_fail: Any

    @property
    def opposite(self) -> "Truth":
        """Return the truth of the same condition with 'not' before it."""
        return Truth(self.can_fail, self.can_hold)


ANY_NUMBER = Span(-math.inf, math.inf)
IN_DOUBT = Truth(np.True_, np.True_)


def exactly(number: Any) -> Span:
    """Return the span of a number that is known."""
    return Span(number, number)


def covering(spans: Iterable[Span]) -> Span:
    """Return the narrowest span that holds all of these."""
    lows, highs = zip(*spans, strict=True)
    return Span(reduce(np.minimum, lows), reduce(np.maximum, highs))


def chosen(where: Any, this: Span, otherwise: Span) -> Span:
    """Return `this` span for the sessions where the mask is true, and `otherwise` for the rest."""
    return Span(np.where(where, this.low, otherwise.low), np.where(where, this.high, otherwise.high))


def calculated(a: Span, sign: str, b: Span) -> Span:
    """Return the span of `a sign b`, where the sign is '+', '-', '*', '/' or 'mod'."""
    if sign == "+":
        return Span(a.low + b.low, a.high + b.high)
    if sign == "-":
        return Span(a.low - b.high, a.high - b.low)
    with np.errstate(all="ignore"):
        if sign == "*":
            return _between_corners(a, np.multiply, b)
        if sign == "/":
            return chosen(b.may_be_zero, ANY_NUMBER, _between_corners(a, np.divide, b))
        remainder = a.low - b.low * np.floor(np.divide(a.low, b.low) + np.divide(TOLERANCE, abs(b.low)))
        in_doubt = b.may_be_zero | (a.low != a.high) | (b.low != b.high)
        return chosen(in_doubt, ANY_NUMBER, exactly(remainder))


def _between_corners(a: Span, operation: np.ufunc, b: Span) -> Span:
    """Return the span of a product or quotient, whose extremes come from pairs of bounds."""
    if a.low is a.high and b.low is b.high:
        return exactly(operation(a.low, b.low, dtype=float))
    corners = [operation(x, y, dtype=float) for x in a for y in b]
    # An infinite bound stands for a very large number, and zero times that is zero.
    return covering(exactly(np.where(np.isnan(corner), 0, corner)) for corner in corners)


def compared(a: Span, sign: str, b: Span) -> Truth:
    """Return the truth of a comparison, with the tolerance that the language gives it."""
    if sign in ("<", ">="):
        under = Truth(np.less(a.low, b.high - TOLERANCE), np.greater_equal(a.high, b.low - TOLERANCE))
        return under if sign == "<" else under.opposite
    if sign in (">", "<="):
        over = Truth(np.greater(a.high, b.low + TOLERANCE), np.less_equal(a.low, b.high + TOLERANCE))
        return over if sign == ">" else over.opposite
    gap = calculated(a, "-", b)
    level = Truth(gap.may_be_zero, np.logical_or(gap.low <= -TOLERANCE, gap.high >= TOLERANCE))
    return level.opposite if sign == "is not" else level
