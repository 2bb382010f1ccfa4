"""The ranked table: a row for each system, which opens its distribution."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from core.comparison.ranking import about_ranking, full_name, ranked, ranked_by, row_figures
from core.comparison.result import Comparison
from core.comparison.sentences import row_warning
from core.report.parts import Report
from gui.strategies import drawings
from gui.strategies.ranking_row import Headings, RankingRow
from gui.widgets.chart import Chart
from gui.widgets.commands import Command, offer
from gui.widgets.controls import label
from gui.widgets.layout import column, empty, scrolled

_LAYING_OUT = 50  # milliseconds, after which an opened panel has its size


class Ranking(QWidget):
    """`rows` are in the comparison's order, and are laid out in the order of their ranks."""

    watched = Signal(int)  # which system

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[RankingRow] = []
        self.ranked_rows: list[RankingRow] = []
        self.title, self.note = label("", "strong", wrap=True), label("", "muted", wrap=True)
        self._lines = column(spacing=3)
        self._area = scrolled(column(self.title, self._lines, self.note, None, spacing=3), "Ranking")
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._area))
        # The bars as one picture, which is only for paper and for saving.
        self._chart = Chart("How a session ends")
        self._chart.setParent(self)
        self._chart.hide()
        offer(self, Command.SAVE_CHART, self._chart.save)

    def begin(self, report: Report) -> None:
        """Make closed rows for a new comparison."""
        empty(self._lines)
        figures = row_figures(report.all_sections[0])
        self._lines.addWidget(Headings(figures))
        self.rows = [RankingRow(figures) for _ in report.all_sections]
        for at, each in enumerate(self.rows):
            each.panel.watched.connect(partial(self.watched.emit, at))
            each.clicked.connect(self._reveal_soon)
            for key, step in ((Qt.Key.Key_Up, -1), (Qt.Key.Key_Down, 1)):
                arrow = QShortcut(QKeySequence(key), each, partial(self._move_from, each, step))
                arrow.setContext(Qt.ShortcutContext.WidgetShortcut)
        self._area.verticalScrollBar().setValue(0)

    def present(self, comparison: Comparison, report: Report) -> None:
        """Fill the rows and put them in order. Those that are open stay open."""
        results = comparison.strategies
        self.title.setText(f"{ranked_by(comparison.setup)}. Open a row for its results and its pocket card.")
        self.note.setText(about_ranking(results, comparison.setup))
        order = ranked(results)
        self.ranked_rows = [self.rows[at] for at in order]
        for rank, at in enumerate(order, 1):
            each, section = self.rows[at], report.all_sections[at]
            each.present(rank, full_name(section), row_figures(section), row_warning(results[at]))
            each.panel.present(results[at], section, report.terms.words)
            for widget in (each, each.panel):
                self._lines.removeWidget(widget)
                self._lines.addWidget(widget)
        sections = [report.all_sections[at] for at in order]
        self._chart.present(partial(drawings.endings, sections), report.terms.words)

    def charts(self) -> list[Chart]:
        """Return a picture of the bars, and the distribution of each row that is open."""
        return [self._chart, *(each.panel.chart for each in self.ranked_rows if each.isChecked())]

    def _move_from(self, start: RankingRow, step: int) -> None:
        at = self.ranked_rows.index(start) + step
        if 0 <= at < len(self.ranked_rows):
            self.ranked_rows[at].setFocus(Qt.FocusReason.TabFocusReason)
            self._area.ensureWidgetVisible(self.ranked_rows[at], 0, 0)

    def _reveal_soon(self) -> None:
        QTimer.singleShot(_LAYING_OUT, self, self._reveal)

    def _reveal(self) -> None:
        """Scroll to show as much of the opened panel as can be seen together with its row."""
        for each in self.rows:
            if each.hasFocus() and each.isChecked():
                self._area.ensureVisible(0, each.panel.geometry().bottom(), 0, 0)
                self._area.ensureVisible(0, each.y(), 0, 0)
