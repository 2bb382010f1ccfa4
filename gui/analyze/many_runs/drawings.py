"""The charts of many runs."""

import math

from core.analysis.charts import limits_of
from core.analysis.many_runs.report import bar_words
from core.analysis.many_runs.result import SHOWN, ManyRuns
from core.analysis.wording import share_words
from core.text.formatting import counted
from gui.analyze.drawings import log_axis
from gui.widgets.plot import Plot


def _drawn_runs(runs: ManyRuns) -> str:
    """Return words for the runs that a chart draws one by one."""
    if runs.count > SHOWN:
        return f"The first {SHOWN} runs"
    return counted(runs.count, "run")


def _fan(runs: ManyRuns, plot: Plot) -> None:
    """Draw each run's win rate as its games go by. The lines close in on the exact chance."""
    fan = runs.fan()
    x = [math.log10(games) for games in fan.games]
    across = log_axis(plot, x)
    plot.band(x, fan.low, fan.high, "Where 95% of runs are", 2)
    plot.strokes([(x, path) for path in fan.paths.tolist()], plot.colors.series[0], 70)
    if len(x) == 1:  # runs of one game have no line
        plot.dots(x * len(fan.paths), fan.paths[:, 0].tolist(), plot.colors.series[0])
    plot.key("━━━", plot.colors.series[0], _drawn_runs(runs))
    plot.reference(across, [runs.chance] * 2, f"Expected: {share_words(runs.chance, runs.games)}")
    for games, at, shares in zip(fan.games, x, fan.paths.T, strict=True):
        spread = f"{share_words(shares.min(), games)} to {share_words(shares.max(), games)}"
        plot.read(at, runs.chance, f"After {counted(games, 'game')}, these runs had won from {spread}")
    plot.span(across, fan.limits)


def _histogram(runs: ManyRuns, plot: Plot) -> None:
    """Draw how often each count of wins came up, beside how often it is expected to."""
    bars = runs.histogram()
    green, grey = plot.colors.series[0], plot.colors.edge
    plot.axes("Games won in a run", "Share of runs")
    plot.blocks(
        [(bar.fewest - 0.45, bar.most + 0.45, 0, bar.share) for bar in bars],
        [green if bar.ahead else grey for bar in bars],
    )
    if runs.ahead < runs.count:
        plot.key("██", grey, f"Behind or even: {runs.count - runs.ahead:,}")
    if runs.ahead:
        plot.key("██", green, f"Ahead: {runs.ahead:,}")
    middles = [(bar.fewest + bar.most) / 2 for bar in bars]
    plot.line(middles, [bar.chance for bar in bars], "Expected", 1, [bar_words(bar) for bar in bars])
    tallest = max(max(bar.share, bar.chance) for bar in bars)
    plot.span((bars[0].fewest - 1, bars[-1].most + 1), (0, 1.1 * tallest))


def _intervals(runs: ManyRuns, plot: Plot) -> None:
    """Draw each run's 95% interval, and pick out those that miss the true chance."""
    shown = list(enumerate(runs.intervals[:SHOWN], 1))
    plot.axes(_drawn_runs(runs), "Games won")
    for missed, ink, width, dot, name in (
        (False, plot.colors.edge, 2, 3, "Includes it"),
        (True, plot.colors.loss, 4, 11, "Misses it"),
    ):
        chosen = [(at, each) for at, each in shown if runs.misses(each) == missed]
        if not chosen:
            continue
        plot.strokes([([at, at], [each.low, each.high]) for at, each in chosen], ink, width=width)
        plot.dots([at for at, _ in chosen], [each.value for _, each in chosen], ink, dot)
        plot.key("┃", ink, name)
        for at, each in chosen:
            won, low, high = (share_words(share, runs.games) for share in each)
            plot.read(at, each.value, f"Run {at}: {won}, with 95% from {low} to {high}. {name}.")
    across = (0, len(shown) + 1)
    plot.reference(across, [runs.chance] * 2, f"The true {share_words(runs.chance, runs.games)}")
    ends = [runs.chance]
    for _, each in shown:
        ends += [each.low, each.high]
    plot.span(across, limits_of(ends))


CHARTS = {"Win rates": _fan, "Results": _histogram, "95% intervals": _intervals}
