"""Where a log is opened, dropped or pasted, and where the preview or a question answers it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QPushButton, QSizePolicy

from core.errors import quoted
from core.formatting import counted
from core.rolls.log import Choice, Hints, Log
from gui.theme import zoomed
from gui.widgets.controls import button, label, long_button
from gui.widgets.files import choose_file
from gui.widgets.layout import MARGIN, column, empty, row, scrolled

MOST_SHOWN = 20_000  # characters: laying out more would stall the window
_PAUSE_MS = 350
_INVITATION = "Paste or type rolls here, or drop a file.\n\nTotals: 6 8 4 8 11 7\nFaces: 2-4 3-5 1-3"


class _Box(QPlainTextEdit):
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
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.source: Path | str = ""
        self.hints = Hints()
        self.choices: list[QPushButton] = []
        self.setProperty("role", "card")
        zoomed(self.setFixedWidth, 280)
        self.open_button = button("Open a file", self._choose)
        self.clear_button = button("Clear", partial(self.give, ""))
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
        answer = scrolled(
            column(self.heading, self.preview, self._details, None, spacing=5), "What was understood"
        )
        top = row(self.open_button, None, self.clear_button, spacing=6)
        self.setLayout(column(label("Your rolls", "heading"), top, (self.box, 2), (answer, 3), margin=MARGIN))
        self.setFocusProxy(self.box)

    def _choose(self) -> None:
        choose_file(self, "Open a log of rolls", "Logs (*.txt *.csv *.tsv *.json *.xlsx *.log)", self.give)

    def give(self, source: Path | str) -> None:
        """A file or a long text takes the place of what the box held, which Undo brings back."""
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
        self._use(source, Hints())

    def _take_text(self) -> None:
        self.box.setPlaceholderText(_INVITATION)
        self._use(self.box.toPlainText(), Hints())

    def _use(self, source: Path | str, hints: Hints) -> None:
        self.source, self.hints = source, hints
        self.changed.emit()

    def say(self, heading: str, text: str, choices: tuple[Choice, ...] = ()) -> None:
        self.heading.setText(heading)
        self.preview.setText(text)
        empty(self._details)
        self.choices = []
        for choice in choices:
            self._offer(choice.words, partial(self._use, self.source, choice.applied(self.hints)))
        if self.hints != Hints():
            self._offer("Undo my answers", partial(self._use, self.source, Hints()))

    def _offer(self, words: str, action: Callable[[], None]) -> None:
        choice = long_button(words, action)
        self._details.addWidget(choice)
        self.choices.append(choice)

    def show_log(self, log: Log) -> None:
        start = " ".join(log.first(24)) + " …" * (len(log) > 24)
        self.say("Understood", f"{log}\n\n{start}")
        skips = [f"Line {line:,}, {reason}: {quoted(text, 34)}" for line, reason, text in log.skipped]
        self._details.addWidget(
            label("\n".join([*skips, *["and more"] * (log.skips > len(skips))]), "small", wrap=True)
        )
