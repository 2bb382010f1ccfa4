"""Where a class is pasted or opened, beside the list of saved classes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QLabel,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from core.store.kinds.classes import SavedClass, SavedClasses
from core.text.errors import quoted
from gui.theme import zoomed
from gui.widgets.controls import button, label
from gui.widgets.dialogs import confirm
from gui.widgets.drops import TextOrFileBox
from gui.widgets.files import choose_file, choose_folder
from gui.widgets.layout import MARGIN, card, column, row

_KINDS = "Class sheets and zips of printouts (*.csv *.tsv *.txt *.xlsx *.zip)"
_EXAMPLE = "Name, Wins, Games\nAda, 4929, 10000\nBen, 49.4%, 100000"
_INVITATION = "Paste or drop a sheet of wins and games, or drop a folder or a zip of printouts."


def _words(saved: SavedClass) -> str:
    game = "" if saved.game.is_usual else f", {saved.game.title}"
    return f"{saved.name}\n{saved.saved.day} {saved.saved:%b %Y, %H:%M}{game}"


def _take_spare_room(widget: QWidget) -> None:
    """Keep a box's own wish for height from pushing the buttons out of a small window."""
    widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    zoomed(widget.setMinimumHeight, 60)


class SavedList(QFrame):
    """The saved classes, which is read afresh each time that it comes into view."""

    opened = Signal(object)
    deleted = Signal()

    def __init__(self, store: SavedClasses) -> None:
        super().__init__()
        self._store = store
        self._classes: list[SavedClass] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Saved classes")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setWordWrap(True)
        _take_spare_room(self.list)
        self.list.itemActivated.connect(self._open)
        here = Qt.ShortcutContext.WidgetShortcut
        QShortcut(QKeySequence.StandardKey.Delete, self.list, self._ask_to_delete, context=here)
        self.open_button = button("Open", self._open)
        self.delete_button = button("Delete…", self._ask_to_delete)
        self._none = label("Each class that you mark is saved here, on this computer.", "muted", wrap=True)
        buttons = row(self.open_button, self.delete_button, None)
        self.setProperty("role", "card")
        heading = label("Saved classes", "heading")
        self.setLayout(column(heading, self._none, (self.list, 1), buttons, margin=MARGIN))

    def showEvent(self, event: QShowEvent) -> None:
        self._list_classes()

    def _list_classes(self) -> None:
        self._classes = self._store.entries
        self.list.clear()
        self.list.addItems([_words(saved) for saved in self._classes])
        self.list.setCurrentRow(0)
        self._none.setVisible(not self._classes)
        for control in (self.list, self.open_button, self.delete_button):
            control.setEnabled(bool(self._classes))

    def _open(self) -> None:
        chosen = self._classes[self.list.currentRow()]
        self.opened.emit(self._store.get(self._store.key_of(chosen)) or chosen)

    def _ask_to_delete(self) -> None:
        chosen = self._classes[self.list.currentRow()]
        question = f"Delete the class {quoted(chosen.name)}? The files that it came from are not touched."
        confirm(self, question, "Delete", partial(self._delete, chosen))

    def _delete(self, saved: SavedClass) -> None:
        self._store.delete(self._store.key_of(saved))
        self._list_classes()
        self.deleted.emit()


class ClassForm(QWidget):
    """A box for a sheet's cells, buttons that give `open_file` a file or a folder, and the saved classes."""

    def __init__(
        self, mark_button: QPushButton, error: QLabel, store: SavedClasses, open_file: Callable[[Path], None]
    ) -> None:
        super().__init__()
        self.box = TextOrFileBox()
        self.box.setAccessibleName("Class sheet")
        self.box.setPlaceholderText(_EXAMPLE)
        self.box.setTabChangesFocus(True)
        self.box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        zoomed(self.box.setTabStopDistance, 140)
        _take_spare_room(self.box)
        self.mark_button = mark_button
        self.file_button = button(
            "Open a file…", partial(choose_file, self, "Open a class", _KINDS, open_file)
        )
        self.folder_button = button(
            "Open a folder…", partial(choose_folder, self, "Open a folder of printouts", open_file)
        )
        self.hide_names = QCheckBox("Hide names")
        self.saved = SavedList(store)
        zoomed(self.saved.setMinimumWidth, 180)
        new_class = card(
            label("Whose programs are right?", "title"),
            label(_INVITATION, wrap=True),
            (self.box, 1),
            error,
            row(mark_button, self.file_button, self.folder_button, None, self.hide_names),
        )
        self.setLayout(row((new_class, 7), (self.saved, 3)))
        self.setFocusProxy(self.box)

    def empty_box(self) -> None:
        """Take the cells out of the box. Undo brings them back."""
        self.box.selectAll()
        self.box.textCursor().removeSelectedText()
