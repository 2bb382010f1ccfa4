"""The line that takes what a player says to the dealer, and buttons for the commonest calls."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QCompleter, QLineEdit, QWidget

from core.table.dealer_calls import completions, group_call
from core.table.seat import Seat
from gui.widgets.commands import Command, offer
from gui.widgets.controls import button
from gui.widgets.layout import row


class CallLine(QWidget):
    """`edited` carries a call that is being typed, and `said` one that is to be carried out."""

    edited = Signal(str)
    said = Signal(str)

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
        self.line.textEdited.connect(self._offer)
        self.line.textChanged.connect(self.edited)
        self.line.returnPressed.connect(self._say)
        offer(self, Command.TELL, self.line.setFocus)
        QShortcut(Command.TELL.keys[0], self, self.line.setFocus)
        self.buttons = {
            "Inside": button("Inside", lambda: self.said.emit(group_call(seat(), "inside", chip()))),
            "Across": button("Across", lambda: self.said.emit(group_call(seat(), "across", chip()))),
        }
        for words, call in (("Press", "press"), ("All off", "everything off"), ("All on", "everything on")):
            self.buttons[words] = button(words, partial(self.said.emit, call))
        self.setLayout(row((self.line, 1), *self.buttons.values(), spacing=4))

    def _offer(self, typed: str) -> None:
        self._choices.setStringList(completions(self._seat(), typed) if typed else [])
        if self._choices.rowCount():
            self.completer.complete()
        else:
            self._hide_choices()

    def _hide_choices(self) -> None:
        if popup := self.completer.popup():
            popup.hide()

    def _say(self) -> None:
        popup = self.completer.popup()
        if popup and popup.isVisible() and popup.currentIndex().isValid():
            self.line.setText(popup.currentIndex().data())
        self._hide_choices()
        self.said.emit(self.line.text())
