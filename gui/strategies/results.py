"""A finished comparison."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from core.export import csv_bytes, json_text
from core.lab import report
from core.lab.comparison import Comparison, Standing
from core.lab.sessions import LANES
from gui.strategies import drawings
from gui.widgets.basics import (
    MARGIN,
    Stat,
    button,
    card,
    column,
    combo,
    empty,
    frame,
    label,
    row,
    scrolled,
    tabs,
)
from gui.widgets.chart import Chart
from gui.widgets.files import export
from gui.widgets.sheet import TWO_LINES, Sheet

_LEADING = report.MEASURES[:4]


class Results(QWidget):
    left = Signal()
    watched = Signal(int)  # which system

    def __init__(self) -> None:
        super().__init__()
        self.comparison: Comparison
        self.back_button = button("‹ Change", self.left.emit)
        self.heading, self.terms = label("", "heading"), label("", "muted", wrap=True)
        self.csv_button = button("Export CSV", self._export_csv, "link")
        self.json_button = button("Export JSON", self._export_json, "link")
        self.png_button = button("Save chart", self._export_png, "link")
        self.watch_buttons: list[QPushButton] = []
        self._cards = column()
        cards = scrolled(self._cards, "What each system does")
        cards.setMinimumWidth(560)
        self.spread, self.bands, self.survival = (
            Chart("Distribution of results"),
            Chart("Bankroll over time"),
            Chart("Survival"),
        )
        self.banded, self._sample = combo("System"), label("", "muted")
        self.banded.currentIndexChanged.connect(self._show_bands)
        self.figures = Sheet("All figures", (), left=0, row_height=TWO_LINES)
        self.figures.name_rows([measure.label for measure in report.MEASURES])
        self.differences = Sheet("Differences", report.DIFFERENCE_HEADERS, left=2, row_height=28)
        tie = label(
            "Each pair met the same dice. A gap whose interval includes zero is within the noise: a tie.",
            "muted",
        )
        self._charts = {0: self.spread, 3: self.bands, 4: self.survival}
        pages = {
            "Summary": row((cards, 1), (card(self.spread, margin=6), 1)),
            "All figures": column(
                card(label("Under each figure is its 95% interval.", "muted"), self.figures)
            ),
            "Differences": column(card(tie, self.differences)),
            "Bankroll over time": column(card(row(self.banded, None, self._sample), (self.bands, 1))),
            "Survival": column(card(self.survival)),
        }
        for layout in pages.values():
            layout.setContentsMargins(0, 8, 0, 0)
        self.tabs = tabs("Results", {name: frame(layout) for name, layout in pages.items()})
        self.tabs.currentChanged.connect(lambda at: self.png_button.setEnabled(at in self._charts))
        exports = row(self.csv_button, self.json_button, self.png_button, spacing=0)
        top = row(self.back_button, (column(self.heading, self.terms, spacing=0), 1), exports, spacing=MARGIN)
        self.setLayout(column(top, (self.tabs, 1), spacing=4, margin=MARGIN))
        self.setFocusProxy(self.back_button)

    def present(self, comparison: Comparison) -> None:
        self.comparison = comparison
        standings = comparison.strategies
        self.heading.setText(report.heading(comparison))
        self.terms.setText(str(comparison.setup))
        empty(self._cards)
        self.watch_buttons = []
        for at, standing in enumerate(standings):
            self._cards.addWidget(self._card(at, standing))
        self._cards.addStretch()
        rows = [[f"{m.value(s)}\n{m.interval(s)}" for s in standings] for m in report.MEASURES]
        self.figures.fill(rows, [standing.name for standing in standings])
        gaps = [report.difference_cells(comparison, difference) for difference in comparison.differences]
        self.differences.fill(gaps or [("Tick two or more systems to compare them.", "", "", "")])
        self._sample.setText(f"From the first {LANES:,} sessions" if comparison.sessions > LANES else "")
        self.banded.clear()
        self.banded.addItems([standing.name for standing in standings])
        self.banded.setSizeAdjustPolicy(self.banded.SizeAdjustPolicy.AdjustToContents)
        self.spread.present(partial(drawings.distribution, comparison))
        self.survival.present(partial(drawings.survival, comparison))

    def _card(self, at: int, standing: Standing) -> QWidget:
        watch = button("Watch a session", partial(self.watched.emit, at), "link")
        watch.setAccessibleName(f"Watch a session of {standing.name}")
        self.watch_buttons.append(watch)
        stats = row()
        for measure in _LEADING:
            stat = Stat(measure.label, "heading")
            stat.show_value(measure.value(standing))
            stats.addLayout(
                column(stat, label(measure.interval(standing), "small", wrap=True), None, spacing=0), 1
            )
        name = row((label(standing.name, "heading", wrap=True), 1), watch)
        return card(name, label(report.sentence(standing), wrap=True), stats, spacing=4, margin=10)

    def _show_bands(self, at: int) -> None:
        if at >= 0:
            self.bands.present(partial(drawings.bankroll, self.comparison, at))

    def _export_csv(self) -> None:
        export(self, "craps-comparison.csv", lambda: csv_bytes(report.as_rows(self.comparison)))

    def _export_json(self) -> None:
        export(self, "craps-comparison.json", lambda: json_text(report.as_json(self.comparison)).encode())

    def _export_png(self) -> None:
        chart = self._charts[self.tabs.currentIndex()]
        export(self, "craps-chart.png", lambda: chart.png(report.caption(self.comparison)))
