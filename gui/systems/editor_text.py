"""The editor's text box numbers its lines, completes words, and underlines an error."""

from PySide6.QtCore import QMimeData, QRect, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QCompleter, QTextEdit, QWidget

from core.strategy.errors import MOST_CHARACTERS, ScriptError
from core.strategy.reading.passages import Edit
from core.strategy.writing.editor_support import completions
from gui.systems.code_view import CodeView
from gui.theme import theme, zoomed
from gui.widgets.controls import qt_length

_GUTTER = 36  # the width of the margin that holds the line numbers, in pixels
_POPUP_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Escape)


class _LineNumbers(QWidget):
    """A margin with the number of each line that is in view."""

    def __init__(self, text: "SystemText") -> None:
        super().__init__(text)
        self._text = text

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self._text
        block = text.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.setPen(theme.colors.muted)
            while block.isValid():
                top = round(text.blockBoundingGeometry(block).translated(text.contentOffset()).top())
                if top > self.height():
                    break
                painter.drawText(
                    QRect(0, top, self.width() - 8, theme.px(30)),
                    Qt.AlignmentFlag.AlignRight,
                    str(block.blockNumber() + 1),
                )
                block = block.next()


class SystemText(CodeView):
    """The box in which a system is typed. `refused` carries the reason for a refused paste."""

    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__("The system's text")
        self._numbers = _LineNumbers(self)
        zoomed(self.setViewportMargins, _GUTTER, 0, 0, 0)
        self.updateRequest.connect(lambda *_: self._numbers.update())
        self._typed = 0  # how many characters before the cursor a completion replaces
        self._choices = QStringListModel(self)
        self.completer = QCompleter(self._choices, self)
        self.completer.setWidget(self)
        self.completer.activated.connect(self._complete)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        view = self.viewport().geometry()
        self._numbers.setGeometry(
            view.left() - theme.px(_GUTTER), view.top(), theme.px(_GUTTER), view.height()
        )

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Take a paste, unless it is so long that laying it out would stall the window."""
        if len(source.text()) + self.document().characterCount() > 2 * MOST_CHARACTERS:
            self.refused.emit(
                f"That is too much to paste: a system has at most {MOST_CHARACTERS:,} characters."
            )
        else:
            super().insertFromMimeData(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        assert popup
        if popup.isVisible() and event.key() in _POPUP_KEYS:
            # Enter on its own still starts a new line; Tab takes the first completion.
            if event.key() == Qt.Key.Key_Tab and not popup.currentIndex().isValid():
                popup.hide()
                self._complete(self._choices.stringList()[0])
                return
            if popup.currentIndex().isValid() or event.key() == Qt.Key.Key_Escape:
                event.ignore()
                return
        super().keyPressEvent(event)
        if event.text() and event.text().isprintable():
            self._suggest(popup)
        else:
            self._typed = 0
            popup.hide()

    def _suggest(self, popup: QWidget) -> None:
        """List the ways to finish the word before the cursor, unless it is already whole."""
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        before = cursor.selectedText()
        self._typed, found = completions(before)
        if not found or found == [before[-self._typed :].lower()]:
            popup.hide()
            return
        self._choices.setStringList(found)
        where = self.cursorRect().translated(theme.px(_GUTTER), 6)
        where.setWidth(theme.px(220))
        self.completer.complete(where)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Keep Tab from moving the focus while completions are on show."""
        popup = self.completer.popup()
        if popup and popup.isVisible():
            return False
        return super().focusNextPrevChild(next)

    def _complete(self, text: str) -> None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.Left, QTextCursor.MoveMode.KeepAnchor, self._typed)
        cursor.insertText(text)

    def make_edit(self, edit: Edit) -> None:
        """Change the text as typing would, so that Undo brings the old words back."""
        text = self.document().toRawText()
        cursor = self.textCursor()
        cursor.setPosition(qt_length(text[: edit.start]))
        cursor.setPosition(qt_length(text[: edit.end]), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(edit.words)
        self.setTextCursor(cursor)

    def mark(self, error: ScriptError | None) -> None:
        """Underline from an error to the end of its line. With no error, remove the underline."""
        self.setExtraSelections([])
        if error is None:
            return
        line = self.document().findBlockByNumber(error.line - 1)
        if not line.isValid():
            return
        # An error past the end of its line is marked on the last character.
        column = min(error.column, len(line.text()))
        cursor = QTextCursor(line)
        cursor.setPosition(line.position() + qt_length(line.text()[: column - 1]))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        style = QTextCharFormat()
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        style.setUnderlineColor(QColor(theme.colors.loss))
        underline = QTextEdit.ExtraSelection()
        underline.cursor = cursor
        underline.format = style
        self.setExtraSelections([underline])
