"""The line that takes what a player says to the dealer, with buttons for the commonest calls."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from core.table.calls.hints import completions, group_call
from core.table.seat import Seat
from gui.widgets.commands import Command, offer
from gui.widgets.controls import button
from gui.widgets.layout import row

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class CallLine(QWidget):
    """Takes a call, such as "66 inside", and suggests how to finish it.

    `edited` carries a call that is being typed, and `said` carries one that is to be carried out. `seat`
    returns the player's seat in the current game, and `chip` the chosen chip in cents.
    """

    edited = Signal(str)
    said = Signal(str)
    roll_asked = Signal()

    def __init__(self, seat: Callable[[], Seat], chip: Callable[[], int]) -> None:
        super().__init__()
        self._seat = seat
        self.line = QLineEdit()
        self.line.setAccessibleName("Tell the dealer")
        self.line.setPlaceholderText("Tell the dealer: 66 inside, press the 6, 5 yo")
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
        # The T key borrows the keyboard for one call. A player who clicks the line stays in it.
        self.is_borrowed = False
        self.line.installEventFilter(self)
        offer(self, Command.TELL, self._borrow_keyboard)
        QShortcut(Command.TELL.keys[0], self, self._borrow_keyboard)
        self.buttons = {
            "Inside": button("Inside", lambda: self.said.emit(group_call(seat(), "inside", chip()))),
            "Across": button("Across", lambda: self.said.emit(group_call(seat(), "across", chip()))),
        }
        for words, call in (("Press", "press"), ("All off", "everything off"), ("All on", "everything on")):
            self.buttons[words] = button(words, partial(self.said.emit, call))
        self.setLayout(row((self.line, 1), *self.buttons.values(), spacing=4))

    def _borrow_keyboard(self) -> None:
        self.is_borrowed = True
        self.line.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep Enter from the completer, which would take its first suggestion unasked.

        Space in an empty line rolls the dice, as it does everywhere else at the table.
        """
        if event.type() == QEvent.Type.MouseButtonPress and watched is self.line:
            self.is_borrowed = False
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if watched is self._popup and event.key() in _ENTER:
            self._say()
            return True
        if watched is self.line and event.key() == Qt.Key.Key_Space and not self.line.text():
            if not event.isAutoRepeat():
                self.roll_asked.emit()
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
        """Send the chosen suggestion, or else the typed text, to the dealer."""
        if suggestion := self._chosen_suggestion():
            self.line.setText(suggestion)
        self._popup.hide()
        # After fast typing the closed list can still be given the focus, and would pass it back to the line.
        self._popup.setFocusProxy(None)  # type: ignore[arg-type]
        self.said.emit(self.line.text())
