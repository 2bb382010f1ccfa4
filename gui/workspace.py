"""What every mode of one window shares."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.game.dice import Dice, Shooter
from core.store.home import Home
from core.store.recent import Recent
from core.store.settings import Settings


class Workspace(QObject):
    """The data folder and what is kept in it, and the hand that throws for Play and Table."""

    dice_changed = Signal()

    def __init__(
        self, home: Home, settings: Settings, logs: Recent[Path], shooter: Shooter, go: Callable[[str], Any]
    ) -> None:
        super().__init__()
        self.home, self.settings, self.logs, self.shooter = home, settings, logs, shooter
        self.go = go  # shows a mode, and returns its page

    @property
    def dice(self) -> Dice:
        """The dice that every mode throws and solves with."""
        return self.shooter.dice

    def use_dice(self, dice: Dice) -> None:
        """Change the dice of the whole window."""
        self.shooter.dice = dice
        self.dice_changed.emit()
