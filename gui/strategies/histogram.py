"""Draw the chart of how one system's sessions end.

The ordinary bars stand on an axis of money. Going bust and reaching the goal each have a bar of their own,
beyond a line at either end of that axis.
"""

import math
from itertools import count

from core.comparison.charts import Column, Histogram, histogram
from core.comparison.system_result import SystemResult
from core.text.formatting import DOLLAR, chance_words, counted, money
from gui.widgets.plot import Plot, percent_ticks

_MOST_STEPS = 5  # along the axis: more labels would not fit the narrowest window
_APART = 0.3  # the room for bust, and for the goal, as a share of the axis
_TOO_LOW_TO_SEE = 0.0005


def _nets(column: Column) -> str:
    """Return words for the net results that a bar covers, such as "+$10 to +$20" or one amount."""
    low, high = money(column.low, sign=True), money(column.high, sign=True)
    return low if low == high else f"{low} to {high}"


def _chance(share: float, exact: bool) -> str:
    words = chance_words(share)
    return f"about {words}" if not exact and words[0].isdigit() else words


def _reading(column: Column, exact: bool) -> str:
    """Return the sentence that is shown when the user points at a bar."""
    chance = _chance(column.chance, exact)
    if column.kind == "bust":
        return f"Bust ({_nets(column)}): {chance}."
    name = f"The goal ({_nets(column)})" if column.kind == "goal" else _nets(column)
    return f"{name}: {chance}. That or better: {_chance(column.or_better, exact)}."


def _round_step(least: float) -> int:
    """Return the first of $1, $2, $5, $10 and so on that is at least this many cents."""
    steps = (DOLLAR * digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= least))


def _money_ticks(bars: Histogram) -> list[tuple[float, str]]:
    """Return the round amounts that label the axis, only as far as the ordinary bars go."""
    least_gap = (bars.centres[-1] - bars.centres[0] + bars.width) / _MOST_STEPS
    step = _round_step(least_gap)
    amounts = [step * n for n in range(math.ceil(bars.low / step), bars.high // step + 1)]
    # Both sides of zero are numbered, wherever there is room.
    if amounts[0] == 0 and -bars.low > 0.8 * least_gap:
        amounts.insert(0, bars.low)
    if amounts[-1] == 0 and bars.high > 0.8 * least_gap:
        amounts.append(bars.high)
    return [(amount, money(amount, sign=True)) for amount in amounts]


def _chance_ticks(chance: float) -> str:
    """Write a chance on the axis, but not in the room for figures above 100%."""
    return percent_ticks(chance) if chance <= 1 else ""


def _ink(plot: Plot, kind: str) -> str:
    colors = plot.colors
    return {"bust": colors.loss, "behind": colors.edge, "ahead": colors.gain, "goal": colors.gold}[kind]


def _draw_bar(plot: Plot, column: Column, x: float, width: float, exact: bool) -> None:
    if column.chance:
        plot.blocks([(x - width / 2, x + width / 2, 0.0, column.chance)], [_ink(plot, column.kind)])
        plot.read(x, column.chance, _reading(column, exact))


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


def draw_histogram(result: SystemResult, plot: Plot) -> None:
    """Draw every bar at its full height, however that flattens the others."""
    bars = histogram(result)
    has_goal = bool(result.best.setup.goal)
    exact = result.solved is not None
    top = max(column.chance for column in (bars.bust, *bars.ordinary, bars.goal))
    start, end = bars.centres[0] - bars.width, bars.centres[-1] + bars.width
    room = _APART * (end - start)
    ceiling = 1.25 * top  # leaves space for the figures above the bars
    plot.axes("Result of a session", "Chance", y_ticks=_chance_ticks)
    for x, column in zip(bars.centres, bars.ordinary, strict=True):
        _draw_bar(plot, column, x, 0.88 * bars.width, exact)

    ticks = _money_ticks(bars)
    apart = [(bars.bust, start - 0.6 * room, start)]
    if has_goal:
        apart.append((bars.goal, end + 0.6 * room, end))
    for column, x, fence in apart:
        _draw_bar(plot, column, x, 0.4 * room, exact)
        plot.write(x, column.chance, _chance(column.chance, exact), (0.5, 1))
        plot.reference([fence, fence], [0, ceiling])
        ticks.append((x, column.kind.title()))
    plot.name_ticks(ticks)

    _write_legend(plot, bars, has_goal=has_goal)
    if result.sample and not exact:
        plot.key("", plot.colors.muted, f"From {counted(result.sample.sessions, 'session')}")
    plot.span((start - 1.2 * room, end + 1.2 * room if has_goal else end), (0, ceiling))
