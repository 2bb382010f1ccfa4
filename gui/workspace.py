"""What every mode of one window shares."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from core.dice import Dice, Shooter
from core.store.home import Home
from core.store.recent import Recent
from core.store.settings import Settings


@dataclass(frozen=True)
class Workspace:
    """The data folder and what is kept in it, and the hand that throws for Play and Table."""

    home: Home
    settings: Settings
    logs: Recent[Path]
    shooter: Shooter
    go: Callable[[str], Any]  # shows a mode, and returns its page

    @property
    def dice(self) -> Dice:
        """The dice that every mode throws and solves with."""
        return self.shooter.dice
