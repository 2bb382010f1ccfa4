"""The charts of one run."""

import math

from core.analysis import charts
from core.analysis.result import Analysis
from core.formatting import counted, percent
from gui.widgets.plot import Plot

_THOUSANDS = ("", "k", "M", "B", "T")


def log_ticks(last: float) -> list[tuple[float, str]]:
    """A label for each power of ten, up to this one."""
    return [(n, f"{10 ** (n % 3)}{_THOUSANDS[n // 3]}") for n in range(int(last) + 1)]


def _convergence(analysis: Analysis, plot: Plot) -> None:
    path = charts.convergence(analysis)
    x = [math.log10(games) for games in path.games]
    first, low, high = charts.funnel(path)
    left, right = math.log10(first), max(1.0, x[-1])
    plot.axes("Games played (log scale)", "Games won")
    plot.name_ticks(log_ticks(right))
    plot.band(x, path.low, path.high, "Where 95% of runs are")
    plot.reference([0, right], [float(path.exact)] * 2, f"Expected: {percent(path.exact)}")
    plot.line(
        x,
        path.won,
        "This run",
        words=[
            f"After {counted(n, 'game')}: {percent(won, 3)} won"
            for n, won in zip(path.games, path.won, strict=True)
        ],
    )
    plot.span((left - 0.02, right + 0.02), (low, high))


def _lengths(analysis: Analysis, plot: Plot) -> None:
    plot.bars(charts.lengths(analysis), "Rolls in a game", "Share of games", "This run")


def _totals(analysis: Analysis, plot: Plot) -> None:
    plot.bars(
        charts.totals(analysis.totals, analysis.dice), "Total of the dice", "Share of rolls", "This run"
    )


def _decisions(analysis: Analysis, plot: Plot) -> None:
    plot.bars(charts.decisions(analysis), "How the game ended", "Share of games", "This run")


CHARTS = {
    "Win rate": _convergence,
    "Game lengths": _lengths,
    "Totals rolled": _totals,
    "Decisions": _decisions,
}
