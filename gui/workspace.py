"""What every mode of one window shares."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from core.game.dice import Dice, Shooter
from core.game.game_rules import USUAL, GameRules, check_dice
from core.store.casino import store_casino, stored_casino
from core.store.home import Home
from core.store.recent import Recent
from core.store.settings import Settings
from core.table.casino import Casino
from core.text.errors import InputError

if TYPE_CHECKING:
    from core.planning.aim import Aim
    from core.sessions.setup import Setup
    from core.strategy.system import System


class Workspace(QObject):
    """The workspace holds the data folder, the settings, and the shooter who throws for Play and Table.

    Play and Analyze follow its `game`, which is never saved, so that a window starts with the usual one.
    The other four modes play at its `casino` with its `bankroll`, in cents, and both are saved.

    Modes never call each other. One that wants to hand a system to another emits a signal here, with the
    system and its `Setup`, and the window does the rest.
    """

    dice_changed = Signal()
    game_changed = Signal()
    game_asked = Signal()  # a view wants the dialog that changes the game
    game_dropped = Signal(str)  # with the reason why new dice cannot play it
    casino_changed = Signal()  # or the bankroll
    casino_asked = Signal()  # a view wants the dialog that changes them
    builder_asked = Signal(object)  # with the seat whose bets it starts from
    comparison_asked = Signal(object, object)
    practice_asked = Signal(object, object)

    def __init__(self, home: Home, settings: Settings, logs: Recent[Path], shooter: Shooter) -> None:
        super().__init__()
        self.home = home
        self.settings = settings
        self.logs = logs
        self.shooter = shooter
        self.game = USUAL
        self.casino, self.bankroll = stored_casino(settings)
        self.guests: list[System] = []  # systems that have no file, listed until the window closes

    @property
    def dice(self) -> Dice:
        """The dice that every mode throws and solves with."""
        return self.shooter.dice

    def use_dice(self, dice: Dice) -> None:
        """Change the dice of the whole window. If they cannot play its game, the usual game comes back."""
        try:
            check_dice(self.game, dice)
        except InputError as error:
            self.use_game(USUAL)
            self.game_dropped.emit(str(error))
        self.shooter.dice = dice
        self.dice_changed.emit()

    def use_casino(self, casino: Casino, bankroll: int) -> None:
        """Change the casino and the bankroll of the whole window, and remember them."""
        if (casino, bankroll) != (self.casino, self.bankroll):
            self.casino, self.bankroll = casino, bankroll
            store_casino(self.settings, casino, bankroll)
            self.casino_changed.emit()

    def has_casino_of(self, terms: "Setup | Aim") -> bool:
        """Return whether these terms have the window's rules and bankroll, under whatever name."""
        return (terms.rules, terms.bankroll) == (self.casino.rules, self.bankroll)

    def use_game(self, game: GameRules) -> None:
        """Change the game of Play and Analyze, or raise an InputError if the dice cannot play it."""
        check_dice(game, self.dice)
        if game != self.game:
            self.game = game
            self.game_changed.emit()
