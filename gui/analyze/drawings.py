"""The charts of one run."""

import math

from core.analysis import charts
from core.analysis.result import Analysis
from core.analysis.wording import share_words
from core.text.formatting import counted
from gui.widgets.plot import Plot

_THOUSANDS = ("", "k", "M", "B", "T")


def log_axis(plot: Plot, x: list[float]) -> tuple[float, float]:
    """Set up the axes of a win rate over these logarithms of games, and return the ends of the bottom one."""
    left, right = x[0], max(x[-1], x[0] + 0.3)
    plot.axes("Games played (log scale)", "Games won")
    plot.name_ticks([(n, f"{10 ** (n % 3)}{_THOUSANDS[n // 3]}") for n in range(int(right) + 1)])
    return left - 0.02, right + 0.02


def _convergence(analysis: Analysis, plot: Plot) -> None:
    path = charts.funnel(charts.convergence(analysis))
    x = [math.log10(games) for games in path.games]
    across = log_axis(plot, x)
    plot.band(x, path.low, path.high, "Where 95% of runs are")
    plot.reference(across, [float(path.exact)] * 2, f"Expected: {share_words(path.exact, analysis.games)}")
    plot.line(
        x,
        path.won,
        "This run",
        words=[
            f"After {counted(n, 'game')}: {share_words(won, n)} won"
            for n, won in zip(path.games, path.won, strict=True)
        ],
    )
    plot.span(across, path.limits)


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
