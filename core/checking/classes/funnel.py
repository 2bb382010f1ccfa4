"""The funnel holds the shares of wins that pass. It narrows as the games grow."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from core.checking.classes.marks import ClassMarks
from core.stats.binomial import masses

_STEPS = 60
_MARGIN = 2  # the funnel runs this many times beyond the shortest run and the longest
_MOST_SUMMED = 100_000  # games. Beyond, the normal curve is as good as a chart can show.


class Funnel(NamedTuple):
    """For each number of games, this has the least and the greatest share of wins that would pass."""

    games: list[int]
    low: list[float]
    high: list[float]


def passing_shares(games: int, chance: float, level: float) -> tuple[float, float]:
    """Return the least and the greatest share of wins whose p-value is at least `level`."""
    if games > _MOST_SUMMED:
        reach = NormalDist().inv_cdf(1 - level / 2) * math.sqrt(chance * (1 - chance) / games)
        return max(0, chance - reach), min(1, chance + reach)
    counts, chances = masses(games, chance, reach=10)
    rarest_first = np.argsort(chances)
    passing = counts[rarest_first][chances[rarest_first].cumsum() >= level]
    return int(passing.min()) / games, int(passing.max()) / games


def funnel_of(result: ClassMarks) -> Funnel:
    """Return the funnel over the lengths of run that the class has."""
    played = [mark.count.games for mark in result.marks]
    steps = np.geomspace(max(1, min(played) // _MARGIN), max(played) * _MARGIN, _STEPS)
    games = sorted({round(step) for step in steps.tolist()})
    edges = [passing_shares(each, result.chance, result.level) for each in games]
    return Funnel(games, [low for low, _ in edges], [high for _, high in edges])
