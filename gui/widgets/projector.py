"""A chart can fill its window, large enough to be read from the back of a room."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QMenuBar, QWidget
from shiboken6 import isValid

from gui.widgets.commands import Command
from gui.widgets.controls import button, label, show_text
from gui.widgets.layout import column, row


class Projector(QFrame):
    """Shows one chart in place of everything but the menus, until Esc or its button is pressed.

    The rest of the window is hidden, not just covered, so that its keys and commands are out of reach.
    """

    def __init__(self, window: QWidget, chart: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._focus_before = window.focusWidget()
        self._hidden: list[QWidget] = []
        self._menu_bar = window.findChild(QMenuBar)
        self.chart = chart
        self.setProperty("role", "projector")
        self.caption = label("", "lead", wrap=True)
        self.leave_button = button("Leave (Esc)", self.leave, command=Command.BACK)
        title = label(chart.accessibleName(), "title", wrap=True)
        self.setLayout(
            column(row((title, 1), self.leave_button), self.caption, (chart, 1), spacing=2, margin=12)
        )

    def show_caption(self, _draw: object, caption: str) -> None:
        """Say what the chart shows, whenever it is given something new to draw."""
        show_text(self.caption, caption)

    def fill_window(self) -> None:
        """Hide the rest of the window, and take its place."""
        for part in self._window.children():
            if (
                isinstance(part, QWidget)
                and part.isVisible()
                and not part.isWindow()
                and part is not self._menu_bar
            ):
                self._hidden.append(part)
        self._fit()
        self._window.installEventFilter(self)
        self.show()
        self.chart.setFocus()
        for part in self._hidden:
            part.hide()

    def leave(self) -> None:
        """Put the window back as it was."""
        self._window.removeEventFilter(self)
        for part in self._hidden:
            part.show()
        self._hidden = []
        if self._focus_before and isValid(self._focus_before):
            self._focus_before.setFocus()
        self.hide()
        self.deleteLater()

    def _fit(self) -> None:
        top = self._menu_bar.height() if self._menu_bar and self._menu_bar.isVisible() else 0
        self.setGeometry(self._window.rect().adjusted(0, top, 0, 0))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return False


def leave_projector(window: QWidget) -> None:
    """Put the window back as it was, if a chart is filling it."""
    for projector in window.findChildren(Projector):
        if projector.isVisible():
            projector.leave()
