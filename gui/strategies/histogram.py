"""Draw the chart of how one system's sessions end.

The ordinary bars stand on an axis of money that all the systems share. Going bust and reaching the goal
each have a bar of their own, beyond a line at either end of that axis.
"""

import math
from itertools import count

from core.comparison.charts import Column, Histogram, Histograms
from core.comparison.result import Comparison
from core.text.formatting import DOLLAR, chance_words, counted, money
from gui.widgets.plot import Plot

_MOST_STEPS = 5  # along the axis: more labels would not fit the narrowest card
_APART = 0.3  # the room for bust, and for the goal, as a share of the axis
_TOO_LOW_TO_SEE = 0.0005
_WORTH_ROOM = 0.005  # ordinary bars with a lower chance than this may be flattened


def _nets(column: Column) -> str:
    """Return words for the net results that a bar covers, such as "+$10 to +$20" or one amount."""
    low, high = money(column.low, sign=True), money(column.high, sign=True)
    return low if low == high else f"{low} to {high}"


def _reading(column: Column, exact: bool) -> str:
    """Return the sentence that is shown when the user points at a bar."""

    def chance(share: float) -> str:
        words = chance_words(share)
        return f"about {words}" if not exact and words[0].isdigit() else words

    if column.kind == "bust":
        return f"Bust ({_nets(column)}): {chance(column.chance)}."
    name = f"The goal ({_nets(column)})" if column.kind == "goal" else _nets(column)
    return f"{name}: {chance(column.chance)}. That or better: {chance(column.or_better)}."


def _round_step(least: float) -> int:
    """Return the first of $1, $2, $5, $10 and so on that is at least this many cents."""
    steps = (DOLLAR * digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def _money_ticks(axis: Histograms) -> list[tuple[float, str]]:
    """Return the round amounts that label the axis, only as far as the ordinary bars go."""
    least_gap = (axis.centres[-1] - axis.centres[0] + axis.width) / _MOST_STEPS
    step = _round_step(least_gap)
    amounts = [step * n for n in range(math.ceil(axis.low / step), axis.high // step + 1)]
    # Both sides of zero are numbered, wherever there is room.
    if amounts[0] == 0 and -axis.low > 0.8 * least_gap:
        amounts.insert(0, axis.low)
    if amounts[-1] == 0 and axis.high > 0.8 * least_gap:
        amounts.append(axis.high)
    return [(amount, money(amount, sign=True)) for amount in amounts]


def _top(bars: Histogram) -> float:
    """Return the greatest height drawn. Bust can be thirty times the other bars, and would flatten them."""
    tallest = max(column.chance for column in bars.ordinary)
    top = max(tallest, bars.bust.chance, bars.goal.chance)
    return min(top, 2 * tallest) if tallest > _WORTH_ROOM else top


def _ink(plot: Plot, kind: str) -> str:
    colors = plot.colors
    return {"bust": colors.loss, "behind": colors.edge, "ahead": colors.series[0], "goal": colors.gold}[kind]


def _draw_bar(plot: Plot, column: Column, x: float, width: float, top: float, exact: bool) -> None:
    """Draw one bar. One that is taller than `top` is cut off there, with a slash to say so."""
    if not column.chance:
        return
    height = min(top, column.chance)
    plot.blocks([(x - width / 2, x + width / 2, 0.0, height)], [_ink(plot, column.kind)])
    plot.read(x, height, _reading(column, exact))
    if column.chance > top:
        plot.strokes(
            [([x - 0.7 * width, x + 0.7 * width], [0.7 * top, 0.8 * top])], plot.colors.card, width=4
        )


def _write_legend(plot: Plot, bars: Histogram, *, has_goal: bool) -> None:
    """Name each colour that is drawn, and no other."""
    names = {
        "bust": f"Bust ({_nets(bars.bust)})",
        "behind": "Behind or even",
        "ahead": "Ahead, short of the goal" if has_goal else "Ahead",
        "goal": f"Goal ({_nets(bars.goal)})",
    }
    drawn = {column.kind for column in (bars.bust, *bars.ordinary, bars.goal) if column.chance}
    for kind, name in names.items():
        if kind in drawn:
            plot.key("██", _ink(plot, kind), name)
    if bars.bust_and_ahead >= _TOO_LOW_TO_SEE:
        plot.key("", plot.colors.muted, f"{chance_words(bars.bust_and_ahead)} are both bust and ahead")


def draw_histogram(comparison: Comparison, axis: Histograms, at: int, plot: Plot) -> None:
    """Draw the results of the system at place `at`, on the axis that all the systems share."""
    bars = axis.systems[at]
    has_goal = bool(comparison.setup.goal)
    exact = comparison.strategies[at].solved is not None
    top = _top(bars)
    start, end = axis.centres[0] - axis.width, axis.centres[-1] + axis.width
    room = _APART * (end - start)
    ceiling = 1.4 * top  # leaves space for the figures above the bars
    plot.axes("Result of a session", "Chance")
    for x, column in zip(axis.centres, bars.ordinary, strict=True):
        _draw_bar(plot, column, x, 0.88 * axis.width, top, exact)

    ticks = _money_ticks(axis)
    apart = [(bars.bust, start - 0.6 * room, start)]
    if has_goal:
        apart.append((bars.goal, end + 0.6 * room, end))
    for column, x, fence in apart:
        _draw_bar(plot, column, x, 0.4 * room, top, exact)
        plot.write(x, min(top, column.chance), chance_words(column.chance).replace(" ", "\n"), (0.5, 1))
        plot.reference([fence, fence], [0, ceiling])
        ticks.append((x, column.kind.title()))
    plot.name_ticks(ticks)

    _write_legend(plot, bars, has_goal=has_goal)
    if not exact:
        plot.key("", plot.colors.muted, f"From {counted(comparison.sessions, 'session')}")
    plot.span((start - 1.2 * room, end + 1.2 * room if has_goal else end), (0, ceiling))
