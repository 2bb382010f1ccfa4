"""Buttons for the commonest calls to the dealer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from core.table.calls.hints import group_call
from core.table.definition import title
from core.table.seat import Seat
from core.text.formatting import money
from gui.widgets.controls import button


class CallButtons(QObject):
    """The `buttons`, by their words. `seat` returns the player's seat, and `chip` the chip in cents."""

    said = Signal(str)
    toggled = Signal(str)  # a bet to call on or off

    def __init__(self, parent: QWidget, seat: Callable[[], Seat], chip: Callable[[], int]) -> None:
        super().__init__(parent)
        self._seat = seat
        on_or_off = button("On or off ▾")
        on_or_off.setAccessibleName("On or off")
        on_or_off.setToolTip("Call all your bets on or off, or one of them (O, on its spot)")
        self.menu = QMenu(on_or_off)
        self.menu.aboutToShow.connect(self._list_calls)
        on_or_off.setMenu(self.menu)
        self.buttons = {
            "Inside": button("Inside", lambda: self.said.emit(group_call(seat(), "inside", chip()))),
            "Across": button("Across", lambda: self.said.emit(group_call(seat(), "across", chip()))),
            "Press": button("Press", partial(self.said.emit, "press")),
            "On or off": on_or_off,
        }

    def _list_calls(self) -> None:
        """Fill the menu with a call for all the bets that can be called on or off, and one for each."""
        self.menu.clear()
        seat = self._seat()
        stakes = {
            name: cents for name, cents in seat.view.stakes.items() if seat.definition(name).can_be_called
        }
        for way in ("off", "on"):
            action = self.menu.addAction(f"All bets {way}", partial(self.said.emit, f"everything {way}"))
            action.setEnabled(bool(stakes))
        self.menu.addSeparator()
        for name, cents in stakes.items():
            words = f"{title(name)} {'off' if seat.works(name) else 'on'} ({money(cents)})"
            self.menu.addAction(words, partial(self.toggled.emit, name))
        if not stakes:
            hint = self.menu.addAction("Place, buy, lay, hardway and odds bets can be called on or off")
            hint.setEnabled(False)
