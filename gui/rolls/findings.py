"""What a log's rolls say about the dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.analysis import charts
from core.estimates import Bar
from core.rolls import report
from core.rolls.check import Check
from gui.widgets.basics import Stat, button, card, column, label, row, tabs
from gui.widgets.chart import Chart

# Each chart's axes.
_CHARTS = {
    "Totals": ("Total of the dice", "Share of rolls"),
    "Faces": ("Face", "Share of dice"),
    "Hands": ("Rolls before the seven-out", "Share of shooters"),
}


class Findings(QWidget):
    def __init__(self, replay: Callable[[], None]) -> None:
        super().__init__()
        self.headline, self.reason = label("", "title"), label(wrap=True)
        self.replay_button = button("Replay systems", replay, "primary")
        self.stats = [(Stat(name, "heading"), label("", "small", wrap=True)) for name in report.FIGURES]
        self.charts = {name: Chart(f"{name} against fair dice") for name in _CHARTS}
        self.tabs = tabs("Charts", dict(self.charts))
        figures = row(*((card(stat, notes, None, spacing=2, margin=9), 1) for stat, notes in self.stats))
        verdict = card(row(self.headline, None, self.replay_button), self.reason)
        self.setLayout(column(verdict, figures, (card(self.tabs, margin=6), 1)))

    def present(self, check: Check) -> None:
        headline, reason = report.verdict(check)
        self.headline.setText(headline)
        self.reason.setText(reason)
        for (stat, notes), (_, value, *lines) in zip(self.stats, report.figures(check), strict=True):
            stat.show_value(value)
            notes.setText("\n".join(lines))
        all_bars = charts.totals(check.totals), check.face_bars(), check.hand_bars()
        for at, (name, bars) in enumerate(zip(_CHARTS, all_bars, strict=True)):
            self.tabs.setTabVisible(at, bool(bars))
            if bars:
                self.charts[name].present(partial(_draw, bars, name))


def _draw(bars: list[Bar], name: str, chart: Chart) -> None:
    chart.bars(bars, *_CHARTS[name], "This log")
