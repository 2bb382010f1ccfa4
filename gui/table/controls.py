"""The row under the felt holds the chips, the moves that take one press, and the Roll button."""

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from core.table.live.chips import CHIPS
from gui.felt.chips import ChipButton
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import button
from gui.widgets.layout import frame, row


def _text_box(name: str, hint: str, tip: str, width: int) -> QLineEdit:
    """Make a text box of a fixed width. Screen readers call it `name`."""
    entry = QLineEdit()
    entry.setAccessibleName(name)
    entry.setPlaceholderText(hint)
    entry.setToolTip(tip)
    zoomed(entry.setFixedWidth, width)
    return entry


class Controls(QWidget):
    """The row of controls. `Moves` connects them to the game."""

    def __init__(self) -> None:
        super().__init__()
        self.chips = [ChipButton(cents) for cents in CHIPS]
        self.chips[1].setChecked(True)
        for number, chip in enumerate(self.chips, 1):
            chip.setToolTip(f"{chip.accessibleName()} (Alt+{number})")
            QShortcut(f"Alt+{number}", self, chip.click)
        self.amount = _text_box(
            "Amount for a spot", "Amount", "Type a whole stake. Then click a spot, or press Enter.", 84
        )
        self.undo_button = button("Undo", command=Command.UNDO)
        self.repeat_button = button("Repeat", command=Command.REPEAT)
        self.odds_max_button = button("Max odds", command=Command.MAX_ODDS)
        self.clear_button = button("Clear", command=Command.CLEAR)
        tip = "To follow a real table, type both faces or the total, and press Enter."
        self.by_hand = _text_box("Your roll", "Your roll: 3-4 or 7", tip, 134)
        self.roll_button = button("Roll", role="primary", command=Command.ROLL)
        zoomed(self.roll_button.setMinimumWidth, 84)
        moves = self.undo_button, self.repeat_button, self.odds_max_button, self.clear_button
        chips = frame(row(*self.chips, spacing=0))
        self.setLayout(row(chips, self.amount, None, *moves, None, self.by_hand, self.roll_button, spacing=4))

    def chip(self) -> int:
        """Return the value of the chosen chip, in cents."""
        return next(chip.cents for chip in self.chips if chip.isChecked())
