import numpy as np
import pytest

from core.stats.binomial import chance_of_at_most
from core.stats.estimates import chi_square_tail
from core.stats.multinomial import multinomial

CHANCES = [ways / 36 for ways in (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)]
RUNS = 100_000


@pytest.mark.parametrize("trials", [1, 8, 226, 1799])
def test_each_outcomes_count_is_binomial(trials):
    counts = multinomial(np.random.SFC64(1), trials, CHANCES, RUNS)
    assert (counts.sum(axis=0) == trials).all()
    for drawn, chance in zip(counts, CHANCES, strict=True):
        exact = np.array([chance_of_at_most(hits, trials, chance) for hits in range(trials + 1)])
        found = np.bincount(drawn, minlength=trials + 1).cumsum() / RUNS
        assert np.abs(found - exact).max() < 2 / RUNS**0.5  # Kolmogorov's test, at about 0.1%


@pytest.mark.parametrize(
    ("statistic", "degrees"), [(3.841459, 1), (5.991465, 2), (11.070498, 5), (18.307038, 10)]
)
def test_the_chi_square_tail_at_its_five_percent_points(statistic, degrees):
    assert chi_square_tail(statistic, degrees) == pytest.approx(0.05, abs=1e-7)
