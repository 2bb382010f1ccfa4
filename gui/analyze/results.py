"""A finished run: its five figures, its charts, and the runs before it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QFrame, QWidget

from core.analysis import report
from core.analysis.result import Analysis
from gui.analyze.drawings import CHARTS
from gui.analyze.seed_label import seed_label
from gui.felt.dice_note import DiceNote
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.controls import Stat, label, restyle, tabs, tone_of
from gui.widgets.layout import card, column, row
from gui.widgets.report import Report, ReportPart, export_button, offer_data, offer_report
from gui.widgets.sheet import TWO_LINES, Sheet
from gui.workspace import Workspace


class FigureCard(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.stat, self.notes = Stat(name), label("", "small", wrap=True)
        self.setLayout(column(self.stat, self.notes, None, spacing=2, margin=9))

    def show_figure(self, figure: report.Figure, tone: str, crowded: bool) -> None:
        restyle(self.stat.value, "role", "heading" if crowded else "figure")
        self.stat.show_value(figure.value, tone)
        self.notes.setText(f"Expected {figure.expected}\n95%: {figure.interval}" if figure.expected else "")


class Results(QWidget):
    """The chosen run, and the list of runs. `links` stand beside its heading.

    `again` plays the chosen run anew, and is offered once the window has other dice.
    """

    def __init__(self, workspace: Workspace, again: Callable[[], object], *links: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        workspace.dice_changed.connect(self._mark_dice)
        self.dice_note = DiceNote(workspace, again)
        self.runs: list[Analysis] = []
        self.heading, self.verdict = label("", "heading", wrap=True), label(wrap=True)
        self.export_button = export_button()
        offer_data(
            self, "craps-analysis", lambda: report.as_rows(self.shown), lambda: report.as_json(self.shown)
        )
        offer_report(self, "craps-analysis", self._report)
        self.cards = [FigureCard(name) for name in report.FIGURES]
        self.charts = {name: Chart(name) for name in CHARTS}
        self.tabs = tabs("Charts", dict(self.charts))
        self.seed_used = seed_label(self.tabs)
        self.earlier = Sheet("Runs so far", report.LIST_HEADERS, left=0, row_height=TWO_LINES)
        self.earlier.selectionModel().currentRowChanged.connect(self._choose)
        earlier = card(label("Runs so far", "heading"), self.earlier, margin=10)
        zoomed(earlier.setMinimumWidth, 270)
        self.setLayout(
            column(
                self.dice_note,
                row((self.heading, 1), *links, self.export_button, spacing=2),
                row(*zip(self.cards, (3, 3, 4, 5, 5), strict=True)),
                self.verdict,
                (row((card(self.tabs, margin=6), 7), (earlier, 3)), 1),
                spacing=7,
            )
        )

    @property
    def shown(self) -> Analysis:
        """The run that is chosen."""
        return self.runs[self.earlier.currentIndex().row()]

    def prepare(self) -> None:
        """Build the first chart ahead of the first result."""
        next(iter(self.charts.values())).prepare()
        self.ensurePolished()

    def list_runs(self, runs: list[Analysis]) -> None:
        """Newest first, and show that one."""
        self.runs = runs
        self._fill_list(chosen=0)

    def _mark_dice(self) -> None:
        if self.runs:
            self._fill_list(chosen=self.earlier.currentIndex().row())

    def _fill_list(self, chosen: int) -> None:
        self.earlier.fill([report.list_row(run, self._workspace.dice) for run in self.runs])
        self.earlier.selectRow(chosen)

    def _choose(self, index: QModelIndex) -> None:
        analysis = self.runs[index.row()]
        self.heading.setText(report.title(analysis))
        self.seed_used.setText(f"Seed {analysis.seed}")
        self.dice_note.show_for(analysis.dice)
        self.verdict.setText(report.verdict(analysis))
        tones = ("", "", "", *[tone_of(analysis.net_dollars)] * 2)
        for figure_card, figure, tone in zip(self.cards, report.figures(analysis), tones, strict=True):
            figure_card.show_figure(figure, tone, crowded=analysis.games > 10**10)
        for name, draw in CHARTS.items():
            self.charts[name].present(partial(draw, analysis), report.heading(analysis))

    def _report(self) -> Report:
        figures = [report.HEADERS, *report.figures(self.shown)]
        parts: list[ReportPart] = [figures, report.verdict(self.shown), *self.charts.values()]
        return Report("Craps: an analysis", report.heading(self.shown), parts)
