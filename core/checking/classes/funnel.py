"""The funnel holds the shares of wins that are ruled right. It narrows as the games grow."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from core.checking.classes.marks import ClassMarks
from core.checking.levels import FITS, games_to_catch
from core.stats.binomial import masses

_STEPS = 60
_MARGIN = 2  # the funnel runs this many times beyond the shortest run and the longest
_MOST_SUMMED = 100_000  # games. Beyond, the normal curve is as good as a chart can show.


class Funnel(NamedTuple):
    """The least and the greatest share of wins, for each number of games."""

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


def _funnel(fewest: int, most: int, chance: float, level: float) -> Funnel:
    games = sorted({round(step) for step in np.geomspace(fewest, most, _STEPS).tolist()})
    edges = [passing_shares(each, chance, level) for each in games]
    return Funnel(games, [low for low, _ in edges], [high for _, high in edges])


def _lengths(result: ClassMarks) -> tuple[int, int, int]:
    """Return the fewest games to draw, the fewest that can be ruled right, and the most to draw."""
    enough = games_to_catch(result.chance, result.level)
    played = [enough, *(mark.games for mark in result.marks)]
    return max(1, min(played) // _MARGIN), enough, max(played) * _MARGIN


def funnel_of(result: ClassMarks) -> Funnel:
    """Return the counts that are ruled right. It starts at the shortest run that can be."""
    _, enough, most = _lengths(result)
    return _funnel(enough, most, result.chance, FITS)


def outer_funnel_of(result: ClassMarks) -> Funnel:
    """Return the counts that are not ruled wrong, which take in the funnel and every run's length."""
    fewest, _, most = _lengths(result)
    return _funnel(fewest, most, result.chance, result.level)
