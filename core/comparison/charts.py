"""Work out the numbers behind a comparison's charts. Money is in cents."""

import math
from bisect import bisect
from typing import NamedTuple

import numpy as np

from core.comparison.batch import checkpoints
from core.comparison.figures import Sampled
from core.comparison.result import Comparison
from core.comparison.system_result import SystemResult
from core.sessions.setup import Setup
from core.stats.arrays import Array
from core.stats.estimates import Estimate

_BINS = 26  # about how many bars a histogram has
_NARROW_RANGE = 16  # table minimums: nets within this range get a bar for each minimum
_MEAN_LENGTHS_SHOWN = 5  # a chart of sessions with no set length covers this many times their mean length
_TAIL = 0.005  # of a system's sessions, pooled in the bar at each end
_ROUNDING = 1e-9  # of a chance: all that is left of it when an equal one is taken away


class Column(NamedTuple):
    """One bar of a histogram. It holds the chance of the nets from `low` to `high`.

    `or_better` is the chance of a net of `low` or more, in this bar or any other.
    """

    kind: str  # bust, behind, ahead or goal
    low: int
    high: int
    chance: float
    or_better: float


class Histogram(NamedTuple):
    """One system's bars. The bars of a kind, such as "ahead", add up to the figure of that name.

    A session can be bust and yet ahead, if it began with too little for its bet. It then counts in
    both figures, and so in two bars.
    """

    bust: Column
    ordinary: list[Column]  # behind or ahead, and short of the goal
    goal: Column
    bust_and_ahead: float
    centres: list[float]  # where the ordinary bars stand
    width: int
    low: int  # the nets that the axis may name
    high: int


class _Nets(NamedTuple):
    """Some of the nets that a system can end with, in ascending order, and their chances."""

    values: Array
    chances: Array

    def where(self, wanted: Array) -> "_Nets":
        """Return the part that a mask selects."""
        return _Nets(self.values[wanted], self.chances[wanted])


class _Endings(NamedTuple):
    """A system's final nets, divided by the part of the histogram in which they are drawn."""

    every: _Nets
    bust: _Nets
    ordinary: _Nets
    goal: _Nets


def _endings(result: SystemResult) -> _Endings:
    """Divide a system's nets among going bust, reaching the goal, and all the rest."""
    setup = result.best.setup
    every = _Nets(*result.best.distribution)
    bust = _Nets(*result.best.bust_distribution)
    net_at_goal = setup.goal - setup.bankroll if setup.goal else math.inf
    at_goal = every.values >= net_at_goal
    # A session that is bust and yet ahead also stays among the ordinary bars.
    bust_behind = bust.where(bust.values <= 0)
    remaining = every.chances.copy()
    remaining[every.values.searchsorted(bust_behind.values)] -= bust_behind.chances
    is_ordinary = ~at_goal & (remaining > _ROUNDING * every.chances)
    ordinary = _Nets(every.values, remaining).where(is_ordinary)
    return _Endings(every, bust, ordinary, every.where(at_goal))


def _usual_range(nets: _Nets) -> tuple[int, int]:
    """Return the lowest and highest net outside the rare tails, widened to include zero."""
    this_or_worse = nets.chances.cumsum()
    this_or_better = nets.chances[::-1].cumsum()[::-1]
    usual = (this_or_worse >= _TAIL) & (this_or_better >= _TAIL)
    shown = nets.values[usual] if usual.any() else nets.values
    return int(shown.min(initial=0)), int(shown.max(initial=0))


def _bar_width(setup: Setup, net_range: int) -> int:
    """Return a width in cents that divides this range of nets into about `_BINS` bars, or fewer."""
    step = setup.minimum
    if net_range > _NARROW_RANGE * setup.minimum:
        # Flat bets move the net two units apart; bars of any other width would show false peaks.
        step = 2 * (setup.unit or setup.minimum)
    return step * max(1, math.ceil(net_range / _BINS / step))


def histogram(result: SystemResult) -> Histogram:
    """Sort a system's results into bars. Going bust and reaching the goal get bars apart from the rest."""
    every, bust, ordinary, goal = _endings(result)
    low, high = _usual_range(ordinary)
    width = _bar_width(result.best.setup, high - low)
    # A bar takes in its upper edge, and one is always past zero, so that none holds both even and ahead.
    first = min(-1, math.ceil(low / width))
    last = max(1, math.ceil(high / width))
    tops = [width * n for n in range(first, last + 1)]
    one_net_each = not (ordinary.values % width).any()
    centres = [top if one_net_each else top - width / 2 for top in tops]
    # The first bar and the last also take in the tails.
    places = np.searchsorted(tops[:-1], ordinary.values)
    columns = [
        _column("ahead" if top > 0 else "behind", ordinary.where(places == at), every)
        for at, top in enumerate(tops)
    ]
    bust_and_ahead = float(bust.where(bust.values > 0).chances.sum())
    return Histogram(
        _column("bust", bust, every),
        columns,
        _column("goal", goal, every),
        bust_and_ahead,
        centres,
        width,
        low,
        high,
    )


def _column(kind: str, nets: _Nets, every: _Nets) -> Column:
    """Make the bar that holds `nets`, which are a part of `every` net of the system."""
    if not len(nets.values):
        return Column(kind, 0, 0, 0.0, 0.0)
    low, high = int(nets.values[0]), int(nets.values[-1])
    worse = float(every.where(every.values < low).chances.sum())
    return Column(kind, low, high, min(1.0, float(nets.chances.sum())), max(0.0, 1 - worse))


def _rolls_shown(comparison: Comparison) -> list[int]:
    """Return the checkpoints to draw. With no set length, they stop once nearly all sessions are over."""
    rolls = checkpoints(comparison.setup)
    if not comparison.setup.open_ended:
        return rolls
    longest = _MEAN_LENGTHS_SHOWN * max(
        result.figures["mean_rolls"].value for result in comparison.strategies
    )
    return rolls[: bisect(rolls, longest) + 1]


def bankroll_bands(comparison: Comparison, sample: Sampled) -> tuple[list[int], list[list[float]]]:
    """Return counts of rolls, and the bankroll after each at percentiles 5, 25, 50, 75 and 95."""
    rolls = _rolls_shown(comparison)
    return rolls, (sample.bands[:, : len(rolls)] + comparison.setup.bankroll).tolist()


def survival(comparison: Comparison, result: SystemResult) -> tuple[list[int], list[Estimate]]:
    """Return counts of rolls, and the chance of still playing after each."""
    rolls = _rolls_shown(comparison)
    return rolls, [result.best.lasting(n) for n in rolls]
