"""The tab for a run's game lengths: their chart, their averages, or the wins and losses on each roll."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QRadioButton, QStackedWidget, QWidget

from core.analysis.game_lengths import report_of
from core.analysis.result import Analysis
from core.report.tables import figure_table
from gui.widgets.chart import Chart
from gui.widgets.controls import label, show_text
from gui.widgets.layout import column, row
from gui.widgets.sheet import TWO_LINES, Sheet


def _turn_to(stack: QStackedWidget, part: QWidget, chosen: bool) -> None:
    if chosen:
        stack.setCurrentWidget(part)


class GameLengths(QWidget):
    """Works its figures out only while it is in view, so that a run's first answer does not wait for them."""

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._waiting: Analysis | None = None
        self.averages = Sheet("Averages of the game lengths", ())
        self.by_roll = Sheet("Games won and lost on each roll", (), row_height=TWO_LINES)
        self.note = label(wrap=True)
        parts = {"Chart": chart, "Averages": self.averages, "Each roll": self.by_roll}
        self.choices = {name: QRadioButton(name) for name in parts}
        stack = QStackedWidget()
        for name, part in parts.items():
            stack.addWidget(part)
            self.choices[name].setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.choices[name].toggled.connect(partial(_turn_to, stack, part))
        self.choices["Chart"].setChecked(True)
        choices = column(*self.choices.values(), None, margin=4)
        self.setLayout(row(choices, (column(self.note, (stack, 1), spacing=2), 1), spacing=4))

    def present(self, analysis: Analysis) -> None:
        """Show this run's figures, now or when the tab is next opened."""
        self._waiting = analysis
        if self.isVisible():
            self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        if self._waiting is None:
            return
        report, self._waiting = report_of(self._waiting), None
        self.averages.show_table(figure_table(report.figures))
        show_text(self.note, " ".join(report.notes))
        if report.grids:
            self.by_roll.show_grid(report.grid("by_roll"))
        else:
            self.by_roll.fill([])
