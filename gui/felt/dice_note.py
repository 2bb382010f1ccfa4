"""A result that was worked out for other dice or another game than the window's gets a warning."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from core.game.dice import Dice
from core.game.game_rules import GameRules
from gui.widgets.controls import button, label
from gui.widgets.layout import row
from gui.workspace import Workspace


class DiceNote(QFrame):
    """A band that names the result's dice or game, and the window's. It takes no room while they agree.

    With `again`, it has a button that works the result out anew with the window's.
    """

    def __init__(self, workspace: Workspace, again: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._workspace = workspace
        self._dice: Dice | None = None
        self._game: GameRules | None = None
        self.setProperty("role", "notice")
        self.words = label("", "strong", wrap=True)
        self.again_button = button("Run again", again)
        self.setLayout(row((self.words, 1), self.again_button, margin=4))
        self.again_button.setVisible(again is not None)
        self.hide()
        workspace.dice_changed.connect(self._compare)
        workspace.game_changed.connect(self._compare)

    def show_for(self, dice: Dice | None, game: GameRules | None = None) -> None:
        """Note which dice and game made the result on show.

        With no dice there is no result. The casino modes give no game, since theirs never changes.
        """
        self._dice = dice
        self._game = game
        self._compare()

    def _compare(self) -> None:
        then, now = [], []
        if self._dice and self._game and self._game != self._workspace.game:
            then.append(self._game.title)
            now.append(self._workspace.game.title)
        if self._dice and self._dice != self._workspace.dice:
            then.append(self._dice.title)
            now.append(self._workspace.dice.title)
        if then:
            self.words.setText(
                f"This result is for {', with '.join(then)}. The window now has {', with '.join(now)}."
            )
        self.setVisible(bool(then))
