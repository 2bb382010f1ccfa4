"""A comparison's charts over time."""

from core.comparison import charts
from core.comparison.result import Comparison
from core.text.formatting import chance_words, counted
from gui.widgets.plot import Plot, money_ticks


def bankroll(comparison: Comparison, series: int, plot: Plot) -> None:
    """Draw how one system's money spreads out as the rolls go by. `series` is its place in the list."""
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
    """Draw each system's chance of still playing, which means that it has neither gone bust nor left."""
    plot.axes("Rolls", "Chance of still playing")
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
