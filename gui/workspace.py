"""What every mode of one window shares."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from core.game.dice import Dice, Shooter
from core.store.home import Home
from core.store.recent import Recent
from core.store.settings import Settings


class Workspace(QObject):
    """The workspace holds the data folder, the settings, and the shooter who throws for Play and Table.

    Modes never call each other. One that wants to hand a system to another emits a signal here, with the
    system and its `Setup`, and the window does the rest.
    """

    dice_changed = Signal()
    comparison_asked = Signal(object, object)
    practice_asked = Signal(object, object)

    def __init__(self, home: Home, settings: Settings, logs: Recent[Path], shooter: Shooter) -> None:
        super().__init__()
        self.home = home
        self.settings = settings
        self.logs = logs
        self.shooter = shooter

    @property
    def dice(self) -> Dice:
        """These are the dice that every mode throws and solves with."""
        return self.shooter.dice

    def use_dice(self, dice: Dice) -> None:
        """Change the dice of the whole window."""
        self.shooter.dice = dice
        self.dice_changed.emit()
