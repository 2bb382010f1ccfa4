"""This view shows what a log's rolls say about the dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.analysis import charts
from core.rolls import report
from core.rolls.check import Check
from core.rolls.labels import Group
from core.stats.estimates import Bar
from core.text.formatting import counted
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.controls import Stat, button, label, shortened, tabs
from gui.widgets.layout import card, column, row
from gui.widgets.plot import Plot
from gui.widgets.report.exports import Printed as Report
from gui.widgets.report.exports import ReportPart, export_button, offer_data, offer_report
from gui.widgets.sheet import Sheet

# Each chart has a label for its x axis and one for its y axis.
_CHARTS = {
    "Totals": ("Total of the dice", "Share of rolls"),
    "Faces": ("Face", "Share of dice"),
    "Hands": ("Rolls before the seven-out", "Share of shooters"),
}
_LONGEST_NAME = 18  # characters, so that every column fits the smallest window


class GroupsView(QWidget):
    """This view sets labels, or pages, side by side. `kind` is 'label' or 'page'."""

    def __init__(self, kind: str) -> None:
        super().__init__()
        self._kind = kind
        self.verdict = label("", "strong", wrap=True)
        self.sheet = Sheet(f"Figures for each {kind}", report.group_headings(kind))
        self.setLayout(column(self.verdict, (self.sheet, 1), spacing=4, margin=2))

    def present(self, groups: list[Group]) -> None:
        """Show a row for each group, under a sentence on whether any beats chance."""

        def cells(at: int) -> tuple[str, ...]:
            name, *figures = report.group_row(groups[at])
            return shortened(name, _LONGEST_NAME), *figures

        self.verdict.setText(report.group_verdict(groups, self._kind))
        self.sheet.fill_lazily(len(groups), cells)


class Findings(QWidget):
    """This view gives the verdict on a log, four figures, charts, and the figures for each label."""

    def __init__(self, replay: Callable[[], None]) -> None:
        super().__init__()
        self.headline = label("", "title", wrap=True)
        self.reason = label(wrap=True)
        self.replay_button = button("Replay systems", replay, "primary")
        self.export_button = export_button()
        self._check: Check
        self._source = ""
        offer_data(self, "craps-rolls-check", None, lambda: report.as_json(self._check))
        offer_report(self, "craps-rolls-check", self._report)
        self.stats = [(Stat(name, "heading"), label("", "small", wrap=True)) for name in report.FIGURES]
        self.charts = {name: Chart(f"{name} against fair dice") for name in _CHARTS}
        self.labels = GroupsView("label")
        self.pages = GroupsView("page")
        self.tabs = tabs("Charts", {**self.charts, "Labels": self.labels, "Pages": self.pages})
        # The charts shrink this far before the view has to scroll.
        self.tabs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        zoomed(self.tabs.setMinimumHeight, 186)
        figures = row(*((card(stat, notes, None, spacing=2, margin=7), 1) for stat, notes in self.stats))
        top = row((self.headline, 1), self.export_button, self.replay_button)
        verdict = card(top, self.reason, label(report.skill_words(), "small", wrap=True))
        self.setLayout(column(verdict, figures, (card(self.tabs, margin=6), 1)))

    def _report(self) -> Report:
        check = self._check
        figures = [("", "This log", "Compare", ""), *report.figures(check)]
        drawn = [chart for at, chart in enumerate(self.charts.values()) if self.tabs.isTabVisible(at)]
        compared: list[ReportPart] = []
        for kind, groups in (("label", check.labels), ("page", check.pages)):
            if groups:
                compared += [report.group_verdict(groups, kind), report.group_rows(groups, kind)]
        parts: tuple[ReportPart, ...] = (
            ". ".join(report.verdict(check)),
            figures,
            *drawn,
            *compared,
            *report.understood(check.log).splitlines()[1:],
        )
        return Report("Craps: a check of real rolls", f"{self._source}: {check.log}", parts)

    def present(self, check: Check, source: str) -> None:
        """Show a check, and hide any chart that its log cannot fill. `source` names the log."""
        self._check = check
        self._source = source
        headline, reason = report.verdict(check)
        self.headline.setText(headline)
        self.reason.setText(reason)
        for (stat, notes), figure in zip(self.stats, report.figures(check), strict=True):
            _name, value, *lines = figure
            stat.show_value(value)
            notes.setText("\n".join(lines))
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
