"""What is dragged into a window from another program.

Such a drop is only ever taken as a copy. If it were taken as a move, which Shift proposes, the other program
would delete the original.
"""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

_COPY = Qt.DropAction.CopyAction


def file_in(data: QMimeData) -> Path | None:
    """Return the file that is being dragged or pasted, if there is one."""
    files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
    return Path(files[0]) if files else None


def holds_files(path: Path) -> bool:
    """Say whether a path is a folder or a zip."""
    return path.suffix.lower() == ".zip" or os.path.isdir(path)  # noqa: PTH112 (is_dir raises if denied)


class _FileTaker(QObject):
    """A child that marks its widget as a place where files may be dropped."""

    def __init__(self, widget: QWidget, use: Callable[[Path], object]) -> None:
        super().__init__(widget)
        self._use = use

    def take(self, path: Path) -> None:
        # Later, because the other program is frozen until the drop has ended.
        QTimer.singleShot(0, self, lambda: self._use(path))


def take_files(widget: QWidget, use: Callable[[Path], object]) -> None:
    """Give `use` any file that is dropped on this widget, unless a part of it takes the file."""
    _FileTaker(widget, use)


def _taker_for(widget: QWidget, path: Path) -> _FileTaker | None:
    """Return the nearest taker around this widget in its window. A folder or a zip is for the window's."""
    if holds_files(path):
        widget = widget.window()
    taker = widget.findChild(_FileTaker, options=Qt.FindChildOption.FindDirectChildrenOnly)
    around = widget.parentWidget()
    if taker or not around or widget.isWindow():
        return taker
    return _taker_for(around, path)


class TextOrFileBox(QPlainTextEdit):
    """A text box in which a pasted file counts as dropped, and is not written out as its address."""

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return file_in(source) is not None or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        path = file_in(source)
        if path is None:
            self.insert_text(source)
        elif taker := _taker_for(self, path):
            taker.take(path)

    def insert_text(self, source: QMimeData) -> None:
        """Write text that was pasted or dropped."""
        super().insertFromMimeData(source)


class _DropGuard(QObject):
    """Meets each drag from outside before any widget of the window does."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._is_passing_on = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or event.source() is not None or self._is_passing_on:
            return False
        if not event.possibleActions() & _COPY:
            event.ignore()
        elif path := file_in(event.mimeData()):
            event.setAccepted(self._offer_file(event, path))
        else:
            self._pass_on(watched, event)
        event.setDropAction(_COPY if event.isAccepted() else Qt.DropAction.IgnoreAction)
        return True

    def _offer_file(self, event: QDropEvent, path: Path) -> bool:
        """Say whether the place under the pointer takes files, and hand this one over if it was dropped."""
        taker = _taker_for(self._window.childAt(event.position().toPoint()) or self._window, path)
        if taker and event.type() == QEvent.Type.Drop:
            taker.take(path)
        return taker is not None

    def _pass_on(self, watched: QObject, event: QDropEvent) -> None:
        """Let the widget under the pointer answer now, so that its choice of action can be overruled."""
        self._is_passing_on = True
        QApplication.sendEvent(watched, event)
        self._is_passing_on = False


def guard_drops(window: QWidget) -> None:
    """Make every drop on this window or dialog a copy. Call it once, when the window is first shown."""
    window.setAcceptDrops(True)
    if handle := window.windowHandle():  # the system's own dialogs have none
        handle.installEventFilter(_DropGuard(window))
