"""A printout's key as a table: each shape once, with its meaning, which a click changes."""

from collections.abc import Sequence
from functools import partial
from html import escape
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView, QWidget

from core.checking.referee.key import Entry, Meaning
from core.checking.rulings import Ruling
from gui.analyze.check.badge import badge_icon
from gui.theme import theme, zoomed_sections
from gui.widgets.controls import button, label
from gui.widgets.layout import row
from gui.widgets.sheet import TWO_LINES, Index, Role

HEADINGS = ("Lines like this", "Times", "Taken to mean")
SAMPLE, TIMES, MEANING = range(3)
UNSETTLE = "Let Craps work it out"
_OPENING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2, Qt.Key.Key_Menu)
_ROOT = QModelIndex()


def _cells(entry: Entry) -> tuple[str, str, str]:
    notes = "; ".join(filter(None, ("your choice" if entry.is_settled else "", entry.note)))
    meaning = f"{entry.words} ▾"
    # A line that lists a whole game has several shapes, which its sample would not tell apart.
    sample = entry.shape if "…" in entry.shape else entry.sample
    return sample, f"{len(entry.lines):,}", f"{meaning}\n{notes}" if notes else meaning


class _Entries(QAbstractTableModel):
    entries: Sequence[Entry] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.entries)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(HEADINGS)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        entry, column = self.entries[index.row()], index.column()
        if role == Role.DisplayRole:
            return _cells(entry)[column]
        if role == Role.ToolTipRole:
            return f'<p style="white-space:pre-wrap">{escape(_cells(entry)[column])}</p>'
        if role == Role.DecorationRole and column == SAMPLE and entry.is_doubted:
            return badge_icon(Ruling.UNSURE)
        if role == Role.ForegroundRole and column == MEANING:
            return QColor(theme.colors.accent)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        is_heading = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return HEADINGS[section] if is_heading else None


class KeyTable(QTableView):
    """`corrected` carries a shape and its new meaning, which is None if the user takes a choice back."""

    entry_chosen = Signal(object)
    corrected = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Entries(self)
        self._row_of_line: dict[int, int] = {}
        self.setModel(self._model)
        self.setAccessibleName("The key")
        self.setAccessibleDescription("Press Space to change what the chosen lines mean.")
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        zoomed_sections(self, self.verticalHeader, TWO_LINES)
        headings = self.horizontalHeader()
        headings.setHighlightSections(False)
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        headings.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        headings.setSectionResizeMode(TIMES, QHeaderView.ResizeMode.Fixed)
        zoomed_sections(self, self.horizontalHeader, 58)
        self.clicked.connect(self._answer_click)

    @property
    def entries(self) -> Sequence[Entry]:
        return self._model.entries

    @property
    def entry(self) -> Entry | None:
        """The one that is chosen."""
        index = self.currentIndex()
        return self.entries[index.row()] if index.isValid() else None

    def show_key(self, entries: Sequence[Entry]) -> None:
        """Show a key in place of the last. The same shape stays chosen, if it is still there."""
        entries = sorted(entries, key=lambda entry: -len(entry.lines))  # so that banners come last
        chosen, scrolled_by = self.entry, self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.entries = entries
        self._model.endResetModel()
        doubted_last = sorted(enumerate(entries), key=lambda pair: pair[1].is_doubted)
        self._row_of_line = {line: at for at, entry in doubted_last for line in entry.lines}
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled_by)
        for at, entry in enumerate(entries):
            if chosen and entry.shape == chosen.shape:
                self._choose(at)

    def choose_line(self, line: int) -> None:
        """Choose this line's shape. If it has several, one that is in doubt is chosen."""
        if line in self._row_of_line:
            self._choose(self._row_of_line[line])

    def _choose(self, at: int) -> None:
        self.setCurrentIndex(self._model.index(at, MEANING))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if self.entry:
            self.entry_chosen.emit(self.entry)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS:
            self._offer_meanings()
        else:
            super().keyPressEvent(event)

    def _answer_click(self, index: QModelIndex) -> None:
        if index.column() == MEANING:
            self._offer_meanings()

    def _correct(self, entry: Entry, meaning: Meaning | None) -> None:
        self.corrected.emit(entry.shape, meaning)

    def _offer_meanings(self) -> None:
        entry = self.entry
        if entry is None:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for meaning in entry.choices:
            action = menu.addAction(meaning.words(entry.numbers), partial(self._correct, entry, meaning))
            action.setCheckable(True)
            if meaning == entry.meaning:
                action.setChecked(True)
                menu.setActiveAction(action)
        if entry.is_settled:
            menu.addSeparator()
            menu.addAction(UNSETTLE, partial(self._correct, entry, None))
        cell = self.visualRect(self.currentIndex().siblingAtColumn(MEANING))
        menu.popup(self.viewport().mapToGlobal(cell.bottomLeft()))


class ResultButtons(QWidget):
    """Makes the chosen shape a win, a loss or neither in one click. The menu has the other meanings."""

    def __init__(self, table: KeyTable) -> None:
        super().__init__()
        self._table = table
        self.buttons = {
            won: button(words, partial(self._correct, won), "tiny")
            for won, words in ((True, "A win"), (False, "A loss"), (None, "Neither"))
        }
        self.setLayout(row(label("Change to", "muted"), *self.buttons.values(), None, spacing=6))
        table.entry_chosen.connect(self._offer)
        table.model().modelReset.connect(self._offer)

    def _offer(self) -> None:
        entry = self._table.entry
        for won, control in self.buttons.items():
            control.setEnabled(entry is not None and _announcing(entry, won) in entry.choices)

    def _correct(self, won: bool | None) -> None:
        if entry := self._table.entry:
            self._table.setFocus()
            self._table.corrected.emit(entry.shape, _announcing(entry, won))


def _announcing(entry: Entry, won: bool | None) -> Meaning:
    return Meaning(entry.meaning.roll, won)
