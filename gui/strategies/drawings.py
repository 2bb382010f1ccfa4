"""A comparison's charts."""

from functools import partial

from core.comparison import charts
from core.comparison.charts import Column, Histograms
from core.comparison.result import Comparison
from core.formatting import chance_words, counted, money, percent
from core.sessions.exact import MOST_LEFT_OUT
from gui.widgets.plot import Plot, money_ticks

_APART = 3  # bars' widths, from the ordinary bars to those for bust and for the goal


def _reading(column: Column, exact: bool) -> str:
    def chance(share: float) -> str:
        if 0 < min(share, 1 - share) < MOST_LEFT_OUT:
            return f"under {percent(MOST_LEFT_OUT)}" if share < 0.5 else f"over {percent(1 - MOST_LEFT_OUT)}"
        return ("" if exact else "about ") + chance_words(share)

    low, high = money(column.low, sign=True), money(column.high, sign=True)
    nets = low if low == high else f"{low} to {high}"
    name = {"bust": f"Bust ({nets})", "goal": f"The goal ({nets})"}.get(column.kind, nets)
    return f"{name}: {chance(column.chance)}. That or better: {chance(column.or_better)}."


def histogram(comparison: Comparison, all_bars: Histograms, at: int, plot: Plot) -> None:
    """One system's results, on the axis that all share."""
    start, width, systems = all_bars
    (bust, *ordinary, goal), colors = systems[at], plot.colors
    exact, end = comparison.strategies[at].solved is not None, start + width * len(ordinary)
    # A bar for bust can be thirty times the others, which would flatten them; it is broken off instead.
    tallest = max(column.chance for column in ordinary)
    top = max(column.chance for column in systems[at])
    if tallest > 0.005:
        top = min(top, 2 * tallest)
    plot.axes("Result of a session", "Chance")
    # The first bar may start past the bankroll, and no tick should name a loss that cannot happen.
    first_tick = start if start >= -comparison.setup.bankroll else start + width
    plot.number_ticks(first_tick, end, partial(money, sign=True))
    placed = [(start + width * (n + 0.5), width * 0.44, column) for n, column in enumerate(ordinary)]
    gap = max(_APART * width, (end - start) / 9)
    ends = [(start - gap / 2, bust)] + ([(end + gap / 2, goal)] if comparison.setup.goal else [])
    placed += [(x, gap / 4, column) for x, column in ends]
    inks = {"bust": colors.loss, "behind": colors.edge, "ahead": colors.series[0], "goal": colors.gold}
    boxes = [(x - half, x + half, 0.0, min(top, column.chance)) for x, half, column in placed]
    plot.blocks(boxes, [inks[column.kind] for _, _, column in placed])
    for x, column in ends:
        plot.write(
            x, min(top, column.chance), f"{column.kind.title()}\n{chance_words(column.chance)}", (0.5, 1)
        )
        if column.chance > top:
            plot.strokes([([x - gap / 3, x + gap / 3], [0.7 * top, 0.8 * top])], colors.card, width=4)
    for x, _, column in placed:
        if column.chance:
            plot.read(x, min(top, column.chance), _reading(column, exact))
    plot.key("██", inks["behind"], "Behind or even")
    plot.key("██", inks["ahead"], "Ahead")
    plot.key("", colors.muted, "Exact" if exact else f"From {counted(comparison.sessions, 'session')}")
    plot.span((start - gap * 1.1, end + (gap * 1.1 if comparison.setup.goal else width)), (0, 1.6 * top))


def bankroll(comparison: Comparison, series: int, plot: Plot) -> None:
    """How one system's money spreads out as the rolls go by."""
    result = comparison.strategies[series]
    assert result.sample
    rolls, (lowest, low, median, high, highest) = charts.bankroll_bands(comparison, result.sample)
    start = comparison.setup.bankroll
    plot.axes("Rolls", "Bankroll", y_ticks=money_ticks)
    plot.band(rolls, lowest, highest, "5th to 95th percentile", series, 40)
    plot.band(rolls, low, high, "25th to 75th", series, 80)
    plot.line(rolls, median, f"{result.name}, median", series)
    plot.reference([0, rolls[-1]], [start, start], "Start")
    margin = max(100, 0.05 * (max(highest) - min(lowest)))
    plot.span((0, rolls[-1]), (max(-margin, min(lowest) - margin), max(highest) + margin))


def survival(comparison: Comparison, plot: Plot) -> None:
    """The chance of still having money, for every system."""
    plot.axes("Rolls", "Chance of not being bust")
    for series, result in enumerate(comparison.strategies):
        rolls, shares = charts.survival(comparison, result)
        value, low, high = zip(*shares, strict=True)
        words = [
            f"{result.name}, after {counted(n, 'roll')}: {chance_words(p)}"
            for n, p in zip(rolls, value, strict=True)
        ]
        plot.line(rolls, value, result.name, series, words)
        if not result.solved:
            plot.band(rolls, low, high, "95% interval", series)
    plot.span((0, rolls[-1]), (0, 1.03))
