"""Play more sessions of a comparison, until the chances of its unsolved systems are good to 0.2 points."""

import math
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

from core.comparison.result import Comparison
from core.comparison.run import simulate
from core.comparison.system_result import SystemResult
from core.sessions.throws import LANES
from core.stats.estimates import Z95, Estimate

GOOD_TO = 0.002  # half the width of a chance's 95% interval


def _chances(result: SystemResult) -> list[Estimate]:
    """Return every chance that a system's report gives."""
    named = [figure for key, figure in result.figures.items() if key.startswith("p_")]
    return named + result.lasting_each_hour()


def _sessions_for(chance: Estimate) -> float:
    """Return how many sessions make a chance good enough.

    A chance nearer to a half takes more. This allows for one that is nearer by the whole width of its
    interval, so that the sessions all but surely suffice.
    """
    from_a_half = max(0.0, abs(chance.value - 0.5) - (chance.high - chance.low))
    return (0.25 - from_a_half**2) * (Z95 / GOOD_TO) ** 2


def sessions_needed(comparison: Comparison) -> int:
    """Return how many sessions the unsolved systems need in all: whole batches, or those already played."""
    unsolved = [result for result in comparison.strategies if not result.solved]
    chances = [chance for result in unsolved for chance in _chances(result)]
    if all(chance.high - chance.low <= 2 * GOOD_TO for chance in chances):
        return comparison.sessions
    batches = math.ceil(max(map(_sessions_for, chances)) / LANES)
    return max(comparison.sessions, batches * LANES)


def _with_sample_of(larger: Comparison, comparison: Comparison) -> Comparison:
    """Return the larger sample with the comparison's solutions, as if its sessions had been asked for."""
    pairs = zip(larger.strategies, comparison.strategies, strict=True)
    results = tuple(replace(sampled, solved=earlier.solved) for sampled, earlier in pairs)
    return Comparison(replace(larger.setup, sessions=larger.sessions), results, larger.differences)


def play_on(comparison: Comparison, sessions: int, processes: int) -> Generator[Comparison, None, Comparison]:
    """Bring a comparison up to this many sessions, and yield it again as its sample grows.

    The solved systems play too, so that every pair has still met the same dice. All begin again at the first
    session, so each step is the comparison that its seed and its number of sessions give anywhere else.
    """
    systems = [result.system for result in comparison.strategies]
    steps = simulate(systems, replace(comparison.setup, sessions=sessions), processes)
    with closing(steps):
        for so_far in steps:
            if so_far.sessions > comparison.sessions:
                comparison = _with_sample_of(so_far, comparison)
            yield comparison
    return comparison
