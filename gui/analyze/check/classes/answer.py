"""A class's marks: the answer, a row for each student, what else to know, and the chart of the counts."""

import textwrap
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from core.checking.classes.grid import gradebook_rows
from core.checking.classes.marks import ClassMarks
from core.checking.classes.report import remarks_of, report_of, strictness
from core.report.parts import Grid, Report
from core.report.tables import grid_table
from core.text.errors import quoted
from core.text.export import csv_bytes
from core.text.formatting import counted
from gui.analyze.check.classes.drawing import draw_class
from gui.analyze.check.classes.table import MarkRow, MarksTable
from gui.widgets.announce import announce
from gui.widgets.chart import Chart
from gui.widgets.commands import Command, offer
from gui.widgets.controls import button, label, shortened, tabs
from gui.widgets.files import export
from gui.widgets.layout import card, column, frame, row, scrolled
from gui.widgets.report.exports import export_button, offer_exports

_REMARKS, _CHART = 1, 2  # tabs
_IN_TABLE = ("name", "ruling", "games", "feedback")
_LONGEST_HINT = 95  # characters of the first remark that stand under the table


def _rows(grid: Grid, result: ClassMarks) -> list[MarkRow]:
    columns = [each._replace(shown=each.key in _IN_TABLE) for each in grid.columns]
    keys = [each.key for each in columns if each.shown]
    rulings = [*(mark.ruling for mark in result.marks), *(None for _ in result.bad_rows)]
    rows = []
    for words, ruling in zip(grid_table(Grid(grid.key, columns, grid.rows)).rows, rulings, strict=True):
        name, ruled, games, feedback = (words[keys.index(key)] for key in _IN_TABLE)
        rows.append(MarkRow((name, ruled.capitalize(), games, feedback), ruling))
    return rows


class ClassAnswer(QWidget):
    """Shows the marks, with the names or without. `printout_asked` carries the place of a student's mark."""

    printout_asked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.result: ClassMarks
        self.shown: ClassMarks  # the same, without the names if they are hidden
        self._report: Report
        self.headline = label("", "heading", wrap=True)
        self.used = label(wrap=True)
        self.columns_button = button("Columns…")
        self.columns_button.setToolTip("Change the columns that are read")
        self.name = label("", "muted")
        self.name_button = button("Rename…", role="link")
        self.another_button = button("Another class")
        self.export_button = export_button(Command.EXPORT_GRADEBOOK)
        self.hide_names = QCheckBox("Hide names")
        self.remarks = label(wrap=True)
        remarks = scrolled(column(self.remarks, None, margin=8), "Notes")
        pages = {"Students": self._students_page(), "Notes": remarks, "Chart": self._chart_page()}
        self.tabs = tabs("The class", pages)
        self.tabs.setCornerWidget(frame(row(self.name, self.name_button, self.hide_names, spacing=4)))
        words = column(self.headline, self.used, spacing=1)
        top = row((words, 1), self.columns_button, self.another_button, self.export_button)
        self.setLayout(column(card(top, (self.tabs, 1), spacing=2, margin=8)))
        self.setFocusProxy(self.marks)
        offer_exports(self, "craps-marks", lambda: self._report, self._charts)
        offer(self, Command.EXPORT_GRADEBOOK, self._export_gradebook)

    def _students_page(self) -> QWidget:
        self.marks = MarksTable()
        self.marks.opened.connect(self._ask_for_printout)
        self.marks.selectionModel().currentRowChanged.connect(self._follow_row)
        self.hint = label("", "small")
        self.remarks_button = button("", lambda: self.tabs.setCurrentIndex(_REMARKS), "tiny")
        self.printout_button = button("Open the printout", self._ask_for_printout, "tiny")
        foot = row(self.hint, self.remarks_button, None, self.printout_button)
        return frame(column((self.marks, 1), foot, spacing=3))

    def _chart_page(self) -> QWidget:
        self.chart = Chart("Each student's share of wins", least_height=120)
        self.pooled = label(wrap=True)
        words = scrolled(column(self.pooled, None, margin=6), "The class as a whole")
        return frame(row((self.chart, 2), (words, 1)))

    def _charts(self) -> list[Chart]:
        return [self.chart] if self.result.is_of_counts else []

    def _export_gradebook(self) -> None:
        """A gradebook needs the names, even while the screen hides them."""
        export(self, "craps-gradebook", {"csv": lambda: csv_bytes(gradebook_rows(self.result))})

    def present(self, result: ClassMarks, chosen: int) -> None:
        """Show a class, with this row chosen."""
        self.result = result
        is_hidden = self.hide_names.isChecked()
        shown = self.shown = result.with_names_hidden() if is_hidden else result.with_namesakes_apart()
        report = self._report = report_of(shown)
        self.headline.setText(report.sentences[0])
        self.used.setText(shown.used if shown.game.is_usual else f"{shown.used} {report.terms.words}.")
        self.columns_button.setVisible(shown.is_of_counts)
        self.printout_button.setVisible(not shown.is_of_counts)
        self.tabs.setTabVisible(_CHART, shown.is_of_counts)
        if shown.is_of_counts:
            self.chart.present(partial(draw_class, shown), report.terms.words)
            self.pooled.setText(f"{report.sentences[-1]}\n\n{strictness(shown)}")
        self._show_remarks(remarks_of(shown))
        self.marks.fill(_rows(report.grid("students"), shown), chosen)
        announce(self, report.sentences[0])

    def show_name(self, name: str) -> None:
        """Say under what name the class is saved. That may be a file's, so it is hidden with the others."""
        self.name.setText(
            "Saved" if self.hide_names.isChecked() else f"Saved as {quoted(shortened(name, 32))}"
        )

    def _show_remarks(self, remarks: list[str]) -> None:
        self.remarks.setText("\n\n".join(remarks))
        self.tabs.setTabText(_REMARKS, f"Notes ({len(remarks):,})")
        self.tabs.setTabVisible(_REMARKS, bool(remarks))
        self.hint.setText(textwrap.shorten(remarks[0], _LONGEST_HINT, placeholder="…") if remarks else "")
        self.remarks_button.setText(f"Read {counted(len(remarks), 'note')}")
        for widget in (self.hint, self.remarks_button):
            widget.setVisible(bool(remarks))

    @property
    def _has_printout(self) -> bool:
        return not self.result.is_of_counts and self.marks.chosen < len(self.result.marks)

    def _follow_row(self) -> None:
        self.printout_button.setEnabled(self._has_printout)

    def _ask_for_printout(self) -> None:
        if self._has_printout:
            self.printout_asked.emit(self.marks.chosen)
