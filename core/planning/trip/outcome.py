"""The figures of a trip, whether they were solved or sampled. Money is in cents."""

from dataclasses import dataclass

from core.stats.arrays import Array
from core.stats.estimates import Estimate

SURE_ENOUGH = 0.95  # the chance of making every visit that the purse needed gives


@dataclass(frozen=True, eq=False)
class TripOutcome:
    """The figures of a trip.

    A sampled figure has its 95% interval. A solved figure's interval shows how far the chance that the
    session's solver left out could move it.
    """

    p_ahead: Estimate
    p_all_visits: Estimate
    mean_net: Estimate
    mean_visits: Estimate
    cost_per_hour: Estimate
    purse_needed: Estimate
    nets: Array  # ascending
    chances: Array  # of each net
    bands: Array  # of the net, by percentile and by the number of visits gone by, from 0
    trips: int | None = None  # how many were sampled, or None if the trip was solved
