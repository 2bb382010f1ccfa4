"""A band under the header says when the game is not the usual one."""

from PySide6.QtWidgets import QFrame

from core.game.game_rules import USUAL
from gui.widgets.controls import button, label
from gui.widgets.layout import row
from gui.workspace import Workspace


class GameBand(QFrame):
    """A band that names the changed game and leads back from it. It shows only above a mode that plays it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._wanted = False
        self.setProperty("role", "changed")
        self.words = label("", "strong", wrap=True)
        self.words.setIndent(6)
        self.change_button = button("Change", workspace.game_asked.emit)
        self.usual_button = button("Back to the usual game", lambda: workspace.use_game(USUAL))
        self.setLayout(row((self.words, 1), self.change_button, self.usual_button, spacing=4, margin=3))
        self.hide()
        workspace.game_changed.connect(self._show)

    def stand_above(self, follows_game: bool) -> None:
        """Note whether the page in view plays the window's game."""
        self._wanted = follows_game
        self._show()

    def _show(self) -> None:
        game = self._workspace.game
        self.words.setText(f"This is {game.title}.")
        self.setVisible(self._wanted and not game.is_usual)
