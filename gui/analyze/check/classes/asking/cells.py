"""The table that shows a sheet's cells, lights up the chosen columns, and asks what a clicked one holds."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from core.checking.classes.sheet.cells import Row
from core.checking.classes.sheet.columns import Columns
from core.checking.classes.sheet.headings import Role
from core.checking.classes.sheet.layout import Layout, letter_of
from gui.theme import theme, zoomed_sections
from gui.widgets.controls import shortened
from gui.widgets.sheet import Index

_Data = Qt.ItemDataRole
_ROOT = QModelIndex()
_OFFERED = (Role.WINS, Role.LOSSES, Role.GAMES, Role.PERCENT, Role.LOSS_PERCENT, Role.NAME)
_ASKING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_LONGEST_CELL = 80  # characters
_NARROWEST, _WIDEST, _PADDING = 72, 180, 10  # pixels
_MEASURED = 12  # rows whose text sets the columns' widths


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.heading = Row(0, [])
        self.width = 0
        self.columns = Columns()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return self.width

    def data(self, index: Index, role: int = _Data.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role == _Data.DisplayRole:
            return shortened(row.cell(index.column()), _LONGEST_CELL)
        if role == _Data.BackgroundRole and self.columns.role_of(index.column()):
            return QColor(theme.colors.wash)
        if role == _Data.FontRole and row is self.heading:
            font = QFont()
            font.setBold(True)
            return font
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Data.DisplayRole) -> Any:
        if role != _Data.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self.rows[section].line)
        taken = self.columns.role_of(section)
        return letter_of(section) + (f": {taken.words.capitalize()}" if taken else "")


class CellTable(QTableView):
    """Sends `assigned`, with a column and its `Role` or None, when the teacher says what a column holds."""

    assigned = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self._cells = _Cells(self)
        self.setModel(self._cells)
        self.setAccessibleName("The sheet")
        self.setAccessibleDescription("Move with the arrow keys, and press Space to say what a column holds.")
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setResizeContentsPrecision(_MEASURED)
        zoomed_sections(self, self.verticalHeader, 24)
        self.menu = QMenu(self)
        self.clicked.connect(self._ask_about_cell)
        self.horizontalHeader().sectionClicked.connect(self._ask_about)
        theme.changed.connect(self._measure)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(100))

    def show_sheet(self, layout: Layout) -> None:
        """Show a sheet's headings and students, with nothing lit."""
        cells = self._cells
        cells.beginResetModel()
        cells.heading, cells.width, cells.columns = layout.heading, layout.width, Columns()
        cells.rows = [layout.heading, *layout.rows] if layout.heading.cells else list(layout.rows)
        cells.endResetModel()
        self._measure()

    def _measure(self) -> None:
        """Fit the columns to their text, within bounds. A long heading wraps."""
        for at in range(self._cells.width):
            wanted = self.sizeHintForColumn(at) + theme.px(_PADDING)
            self.setColumnWidth(at, min(max(wanted, theme.px(_NARROWEST)), theme.px(_WIDEST)))
        self._fit_roles()
        if self._cells.heading.cells:
            self.setRowHeight(0, max(self.sizeHintForRow(0), theme.px(24)))

    def _fit_roles(self) -> None:
        for at in self._cells.columns.figures.values():
            self.setColumnWidth(at, max(self.columnWidth(at), self.horizontalHeader().sectionSizeHint(at)))

    def light(self, columns: Columns) -> None:
        """Light up these columns, and write over each what it is taken for."""
        self._cells.columns = columns
        self._cells.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self._cells.width - 1)
        self._fit_roles()
        self.viewport().update()

    def scroll_to_light(self) -> None:
        """Bring the lit figures into sight, or as many of them as fit."""
        for at in sorted(self._cells.columns.figures.values(), reverse=True):
            self.scrollTo(self._cells.index(max(self.rowAt(0), 0), at))

    def _ask_about_cell(self, index: QModelIndex) -> None:
        self._ask_about(index.column())

    def _ask_about(self, column: int) -> None:
        """Open a menu of what a column could hold, under its letter."""
        self.menu.clear()
        self.menu.addAction(f"Column {letter_of(column)} holds").setEnabled(False)
        for role in (*_OFFERED, None):
            action = self.menu.addAction(role.words.capitalize() if role else "None of these")
            action.triggered.connect(partial(self._assign, column, role))
        self.menu.popup(self.viewport().mapToGlobal(QPoint(max(self.columnViewportPosition(column), 0), 0)))

    def _assign(self, column: int, role: Role | None) -> None:
        self.assigned.emit(column, role)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ASKING_KEYS and self.currentIndex().isValid():
            self._ask_about(self.currentIndex().column())
        else:
            super().keyPressEvent(event)
