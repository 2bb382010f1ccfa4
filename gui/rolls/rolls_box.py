"""The one place where the rolls are shown, with whatever was taken as a roll lit up."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from core.rolls.log import Marked
from gui.theme import theme, zoomed
from gui.widgets.controls import qt_length
from gui.widgets.drops import TextOrFileBox

MOST_SHOWN = 20_000  # characters: laying out more would stall the window
_MOST_LIT = 1000  # rolls, for the same reason
_INK_ON_GOLD = "#231a02"
_INVITATION = "Type or paste totals (6 8 11 7) or faces (2-4 3-5), or drop a file."


def _offers_undo_key(event: QEvent) -> bool:
    """Say whether this event offers a widget the Undo key, before the window's menu has it."""
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    return event.matches(QKeySequence.StandardKey.Undo)


class RollsBox(TextOrFileBox):
    """Edits a page of the book, or shows the start of something that cannot be edited."""

    edited = Signal()
    pasted = Signal()
    long_text_pasted = Signal(object)
    digit_coming = Signal()  # a digit is about to be typed at the end of the text
    nothing_to_undo = Signal()
    page_wanted = Signal()  # the user has begun to type over something that cannot be edited

    def __init__(self) -> None:
        super().__init__()
        self._is_filling = False
        self.setAccessibleName("Your rolls")
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        zoomed(self.setMinimumHeight, 44)
        self.textChanged.connect(self._tell_of_edit)

    def _tell_of_edit(self) -> None:
        if not self._is_filling:
            self.edited.emit()

    def _fill(self, text: str) -> None:
        self._is_filling = True
        self.setExtraSelections([])
        self.setPlainText(text)
        self._is_filling = False

    def edit(self, text: str) -> None:
        """Show a page's text, ready to be continued."""
        self.setReadOnly(False)
        self.setPlaceholderText(_INVITATION)
        self._fill(text)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def display(self, text: str) -> None:
        """Show the start of a text that cannot be edited."""
        self.setReadOnly(True)
        self.setPlaceholderText("Type or paste here to start a new page.")
        self._fill(text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}…")

    def replace_end(self, kept: str, addition: str) -> None:
        """Keep this much of the start and write `addition` after it, as one step that Undo takes back."""
        cursor = self.textCursor()
        cursor.beginEditBlock()
        cursor.setPosition(qt_length(kept))
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(addition)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.End)

    def light_up(self, preview: Sequence[Marked]) -> None:
        """Mark what was taken as rolls, in each line of the preview that the box holds."""
        look = QTextCharFormat()
        look.setBackground(QColor(theme.colors.gold))
        look.setForeground(QColor(_INK_ON_GOLD))
        lit: list[QTextEdit.ExtraSelection] = []
        block = self.document().firstBlock()
        for line in preview:
            if not line.text.strip():
                continue
            while block.isValid() and block.text().rstrip() != line.text.rstrip():
                block = block.next()
            if not block.isValid():
                break
            for place in line.taken[: _MOST_LIT - len(lit)]:
                cursor = QTextCursor(block)
                cursor.setPosition(block.position() + qt_length(line.text[: place.start]))
                end = block.position() + qt_length(line.text[: place.stop])
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                cursor.setKeepPositionOnInsert(True)
                selection = QTextEdit.ExtraSelection()
                selection.cursor = cursor
                selection.format = look
                lit.append(selection)
            block = block.next()
        self.setExtraSelections(lit)

    def undo(self) -> None:
        if self.document().isUndoAvailable():
            super().undo()
        else:
            self.nothing_to_undo.emit()

    def paste(self) -> None:
        if self.isReadOnly():
            self.page_wanted.emit()
        super().paste()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_writing = event.text().isalnum() or event.matches(QKeySequence.StandardKey.Paste)
        is_command = event.matches(QKeySequence.StandardKey.Copy) or event.matches(
            QKeySequence.StandardKey.SelectAll
        )
        if self.isReadOnly() and is_writing and not is_command:
            self.page_wanted.emit()
        cursor = self.textCursor()
        if event.text().isdigit() and cursor.atEnd() and not cursor.hasSelection():
            self.digit_coming.emit()
        super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # With no typing to take back, the Undo key is left for bringing back a deleted page.
        if _offers_undo_key(event) and not self.document().isUndoAvailable():
            event.ignore()
            return False
        return super().event(event)

    def insert_text(self, source: QMimeData) -> None:
        # Told later, because the box reports a dropped text as an edit only once the drop has ended.
        if len(text := source.text()) > MOST_SHOWN:
            QTimer.singleShot(0, self, lambda: self.long_text_pasted.emit(text))
        else:
            super().insert_text(source)
            QTimer.singleShot(0, self, self.pasted.emit)
