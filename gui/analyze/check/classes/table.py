"""The table of a class's marks, in which each ruling has its badge and the feedback wraps."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from core.checking.rulings import Ruling
from core.text.export import inert
from gui.analyze.check.badge import badge_icon
from gui.theme import theme
from gui.widgets.commands import Command, give_context_menu
from gui.widgets.sheet import Index, Role

_HEADINGS = ("Student", "Ruling", "Games", "Feedback")
_STUDENT, _RULING, _GAMES, _FEEDBACK = range(4)
_WIDEST_NAME = 190  # pixels; a longer name wraps
_ROOT = QModelIndex()


class MarkRow(NamedTuple):
    """The text under each heading, and the ruling, which a student who was not marked lacks."""

    cells: Sequence[str]
    ruling: Ruling | None


def _alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column == _GAMES else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


def _untinted(icon: QIcon) -> QIcon:
    """Return an icon that keeps its colours in the chosen row."""
    icon.addPixmap(icon.pixmap(icon.availableSizes()[0]), QIcon.Mode.Selected)
    return icon


class _Marks(QAbstractTableModel):
    rows: Sequence[MarkRow] = ()
    badges: dict[Ruling | None, QIcon]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_HEADINGS)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.rows[index.row()].cells[index.column()]
        if role == Role.DecorationRole and index.column() == _RULING:
            return self.badges.get(self.rows[index.row()].ruling)
        return _alignment(index.column()) if role == Role.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.TextAlignmentRole:
            return _alignment(section)
        return _HEADINGS[section] if role == Role.DisplayRole else None


class MarksTable(QTableView):
    """A row for each student. A double click or Enter sends `opened`."""

    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._marks = _Marks(self)
        self.setModel(self._marks)
        self.setAccessibleName("Marks")
        self.setProperty("role", "marks")
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(100)
        self.doubleClicked.connect(self.opened)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows_in_view)
        give_context_menu(self, Command.COPY)
        theme.changed.connect(self._restyle)
        self._restyle()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(100))

    def fill(self, rows: Sequence[MarkRow], chosen: int = 0) -> None:
        """Show these rows in place of the last, with one of them chosen."""
        self._marks.beginResetModel()
        self._marks.rows = rows
        self._marks.endResetModel()
        self._restyle()
        self.selectRow(chosen)

    @property
    def chosen(self) -> int:
        """The index of the chosen row."""
        return max(0, self.currentIndex().row())

    def text(self, row: int, column: int) -> str:
        """Return the text of one cell."""
        return self._marks.rows[row].cells[column]

    def copy(self) -> None:
        """Put the table on the clipboard, with its text made safe to paste into a spreadsheet."""
        lines = [_HEADINGS, *(row.cells for row in self._marks.rows)]
        QApplication.clipboard().setText("\n".join("\t".join(str(inert(c)) for c in line) for line in lines))

    def _restyle(self) -> None:
        self._marks.badges = {ruling: _untinted(badge_icon(ruling)) for ruling in Ruling}
        self.setIconSize(QSize(theme.px(18), theme.px(18)))
        self.ensurePolished()
        for column in (_STUDENT, _RULING, _GAMES):
            needed = max(self.sizeHintForColumn(column), self.horizontalHeader().sectionSizeHint(column))
            self.setColumnWidth(column, min(needed + theme.px(8), theme.px(_WIDEST_NAME)))
        self._fit_rows_in_view()

    def _fit_rows_in_view(self) -> None:
        """Give rows the height of their text as they come into view. Measuring thousands takes seconds."""
        row = max(0, self.rowAt(0))
        while row < len(self._marks.rows) and self.rowViewportPosition(row) < 2 * self.viewport().height():
            self.resizeRowToContents(row)
            row += 1

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows_in_view()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.selectRow(0 if event.key() == Qt.Key.Key_Home else len(self._marks.rows) - 1)
        else:
            super().keyPressEvent(event)
        self.scrollTo(self.currentIndex())  # again, since the rows that came into view may have grown
