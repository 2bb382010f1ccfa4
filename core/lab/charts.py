"""The numbers behind a comparison's charts. Money is cents."""

import math

import numpy as np

from core.estimates import Estimate, wilson
from core.lab.batch import checkpoints
from core.lab.comparison import Comparison, Standing

_BINS = 28


def distribution(comparison: Comparison) -> tuple[list[float], list[list[float]]]:
    """Bin edges that leave out no more than 1 session in 200 a side, and each system's share in each bin."""
    spreads = [standing.totals.nets for standing in comparison.strategies]
    low = min(spread.percentile(0.005).value for spread in spreads)
    high = max(spread.percentile(0.995).value for spread in spreads)
    # Flat bets move the net two units apart; bins of any other width would show false peaks.
    grain = 2 * (comparison.setup.unit or comparison.setup.minimum)
    width = grain * max(1, math.ceil((high - low) / _BINS / grain))
    edges = np.arange(low // width, high // width + 2) * width
    shares = [np.histogram(s.values, edges, weights=s.counts / s.count)[0].tolist() for s in spreads]
    return edges.tolist(), shares


def bankroll_bands(comparison: Comparison, standing: Standing) -> tuple[list[int], list[list[float]]]:
    """The 5th, 25th, 50th, 75th and 95th percentiles of the bankroll after each count of rolls."""
    return checkpoints(comparison.setup.rolls), (standing.bands + comparison.setup.bankroll).tolist()


def survival(comparison: Comparison, standing: Standing) -> tuple[list[int], list[Estimate]]:
    """The share of sessions not yet bust after each count of rolls."""
    rolls, sessions = checkpoints(comparison.setup.rolls), standing.sessions
    return rolls, [wilson(sessions - standing.totals.busts.count_up_to(n), sessions) for n in rolls]
