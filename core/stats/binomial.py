"""The binomial distribution: the chance of each count of wins in a number of games."""

import math

import numpy as np

from core.stats.arrays import Array

MOST_EXACT = 10**9  # games. Beyond, the normal curve is used, which is then right to about six digits.
_LEAST_LOG = -700  # the exponential of anything much smaller underflows
_AS_LIKELY = 1 + 1e-7  # chances within this ratio differ only by rounding


def masses(games: int, chance: float, reach: float = 40) -> tuple[Array, Array]:
    """Return the counts of wins within about `reach` standard deviations of the mean, and each one's chance.

    `chance` is that of winning one game. Counts further out are too unlikely to matter.
    """
    if chance in (0, 1):
        return np.array([round(games * chance)]), np.ones(1)
    middle = round(games * chance)
    deviation = math.sqrt(games * chance * (1 - chance))
    width = int(reach * (deviation + 5))  # the extra covers the long tail of a short or lopsided run
    counts = np.arange(max(0, middle - width), min(games, middle + width) + 1)
    # From the ratios of neighbours, since the logarithms of large factorials would lose the digits.
    logs = np.append(0, np.log((games - counts[:-1]) / counts[1:] * (chance / (1 - chance))).cumsum())
    shape = np.exp(np.maximum(logs - logs.max(), _LEAST_LOG))
    return counts, shape / shape.sum()


def _beyond(distance: float, games: int, chance: float) -> float:
    """Return the chance, by the normal curve, of landing more than `distance` wins above the mean."""
    spread = math.sqrt(2 * games * chance * (1 - chance))
    return math.erfc(distance / spread) / 2 if spread else float(distance < 0)


def fewest_wins_ahead(games: int) -> int:
    """Return the fewest wins that leave a run of this many games ahead."""
    return games // 2 + 1


def chance_ahead(games: int, chance: float) -> float:
    """Return the chance of more wins than losses in this many games, each won with `chance`."""
    if games > MOST_EXACT:
        return _beyond(fewest_wins_ahead(games) - 0.5 - games * chance, games, chance)
    counts, chances = masses(games, chance)
    return min(1.0, float(chances[counts >= fewest_wins_ahead(games)].sum()))


def p_value(wins: int, games: int, chance: float) -> float:
    """Return the two-sided p-value of `wins`: the chance of any count that is no likelier than it."""
    if games > MOST_EXACT:
        return min(1.0, 2 * _beyond(abs(wins - games * chance) - 0.5, games, chance))
    counts, chances = masses(games, chance)
    if not counts[0] <= wins <= counts[-1]:
        return 0.0
    return min(1.0, float(chances[chances <= chances[wins - counts[0]] * _AS_LIKELY].sum()))
