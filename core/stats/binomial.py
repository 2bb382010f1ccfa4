"""The binomial distribution: the chance of each count of wins in a number of games."""

import math

import numpy as np

from core.stats.arrays import Array
from core.stats.estimates import Z95

_MOST_EXACT = 10**9  # games. Beyond, the normal curve may serve, and is right to about four digits.
_WIDE = 5_000  # a standard deviation. A count with a smaller one is quick to sum, however many the games.
_NEARLY_NORMAL = 7  # a count with a larger standard deviation takes its percentiles from the normal curve
_FULL_REACH = 40  # standard deviations, past which no chance is large enough for a float
_LEAST_LOG = -700  # the exponential of anything much smaller underflows
_AS_LIKELY = 1 + 1e-7  # chances within this ratio differ only by rounding


def _deviation(games: int, chance: float) -> float:
    return math.sqrt(games * chance * (1 - chance))


def masses(games: int, chance: float, reach: float = _FULL_REACH) -> tuple[Array, Array]:
    """Return the counts of wins within about `reach` standard deviations of the mean, and each one's chance.

    `chance` is that of winning one game. Counts further out are too unlikely to matter.
    """
    if chance in (0, 1):
        return np.array([round(games * chance)]), np.ones(1)
    middle = round(games * chance)
    deviation = _deviation(games, chance)
    width = int(reach * (deviation + 5))  # the extra covers the long tail of a short or lopsided run
    counts = np.arange(max(0, middle - width), min(games, middle + width) + 1)
    # From the ratios of neighbours, since the logarithms of large factorials would lose the digits.
    logs = np.append(0, np.log((games - counts[:-1]) / counts[1:] * (chance / (1 - chance))).cumsum())
    shape = np.exp(np.maximum(logs - logs.max(), _LEAST_LOG))
    return counts, shape / shape.sum()


def uses_normal_curve(games: int, chance: float) -> bool:
    """Say whether `p_value` and `chance_ahead` come from the normal curve, and not from an exact sum.

    The curve would misjudge a game that is hardly ever won, or lost, so such a game is always summed.
    """
    return games > _MOST_EXACT and _deviation(games, chance) > _WIDE


def _beyond(distance: float, games: int, chance: float) -> float:
    """Return the chance, by the normal curve, of landing more than `distance` wins above the mean."""
    return math.erfc(distance / (math.sqrt(2) * _deviation(games, chance))) / 2


def likely_counts(games: int, chance: float) -> tuple[int, int]:
    """Return the 2.5th and 97.5th percentiles of the number of wins in this many games."""
    mean, deviation = games * chance, _deviation(games, chance)
    if deviation > _NEARLY_NORMAL:
        return round(mean - Z95 * deviation), round(mean + Z95 * deviation)
    counts, chances = masses(games, chance, reach=8)
    low, high = counts[np.searchsorted(chances.cumsum(), (0.025, 0.975))]
    return int(low), int(high)


def likely_shares(games: int, chance: float) -> tuple[float, float]:
    """Return the shares of wins between which 95% of runs of this many games fall."""
    low, high = likely_counts(games, chance)
    return low / games, high / games


def chance_of_at_most(wins: int, games: int, chance: float) -> float:
    """Return the chance of this many wins or fewer."""
    counts, chances = masses(games, chance)
    return min(1.0, float(chances[counts <= wins].sum()))


def fewest_wins_ahead(games: int) -> int:
    """Return the fewest wins that leave a run of this many games ahead."""
    return games // 2 + 1


def chance_ahead(games: int, chance: float) -> float:
    """Return the chance of more wins than losses in this many games, each won with `chance`."""
    if uses_normal_curve(games, chance):
        return _beyond(fewest_wins_ahead(games) - 0.5 - games * chance, games, chance)
    counts, chances = masses(games, chance)
    return min(1.0, float(chances[counts >= fewest_wins_ahead(games)].sum()))


def p_value(wins: int, games: int, chance: float) -> float:
    """Return the two-sided p-value of `wins`: the chance of any count that is no likelier than it."""
    if uses_normal_curve(games, chance):
        return min(1.0, 2 * _beyond(abs(wins - games * chance) - 0.5, games, chance))
    # Counts much further out than `wins` add nothing to the sum, and a billion games have a million of them.
    deviations_off = abs(wins - games * chance) / max(1, _deviation(games, chance))
    counts, chances = masses(games, chance, reach=min(_FULL_REACH, 8 + 2 * deviations_off))
    if not counts[0] <= wins <= counts[-1]:
        return 0.0
    return min(1.0, float(chances[chances <= chances[wins - counts[0]] * _AS_LIKELY].sum()))


def p_value_ceiling(wins: int, games: int, chance: float) -> float:
    """Return a number that `p_value` never exceeds. It takes no sum, and is tiny for a count far off.

    The p-value adds at most `games + 1` chances, and Hoeffding's inequality limits each of them.
    """
    return (games + 1) * _AS_LIKELY * math.exp(-2 * (wins - games * chance) ** 2 / games)
