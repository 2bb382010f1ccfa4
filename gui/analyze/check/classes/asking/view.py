"""The view that asks which columns of a class sheet to read.

The sheet stands beside the answers that were tried. The answer under the mouse or the keyboard lights up its
columns. If none is right the teacher clicks the columns. Nothing is marked until they choose.
"""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.checking.classes.sheet.columns import Columns, parse_columns
from core.checking.classes.sheet.headings import Role
from core.checking.classes.sheet.layout import Layout, layout_of
from core.checking.classes.sheet.question import Answer, SheetQuestion
from core.checking.classes.sheet.read import try_columns
from core.checking.classes.sheet.source import SheetSource
from core.text.errors import InputError
from core.text.parsing import parse_count
from core.work.jobs import at_once
from gui.analyze.check.classes.asking.cells import CellTable
from gui.theme import zoomed
from gui.widgets.announce import announce
from gui.widgets.controls import back_button, button, label, restyle
from gui.widgets.layout import MARGIN, card, column, row, scrolled
from gui.widgets.proposals import ProposalList
from gui.worker import Ending, LatestJob

_HOW_TO_CLICK = "Click a column to say what it holds."


class ColumnsView(QWidget):
    """Sends `chosen` with the `SheetSource` whose columns the teacher chose, or `left` if they go back."""

    chosen = Signal(object)
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._source: SheetSource
        self._sheet: Layout
        self._columns = Columns()  # that are lit
        self._answer: Answer | None = None  # what they give
        self._has_clicked = False  # whether the teacher has begun a choice of their own
        self._trying = LatestJob(self)
        self._trying.ended.connect(self._tried)
        self._build()

    def _build(self) -> None:
        self.back_button = back_button("Back", self._leave)
        self.cause = label("", wrap=True)
        self.answers: ProposalList[Answer] = ProposalList()
        self.answers.considered.connect(self._consider)
        self.answers.picked.connect(self._pick)
        self._hint = label("", "muted", wrap=True)
        self.cells = CellTable()
        self.cells.assigned.connect(self._assign)
        self.games = QLineEdit()
        self.games.setAccessibleName("Games that every student played")
        self.games.setPlaceholderText("if no column")
        self.games.textEdited.connect(self._take_games)
        self.games.returnPressed.connect(self._use_lit)
        zoomed(self.games.setFixedWidth, 110)
        self.status = label("", "strong", wrap=True)
        self.clear_button = button("Clear", self._clear, "link")
        self.use_button = button("Use these columns", self._use_lit, "primary")
        top = row(self.back_button, label("Which columns?", "title"), None, spacing=14)
        ways = scrolled(column(self.cause, self.answers, None, spacing=10), "Ways to read the sheet")
        question = card(top, (ways, 1), spacing=8)
        zoomed(question.setFixedWidth, 300)
        foot = row(label("Games per student", "muted"), self.games, None, self.clear_button, self.use_button)
        sheet = card(self._hint, (self.cells, 1), self.status, foot, spacing=8)
        self.setLayout(row(question, (sheet, 1), spacing=MARGIN))

    def ask(self, question: SheetQuestion) -> None:
        """Show a sheet and its question, with the likeliest answer lit."""
        self._source = question.source
        self._sheet = layout_of(question.source.rows)
        self.cause.setText(question.cause)
        self._hint.setText(f"None of these? {_HOW_TO_CLICK}" if question.answers else _HOW_TO_CLICK)
        self.cells.show_sheet(self._sheet)
        self.setFocusProxy(self.cells)
        self.answers.offer([("Choose a way to read it", question.answers)])
        self._clear()
        if question.answers:
            self.setFocusProxy(self.answers.buttons[0])
            self._consider(question.answers[0])

    def showEvent(self, event: QShowEvent) -> None:
        """Bring the light into sight. The table may have been filled before it had its size."""
        super().showEvent(event)
        self.cells.scroll_to_light()

    def _consider(self, answer: Answer) -> None:
        """Light up an answer's columns, unless that would wipe out the teacher's own clicks."""
        if not self._has_clicked:
            self._light(parse_columns(answer.columns, self._sheet))
            self._write_games()
            self._offer(answer)
            self.cells.scroll_to_light()

    def _light(self, columns: Columns) -> None:
        self._trying.cancel()
        self._columns = columns
        self.cells.light(columns)

    def _write_games(self) -> None:
        self.games.setText(f"{self._columns.games:,}" if self._columns.games else "")

    def _offer(self, answer: Answer | None, words: str = "", role: str = "strong") -> None:
        """Let the teacher use an answer, or else say why there is none."""
        self._answer = answer
        self.answers.mark(answer)
        self.use_button.setEnabled(answer is not None)
        self.status.setText(answer.outcome if answer else words)
        restyle(self.status, "role", role)

    def _assign(self, at: int, role: Role | None) -> None:
        self._try(self._columns.with_role(at, role))
        self._write_games()

    def _take_games(self, text: str) -> None:
        try:
            self._try(self._columns.with_games(parse_count(text) if text.strip() else None))
        except InputError as error:
            self._try(self._columns.with_games(None))
            self._trying.cancel()
            self._offer(None, str(error), "error")

    def _try(self, columns: Columns) -> None:
        self._has_clicked = True
        self._light(columns)
        if columns.missing:
            self._offer(None, f"Now choose {columns.missing}.", "muted")
        else:
            self._offer(None, "Reading the sheet…", "muted")
            self._trying.start(at_once(try_columns, self._sheet, columns))

    def _tried(self, ending: Ending) -> None:
        if ending.error:
            self._offer(None, ending.message, "error")
        elif not ending.stopped:
            self._offer(ending.value)
        announce(self, self.status.text())

    def _clear(self) -> None:
        self._try(Columns())
        self._has_clicked = False
        self._write_games()

    def _use_lit(self) -> None:
        if self._answer:
            self._pick(self._answer)

    def _pick(self, answer: Answer) -> None:
        self._trying.cancel()
        self._has_clicked = False
        self._consider(answer)
        self.chosen.emit(self._source.with_columns(answer.columns))

    def _leave(self) -> None:
        self._trying.cancel()
        self.left.emit()
