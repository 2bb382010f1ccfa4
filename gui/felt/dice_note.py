"""A result that was worked out for other dice than the window now has gets a warning above it."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from core.game.dice import Dice
from gui.widgets.controls import button, label
from gui.widgets.layout import row
from gui.workspace import Workspace


class DiceNote(QFrame):
    """This band names both sets of dice. It takes no room while they are the same.

    With `again`, it has a button that works the result out anew with the window's dice.
    """

    def __init__(self, workspace: Workspace, again: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._workspace = workspace
        self._dice: Dice | None = None
        self.setProperty("role", "notice")
        self.words = label("", "strong", wrap=True)
        self.again_button = button("Run again", again)
        self.setLayout(row((self.words, 1), self.again_button, margin=4))
        self.again_button.setVisible(again is not None)
        self.hide()
        workspace.dice_changed.connect(self._compare)

    def show_for(self, dice: Dice | None) -> None:
        """Note which dice made the result on show. None means that there is no result."""
        self._dice = dice
        self._compare()

    def _compare(self) -> None:
        now = self._workspace.dice
        if self._dice is None or self._dice == now:
            self.hide()
            return
        self.words.setText(f"This result is for {self._dice.title}. The window now has {now.title}.")
        self.show()
