"""A count of wins, and how to read one from a whole number or a rounded percentage."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from core.stats.binomial import p_value, p_value_ceiling
from core.stats.estimates import Estimate, wilson
from core.text.errors import InputError, quoted
from core.text.parsing import parse_count

DECIMAL = re.compile(r"(?=[.,]?\d)(?P<whole>\d{0,3})(?:(?P<mark>[.,])(?P<places>\d{1,30}))? ?(?P<sign>%?)")
_COARSEST = Fraction(1, 100)  # a spreadsheet stores 50% as 0.5
_FINEST = Fraction(1, 10**7)  # further digits may be the noise of a program's arithmetic


class Count(NamedTuple):
    """A count of wins. If it came from a rounded percentage, it may be anywhere from `fewest` to `most`."""

    wins: int
    games: int
    fewest: int
    most: int

    @classmethod
    def exactly(cls, wins: int, games: int) -> "Count":
        """Make a count that was not rounded."""
        return cls(wins, games, wins, wins)

    @property
    def is_rounded(self) -> bool:
        """Say whether more than one number of wins would have been written the same way."""
        return self.fewest < self.most

    @property
    def share(self) -> Estimate:
        """Return the share of games won, with a 95% interval that is widened by any rounding."""
        low = wilson(self.fewest, self.games).low
        high = wilson(self.most, self.games).high
        return Estimate(self.wins / self.games, low, high)

    def _likeliest(self, chance: float) -> int:
        """Return the number of wins that gives rounding the benefit of the doubt."""
        return min(max(int((self.games + 1) * chance), self.fewest), self.most)

    def p_value(self, chance: float) -> float:
        """Return the two-sided p-value at this chance of winning, allowing for any rounding."""
        return p_value(self._likeliest(chance), self.games, chance)

    def p_value_ceiling(self, chance: float) -> float:
        """Return a number that the p-value never exceeds, and that is far quicker to work out."""
        return p_value_ceiling(self._likeliest(chance), self.games, chance)


def as_count(score: str, games: int, noun: str = "wins") -> Count:
    """Read a whole number of wins, or of whatever `noun` names."""
    wins = parse_count(score, f"number of {noun}", least=0)
    if wins > games:
        raise InputError(f"There cannot be more {noun} ({wins:,}) than games ({games:,}).")
    return Count.exactly(wins, games)


def as_percent(score: str, games: int, noun: str = "wins") -> Count:
    """Return the counts that round to a percentage. A decimal up to 1, with no % sign, is a share."""
    match = DECIMAL.fullmatch(score)
    if not match:
        raise InputError(f"{quoted(score)} is not a percentage, such as 49.3%.")
    places = match["places"] or ""
    step = Fraction(1, 10 ** len(places))
    share = int(match["whole"] + places) * step
    if match["sign"] or share > 1 or not places:
        share /= 100
        step /= 100
    if share > 1:
        raise InputError(f"{quoted(score)} is more than 100%.")
    slack = min(max(step, _FINEST), _COARSEST) / 2
    fewest = max(0, math.ceil((share - slack) * games))
    most = min(games, math.floor((share + slack) * games))
    if fewest > most:
        raise InputError(f"No number of {noun} in {games:,} games rounds to {quoted(score)}.")
    return Count(round(share * games), games, fewest, most)
