"""The strip along the top of the window, which leads from one mode to another."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon, QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton

from gui.felt.casino_button import CasinoButton
from gui.modes import MODES, Mode
from gui.page import Page
from gui.widgets.controls import button
from gui.widgets.layout import frame, row
from gui.workspace import Workspace


class Header(QFrame):
    """Buttons for the first screen, each mode, the casino, the dice and how to play."""

    first_screen_chosen = Signal()
    mode_chosen = Signal(object)

    def __init__(
        self,
        icon: QIcon,
        workspace: Workspace,
        ask_for_dice: Callable[[], None],
        show_rules: Callable[[], None],
    ) -> None:
        super().__init__()
        self.setProperty("role", "header")
        brand = button(" Craps", self.first_screen_chosen.emit, "brand")
        brand.setAccessibleName("First screen")
        brand.setIcon(icon)
        brand.setIconSize(QSize(26, 26))
        self.buttons = {mode.title: self._mode_button(mode) for mode in MODES}
        self._selector = frame(row(*self.buttons.values(), spacing=2))
        self.casino_button = CasinoButton(workspace)
        self.dice_button = button("Dice", ask_for_dice)
        self.rules_button = button("How to play", show_rules)
        on_the_right = row(self.casino_button, self.dice_button, self.rules_button, spacing=2)
        self.setLayout(row(brand, self._selector, None, on_the_right, spacing=4, margin=4))

    def _mode_button(self, mode: Mode[Page]) -> QPushButton:
        choice = button(mode.title, partial(self.mode_chosen.emit, mode))
        choice.setCheckable(True)
        choice.setToolTip(QKeySequence(mode.key).toString(QKeySequence.SequenceFormat.NativeText))
        return choice

    def show_mode(self, title: str, *, is_at_casino: bool) -> None:
        """Mark the mode of this title. The first screen has no title, and is shown without the modes."""
        self._selector.setVisible(bool(title))
        self.casino_button.setVisible(is_at_casino)
        self.dice_button.setVisible(bool(title))
        for name, choice in self.buttons.items():
            choice.setChecked(name == title)
