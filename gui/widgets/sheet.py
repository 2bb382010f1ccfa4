"""A read-only table whose rows are made only when they come into view."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from core.text import MINUS
from gui.theme import theme
from gui.widgets.basics import sized

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_DISPLAY, _ALIGNMENT, _FOREGROUND = Role.DisplayRole, Role.TextAlignmentRole, Role.ForegroundRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()
_MEASURED = 60  # rows whose text sets the columns' widths
_PADDING = 14
TWO_LINES = 38  # the height of a row whose cells have a second line


class _Rows(QAbstractTableModel):
    def __init__(self, headers: Sequence[str], left: int, parent: QTableView) -> None:
        super().__init__(parent)
        self.headers, self.left, self.count = headers, left, 0
        self.cells: Callable[[int], Sequence[str]] = lambda _: ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headers)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return self.cells(index.row())[index.column()]
        if role == _ALIGNMENT:
            return _LEFT if index.column() < self.left else _RIGHT
        if role == _FOREGROUND and index.column() >= self.left:
            text = self.cells(index.row())[index.column()]
            if text.startswith(("+$", f"{MINUS}$")) and " to " not in text:
                return QColor(theme.colors.gain if text[0] == "+" else theme.colors.loss)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _ALIGNMENT:
            return _LEFT if section < self.left else _RIGHT
        return self.headers[section] if role == _DISPLAY else None


class _TwoLines(QStyledItemDelegate):
    """A figure with its interval in small print beneath."""

    def displayText(self, value: Any, locale: Any) -> str:
        return "" if "\n" in value else str(value)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        figure, _, note = index.data().partition("\n")
        if note:
            box, half = option.rect.adjusted(0, 2, -4, -2), option.rect.height() // 2
            painter.save()
            for text, part, pixels, color in (
                (figure, box.adjusted(0, 0, 0, 4 - half), 13, theme.colors.text),
                (note, box.adjusted(0, half - 1, 0, 0), 11, theme.colors.muted),
            ):
                painter.setFont(sized(option.font, pixels, bold=text is figure))
                painter.setPen(color)
                painter.drawText(part, _RIGHT, text)
            painter.restore()


class Sheet(QTableView):
    """The first `left` columns are text; the rest are figures."""

    def __init__(self, name: str, headers: Sequence[str], left: int = 1, row_height: int = 24) -> None:
        super().__init__()
        self._rows = _Rows(headers, left, self)
        self._widths: list[int] = []
        self.setModel(self._rows)
        self.setAccessibleName(name)
        if row_height == TWO_LINES:
            self.setItemDelegate(_TwoLines(self))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(row_height)
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)

    def fill(self, rows: Sequence[Sequence[str]], headers: Sequence[str] = ()) -> None:
        self.fill_lazily(len(rows), rows.__getitem__, headers)

    def fill_lazily(
        self, count: int, cells: Callable[[int], Sequence[str]], headers: Sequence[str] = ()
    ) -> None:
        model = self._rows
        model.beginResetModel()
        model.count, model.cells, model.headers = count, lru_cache(256)(cells), headers or model.headers
        model.endResetModel()
        sample = [model.headers, *map(model.cells, range(min(count, _MEASURED)))]
        self.ensurePolished()
        measure = self.fontMetrics().horizontalAdvance
        self._widths = [
            max(measure(line) for text in set(texts) for line in text.split("\n")) + _PADDING
            for texts in zip(*sample, strict=True)
        ]
        self._spread()

    def text(self, row: int, column: int) -> str:
        return self._rows.cells(row)[column]

    def _spread(self) -> None:
        spare = max(0, self.viewport().width() - sum(self._widths))
        for at, width in enumerate(self._widths):
            self.setColumnWidth(at, width + spare // len(self._widths))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()
