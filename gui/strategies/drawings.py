"""A comparison's charts: its ranking as a picture, and those over time."""

from collections.abc import Sequence

from core.comparison import charts
from core.comparison.ranking import ENDINGS, full_name, row_figures
from core.comparison.result import Comparison
from core.report.parts import Report
from core.text.formatting import chance_words, counted
from gui.strategies.endings_bar import ink_of, ink_on, parts_of, wordings
from gui.widgets.controls import shortened
from gui.widgets.plot import Plot, money_ticks, percent_ticks

_LETTER = 0.014  # about how much of a bar one letter covers


def endings(sections: Sequence[Report], plot: Plot) -> None:
    """Draw the bar of each system, given their reports from the best to the worst."""
    plot.axes("Share of sessions", "", x_ticks=percent_ticks)
    plot.widget.showGrid(y=False)
    for at, section in enumerate(sections):
        for figure, start, end in parts_of(row_figures(section)):
            ending = figure.label.lower()
            plot.blocks([(start, end, -at - 0.4, -at + 0.4)], [ink_of(ending, plot.colors)])
            if fitting := [words for words in wordings(figure) if _LETTER * len(words) < end - start]:
                plot.write((start + end) / 2, -at, fitting[0], (0.5, 0.5), ink_on(ending, plot.colors))
    plot.name_ticks([(-at, shortened(full_name(each), 30)) for at, each in enumerate(sections)], "left")
    plot.key("", plot.colors.muted, "From left to right:")
    for name in ENDINGS.values():
        plot.key("██", ink_of(name.lower(), plot.colors), name)
    plot.span((0, 1.002), (0.5 - len(sections), 0.5))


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
            plot.band(rolls, low, high, "", series)
    if not all(result.solved for result in comparison.strategies):
        plot.key("", plot.colors.muted, "Shading shows the 95% interval")
    plot.span((0, rolls[-1]), (0, 1.03))
