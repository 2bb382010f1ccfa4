"""After a quiz, this dialog lists each mistake and what it changed in money."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from core.practice.mistakes import Mistake, mistakes_in, spots_of, verdict
from core.practice.quiz import Quiz
from core.table.definition import title
from gui.table.quiz.replay import ReplayDialog
from gui.widgets.controls import button, label
from gui.widgets.dialogs import Dialog, pop_up
from gui.widgets.layout import column, frame
from gui.widgets.sheet import Sheet, toned

_HEADERS = ("Roll number", "Bet", "You had", "It wanted", "What it changed")
_NOTE = "The money is your result less the system's, on the same dice. A mistake can be lucky."


def _cells(mistake: Mistake) -> tuple[str, ...]:
    outcome = toned(mistake.outcome, mistake.change)
    return mistake.rolls, title(mistake.slip.bet), mistake.had, mistake.wanted, outcome


class ReviewDialog(Dialog):
    """Lists a quiz's mistakes, of which there must be one, and offers their spots again."""

    def __init__(self, parent: QWidget, quiz: Quiz) -> None:
        super().__init__(parent, "Your mistakes", 680, 440)
        self._mistakes = mistakes_in(quiz.marked)
        self.verdict = label(verdict(self._mistakes), "heading", wrap=True)
        self.sheet = Sheet("Your mistakes", _HEADERS, left=2)
        self.sheet.fill([_cells(mistake) for mistake in self._mistakes])
        self.reason = label("", "strong", wrap=True)
        self.sheet.selectionModel().currentRowChanged.connect(self._show_reason)
        self.sheet.selectRow(0)
        self.sheet.doubleClicked.connect(self._replay_chosen)
        self.one_button = button("Play this one again", self._replay_chosen)
        self.all_button = button("Play them all again", lambda: self._replay(self._mistakes), "primary")
        self.all_button.setDefault(True)
        score = label(f"{quiz.system.name}: {quiz.score}.", "muted", wrap=True)
        note = label(_NOTE, "small", wrap=True)
        body = frame(column(self.verdict, score, (self.sheet, 1), self.reason, note, spacing=5))
        self.lay_out(body, button("Close", self.accept), None, self.one_button, self.all_button)

    def _chosen(self) -> Mistake:
        return self._mistakes[self.sheet.currentIndex().row()]

    def _show_reason(self) -> None:
        self.reason.setText(self._chosen().slip.reason)

    def _replay_chosen(self) -> None:
        self._replay([self._chosen()])

    def _replay(self, mistakes: Sequence[Mistake]) -> None:
        pop_up(ReplayDialog(self, spots_of(mistakes)))
