"""A finished run: its five figures, its charts, and the runs before it."""

import math
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QFrame, QWidget

from core.analysis import charts, report
from core.analysis.result import Analysis
from core.export import csv_bytes, json_text
from core.text import percent
from gui.widgets.basics import Stat, button, card, column, label, restyle, row, tabs, tone_of
from gui.widgets.chart import Chart
from gui.widgets.files import export
from gui.widgets.sheet import TWO_LINES, Sheet

_THOUSANDS = ("", "k", "M", "B", "T")


def _convergence(analysis: Analysis, chart: Chart) -> None:
    path = charts.convergence(analysis)
    x = [math.log10(games) for games in path.games]
    right = max(1.0, x[-1])
    chart.axes("Games played (log scale)", "Games won")
    chart.name_ticks([(n, f"{10 ** (n % 3)}{_THOUSANDS[n // 3]}") for n in range(int(right) + 1)])
    chart.band(x, path.low, path.high, "Where 95% of runs are")
    chart.reference([0, right], [float(path.exact)] * 2, f"Exact: {percent(path.exact)}")
    chart.line(x, path.won, "This run")
    chart.span((-0.03, right + 0.03), (-0.03, 1.03))


def _lengths(analysis: Analysis, chart: Chart) -> None:
    chart.bars(charts.lengths(analysis), "Rolls in a game", "Share of games", "This run")


def _totals(analysis: Analysis, chart: Chart) -> None:
    chart.bars(charts.totals(analysis.totals), "Total of the dice", "Share of rolls", "This run")


def _decisions(analysis: Analysis, chart: Chart) -> None:
    chart.bars(charts.decisions(analysis), "How the game ended", "Share of games", "This run")


_CHARTS = {
    "Win rate": _convergence,
    "Game lengths": _lengths,
    "Totals rolled": _totals,
    "Decisions": _decisions,
}


class FigureCard(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.stat, self.notes = Stat(name), label("", "small", wrap=True)
        self.setLayout(column(self.stat, self.notes, None, spacing=2, margin=9))

    def show_figure(self, figure: report.Figure, tone: str, crowded: bool) -> None:
        restyle(self.stat.value, "role", "heading" if crowded else "figure")
        self.stat.show_value(figure.value, tone)
        self.notes.setText(f"Exact {figure.exact}\n95%: {figure.interval}" if figure.exact else "")


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.runs: list[Analysis] = []
        self.heading, self.verdict = label("", "heading"), label(wrap=True)
        self.heading.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.csv_button = button("Export CSV", self._export_csv, "link")
        self.json_button = button("Export JSON", self._export_json, "link")
        self.png_button = button("Save chart", self._export_png, "link")
        self.cards = [FigureCard(name) for name in report.FIGURES]
        self.charts = {name: Chart(name) for name in _CHARTS}
        self.tabs = tabs("Charts", dict(self.charts))
        self.earlier = Sheet("Runs so far", ("Games", "Won", "Seed"), left=0, row_height=TWO_LINES)
        self.earlier.selectionModel().currentRowChanged.connect(self._choose)
        earlier = card(label("Runs so far", "heading"), self.earlier, margin=10)
        earlier.setMinimumWidth(330)
        self.setLayout(
            column(
                row(self.heading, None, self.csv_button, self.json_button, self.png_button, spacing=0),
                row(*zip(self.cards, (3, 3, 4, 5, 5), strict=True)),
                self.verdict,
                (row((card(self.tabs, margin=6), 7), (earlier, 3)), 1),
                spacing=7,
            )
        )

    @property
    def shown(self) -> Analysis:
        return self.runs[self.earlier.currentIndex().row()]

    def prepare(self) -> None:
        """Build the first chart ahead of the first result."""
        next(iter(self.charts.values())).prepare()
        self.ensurePolished()

    def add(self, analysis: Analysis) -> None:
        self.runs.insert(0, analysis)
        self.earlier.fill([report.summary(run) for run in self.runs])
        self.earlier.selectRow(0)

    def _choose(self, index: QModelIndex) -> None:
        analysis = self.runs[index.row()]
        self.heading.setText(report.heading(analysis))
        self.verdict.setText(report.verdict(analysis))
        tones = ("", "", "", *[tone_of(analysis.net_dollars)] * 2)
        for figure_card, figure, tone in zip(self.cards, report.figures(analysis), tones, strict=True):
            figure_card.show_figure(figure, tone, crowded=analysis.games > 10**10)
        for name, draw in _CHARTS.items():
            self.charts[name].present(partial(draw, analysis))

    def _export_csv(self) -> None:
        export(self, "craps-analysis.csv", lambda: csv_bytes(report.as_rows(self.shown)))

    def _export_json(self) -> None:
        export(self, "craps-analysis.json", lambda: json_text(report.as_json(self.shown)).encode())

    def _export_png(self) -> None:
        chart = self.charts[self.tabs.tabText(self.tabs.currentIndex())]
        export(self, "craps-chart.png", lambda: chart.png(report.heading(self.shown)))
