"""Lay widgets out in rows, columns and cards.

Each takes items: a widget or a layout, either of them paired with a stretch factor, or None for empty space
that takes up the spare room.
"""

from collections.abc import Iterable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QScrollArea, QVBoxLayout, QWidget

from gui.widgets.folding import Folder
from gui.widgets.rows import Row

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout
Item = Part | tuple[Part, int] | None
MARGIN = 12


def _filled(box: Box, items: Iterable[Item], spacing: int, margin: int) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part, stretch)
        else:
            box.addLayout(part, stretch)
    return box


def row(*items: Item, spacing: int = 8, margin: int = 0) -> Row:
    """Lay the items out from left to right. Where they do not fit, they go on in further lines."""
    return _filled(Row(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    """Lay the items out from top to bottom."""
    return _filled(QVBoxLayout(), items, spacing, margin)


def frame(layout: QLayout, role: str = "") -> QFrame:
    """Wrap a layout in a widget, in the style that `role` names."""
    widget = QFrame()
    widget.setProperty("role", role)
    widget.setLayout(layout)
    return widget


def card(*items: Item, spacing: int = 6, margin: int = MARGIN) -> QFrame:
    """Lay the items out in a column, on a panel of their own."""
    return frame(column(*items, spacing=spacing, margin=margin), "card")


class _List(QScrollArea):
    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


def scrolled(layout: QLayout, name: str) -> QScrollArea:
    """Wrap a layout in an area that scrolls up and down, by keyboard too."""
    area = _List()
    area.setAccessibleName(name)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame(layout))
    Folder(area)
    return area


def empty(layout: QLayout) -> None:
    """Delete a layout's widgets."""
    if isinstance(layout, Row):
        layout.join()
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Scroller(QScrollArea):
    """Gives a widget all the room there is. If that is too little it folds, and then scrolls."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWidgetResizable(True)
        self.setWidget(widget)
        self.setFocusProxy(widget)
        Folder(self)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()
