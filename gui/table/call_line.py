"""The line that takes what a player says to the dealer."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from core.table.calls.hints import completions, means_roll
from core.table.seat import Seat
from gui.widgets.commands import Command, offer
from gui.widgets.layout import row

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Line(QLineEdit):
    """A text box that, while it is empty, passes Space and Undo on to the table."""

    spaced = Signal()
    undone = Signal()
    focus_moved = Signal()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focus_moved.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focus_moved.emit()

    def undo(self) -> None:
        if self.text():
            super().undo()
        else:
            self.undone.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_empty_space = event.key() == Qt.Key.Key_Space and not self.text()
        if event.isAutoRepeat() and (is_empty_space or event.key() in _ENTER):
            return  # a key that is held down must not throw the dice
        if is_empty_space:
            self.spaced.emit()
        elif event.matches(QKeySequence.StandardKey.Undo):
            self.undo()
        else:
            super().keyPressEvent(event)


class CallLine(QWidget):
    """Takes a call, such as "66 inside", and suggests how to finish it. It keeps the keyboard afterwards.

    `edited` carries a call that is being typed, and `said` carries one that is to be carried out. `seat`
    returns the player's seat in the current game.
    """

    edited = Signal(str)
    said = Signal(str)
    roll_asked = Signal()
    undo_asked = Signal()

    def __init__(self, seat: Callable[[], Seat]) -> None:
        super().__init__()
        self._seat = seat
        self.line = _Line()
        self.line.setAccessibleName("Tell the dealer")
        self.line.setPlaceholderText("Tell the dealer: 66 inside, press the 6, roll")
        self.line.spaced.connect(self.roll_asked)
        self.line.undone.connect(self.undo_asked)
        self._choices = QStringListModel(self)
        self.completer = QCompleter(self._choices, self)
        self.completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.completer.setWidget(self.line)
        self.completer.activated.connect(self.line.setText)
        popup = self.completer.popup()
        assert popup
        self._popup = popup
        popup.installEventFilter(self)
        self.line.textEdited.connect(self._suggest)
        self.line.textChanged.connect(self.edited)
        self.line.returnPressed.connect(self._say)
        offer(self, Command.TELL, self.line.setFocus)
        QShortcut(Command.TELL.keys[0], self, self.line.setFocus)
        self.setLayout(row(self.line))

    def answered(self, taken: bool) -> None:
        """Empty the line if its call was taken. Otherwise select it, so that the next call replaces it."""
        if taken:
            self.line.setText("")
        else:
            self.line.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep Enter from the completer, which would take its first suggestion unasked."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _ENTER:
            self._say()
            return True
        return False

    def _suggest(self, typed: str) -> None:
        """Suggest calls that begin with what has been typed."""
        self._choices.setStringList(completions(self._seat(), typed) if typed else [])
        if self._choices.rowCount():
            self._popup.setFocusProxy(self.line)
            self.completer.complete()
        else:
            self._popup.hide()

    def _chosen_suggestion(self) -> str:
        """Return the suggestion that the player has moved to, or an empty text."""
        if not self._popup.isVisible():
            return ""
        # Qt makes the first row current by itself, but only the player selects one.
        selected = self._popup.selectionModel().selectedIndexes()
        return str(selected[0].data()) if selected else ""

    def _say(self) -> None:
        """Send the chosen suggestion, or else the typed text, to the dealer, unless it asks for a roll."""
        if suggestion := self._chosen_suggestion():
            self.line.setText(suggestion)
        self._popup.hide()
        if means_roll(self.line.text()):
            self.line.setText("")
            self.roll_asked.emit()
        else:
            self.said.emit(self.line.text())
