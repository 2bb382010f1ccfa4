"""The numbers behind a comparison's charts. Money is cents."""

import math
from bisect import bisect
from typing import NamedTuple

import numpy as np

from core.comparison.batch import checkpoints
from core.comparison.figures import Sampled
from core.comparison.result import Comparison
from core.comparison.system_result import SystemResult
from core.stats.arrays import Array
from core.stats.estimates import Estimate

_BINS = 26
_TAIL = 0.005  # of a system's sessions, pooled in the bar at each end
_ROUNDING = 1e-9  # of a chance: all that is left of it when an equal one is taken away


class Column(NamedTuple):
    """A bar of a histogram: the nets from `low` to `high`, their chance, and that of `low` or better."""

    kind: str  # bust, behind, ahead or goal
    low: int
    high: int
    chance: float
    or_better: float


class Histogram(NamedTuple):
    """One system's bars. Those of one kind add up to that figure of its result.

    A session can be bust and yet ahead, if it began with too little for its bet. It then counts in
    both figures, and so in two bars.
    """

    bust: Column
    ordinary: list[Column]  # behind or ahead, and short of the goal
    goal: Column
    bust_and_ahead: float


class Histograms(NamedTuple):
    """The axis that the systems' ordinary bars share, and each system's bars."""

    centres: list[float]  # where the ordinary bars stand
    width: int
    low: int  # the nets that the axis may name
    high: int
    systems: list[Histogram]


class _Nets(NamedTuple):
    """Some of a system's results: each net, ascending, and its chance."""

    values: Array
    chances: Array

    def where(self, wanted: Array) -> "_Nets":
        return _Nets(self.values[wanted], self.chances[wanted])


class _Endings(NamedTuple):
    """A system's results, sorted by where they are drawn."""

    every: _Nets
    bust: _Nets
    ordinary: _Nets
    goal: _Nets


def _endings(result: SystemResult) -> _Endings:
    setup = result.best.setup
    every, bust = _Nets(*result.best.distribution), _Nets(*result.best.bust_distribution)
    at_goal = every.values >= (setup.goal - setup.bankroll if setup.goal else math.inf)
    bust_behind = bust.where(bust.values <= 0)
    left = every.chances.copy()
    left[every.values.searchsorted(bust_behind.values)] -= bust_behind.chances
    ordinary = _Nets(every.values, left).where(~at_goal & (left > _ROUNDING * every.chances))
    return _Endings(every, bust, ordinary, every.where(at_goal))


def _usual_range(all_nets: list[_Nets]) -> tuple[int, int]:
    """The nets that leave out only each system's tails. Zero is always among them."""
    low = high = 0
    for values, chances in all_nets:
        usual = (chances.cumsum() >= _TAIL) & (chances[::-1].cumsum()[::-1] >= _TAIL)
        shown = values[usual] if usual.any() else values
        low, high = int(shown.min(initial=low)), int(shown.max(initial=high))
    return low, high


def histograms(comparison: Comparison) -> Histograms:
    """Every system's results on one axis. Going bust and reaching the goal stand apart from it."""
    setup = comparison.setup
    endings = [_endings(result) for result in comparison.strategies]
    low, high = _usual_range([each.ordinary for each in endings])
    # Flat bets move the net two units apart; bins of any other width would show false peaks.
    grain = 2 * (setup.unit or setup.minimum) if high - low > 16 * setup.minimum else setup.minimum
    width = grain * max(1, math.ceil((high - low) / _BINS / grain))
    # A bar takes in its upper edge, and one is always past zero, so that none holds both even and ahead.
    first, last = min(-1, math.ceil(low / width)), max(1, math.ceil(high / width))
    tops = [width * n for n in range(first, last + 1)]
    one_net_each = not any((each.ordinary.values % width).any() for each in endings)
    centres = [top if one_net_each else top - width / 2 for top in tops]
    return Histograms(centres, width, low, high, [_histogram(each, tops) for each in endings])


def _histogram(endings: _Endings, tops: list[int]) -> Histogram:
    every, bust, ordinary, goal = endings
    # The first bar and the last also take in the tails.
    places = np.searchsorted(tops[:-1], ordinary.values)
    columns = [
        _column("ahead" if top > 0 else "behind", ordinary.where(places == at), every)
        for at, top in enumerate(tops)
    ]
    bust_and_ahead = float(bust.where(bust.values > 0).chances.sum())
    return Histogram(_column("bust", bust, every), columns, _column("goal", goal, every), bust_and_ahead)


def _column(kind: str, nets: _Nets, every: _Nets) -> Column:
    if not len(nets.values):
        return Column(kind, 0, 0, 0.0, 0.0)
    low, high = int(nets.values[0]), int(nets.values[-1])
    worse = float(every.where(every.values < low).chances.sum())
    return Column(kind, low, high, min(1.0, float(nets.chances.sum())), max(0.0, 1 - worse))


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
