"""The charts of one run."""

import math

from core.analysis import charts
from core.analysis.result import Analysis
from core.analysis.wording import share_words
from core.text.formatting import counted
from gui.widgets.plot import Plot

GAME_LENGTHS = "Game lengths"
_THOUSANDS = ("", "k", "M", "B", "T")
_NARROWEST_AXIS = 0.3  # in powers of ten, so that a run of one game still has an axis
_AXIS_MARGIN = 0.02


def _power_of_ten(power: int) -> str:
    """Write a power of ten briefly: 2 gives "100", and 4 gives "10k"."""
    thousands, zeros = divmod(power, 3)
    return f"{10**zeros}{_THOUSANDS[thousands]}"


def log_axis(plot: Plot, x: list[float]) -> tuple[float, float]:
    """Set up a chart of win rate against games, and return the two ends of its bottom axis.

    `x` holds the base-10 logarithms of the counts of games, in order.
    """
    left = x[0]
    right = max(x[-1], left + _NARROWEST_AXIS)
    plot.axes("Games played (log scale)", "Games won")
    plot.name_ticks([(power, _power_of_ten(power)) for power in range(int(right) + 1)])
    return left - _AXIS_MARGIN, right + _AXIS_MARGIN


def _convergence(analysis: Analysis, plot: Plot) -> None:
    """Draw the run's win rate as the games go by, over the band where 95% of runs lie."""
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
        charts.totals(analysis.totals, analysis.dice, analysis.game),
        "Total of the dice",
        "Share of rolls",
        "This run",
    )


def _decisions(analysis: Analysis, plot: Plot) -> None:
    plot.bars(charts.decisions(analysis), "How the game ended", "Share of games", "This run")


CHARTS = {
    "Win rate": _convergence,
    GAME_LENGTHS: _lengths,
    "Totals rolled": _totals,
    "How games ended": _decisions,
}
