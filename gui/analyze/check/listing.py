"""The box that holds a printout: its lines numbered, one shape's lines lit, and the wrong line marked."""

import re
from collections import deque
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QMimeData, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.checking.referee.shapes import texts_of
from core.checking.referee.source import lines_of
from core.checking.rulings import Ruling
from core.text.errors import InputError
from gui.analyze.check.badge import badge_icon
from gui.theme import theme
from gui.widgets.drops import TextOrFileBox

_LINES_AT_ONCE = 1000  # that are written before the window has its turn
_PARAGRAPH = "\u2029"  # Qt's end of a line
_TINT = 60  # of 255


def _without_colours(text: str) -> str:
    return "\n".join(texts_of(text)) + ("\n" if text.endswith("\n") else "")


class _Gutter(QWidget):
    """The strip of line numbers, with the ruling's badge at the marked line."""

    def __init__(self, listing: "Listing") -> None:
        super().__init__(listing)
        self._listing = listing

    def paintEvent(self, _event: QPaintEvent) -> None:
        listing = self._listing
        with QPainter(self) as painter:
            painter.setFont(listing.font())
            painter.setPen(QColor(theme.colors.muted))
            for line, band in listing.lines_in_view():
                band.setRight(self.width() - theme.px(6))
                painter.drawText(band, Qt.AlignmentFlag.AlignRight, str(line))
                if line == listing.marked:
                    side = round(band.height())
                    badge_icon(listing.ruling).paint(painter, 0, round(band.top()), side, side)


class Listing(TextOrFileBox):
    """Lines are counted from 1. Only those in view are painted, and a long text is written bit by bit."""

    edited = Signal()  # once the text is whole again
    replaced = Signal()  # as another printout takes the place of the last
    refused = Signal(str)
    line_chosen = Signal(int)

    def __init__(self, *, read_only: bool) -> None:
        super().__init__()
        self.lit: frozenset[int] = frozenset()
        self.marked: int | None = None
        self.ruling = Ruling.WRONG
        self._read_only = read_only
        self._gutter = _Gutter(self)
        self._unwritten: deque[str] = deque()
        self._pen = self.textCursor()
        self._writing = QTimer(self, interval=0)
        self._writing.timeout.connect(self._write_more)
        self.setProperty("role", "code")
        self.setAccessibleName("The program's printout")
        self.setPlaceholderText("Paste the printout here, or drop its file.")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(not read_only)
        self._lock(read_only)
        self.textChanged.connect(self._follow_text)
        self.cursorPositionChanged.connect(self._follow_cursor)
        self.updateRequest.connect(self._repaint_gutter)

    @property
    def is_writing(self) -> bool:
        return self._writing.isActive()

    def printout(self) -> str:
        """Return the text. `toPlainText` would change its no-break spaces, and so its shapes."""
        return self.document().toRawText().replace(_PARAGRAPH, "\n")

    def replace(self, text: str) -> None:
        """Show another printout. Undo brings back the last."""
        self._pen = self.textCursor()
        self._pen.select(QTextCursor.SelectionType.Document)
        self.replaced.emit()
        self._write(text)

    def insert_text(self, source: QMimeData) -> None:
        text = source.text()
        try:
            lines_of(text)
        except InputError as error:
            self.refused.emit(str(error))
            return
        self._pen = self.textCursor()
        if self._pen.selectionEnd() - self._pen.selectionStart() == self.document().characterCount() - 1:
            self.replace(text)
        else:
            self._write(text)

    def _write(self, text: str) -> None:
        self._unwritten = deque(re.findall(rf"(?:.*\n){{1,{_LINES_AT_ONCE}}}|.+", text))
        self._lock(True)
        self._writing.start()
        self._pen.beginEditBlock()
        self._pen.removeSelectedText()
        self._pen.endEditBlock()
        self._write_more()

    def _write_more(self) -> None:
        if self._unwritten:
            self._pen.joinPreviousEditBlock()
            self._pen.insertText(_without_colours(self._unwritten.popleft()))
            self._pen.endEditBlock()
        if not self._unwritten:
            self._writing.stop()
            self._lock(self._read_only)
            self.edited.emit()

    def _lock(self, locked: bool) -> None:
        flags = Qt.TextInteractionFlag
        reading = flags.TextSelectableByMouse | flags.TextSelectableByKeyboard
        self.setTextInteractionFlags(reading if locked else flags.TextEditorInteraction)

    def _follow_text(self) -> None:
        self.lit, self.marked = frozenset(), None
        self._place_gutter()
        self._repaint()
        if not self.is_writing:
            self.edited.emit()

    def _follow_cursor(self) -> None:
        if self.hasFocus():
            self.line_chosen.emit(self.textCursor().blockNumber() + 1)

    def light(self, lines: Sequence[int]) -> None:
        self.lit = frozenset(lines)
        self._repaint()

    def mark(self, line: int | None, ruling: Ruling) -> None:
        """Mark the line that a ruling is about, and scroll to it."""
        self.marked, self.ruling = line, ruling
        if line:
            self.scroll_to(line)
        self._repaint()

    def scroll_to(self, line: int) -> None:
        """Put a line in the middle of the box. The user's own cursor stays where it is."""
        bar = self.verticalScrollBar()
        bar.setValue(line - 1 - bar.pageStep() // 2)

    def bring_lit_into_view(self) -> None:
        if self.lit and not any(line in self.lit for line, _ in self.lines_in_view()):
            self.scroll_to(min(self.lit))

    def lines_in_view(self) -> Iterator[tuple[int, QRectF]]:
        """Yield each line's number, with the band that it takes across the box."""
        block = self.firstVisibleBlock()
        while block.isValid():
            top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
            if top > self.viewport().height():
                return
            height = block.layout().boundingRect().height()
            yield block.blockNumber() + 1, QRectF(0, top, self.viewport().width(), height)
            block = block.next()

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = QColor(theme.colors.loss if self.ruling is Ruling.WRONG else theme.colors.focus)
        tint = QColor(ink)
        tint.setAlpha(_TINT)
        with QPainter(self.viewport()) as painter:
            for line, band in self.lines_in_view():
                if line == self.marked:
                    painter.setPen(ink)
                    painter.setBrush(tint)
                    painter.drawRect(band.adjusted(0, 0, -1, -1))
                elif line in self.lit:
                    painter.fillRect(band, QColor(theme.colors.wash))
        super().paintEvent(event)

    def _repaint(self) -> None:
        self.viewport().update()
        self._repaint_gutter()

    def _repaint_gutter(self) -> None:
        self._gutter.update()

    def _place_gutter(self) -> None:
        metrics = self.fontMetrics()
        width = metrics.height() + metrics.horizontalAdvance(str(self.blockCount())) + theme.px(10)
        if self.document().isEmpty():
            width = 0
        if width != self.viewportMargins().left():
            self.setViewportMargins(width, 0, 0, 0)
        inside = self.viewport().geometry()
        self._gutter.setGeometry(inside.left() - width, inside.top(), width, inside.height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_gutter()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._place_gutter()
