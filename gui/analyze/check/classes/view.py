"""Mark a class from a sheet that is pasted, dropped or opened."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.checking.classes.marking import marking, open_class
from core.checking.classes.marks import ClassMarks, Source
from core.checking.classes.report import bad_row_words, mark_words, report_of, strictness
from core.checking.classes.sheet.read import open_text
from core.checking.rulings import Ruling
from core.game.game_rules import GameRules
from core.report.parts import Grid, Report
from core.report.tables import grid_table
from core.text.formatting import counted
from gui.analyze.check.classes.drawing import draw_class
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.controls import button, label, shortened, show_text
from gui.widgets.drops import TextOrFileBox, take_files
from gui.widgets.field import error_label
from gui.widgets.files import choose_file
from gui.widgets.job_view import Job, JobView
from gui.widgets.layout import card, row
from gui.widgets.report.exports import export_button, offer_exports
from gui.widgets.sheet import Sheet, toned
from gui.workspace import Workspace

_KINDS = "Class sheets (*.csv *.tsv *.txt *.xlsx)"
_EXAMPLE = "Name, Wins, Games\nAda, 4929, 10000\nBen, 49.4%, 100000"


def _read_and_mark(read: Callable[[], Source], game: GameRules) -> Generator[float, None, ClassMarks]:
    return (yield from marking(read(), game))


class ClassView(JobView):
    """Takes a class sheet, and shows each student's verdict beside the funnel."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.result: ClassMarks
        self._report: Report
        self._read: Callable[[], Source]  # gives the sheet that is on show, or being marked
        self.form = self._form_card()
        self._shown = self._result_card()
        self.adopt(self._shown)
        self.show_form()
        take_files(self, self.open_file)
        workspace.game_changed.connect(self._follow_game)

    def _form_card(self) -> QWidget:
        self.box = TextOrFileBox()
        self.box.setAccessibleName("Class sheet")
        self.box.setPlaceholderText(_EXAMPLE)
        self.box.setTabChangesFocus(True)
        self.box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        zoomed(self.box.setTabStopDistance, 140)
        self.mark_button = self.make_run_button("Mark the class")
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
        self.another_button = button("Another sheet", self.show_form)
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
        offer_exports(shown, "craps-marks", lambda: self._report, lambda: [self.chart])
        return shown

    def open_file(self, path: Path) -> None:
        """Mark the class in a file."""
        self.start(self._marking(partial(open_class, path)))

    def job(self) -> Job:
        return self._marking(partial(open_text, self.box.toPlainText()))

    def _marking(self, read: Callable[[], Source]) -> Job:
        self._read = read
        return Job("Marking the class", _read_and_mark(read, self._workspace.game), self._present)

    def _follow_game(self) -> None:
        """Mark the same class again, against the window's new game."""
        if self.current is not self.form:
            self.start(self._marking(self._read))

    def _present(self, result: ClassMarks) -> QWidget:
        self.result = result
        self._read = lambda: result.source
        report = self._report = report_of(result)
        headline, *sentences = report.sentences
        self.headline.setText(headline)
        self.pooled.setText(" ".join([*sentences, *result.notes]))
        self._name_bad_rows()
        self._list_marks(report.grid("students"))
        self.chart.setVisible(result.is_of_counts)
        self.detail.clear()
        if result.is_of_counts:
            self.chart.present(partial(draw_class, result), report.terms.words)
            self.detail.setText(f"{report.terms.words}. {strictness(result)}")
        if wrong := result.ruled(Ruling.WRONG):
            self.marks.selectRow(result.marks.index(wrong[0]))
        return self._shown

    def _list_marks(self, grid: Grid) -> None:
        # The wins are in each student's reason, and beside the chart there is no room for them.
        columns = [each._replace(shown=False) if each.key == "wins" else each for each in grid.columns]
        table = grid_table(replace(grid, columns=columns))
        marks = self.result.marks
        rows = []
        for at, (name, verdict, *figures) in enumerate(table.rows):
            fits = marks[at].ruling.fits if at < len(marks) else False
            rows.append([shortened(name, 22), toned(verdict, {True: 1, None: 0, False: -1}[fits]), *figures])
        self.marks.fill(rows, table.headings)

    def _name_bad_rows(self) -> None:
        bad_rows = self.result.bad_rows
        words = bad_row_words(bad_rows[0]) if bad_rows else ""
        if len(bad_rows) > 1:
            words += f" The list ends with it and {counted(len(bad_rows) - 1, 'more such row')}."
        show_text(self.left_out, words)

    def _explain_row(self, index: QModelIndex) -> None:
        """Give the reason for the verdict in the chosen row."""
        marks = self.result.marks
        if index.row() >= len(marks):
            bad_row = self.result.bad_rows[index.row() - len(marks)]
            self.detail.setText(bad_row_words(bad_row))
        elif index.isValid():
            self.detail.setText(mark_words(marks[index.row()]))
