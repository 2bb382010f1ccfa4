"""What a log's rolls say about the dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.analysis import charts
from core.report.parts import Report
from core.report.tables import grid_table
from core.rolls.check import Check
from core.rolls.labels import Group
from core.rolls.report import groups_grid, report_of
from core.stats.estimates import Bar
from core.text.formatting import counted
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.controls import button, label, shortened, tabs
from gui.widgets.layout import card, column, row
from gui.widgets.plot import Plot
from gui.widgets.report.cards import FigureCards
from gui.widgets.report.exports import export_button, offer_exports
from gui.widgets.sheet import TWO_LINES, Sheet

# Each chart has a label for its x axis and one for its y axis.
_CHARTS = {
    "Totals": ("Total of the dice", "Share of rolls"),
    "Faces": ("Face", "Share of dice"),
    "Hands": ("Rolls before the seven-out", "Share of shooters"),
}
_LONGEST_NAME = 18  # characters, so that every column fits the smallest window


class GroupsView(QWidget):
    """Labels, or pages, side by side. `kind` is 'label' or 'page'."""

    def __init__(self, kind: str) -> None:
        super().__init__()
        self._kind = kind
        self.verdict = label("", "strong", wrap=True)
        headings = grid_table(groups_grid([], kind)).headings
        self.sheet = Sheet(f"Figures for each {kind}", headings, row_height=TWO_LINES)
        self.setLayout(column(self.verdict, (self.sheet, 1), spacing=4, margin=2))

    def present(self, groups: list[Group]) -> None:
        """Show a row for each group, under a sentence on whether any beats chance."""

        def cells(at: int) -> tuple[str, ...]:
            # A log can have a million labels, so each row is written only when it comes into view.
            name, *figures = grid_table(groups_grid([groups[at]], self._kind)).rows[0]
            return shortened(name, _LONGEST_NAME), *figures

        self.verdict.setText(groups_grid(groups, self._kind).caption)
        self.sheet.fill_lazily(len(groups), cells)


class Findings(QWidget):
    """The verdict on a log, its leading figures, charts, and the figures for each label."""

    def __init__(self, replay: Callable[[], None]) -> None:
        super().__init__()
        self.headline = label("", "title", wrap=True)
        self.reason = label(wrap=True)
        self.replay_button = button("Replay systems", replay, "primary")
        self.export_button = export_button()
        self.notes = label("", "small", wrap=True)
        self.report: Report
        offer_exports(self, "craps-rolls-check", lambda: self.report, self._drawn_charts)
        self.figures = FigureCards("heading")
        self.charts = {name: Chart(f"{name} against fair dice") for name in _CHARTS}
        self.labels = GroupsView("label")
        self.pages = GroupsView("page")
        self.tabs = tabs("Charts", {**self.charts, "Labels": self.labels, "Pages": self.pages})
        # The charts shrink this far before the view has to scroll.
        self.tabs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        zoomed(self.tabs.setMinimumHeight, 186)
        top = row((self.headline, 1), self.export_button, self.replay_button)
        verdict = card(top, self.reason, self.notes)
        self.setLayout(column(verdict, self.figures, (card(self.tabs, margin=6), 1)))

    def _drawn_charts(self) -> list[Chart]:
        return [chart for at, chart in enumerate(self.charts.values()) if self.tabs.isTabVisible(at)]

    def present(self, check: Check, source: str) -> None:
        """Show a check, and hide any chart that its log cannot fill. `source` names the log."""
        self.report = report_of(check, source)
        headline, *reasons = self.report.sentences
        self.headline.setText(headline.removesuffix("."))
        self.reason.setText(" ".join(reasons))
        self.notes.setText(" ".join(self.report.notes))
        self.figures.show_figures(self.report.leading)
        all_bars = charts.totals(check.totals), check.face_bars(), check.hand_bars()
        for at, (name, bars) in enumerate(zip(_CHARTS, all_bars, strict=True)):
            self.tabs.setTabVisible(at, bool(bars))
            if bars:
                self.charts[name].present(
                    partial(_draw, bars, name), f"{source}: {counted(check.rolls, 'roll')}"
                )
        for view, groups in ((self.labels, check.labels), (self.pages, check.pages)):
            self.tabs.setTabVisible(self.tabs.indexOf(view), bool(groups))
            view.present(groups)


def _draw(bars: list[Bar], name: str, plot: Plot) -> None:
    plot.bars(bars, *_CHARTS[name], "This log")
