"""Fold what is too wide for its room: rows break into lines, labels wrap, and tabs get arrows.

The folds follow from the room and from the unfolded widths alone, so folding never sets off more folding.
"""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import (
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QStackedLayout,
    QTabBar,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from gui.theme import theme
from gui.widgets.rows import Entry, Row, entries_of

Part = QWidget | QLayout
_FOLDED = "folded"  # the property of a label or a tab bar that is folded for now
_NARROWEST_PARAGRAPH = 150  # pixels


class _Shape:
    """The widths of something that cannot fold. `whole` is what it needs unfolded, and `least` folded."""

    def __init__(self, width: int) -> None:
        self.whole = self.least = width

    def fit(self, room: int) -> None:
        """Fold as little as this room allows."""


class _Switch(_Shape):
    """A widget that folds by a setting of its own."""

    def __init__(self, widget: QWidget, width: int, fold: Callable[[bool], None]) -> None:
        super().__init__(width)
        self._widget, self._fold = widget, fold

    def fit(self, room: int) -> None:
        too_wide = self.whole > room
        if too_wide != bool(self._widget.property(_FOLDED)):
            self._widget.setProperty(_FOLDED, too_wide)
            self._fold(too_wide)
            self._widget.updateGeometry()


class _Pile(_Shape):
    """Shapes above or behind one another, which each have the whole room but for the margins."""

    def __init__(self, shapes: list[_Shape], margins: int) -> None:
        self._shapes, self._margins = shapes, margins
        self.whole = margins + max((shape.whole for shape in shapes), default=0)
        self.least = margins + max((shape.least for shape in shapes), default=0)

    def fit(self, room: int) -> None:
        for shape in self._shapes:
            shape.fit(room - self._margins)


class _Beside(_Shape):
    """A row. It stays in one line if the parts that stretch can fold enough, and otherwise breaks."""

    def __init__(self, row: Row) -> None:
        self._row, self._entries = row, entries_of(row)
        self._shapes = {at: _shape_of(part) for at, part in enumerate(_parts(self._entries)) if part}
        shapes = self._shapes.values()
        self._margins = _margins(row)
        gaps = row.spacing() * max(len(shapes) - 1, 0)
        self.whole = self._margins + gaps + sum(shape.whole for shape in shapes)
        self.least = self._margins + max((shape.least for shape in shapes), default=0)

    def fit(self, room: int) -> None:
        lacking = max(self.whole - room, 0)
        gives = {
            at: shape.whole - shape.least if self._entries[at].stretch else 0
            for at, shape in self._shapes.items()
        }
        can_give = sum(gives.values())
        if lacking <= can_give:
            self._row.join()
            for at, shape in self._shapes.items():
                shape.fit(shape.whole - math.ceil(lacking * gives[at] / max(can_give, 1)))
        else:
            self._row.break_into(self._lines(room - self._margins))
            for shape in self._shapes.values():
                shape.fit(room - self._margins)

    def _lines(self, room: int) -> list[list[Entry]]:
        """Fill one line after another. Empty space stays with what follows it."""
        lines: list[list[Entry]] = []
        start = end = used = 0
        for at, shape in self._shapes.items():
            if used and used + shape.whole > room:
                lines.append(self._entries[start:end])
                start, used = end, 0
            used += shape.whole + self._row.spacing()
            end = at + 1
        return [*lines, self._entries[start:]]


def _parts(entries: list[Entry]) -> list[Part | None]:
    """Return each entry's part, or None if it takes no room."""
    return [None if isinstance(part, QWidget) and _is_put_away(part) else part for part, _, _ in entries]


def _is_put_away(widget: QWidget) -> bool:
    return widget.isHidden() and not widget.sizePolicy().retainSizeWhenHidden()


def _margins(part: Part) -> int:
    margins = part.contentsMargins()
    return margins.left() + margins.right()


def _shape_of(part: Part) -> _Shape:
    if isinstance(part, QWidget):
        return _shape_of_widget(part)
    if isinstance(part, Row):
        return _Beside(part)
    if isinstance(part, QVBoxLayout):
        return _Pile([_shape_of(each) for each in _parts(entries_of(part)) if each], _margins(part))
    if isinstance(part, QStackedLayout):  # its hidden pages count too
        return _Pile([_shape_of(each) for each, _, _ in entries_of(part) if each], 0)
    return _Shape(part.minimumSize().width())


def _shape_of_widget(widget: QWidget) -> _Shape:
    policy = widget.sizePolicy().horizontalPolicy()
    if widget.minimumWidth() or policy == QSizePolicy.Policy.Ignored:
        return _Shape(widget.minimumWidth())
    if isinstance(widget, QLabel):
        return _shape_of_label(widget)
    if isinstance(widget, QTabBar) and (widget.property(_FOLDED) or not widget.usesScrollButtons()):
        return _Switch(widget, widget.sizeHint().width(), widget.setUsesScrollButtons)
    if isinstance(widget, QTabWidget):
        parts = widget.tabBar(), *map(widget.widget, range(widget.count()))
        return _Pile([_shape_of(part) for part in parts if part], 0)
    if layout := widget.layout():
        return _Pile([_shape_of(layout)], _margins(widget))
    can_shrink = policy.value & QSizePolicy.PolicyFlag.ShrinkFlag.value
    hint = widget.minimumSizeHint() if can_shrink else widget.sizeHint()
    return _Shape(max(min(hint.width(), widget.maximumWidth()), 0))


def _shape_of_label(label: QLabel) -> _Shape:
    # Qt would give another width once the label wraps. The letter is for its indent and its rounding.
    metrics = label.fontMetrics()
    width = metrics.size(0, label.text()).width() + _margins(label) + metrics.horizontalAdvance("x")
    if label.wordWrap() and not label.property(_FOLDED):
        return _Shape(max(label.minimumSizeHint().width(), min(width, theme.px(_NARROWEST_PARAGRAPH))))
    return _Switch(label, width, label.setWordWrap)


def _catch_up(widget: QWidget) -> None:
    """Qt tells a layout nothing if a scroll area resizes its widget just as that comes back into view."""
    layout = widget.layout()
    if layout and layout.geometry() != widget.contentsRect():
        layout.invalidate()


class Folder(QObject):
    """Keeps a widget's contents folded to its width. Its own width must not depend on them."""

    def __init__(self, holder: QWidget) -> None:
        super().__init__(holder)
        self._is_folded = False
        holder.installEventFilter(self)
        if isinstance(holder, QScrollArea) and (contents := holder.widget()):
            contents.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._fold()
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget):
            _catch_up(watched)
        return False

    def _fold(self) -> None:
        contents = self.parent()
        if not isinstance(contents, QWidget) or not contents.isVisible():
            return
        room = contents.width()
        if isinstance(contents, QScrollArea):
            # The bar's room is kept even while it is away, or a fold could make it come and go for ever.
            room -= contents.verticalScrollBar().sizeHint().width()
            contents = contents.widget()
        if contents is None or (layout := contents.layout()) is None:
            return
        room -= _margins(contents)
        if self._is_folded or layout.minimumSize().width() > room:
            shape = _shape_of(layout)
            self._is_folded = shape.whole > room
            shape.fit(room)
