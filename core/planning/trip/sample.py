"""Estimate a trip by playing many of them. Money is in cents.

No session is used twice, so the trips are independent and the usual intervals hold.
"""

import math
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np

from core.comparison.batch import BANDS, Batch, later_batches
from core.comparison.run import processes_for
from core.planning.trip.outcome import SURE_ENOUGH, TripOutcome
from core.sessions.setup import Setup
from core.sessions.throws import LANES
from core.stats.arrays import Array
from core.stats.estimates import Estimate, wilson
from core.stats.summaries import Moments, Spread
from core.strategy.system import System
from core.work.jobs import Job, Waiting
from core.work.process_pool import results

FEWEST_SESSIONS = 100_000  # so that even the longest trip is played a thousand times
MOST_SESSIONS = 2_000_000  # every one is kept in memory


def outcome_of(nets: Array, expected_nets: Array, buy_in: int, purse: int, cost: Estimate) -> TripOutcome:
    """Sum up trips, given the nets of their sessions by trip and visit, and the cost an hour.

    `expected_nets` are the same nets with the luck taken out, which give a far closer mean.
    """
    trips, visits = nets.shape
    net_before = nets.cumsum(axis=1) - nets
    needed_so_far = buy_in - np.minimum.accumulate(net_before, axis=1)
    made = needed_so_far <= purse
    net_after = np.where(made, nets, 0).cumsum(axis=1)
    final = Spread.of(net_after[:, -1])
    bands = np.percentile(net_after, BANDS, axis=0, method="inverted_cdf")
    return TripOutcome(
        p_ahead=wilson(trips - final.count_up_to(0), trips),
        p_all_visits=wilson(int(made[:, -1].sum()), trips),
        mean_net=Moments.of(np.where(made, expected_nets, 0).sum(axis=1)).cautious_mean(0),
        mean_visits=Moments.of(made.sum(axis=1)).cautious_mean(1, visits),
        cost_per_hour=cost,
        purse_needed=Spread.of(needed_so_far[:, -1]).percentile(SURE_ENOUGH),
        nets=final.values,
        chances=final.counts / trips,
        bands=np.insert(bands, 0, 0, axis=1),
        trips=trips,
    )


def _play_sessions(system: System, setup: Setup, workers: int) -> Job[list[Batch]]:
    """Play the setup's sessions, and return their batches in order."""
    count = math.ceil(setup.sessions / LANES)
    tasks = [(system, setup, range(number, number + 1)) for number in range(count)]
    processes = min(count, processes_for([system], setup, workers))
    batches: list[Batch] = []
    steps: Generator[list[Batch] | Waiting, None, None] = results(later_batches, tasks, processes)
    with closing(steps):
        for step in steps:
            if isinstance(step, Waiting):
                yield (len(batches) + step.done) / count
            else:
                batches += step
                yield len(batches) / count
    return batches


def sample_trip(system: System, setup: Setup, purse: int, visits: int, workers: int) -> Job[TripOutcome]:
    """Play as many trips as the setup's sessions make up, within the fewest and the most allowed."""
    trips = min(max(setup.sessions, FEWEST_SESSIONS), MOST_SESSIONS) // visits
    batches = yield from _play_sessions(system, replace(setup, sessions=trips * visits), workers)
    nets = np.concatenate([batch.nets for batch in batches]).reshape(trips, visits)
    expected_nets = np.concatenate([batch.expected_nets for batch in batches]).reshape(trips, visits)
    cost_per_roll = reduce(add, (batch.totals.cost for batch in batches)).estimate
    return outcome_of(nets, expected_nets, setup.bankroll, purse, cost_per_roll.scaled(setup.pace))
