"""The same run many times: why a neighbour got something else."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from core.analysis.many_runs import SHOWN, ManyRuns, many_runs, parse_runs
from core.errors import InputError
from core.estimates import likely_shares
from core.formatting import counted, percent
from core.parse_numbers import parse_count, parse_seed
from core.process_pool import parse_workers
from gui.analyze.drawings import log_ticks
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.commands import Command
from gui.widgets.controls import button, label, show_text, tabs
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import MARGIN, card, column, frame, row
from gui.widgets.plot import Plot
from gui.widgets.report import Report, export_button, offer_data, offer_report
from gui.widgets.runbar import RunBar, as_share
from gui.widgets.views import Views
from gui.worker import Ending
from gui.workspace import Workspace


def _fan(runs: ManyRuns, plot: Plot) -> None:
    x = [math.log10(games) for games in runs.along]
    low, high = zip(*(likely_shares(games, runs.chance) for games in runs.along), strict=True)
    plot.axes("Games played (log scale)", "Games won")
    plot.name_ticks(log_ticks(max(1, x[-1])))
    plot.band(x, low, high, "Where 95% of runs are", 2)
    plot.strokes([(x, path) for path in runs.paths.tolist()], plot.colors.series[0], 70)
    plot.key("━━━", plot.colors.series[0], counted(len(runs.paths), "run"))
    plot.reference([0, x[-1]], [runs.chance] * 2, "Expected")
    for games, at, shares in zip(runs.along, x, runs.paths.T, strict=True):
        spread = f"{percent(shares.min(), 1)} to {percent(shares.max(), 1)}"
        plot.read(at, runs.chance, f"After {counted(games, 'game')}, these runs had won from {spread}")
    reach = min(0.53, 4 / math.sqrt(runs.games) + 0.05)
    plot.span((max(0, x[-1] - 2), max(0.3, x[-1])), (runs.chance - reach, runs.chance + reach))


def _histogram(runs: ManyRuns, plot: Plot) -> None:
    bars = runs.histogram()
    middles, exact = [(low + high) / 2 for low, high, *_ in bars], [bar[3] for bar in bars]
    inks = [plot.colors.series[0] if 2 * middle > runs.games else plot.colors.edge for middle in middles]
    plot.axes("Games won in a run", "Share of runs")
    plot.blocks([(low - 0.45, high + 0.45, 0, seen) for low, high, seen, _ in bars], inks)
    plot.key("██", plot.colors.edge, "Behind or even")
    plot.key("██", plot.colors.series[0], "Ahead")
    words = [
        f"{low:,}{f' to {high:,}' * (high > low)} won: {percent(seen, 1)} of runs; the exact chance is "
        f"{percent(chance)}"
        for low, high, seen, chance in bars
    ]
    plot.line(middles, exact, "Exact binomial", 1, words)
    plot.span((bars[0][0] - 1, bars[-1][1] + 1), (0, 1.1 * max(max(bar[2:]) for bar in bars)))


def _intervals(runs: ManyRuns, plot: Plot) -> None:
    shown = list(enumerate(runs.intervals[:SHOWN], 1))
    plot.axes(f"The first {counted(len(shown), 'run')}", "Games won")
    for missed, ink, width, name in (
        (False, plot.colors.edge, 2, "Holds it"),
        (True, plot.colors.loss, 4, "Misses it"),
    ):
        chosen = [(at, each) for at, each in shown if runs.misses(each) == missed]
        plot.strokes([([at, at], each[1:]) for at, each in chosen], ink, width=width)
        plot.dots([at for at, _ in chosen], [each.value for _, each in chosen], ink, 3 + 2 * width * missed)
        plot.key("┃", ink, name)
        for at, (value, low, high) in chosen:
            plot.read(
                at,
                value,
                f"Run {at}: {percent(value)}, with 95% from {percent(low)} to {percent(high)}. {name}.",
            )
    plot.reference([0, len(shown) + 1], [runs.chance] * 2, f"The true {percent(runs.chance)}")
    ends = [runs.chance, *(end for _, each in shown for end in each)]
    margin = 0.05 * (max(ends) - min(ends))
    plot.span((0, len(shown) + 1), (min(ends) - margin, max(ends) + margin))


_CHARTS = {"Running win rates": _fan, "Results": _histogram, "95% intervals": _intervals}


class ManyRunsView(Views):
    """A count of runs, a count of games, and three charts."""

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self._workspace, self.error = workspace, error_label()
        self.result: ManyRuns
        self.runs = Field("How many runs?", partial(parse_runs, games=1), self.error, "500")
        self.games = Field("Games in each", parse_count, self.error, "1,000")
        self.seed = Field("Seed (optional)", parse_seed, self.error, hint="random")
        self.run_button = button("Run", self.run, "primary", Command.RUN)
        for field in (self.runs, self.games, self.seed):
            zoomed(field.setMaximumWidth, 130)
            field.returnPressed.connect(self.run)
        self.heading, self.summary = label("", "strong", wrap=True), label(wrap=True)
        self.charts = {name: Chart(name) for name in _CHARTS}
        self.tabs = tabs("Charts", self.charts)
        self._shown = card(
            row((self.heading, 1), export_button()), self.summary, (self.tabs, 1), spacing=2, margin=8
        )
        self._shown.hide()
        offer_data(self._shown, "craps-runs", self._rows, self._document)
        offer_report(self._shown, "craps-runs", self._report)
        fields = (captioned(field) for field in (self.runs, self.games, self.seed))
        top = row(
            back, label("Many runs", "title"), None, *fields, column(None, self.run_button), spacing=MARGIN
        )
        self._front = frame(column(top, self.error, (self._shown, 99), None, spacing=6, margin=10))
        self._front.setFocusProxy(self.runs)
        self.run_bar = RunBar()
        self.run_bar.ended.connect(self._end)
        self.turn_to(self._front)

    def run(self) -> None:
        """Play what the fields ask for."""
        try:
            games, seed = self.games.value(), self.seed.value()
            count = parse_runs(self.runs.value(), games)
        except InputError as error:
            show_text(self.error, str(error))
            return
        steps = many_runs(games, count, seed, parse_workers(None), self._workspace.dice)
        self.run_bar.start("Playing the runs", steps, lambda so_far: as_share(len(so_far.wins) / count))
        self.turn_to(self.run_bar)

    def _end(self, ending: Ending) -> None:
        show_text(self.error, ending.message)
        if ending.value and len(ending.value.wins):
            result = self.result = ending.value
            self.heading.setText(result.heading)
            self.summary.setText(result.summary)
            for name, draw in _CHARTS.items():
                self.charts[name].present(partial(draw, result), result.heading)
            self._shown.show()
        self.turn_to(self._front)

    def _rows(self) -> list[Sequence[object]]:
        return [(self.result.heading, ""), ("run", "wins"), *enumerate(self.result.wins.tolist(), 1)]

    def _document(self) -> dict[str, Any]:
        result = self.result
        return {
            "games": result.games,
            "seed": result.seed,
            "dice": result.dice.words,
            "runs": result.as_json(),
        }

    def _report(self) -> Report:
        return Report("Craps: many runs", self.result.heading, [self.result.summary, *self.charts.values()])
