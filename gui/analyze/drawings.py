"""The charts of one run."""

import math

from core.analysis import charts
from core.analysis.result import Analysis
from core.formatting import counted, percent
from gui.widgets.plot import Plot

_THOUSANDS = ("", "k", "M", "B", "T")


def _convergence(analysis: Analysis, plot: Plot) -> None:
    path = charts.convergence(analysis)
    x = [math.log10(games) for games in path.games]
    right = max(1.0, x[-1])
    plot.axes("Games played (log scale)", "Games won")
    plot.name_ticks([(n, f"{10 ** (n % 3)}{_THOUSANDS[n // 3]}") for n in range(int(right) + 1)])
    plot.band(x, path.low, path.high, "Where 95% of runs are")
    plot.reference([0, right], [float(path.exact)] * 2, f"Exact: {percent(path.exact)}")
    plot.line(
        x,
        path.won,
        "This run",
        words=[
            f"After {counted(n, 'game')}: {percent(won, 3)} won"
            for n, won in zip(path.games, path.won, strict=True)
        ],
    )
    plot.span((-0.03, right + 0.03), (-0.03, 1.03))


def _lengths(analysis: Analysis, plot: Plot) -> None:
    plot.bars(charts.lengths(analysis), "Rolls in a game", "Share of games", "This run")


def _totals(analysis: Analysis, plot: Plot) -> None:
    plot.bars(charts.totals(analysis.totals), "Total of the dice", "Share of rolls", "This run")


def _decisions(analysis: Analysis, plot: Plot) -> None:
    plot.bars(charts.decisions(analysis), "How the game ended", "Share of games", "This run")


CHARTS = {
    "Win rate": _convergence,
    "Game lengths": _lengths,
    "Totals rolled": _totals,
    "Decisions": _decisions,
}
