"""The button that names the window's casino and bankroll, and opens their dialog."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from core.table.house_rules import described
from core.text.formatting import money
from gui.workspace import Workspace

_LETTERS_KEPT = 8  # of the name, however little room there is


class CasinoButton(QPushButton):
    """Shortens the casino's name where the room is short, and never the bankroll."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setAccessibleName("Casino and bankroll")
        self.setProperty("role", "casino")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(workspace.casino_asked)
        workspace.casino_changed.connect(self._follow_casino)
        self._follow_casino()

    def _follow_casino(self) -> None:
        casino = self._workspace.casino
        words = f"{described(casino.rules, casino.name)}, with {money(self._workspace.bankroll)}."
        self.setToolTip(f"<p>{escape(words)} Click to change the casino or the bankroll.</p>")
        self.setAccessibleDescription(words)
        self._fit_name()
        self.updateGeometry()

    def _words(self, name: str) -> str:
        return f"{name} · {money(self._workspace.bankroll)}"

    def _size_with(self, name: str) -> QSize:
        """Return the size that the button needs to show this much of the name."""
        size, metrics = super().sizeHint(), self.fontMetrics()
        edges = size.width() - metrics.size(Qt.TextFlag.TextShowMnemonic, self.text()).width()
        return QSize(edges + metrics.horizontalAdvance(self._words(name)) + 2, size.height())

    def sizeHint(self) -> QSize:
        return self._size_with(self._workspace.casino.title)

    def minimumSizeHint(self) -> QSize:
        return self._size_with(self._workspace.casino.title[:_LETTERS_KEPT]).boundedTo(self.sizeHint())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_name()

    def _fit_name(self) -> None:
        name = self._workspace.casino.title
        if self.text() and self.width() < self.sizeHint().width():
            room = self.width() - self._size_with("").width()
            name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)
        self.setText(self._words(name).replace("&", "&&"))  # or Qt would take it for a shortcut
