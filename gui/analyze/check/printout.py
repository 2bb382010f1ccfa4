"""Referee a program from its printout, which is pasted, dropped or opened."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QColor, QTextCursor, QTextFormat
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from core.checking.referee.decision import Decision
from core.checking.referee.flags import Flags
from core.checking.referee.games import games_to_feed
from core.checking.referee.report import report_of
from core.checking.referee.ruling import referee
from core.checking.referee.source import text_of
from core.text.errors import InputError
from gui.theme import theme
from gui.widgets.controls import button, label
from gui.widgets.drops import TextOrFileBox, take_files
from gui.widgets.files import choose_file, export
from gui.widgets.layout import card, column, empty, frame, row, scrolled
from gui.worker import Ending, LatestJob, Steps
from gui.workspace import Workspace

_PAUSE = 250  # milliseconds without typing, after which the printout is refereed
_QUESTION = "Does your program keep the rules?"
_INVITATION = (
    "Have it print every roll, and whether each game is won or lost. The rules are played alongside, "
    "and you are shown the first line that breaks them."
)


def _in_one_step(work: Callable[[], object]) -> Steps:
    """Make work into the steps that a job runs."""
    yield
    return work()


class PrintoutView(QWidget):
    """A printout beside the ruling on it, with any line that breaks the rules marked.

    One that is `read_only` shows only what `show_printout` hands it. `key_corrected` carries the whole
    settled key, by shape, each time that the user changes it.
    """

    key_corrected = Signal(object)

    def __init__(self, workspace: Workspace, *, read_only: bool = False) -> None:
        super().__init__()
        self._workspace = workspace
        self._judging = LatestJob(self)
        self._judging.ended.connect(self._present)
        self._opening = LatestJob(self)
        self._opening.ended.connect(self._take_text)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._judge)
        self.headline = label(_QUESTION, "title", wrap=True)
        self.reason = label(_INVITATION, wrap=True)
        self._answers = column()
        ruling = card(scrolled(column(self.headline, self.reason, self._answers, None), "The ruling"))
        self.setLayout(row((self._input_side(), 1), (ruling, 1)))
        self.text.setReadOnly(read_only)
        self.open_button.setVisible(not read_only)
        if not read_only:
            take_files(self, self.open_file)
        workspace.game_changed.connect(self._judge)

    def _input_side(self) -> QWidget:
        self.text = TextOrFileBox()
        self.text.setProperty("role", "code")
        self.text.setAccessibleName("The program's printout")
        self.text.setPlaceholderText("Paste the printout here, or drop its file.")
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setTabChangesFocus(True)
        self.text.textChanged.connect(self._start_afresh)
        self.win_words = self._word_box("Words for a win")
        self.lose_words = self._word_box("Words for a loss")
        self.pattern = self._word_box("Roll: threw {total}")
        self._words = frame(row(self.win_words, self.lose_words, self.pattern))
        self._words.hide()
        self.open_button = button("Open…", self._choose_file)
        self.words_button = button("Its own words", self._show_words)
        self.games_button = button("Save test games…", self._save_test_games)
        self.games_button.setToolTip(
            "Rolls that reach every rule, with their right verdicts, to feed to a program."
        )
        buttons = row(self.open_button, self.words_button, None, self.games_button)
        return frame(column((self.text, 1), self._words, buttons))

    def _word_box(self, name: str) -> QLineEdit:
        box = QLineEdit()
        box.setAccessibleName(name)
        box.setPlaceholderText(name)
        box.textChanged.connect(self._start_afresh)
        return box

    def show_printout(self, text: str, settled: Mapping[str, object]) -> None:
        """Show a printout with the meanings that are already settled, and referee it."""
        self._settled = dict(settled)
        self.text.setPlainText(text)

    def open_file(self, path: Path) -> None:
        """Put a file's text in the box, where it is then refereed."""
        self._opening.start(_in_one_step(partial(text_of, path)))

    def _take_text(self, ending: Ending) -> None:
        if ending.error:
            self._say("That file cannot be refereed", ending.message)
        else:
            self.text.selectAll()
            self.text.insertPlainText(ending.value)  # so that Undo brings back what was there

    def _choose_file(self) -> None:
        choose_file(self, "Open a printout", "Printouts (*.txt *.log *.out *.csv)", self.open_file)

    def _show_words(self) -> None:
        self._words.show()
        self.win_words.setFocus()

    def _save_test_games(self) -> None:
        export(self, "test-games", {"txt": lambda: games_to_feed(self._workspace.game).encode()})

    def _start_afresh(self) -> None:
        self._judging.cancel()
        self._pause.start()

    def _judge(self) -> None:
        text = self.text.toPlainText()
        if not text.strip():
            self._say(_QUESTION, _INVITATION)
            return
        try:
            flags = Flags(self.win_words.text(), self.lose_words.text(), self.pattern.text().strip() or None)
        except InputError as error:
            self._say("This cannot be refereed yet", str(error))
            return
        self._judging.start(_in_one_step(partial(referee, text, self._workspace.game, None, flags)))

    def _say(self, headline: str, reason: str) -> None:
        self.headline.setText(headline)
        self.reason.setText(reason)
        empty(self._answers)
        self.text.setExtraSelections([])

    def _present(self, ending: Ending) -> None:
        if ending.error:
            self._say("This cannot be refereed yet", ending.message)
        else:
            ruling: Decision = ending.value
            report = report_of(ruling)
            headline, *reasons = report.sentences
            self._say(headline.removesuffix("."), "\n\n".join([*reasons, report.terms.words]))
            if ruling.line:
                self._light_line(ruling.line)

    def _light_line(self, number: int) -> None:
        """Mark a line and scroll to it. The user's own cursor stays where it is."""
        cursor = QTextCursor(self.text.document().findBlockByNumber(number - 1))
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format.setBackground(QColor(theme.colors.loss))
        mark.format.setForeground(QColor(theme.colors.card))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.text.setExtraSelections([mark])
        bar = self.text.verticalScrollBar()
        bar.setValue(number - 1 - bar.pageStep() // 2)
