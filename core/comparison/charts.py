"""The numbers behind a comparison's charts. Money is cents."""

import math
from bisect import bisect
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.comparison.batch import checkpoints
from core.comparison.figures import Sampled
from core.comparison.result import Comparison
from core.comparison.system_result import SystemResult
from core.estimates import Estimate

_BINS = 26
_TAIL = 0.005  # of a system's sessions, pooled in the bar at each end


class Column(NamedTuple):
    """A bar of a histogram: the nets from `low` to `high`, their chance, and that of those or better."""

    kind: str  # bust, behind, ahead or goal
    low: int
    high: int
    chance: float
    or_better: float


class Histograms(NamedTuple):
    """Bars of one width from `start`. Each system's list has bust first and the goal last."""

    start: int
    width: int
    systems: list[list[Column]]


def _percentile(result: SystemResult, share: float) -> int:
    nets, chances = result.best.distribution
    return int(nets[min(int(chances.cumsum().searchsorted(share)), len(nets) - 1)])


def histograms(comparison: Comparison) -> Histograms:
    """Every system's results on one axis. Those under the minimum, or at the goal, stand apart."""
    setup = comparison.setup
    floor = setup.minimum - setup.bankroll
    goal = setup.goal - setup.bankroll if setup.goal else 2**60
    low = max(floor, min(0, *(_percentile(result, _TAIL) for result in comparison.strategies)))
    high = min(goal - 1, max(1, *(_percentile(result, 1 - _TAIL) for result in comparison.strategies)))
    # Flat bets move the net two units apart; bins of any other width would show false peaks.
    grain = 2 * (setup.unit or setup.minimum) if high - low > 16 * setup.minimum else setup.minimum
    width = grain * max(1, math.ceil((high - low) / _BINS / grain))
    # A bar takes in its upper edge, so that breaking even is not counted as ahead.
    edges = np.arange((low - 1) // width, (high - 1) // width + 2) * width
    cuts = np.clip([-(2**60), floor, *edges[1:-1] + 1, goal, 2**60], None, 2**60)
    cuts[2:-1] = np.clip(cuts[2:-1], floor, goal)
    return Histograms(int(edges[0]), width, [_columns(result, cuts) for result in comparison.strategies])


def _columns(result: SystemResult, cuts: Array) -> list[Column]:
    nets, chances = result.best.distribution
    places = nets.searchsorted(cuts).tolist()
    kinds = ["bust", *("ahead" if cut > 0 else "behind" for cut in cuts[1:-2]), "goal"]
    found = []
    for kind, (start, end) in zip(kinds, pairwise(places), strict=True):
        low, high = (int(nets[start]), int(nets[end - 1])) if end > start else (0, 0)
        found.append(
            Column(
                kind, low, high, float(chances[start:end].sum()), max(0.0, 1 - float(chances[:start].sum()))
            )
        )
    return found


def _rolls_shown(comparison: Comparison) -> list[int]:
    """The checkpoints, up to where nearly every session of an open-ended comparison is over."""
    rolls = checkpoints(comparison.setup)
    if not comparison.setup.open_ended:
        return rolls
    longest = 5 * max(result.figures["mean_rolls"].value for result in comparison.strategies)
    return rolls[: bisect(rolls, longest) + 1]


def bankroll_bands(comparison: Comparison, sample: Sampled) -> tuple[list[int], list[list[float]]]:
    """The 5th, 25th, 50th, 75th and 95th percentiles of the bankroll after each count of rolls."""
    rolls = _rolls_shown(comparison)
    return rolls, (sample.bands[:, : len(rolls)] + comparison.setup.bankroll).tolist()


def survival(comparison: Comparison, result: SystemResult) -> tuple[list[int], list[Estimate]]:
    """The chance of still playing after each count of rolls."""
    rolls = _rolls_shown(comparison)
    return rolls, [result.best.lasting(n) for n in rolls]
