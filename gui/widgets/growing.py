"""Make type and pictures follow the size of the window."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QMainWindow

from gui.theme import theme
from gui.widgets.folding import Folder

_PAUSE = 120  # milliseconds; restyling is too slow to do while an edge is being dragged


class _Grower(QObject):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._grow)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._grow()
        elif event.type() == QEvent.Type.Resize:
            self._timer.start()
        return False

    def _grow(self) -> None:
        window = self.parent()
        assert isinstance(window, QMainWindow)
        self._timer.stop()
        if window.isVisible():
            theme.grow_to(window.size())


def fit_contents(window: QMainWindow) -> None:
    """Let what is in the window grow when it is large, and fold when it is narrow."""
    _Grower(window)
    contents = window.centralWidget()
    assert contents
    Folder(contents)
