"""A comparison's three charts."""

from core.lab import charts
from core.lab.comparison import Comparison, Standing
from gui.widgets.chart import Chart, money_ticks


def distribution(comparison: Comparison, chart: Chart) -> None:
    edges, shares = charts.distribution(comparison)
    chart.axes("Result of a session", "Share of sessions", x_ticks=money_ticks)
    top = 1.06 * max(map(max, shares))
    steps = [edge for edge in edges for _ in range(2)]
    for series, (standing, heights) in enumerate(zip(comparison.strategies, shares, strict=True)):
        chart.line(steps, [0, *(height for height in heights for _ in range(2)), 0], standing.name, series)
    chart.reference([0, 0], [0, top], "Even")
    margin = (edges[1] - edges[0]) / 2
    chart.span((edges[0] - margin, edges[-1] + margin), (0, top))


def bankroll(comparison: Comparison, series: int, chart: Chart) -> None:
    standing: Standing = comparison.strategies[series]
    rolls, (lowest, low, median, high, highest) = charts.bankroll_bands(comparison, standing)
    start = comparison.setup.bankroll
    chart.axes("Rolls", "Bankroll", y_ticks=money_ticks)
    chart.band(rolls, lowest, highest, "5th to 95th percentile", series, 40)
    chart.band(rolls, low, high, "25th to 75th", series, 80)
    chart.line(rolls, median, f"{standing.name}, median", series)
    chart.reference([0, rolls[-1]], [start, start], "Start")
    margin = max(100, 0.05 * (max(highest) - min(lowest)))
    chart.span((0, rolls[-1]), (max(-margin, min(lowest) - margin), max(highest) + margin))


def survival(comparison: Comparison, chart: Chart) -> None:
    chart.axes("Rolls", "Sessions not yet bust")
    least = 0.95
    for series, standing in enumerate(comparison.strategies):
        rolls, shares = charts.survival(comparison, standing)
        value, low, high = zip(*shares, strict=True)
        chart.line(rolls, value, standing.name, series)
        chart.band(rolls, low, high, "95% intervals" if standing is comparison.strategies[-1] else "", series)
        least = min(least, *low)
    margin = 0.04 * (1 - least)
    chart.span((0, comparison.setup.rolls), (least - margin, 1 + margin))
