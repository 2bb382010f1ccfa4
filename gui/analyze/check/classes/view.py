"""Mark a class from a sheet that is pasted, dropped or opened."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.checking.classes import report as class_report
from core.checking.classes.marks import ClassMarks, ClassSheet, marking
from core.checking.classes.sheet.read import read_file, read_text
from core.game.game_rules import GameRules
from core.text.formatting import counted
from gui.analyze.check.classes.drawing import draw_class
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.commands import Command
from gui.widgets.controls import button, label, shortened, show_text
from gui.widgets.drops import TextOrFileBox, take_files
from gui.widgets.field import error_label
from gui.widgets.files import choose_file
from gui.widgets.layout import card, row
from gui.widgets.report.exports import Printed as Report
from gui.widgets.report.exports import export_button, offer_data, offer_report
from gui.widgets.runbar import RunBar, as_share
from gui.widgets.sheet import Sheet, toned
from gui.widgets.views import Views
from gui.worker import Ending
from gui.workspace import Workspace

_KINDS = "Class sheets (*.csv *.tsv *.txt *.xlsx)"
_EXAMPLE = "Name, Wins, Games\nAda, 4929, 10000\nBen, 49.4%, 100000"


def _read_and_mark(read: Callable[[], ClassSheet], game: GameRules) -> Generator[float, None, ClassMarks]:
    return (yield from marking(read(), game))


class ClassView(Views):
    """This takes a class sheet, and shows each student's verdict beside the funnel."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.result: ClassMarks
        self._form = self._form_card()
        self._shown = self._result_card()
        self.run_bar = RunBar()
        self.run_bar.ended.connect(self._end)
        self.adopt(self._shown)
        self.turn_to(self._form)
        take_files(self, self.open_file)
        workspace.game_changed.connect(self._follow_game)

    def _form_card(self) -> QWidget:
        self.box = TextOrFileBox()
        self.box.setAccessibleName("Class sheet")
        self.box.setPlaceholderText(_EXAMPLE)
        self.box.setTabChangesFocus(True)
        self.box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        zoomed(self.box.setTabStopDistance, 140)
        self.error = error_label()
        self.mark_button = button("Mark the class", self._mark_text, "primary", Command.RUN)
        self.open_button = button(
            "Open a sheet…", partial(choose_file, self, "Open a class sheet", _KINDS, self.open_file)
        )
        form = card(
            label("Whose programs are right?", "title"),
            label(
                "Paste from a spreadsheet, or drop a file: a name, the wins (or percentage) and the games."
            ),
            (self.box, 1),
            self.error,
            row(self.mark_button, self.open_button, None),
        )
        form.setFocusProxy(self.box)
        return form

    def _result_card(self) -> QWidget:
        self.headline = label("", "strong", wrap=True)
        self.pooled = label(wrap=True)
        self.left_out = error_label()
        self.detail = label(wrap=True)
        self.marks = Sheet("Marks", ("",), left=2)
        self.marks.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.marks.selectionModel().currentRowChanged.connect(self._explain_row)
        self.chart = Chart("The class in the funnel", least_height=100)
        self.another_button = button("Another sheet", partial(self.turn_to, self._form))
        shown = card(
            row((self.headline, 1), self.another_button, export_button()),
            self.pooled,
            self.left_out,
            (row((self.marks, 1), (self.chart, 1)), 1),
            self.detail,
            spacing=5,
            margin=8,
        )
        shown.setFocusProxy(self.marks)
        offer_data(
            shown,
            "craps-marks",
            lambda: class_report.as_rows(self.result),
            lambda: class_report.as_document(self.result),
        )
        offer_report(shown, "craps-marks", self._report)
        return shown

    def open_file(self, path: Path) -> None:
        """Mark the class in a file."""
        self._mark(partial(read_file, path))

    def _mark_text(self) -> None:
        self._mark(partial(read_text, self.box.toPlainText()))

    def _mark(self, read: Callable[[], ClassSheet]) -> None:
        self.run_bar.start("Marking the class", _read_and_mark(read, self._workspace.game), as_share)
        self.turn_to(self.run_bar)

    def _follow_game(self) -> None:
        """Mark the class on show again, against the window's new game."""
        if self.current is self._shown:
            sheet = self.result.sheet
            self._mark(lambda: sheet)

    def _end(self, ending: Ending) -> None:
        self.turn_to(self._form)
        show_text(self.error, ending.message)
        if not isinstance(ending.value, ClassMarks):
            return
        self._present(ending.value)
        self.turn_to(self._shown)
        if self.result.game != self._workspace.game:  # it was changed during the marking
            self._follow_game()

    def _present(self, result: ClassMarks) -> None:
        self.result = result
        self.headline.setText(class_report.headline(result))
        self.pooled.setText(" ".join([class_report.pooled_words(result), *result.sheet.notes]))
        self._name_bad_rows()
        headings, *rows = class_report.shown_rows(result)
        # The wins are in each student's reason, and beside the chart there is no room for them.
        wins_at = headings.index("Wins")
        for cells in (headings, *rows):
            del cells[wins_at]
        for at, cells in enumerate(rows):
            fits = at < len(result.marks) and result.marks[at].fits
            cells[0] = shortened(cells[0], 22)
            cells[1] = toned(cells[1], 1 if fits else -1)
        self.marks.fill(rows, headings)
        self.chart.present(partial(draw_class, result), class_report.terms(result))
        self.detail.setText(class_report.terms(result))
        if result.failed:
            self.marks.selectRow(result.marks.index(result.failed[0]))

    def _name_bad_rows(self) -> None:
        bad_rows = self.result.sheet.bad_rows
        words = class_report.bad_row_words(bad_rows[0]) if bad_rows else ""
        if len(bad_rows) > 1:
            words += f" The list ends with it and {counted(len(bad_rows) - 1, 'more such row')}."
        show_text(self.left_out, words)

    def _explain_row(self, index: QModelIndex) -> None:
        """Give the reason for the verdict in the chosen row."""
        marks = self.result.marks
        if index.row() >= len(marks):
            bad_row = self.result.sheet.bad_rows[index.row() - len(marks)]
            self.detail.setText(class_report.bad_row_words(bad_row))
        elif index.isValid():
            self.detail.setText(class_report.mark_words(marks[index.row()]))

    def _report(self) -> Report:
        result = self.result
        summary = f"{class_report.headline(result)}. {class_report.pooled_words(result)}"
        rows = class_report.shown_rows(result)
        return Report(
            "Craps: a class's marks",
            class_report.terms(result),
            [summary, self.chart, rows, *class_report.remarks(result)],
        )
