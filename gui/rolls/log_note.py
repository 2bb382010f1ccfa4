"""The band that says that a log's results owe nothing to the window's loaded dice."""

from PySide6.QtWidgets import QFrame

from gui.widgets.controls import label
from gui.widgets.layout import row
from gui.workspace import Workspace


class LogNote(QFrame):
    """Shows `words` while the window's dice are loaded, and takes no room while they are fair."""

    def __init__(self, workspace: Workspace, words: str) -> None:
        super().__init__()
        self._workspace = workspace
        self.setProperty("role", "notice")
        self.words = label(f"{words} The window's loaded dice play no part.", "strong", wrap=True)
        self.setLayout(row(self.words, margin=4))
        if workspace.dice.fair:
            self.hide()
        workspace.dice_changed.connect(self._follow_dice)

    def _follow_dice(self) -> None:
        self.setVisible(not self._workspace.dice.fair)
