"""An interval is written as someone would say it."""

import pytest

from core.report.kinds import CHANCE, MONEY
from core.report.parts import Figure


@pytest.mark.parametrize(
    ("kind", "low", "high", "words"),
    [
        (MONEY, 82_500, 82_500, "within rounding"),
        (MONEY, 80_000, 82_500, "$800 to $825"),
        (CHANCE, 0.3421, 0.3423, "within rounding"),
        (CHANCE, 0, 0.0004, "under 0.1%"),
        (CHANCE, 0.0001, 0.0004, "under 0.1%"),
        (CHANCE, 0.0002, 0.001, "at most 0.1%"),
        (CHANCE, 0, 0.004, "0.0% to 0.4%"),
        (CHANCE, 0.997, 0.9999, "at least 99.7%"),
        (CHANCE, 0.9996, 1, "over 99.9%"),
    ],
)
def test_an_interval_in_words(kind, low, high, words):
    assert Figure("figure", "Figure", kind, low, (low, high)).certainty == words
