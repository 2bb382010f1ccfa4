"""The box that shows the start of a log, lights up its rolls, and lets the user point at a value in it.

A value is a run of letters or digits. Only what is in sight is painted, so the light costs the same however
many rolls there are.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextBlock,
    QTextLine,
)
from PySide6.QtWidgets import QPlainTextEdit

from core.rolls.log import Marked
from gui.theme import DARK, theme

_LONGEST_LINE = 600  # characters: laying out more would stall the window
_VALUE = re.compile(r"[^\W_]+")
# Qt would start a new line at some of these, and counts a character past U+FFFF as two. With one plain
# character in the place of each, a position on the screen is the same position in the log's line.
_UNSHOWABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ufdd0\ufdd1\U00010000-\U0010ffff]")
_STAND_IN = "·"
_POINTING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_LIGHT_ON_DARK = "#7a5c00"  # pale text cannot be read on the theme's gold
_CORNER = 3  # pixels


class Place(NamedTuple):
    """Where a value stands: the index of its line, and its characters in that line."""

    line: int
    start: int
    stop: int


def _displayed(line: str) -> str:
    text = _UNSHOWABLE.sub(_STAND_IN, line[:_LONGEST_LINE])
    return f"{text} …" if len(line) > _LONGEST_LINE else text


def _values_in(block: QTextBlock) -> list[Place]:
    return [Place(block.blockNumber(), *value.span()) for value in _VALUE.finditer(block.text())]


def _x_of(line: QTextLine, position: int) -> float:
    """Return how many pixels from the start of a line a character begins."""
    x, _ = cast(tuple[float, int], line.cursorToX(position))
    return x


class FileBox(QPlainTextEdit):
    """Sends `pointed`, with a `Place`, when a value is clicked or is chosen by keyboard."""

    pointed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.lit: Sequence[Marked] = ()
        self.ringed: Sequence[Place] = ()
        self._hovered: Place | None = None
        self.setProperty("role", "code")
        self.setAccessibleName("The log")
        self.setAccessibleDescription("Move with the arrow keys, and press Space to point at a roll.")
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabChangesFocus(True)
        self.setCursorWidth(0)  # a ring round the value stands in for the caret
        self.document().setDocumentMargin(8)
        self.viewport().setMouseTracking(True)
        self.cursorPositionChanged.connect(self.viewport().update)
        self._set_text_size()
        theme.changed.connect(self._set_text_size)

    def _set_text_size(self) -> None:
        """Make the text larger than other read-only text, since a single digit must be easy to hit."""
        self.setStyleSheet(f"QPlainTextEdit {{ font-size: {theme.px(14)}px; }}")

    def show_lines(self, lines: list[str]) -> None:
        """Show these lines with nothing lit. If they are shown already, the box stays where it is."""
        if lines != self.lines:
            self.lines = lines
            self.ringed = ()
            self._hovered = None
            self.setPlainText("\n".join(map(_displayed, lines)))
        self.light(())

    def light(self, marked: Sequence[Marked]) -> None:
        """Light up what is taken in each line. There is one `Marked` for each line, from the first."""
        self.lit = marked
        self.viewport().update()

    def ring(self, places: Sequence[Place]) -> None:
        """Draw a ring round each value that the user has pointed at."""
        self.ringed = places
        self.viewport().update()

    def scroll_to_light(self) -> None:
        """Bring the first lit value into sight, unless some of the light is in sight already."""
        sight = QRectF(self.viewport().rect())
        if any(sight.contains(self.rectangle_of(place)) for place in self._lit_in_sight()):
            return
        for number, line in enumerate(self.lit):
            if line.taken and line.taken[0].stop <= _LONGEST_LINE:
                self._scroll_to(Place(number, line.taken[0].start, line.taken[0].stop))
                return

    def _scroll_to(self, place: Place) -> None:
        self._move_caret_to(place)
        self.verticalScrollBar().setValue(place.line - 1)  # the line above may be a heading
        sideways = self.horizontalScrollBar()
        sideways.setValue(0)
        covered = self.rectangle_of(place)
        if covered.right() > self.viewport().width():
            sideways.setValue(round(covered.left()) - self.viewport().width() // 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the light in sight. The box may have been filled before it had its size."""
        super().resizeEvent(event)
        if not self.ringed:
            self.scroll_to_light()

    def rectangle_of(self, place: Place) -> QRectF:
        """Return the part of the viewport that these characters cover."""
        block = self.document().findBlockByNumber(place.line)
        corner = self.blockBoundingGeometry(block).translated(self.contentOffset()).topLeft()
        line = block.layout().lineAt(0)
        left = _x_of(line, place.start)
        right = _x_of(line, place.stop)
        covered = QRectF(left, line.y(), right - left, line.height()).normalized()
        return covered.translated(corner).adjusted(-2, 1, 2, -1)

    def _blocks_in_sight(self) -> Iterator[QTextBlock]:
        block = self.firstVisibleBlock()
        while block.isValid():
            if self.blockBoundingGeometry(block).top() + self.contentOffset().y() > self.viewport().height():
                return
            yield block
            block = block.next()

    def _lit_in_sight(self) -> Iterator[Place]:
        for block in self._blocks_in_sight():
            number = block.blockNumber()
            if number >= len(self.lit):
                return
            line = block.layout().lineAt(0)
            first = line.xToCursor(-self.contentOffset().x())
            last = line.xToCursor(self.viewport().width() - self.contentOffset().x())
            for taken in self.lit[number].taken[:_LONGEST_LINE]:
                if taken.stop >= first and taken.start <= min(last, _LONGEST_LINE - 1):
                    yield Place(number, taken.start, min(taken.stop, _LONGEST_LINE))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the light and the rings first, so that the text stands on them."""
        colors = theme.colors
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(_LIGHT_ON_DARK if colors is DARK else colors.gold))
            for place in self._lit_in_sight():
                painter.drawRoundedRect(self.rectangle_of(place), _CORNER, _CORNER)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            self._draw_ring(painter, self._hovered, colors.muted, 1)
            if self.hasFocus():
                self._draw_ring(painter, self._value_at_caret(), colors.text, 1)
            for place in self.ringed:
                self._draw_ring(painter, place, colors.accent, 2.5)
        super().paintEvent(event)

    def _draw_ring(self, painter: QPainter, place: Place | None, color: str, width: float) -> None:
        if place:
            painter.setPen(QPen(QColor(color), width))
            painter.drawRoundedRect(self.rectangle_of(place), _CORNER, _CORNER)

    def _value_at(self, point: QPoint) -> Place | None:
        for place in _values_in(self.cursorForPosition(point).block()):
            if self.rectangle_of(place).adjusted(-2, -1, 2, 1).contains(point):
                return place
        return None

    def _value_at_caret(self) -> Place | None:
        """Return the value that the caret is in, or else the next on its line, or else the line's last."""
        caret = self.textCursor()
        values = _values_in(caret.block())
        for place in values:
            if place.stop > caret.positionInBlock():
                return place
        return values[-1] if values else None

    def _move_caret_to(self, place: Place) -> None:
        caret = self.textCursor()
        caret.setPosition(self.document().findBlockByNumber(place.line).position() + place.start)
        self.setTextCursor(caret)

    def _hover(self, place: Place | None) -> None:
        if place != self._hovered:
            self._hovered = place
            shape = Qt.CursorShape.PointingHandCursor if place else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._value_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self._value_at(event.position().toPoint())
        if place and event.button() == Qt.MouseButton.LeftButton:
            self._move_caret_to(place)
            self.pointed.emit(place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second click, which would take back the first."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right go from value to value, and Space or Enter points. Other keys move as usual."""
        place = self._value_at_caret()
        if place and event.key() in _POINTING_KEYS:
            self.pointed.emit(place)
        elif place and event.key() in _STEPS:
            values = _values_in(self.textCursor().block())
            wanted = values.index(place) + _STEPS[event.key()]
            if 0 <= wanted < len(values):
                self._move_caret_to(values[wanted])
        else:
            super().keyPressEvent(event)
