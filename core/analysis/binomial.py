"""The chance of each count of wins in a number of games."""

import math

import numpy as np

from core.stats.arrays import Array

MOST_EXACT = 10**9  # games. Beyond, the normal curve is used, which is then right to about six digits.


def masses(games: int, chance: float, reach: float = 40) -> tuple[Array, Array]:
    """The counts within `reach` standard deviations, and the chance of each."""
    if chance in (0, 1):
        return np.array([round(games * chance)]), np.ones(1)
    middle, width = round(games * chance), int(reach * (math.sqrt(games * chance * (1 - chance)) + 5))
    counts = np.arange(max(0, middle - width), min(games, middle + width) + 1)
    # From the ratios of neighbours, since the logarithms of large factorials would lose the digits.
    logs = np.append(0, np.log((games - counts[:-1]) / counts[1:] * (chance / (1 - chance))).cumsum())
    shape = np.exp(np.maximum(logs - logs.max(), -700))
    return counts, shape / shape.sum()


def _beyond(distance: float, games: int, chance: float) -> float:
    """The normal curve's tail, this many wins past the mean."""
    spread = math.sqrt(2 * games * chance * (1 - chance))
    return math.erfc(distance / spread) / 2 if spread else float(distance < 0)


def fewest_wins_ahead(games: int) -> int:
    """The fewest wins that leave a run of this many games ahead."""
    return games // 2 + 1


def chance_ahead(games: int, chance: float) -> float:
    """The chance of more wins than losses."""
    if games > MOST_EXACT:
        return _beyond(fewest_wins_ahead(games) - 0.5 - games * chance, games, chance)
    counts, chances = masses(games, chance)
    return min(1.0, float(chances[counts >= fewest_wins_ahead(games)].sum()))


def p_value(wins: int, games: int, chance: float) -> float:
    """The chance of any count that is no likelier than this one."""
    if games > MOST_EXACT:
        return min(1.0, 2 * _beyond(abs(wins - games * chance) - 0.5, games, chance))
    counts, chances = masses(games, chance)
    if not counts[0] <= wins <= counts[-1]:
        return 0.0
    return min(1.0, float(chances[chances <= chances[wins - counts[0]] * (1 + 1e-7)].sum()))
