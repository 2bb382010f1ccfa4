"""Draw the counts of many short runs of trials at once.

NumPy's own `multinomial` changes from version to version. This reads only the raw stream, which does not.
"""

import math
from collections.abc import Sequence

import numpy as np

from core.stats.arrays import Array

_DEVIATIONS = 7  # counts further than this from their mean are too rare for 32 random bits to reach


def multinomial(bits: np.random.BitGenerator, trials: int, chances: Sequence[float], runs: int) -> Array:
    """Return how often each outcome came: a row for each outcome, and a column for each run.

    Each outcome takes its binomial share of the trials that the earlier ones left. The work grows with the
    number of trials, so this suits runs of up to some thousands.
    """
    log_factorials = np.array([math.lgamma(n + 1) for n in range(trials + 1)])
    left = np.full(runs, trials)
    counts = []
    for at, chance in enumerate(chances[:-1]):
        shares = (bits.random_raw((runs + 1) // 2).view(np.uint32)[:runs] + 0.5) / 2**32
        counts.append(_quantiles(shares, left, chance / math.fsum(chances[at:]), log_factorials))
        left = left - counts[-1]
    return np.array([*counts, left])


def _quantiles(shares: Array, trials: Array, chance: float, log_factorials: Array) -> Array:
    """Return, for each run, the least number of hits at which the binomial chances add up to its share."""
    fewest, most = int(trials.min()), int(trials.max())
    margin = _DEVIATIONS * (math.sqrt(most * chance * (1 - chance)) + 1)
    hits = np.arange(max(0, int(fewest * chance - margin)), min(most, int(most * chance + margin)) + 1)

    # The table has a row for each number of trials, and a column for each number of hits.
    sizes = np.arange(fewest, most + 1)[:, None]
    misses = sizes - hits
    of_hits = hits * math.log(chance) - log_factorials[hits]
    of_misses = np.arange(most + 1) * math.log1p(-chance) - log_factorials[: most + 1]
    logarithms = log_factorials[sizes] + of_hits + of_misses[misses.clip(0)]
    table = np.exp(logarithms, where=misses >= 0, out=np.zeros(misses.shape)).cumsum(axis=1)
    table /= table[:, -1:]

    # Bisect every run's row at once. A step past the end of a row finds its last entry, which is 1.
    start = (trials - fewest) * len(hits)
    last = start + len(hits) - 1
    found = start.copy()
    for power in reversed(range(len(hits).bit_length())):
        step = 2**power
        found += step * (table.take(np.minimum(found + (step - 1), last)) < shares)
    return np.asarray(hits[0] + found - start)
