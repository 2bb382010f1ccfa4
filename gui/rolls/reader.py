"""This card is where a log is opened, dropped or pasted, and where a preview shows how it was read."""

import re
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy

from core.rolls.log import Log, Marked
from core.rolls.reader.questions import Answers, Choice
from core.text.errors import quoted
from core.text.formatting import counted
from gui.theme import zoomed
from gui.widgets.controls import button, label
from gui.widgets.files import choose_file
from gui.widgets.layout import MARGIN, column, empty, row, scrolled
from resources import FOLDER

MOST_SHOWN = 20_000  # characters: laying out more would stall the window
_PAUSE_MS = 350
_INVITATION = "Paste or type rolls here, or drop a file.\n\nTotals: 6 8 4 8 11 7\nFaces: 2-4 3-5 1-3"


def _marked_up(line: Marked) -> str:
    """Return a line of the log as HTML, with the parts that were taken as rolls highlighted."""

    def plain(text: str) -> str:
        # A line with no spaces must still wrap, though not inside a word.
        return "\u200b".join(map(escape, re.findall(r"\w{1,20}|\W", text.replace("\t", "  "))))

    parts, end = [], 0
    for place in line.taken:
        taken = f'<b style="background:#f4c84f; color:#231a02">{escape(line.text[place])}</b>'
        parts += [plain(line.text[end : place.start]), taken]
        end = place.stop
    return "".join([*parts, plain(line.text[end:])])


class _Box(QPlainTextEdit):
    """This text box passes on a dropped file or a very long paste, and does not show it."""

    given = Signal(object)  # a file, or more text than the box can show

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasUrls() or source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            self.given.emit(Path(files[0]))
        elif len(text := source.text()) > MOST_SHOWN:
            cursor, present = self.textCursor(), self.toPlainText()
            self.given.emit(present[: cursor.selectionStart()] + text + present[cursor.selectionEnd() :])
        else:
            super().insertFromMimeData(source)


class Reader(QFrame):
    """This card holds the log's `source`, a file or a text, and the user's `answers` to questions on it.

    `changed` is sent when either is new.
    """

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.source: Path | str = ""
        self.answers = Answers()
        self.setProperty("role", "card")
        zoomed(self.setFixedWidth, 280)
        self.open_button = button("Open a file", self._choose)
        self.sample_button = button("Try a sample", self._show_sample, "link")
        self.clear_button = button("Clear", partial(self.give, ""))
        self.undo_button = button("Undo my answers", lambda: self._use(self.source, Answers()))
        self.undo_button.hide()
        self.box = _Box()
        self.box.setAccessibleName("Your rolls")
        self.box.setPlaceholderText(_INVITATION)
        self.box.setTabChangesFocus(True)
        self.box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        zoomed(self.box.setMinimumHeight, 96)
        self.box.given.connect(self.give)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._take_text)
        self.box.textChanged.connect(self._pause.start)
        self.heading, self.preview = label("", "strong"), label(wrap=True)
        self._details = column(spacing=5)
        told = column(self.heading, self.preview, self.undo_button, self._details, None, spacing=5)
        answer = scrolled(told, "What was understood")
        top = row(self.open_button, None, self.clear_button, spacing=6)
        title = row(label("Your rolls", "heading"), None, self.sample_button)
        self.setLayout(column(title, top, (self.box, 2), (answer, 3), margin=MARGIN))
        self.setFocusProxy(self.box)

    def _choose(self) -> None:
        choose_file(
            self, "Open a log of rolls", "Logs (*.txt *.csv *.tsv *.json *.jsonl *.xlsx *.log)", self.give
        )

    def _show_sample(self) -> None:
        self.box.selectAll()
        self.box.insertPlainText((FOLDER / "sample-log.txt").read_text("utf-8"))
        self.box.moveCursor(QTextCursor.MoveOperation.Start)

    def give(self, source: Path | str) -> None:
        """Use a file or a long text in place of what the box held, which Undo brings back."""
        self.box.selectAll()
        self.box.textCursor().removeSelectedText()
        self._pause.stop()
        what = (
            f"The file {source.name}"
            if isinstance(source, Path)
            else f"{counted(len(source), 'character')} pasted"
        )
        self.box.setPlaceholderText(
            f"{what}.\n\nType or paste here to start again." if source else _INVITATION
        )
        self._use(source, Answers())

    def _take_text(self) -> None:
        self.box.setPlaceholderText(_INVITATION)
        self._use(self.box.toPlainText(), Answers())

    def _use(self, source: Path | str, answers: Answers) -> None:
        self.source, self.answers = source, answers
        self.changed.emit()

    def answer(self, choice: Choice) -> None:
        """Read the same log again, with one more answer."""
        self._use(self.source, choice.applied(self.answers))

    def say(self, heading: str, text: str) -> None:
        """Show a message in place of the preview."""
        self.heading.setText(heading)
        self.preview.setText(text)
        empty(self._details)
        self.undo_button.setVisible(self.answers != Answers())

    def show_log(self, log: Log) -> None:
        """Say what was read, and mark it in the log's first lines."""
        self.say("Understood", f"{log}\n\n{log.opening(24)}")
        self.marked = label("", "small", wrap=True)
        self.marked.setTextFormat(Qt.TextFormat.RichText)
        self.marked.setText("<br>".join(_marked_up(line) for line in log.preview if line.text.strip()))
        skips = [f"Line {line:,}, {reason}: {quoted(text, 34)}" for line, reason, text in log.skipped]
        self._details.addWidget(label("Taken as rolls", "strong"))
        self._details.addWidget(self.marked)
        if skips:
            self._details.addWidget(label("Skipped", "strong"))
            self._details.addWidget(
                label("\n".join([*skips, *["and more"] * (log.skips > len(skips))]), "small", wrap=True)
            )
