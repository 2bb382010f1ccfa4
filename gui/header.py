"""The strip along the top of the window, which leads from one mode to another."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon, QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from gui.modes import MODES, Mode
from gui.page import Page
from gui.widgets.controls import button
from gui.widgets.layout import frame, row


class Header(QFrame):
    """It has a button for the first screen, one for each mode, and one each for the dice and the rules."""

    first_screen_chosen = Signal()
    mode_chosen = Signal(object)

    def __init__(self, icon: QIcon, ask_for_dice: Callable[[], None], show_rules: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "header")
        brand = button(" Craps", self.first_screen_chosen.emit, "brand")
        brand.setAccessibleName("First screen")
        brand.setIcon(icon)
        brand.setIconSize(QSize(26, 26))
        self.buttons = {mode.title: self._mode_button(mode) for mode in MODES}
        self._selector = frame(row(*self.buttons.values(), spacing=2))
        self.dice_button = button("Dice", ask_for_dice)
        self.rules_button = button("Rules", show_rules)
        self.setLayout(row(brand, self._selector, None, self.dice_button, self.rules_button, margin=4))
        # Larger text must not widen the window.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _mode_button(self, mode: Mode[Page]) -> QPushButton:
        choice = button(mode.title, partial(self.mode_chosen.emit, mode))
        choice.setCheckable(True)
        choice.setToolTip(QKeySequence(mode.key).toString(QKeySequence.SequenceFormat.NativeText))
        return choice

    def show_mode(self, title: str) -> None:
        """Mark the mode of this title. The first screen has no title, and is shown without the modes."""
        self._selector.setVisible(bool(title))
        self.dice_button.setVisible(bool(title))
        for name, choice in self.buttons.items():
            choice.setChecked(name == title)
