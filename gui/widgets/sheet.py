"""A sheet is a read-only grid of figures, whose rows are made only when they come into view."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStaticText,
)
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from core.report.parts import Grid
from core.report.tables import Table, grid_table, on_one_line
from core.text.export import inert
from core.text.formatting import MINUS, money
from gui.theme import theme, zoomed_sections
from gui.widgets.commands import Command, give_context_menu
from gui.widgets.controls import tone_of
from gui.widgets.painting import sized

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_DISPLAY, _ALIGNMENT = Role.DisplayRole, Role.TextAlignmentRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()
_MEASURED = 12  # rows of a long list whose text sets the columns' widths
_PADDING = 14
TWO_LINES = 38  # the height of a row whose cells have a second line


class _Rows(QAbstractTableModel):
    """A sheet's model. It asks `cells` for the texts of a row, given the row's index."""

    def __init__(self, headers: Sequence[str], left: int, parent: QTableView) -> None:
        super().__init__(parent)
        self.headers, self.left, self.count = headers, left, 0
        self.names: Sequence[str] = ()
        self.cells: Callable[[int], Sequence[str]] = lambda _: ()

    def change(self, count: int, cells: Callable[[int], Sequence[str]], headers: Sequence[str]) -> None:
        """Take new rows, and reset the model only if the headers have changed."""
        # A reset makes the view lay itself out again, which a roll has no time for.
        if headers != self.headers:
            self.beginResetModel()
            self.count, self.cells, self.headers = count, cells, headers
            self.endResetModel()
        elif count < self.count:
            self.beginRemoveRows(_ROOT, count, self.count - 1)
            self.count, self.cells = count, cells
            self.endRemoveRows()
        elif count > self.count:
            self.beginInsertRows(_ROOT, self.count, count - 1)
            self.count, self.cells = count, cells
            self.endInsertRows()
        self.cells = cells

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headers)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role == _DISPLAY:
            return str(self.cells(index.row())[index.column()])
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return self.names[section] if role == _DISPLAY and section < len(self.names) else None
        if role == _ALIGNMENT:
            return _LEFT if section < self.left else _RIGHT
        return self.headers[section] if role == _DISPLAY else None


_color = cache(QColor)


@lru_cache(4096)
def _laid_out(text: str, font_name: str) -> tuple[QStaticText, int]:
    """Return a cell's text, ready to draw, and its width in pixels."""
    words, font = QStaticText(text), QFont()
    font.fromString(font_name)
    words.setTextFormat(Qt.TextFormat.PlainText)
    words.prepare(font=font)
    return words, round(words.size().width())


class Toned(str):
    """A cell's text that also carries a tone, the name of the colour of a gain or a loss."""

    tone = ""


def toned(text: str, amount: float) -> Toned:
    """Return the text as a cell in the colour of this amount's sign."""
    cell = Toned(text)
    cell.tone = tone_of(amount)
    return cell


def net_cell(cents: float) -> Toned:
    """Return a cell that shows a gain or a loss, with its sign and its colour."""
    return toned(money(cents, sign=True), cents)


def _ink(cell: str) -> str:
    """Return the colour of a cell's text."""
    if isinstance(cell, Toned) and cell.tone:
        return str(getattr(theme.colors, cell.tone))
    return theme.colors.text


def _for_spreadsheet(figure: str) -> str:
    """Return a figure with a plain minus sign, and with its second line, if any, in brackets."""
    return on_one_line(figure).replace(MINUS, "-")


class Sheet(QTableView):
    """Rows of cells. The first `left` columns are text, and the rest are figures."""

    def __init__(self, name: str, headers: Sequence[str], left: int = 1, row_height: int = 24) -> None:
        super().__init__()
        self._rows = _Rows(headers, left, self)
        self._widths: list[int] = []
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        zoomed_sections(self, self.verticalHeader, row_height)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self._sample: Sequence[Sequence[str]] = ()
        give_context_menu(self, Command.COPY)
        theme.changed.connect(self._measure)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(100))

    def copy(self) -> None:
        """Put the whole sheet on the clipboard, with its text made safe to paste into a spreadsheet."""
        model = self._rows
        corner = [""] if model.names else []
        lines = [[*corner, *map(inert, model.headers)]]
        for at in range(model.count):
            cells = model.cells(at)
            name = model.names[at : at + 1]  # empty if the rows have no names
            texts = [inert(text) for text in (*name, *cells[: model.left])]
            figures = [_for_spreadsheet(figure) for figure in cells[model.left :]]
            lines.append([*texts, *figures])
        QApplication.clipboard().setText("\n".join("\t".join(map(str, line)) for line in lines))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def name_rows(self, names: Sequence[str]) -> None:
        """Give the rows names, which stay in view while the columns scroll."""
        self._rows.beginResetModel()
        self._rows.names = names
        self._rows.endResetModel()
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().show()

    def fill(self, rows: Sequence[Sequence[str]], headers: Sequence[str] = ()) -> None:
        """Show these rows in place of the last, under new headers if any are given."""
        self._present(len(rows), rows.__getitem__, headers or self._rows.headers, rows)

    def show_table(self, table: Table) -> None:
        """Show a report's table in place of the last rows."""
        self._rows.left = table.left
        self.fill(table.rows, table.headings)

    def show_grid(self, grid: Grid) -> None:
        """Show a report's grid in place of the last rows."""
        self.show_table(grid_table(grid))

    def fill_lazily(self, count: int, cells: Callable[[int], Sequence[str]]) -> None:
        """Show `count` rows, asking `cells` for each only when it comes into view."""
        cells = lru_cache(256)(cells)
        self._present(count, cells, self._rows.headers, [cells(at) for at in range(min(count, _MEASURED))])

    def _present(
        self,
        count: int,
        cells: Callable[[int], Sequence[str]],
        headers: Sequence[str],
        sample: Sequence[Sequence[str]],
    ) -> None:
        """Show new rows, in columns that are wide enough for the rows in `sample`."""
        self.selectionModel().reset()
        self._rows.change(count, cells, headers)
        self._sample = sample
        self._measure()

    def _measure(self) -> None:
        """Make each column wide enough for the longest line in its header and its sampled cells."""
        self.viewport().update()
        self.ensurePolished()
        plain = self.fontMetrics()
        two_lines = [QFontMetrics(font) for font in self._two_line_fonts()]

        def width_of(text: str) -> int:
            if "\n" not in text:
                return plain.horizontalAdvance(text)
            return max(map(QFontMetrics.horizontalAdvance, two_lines, text.split("\n")))

        columns = zip(self._rows.headers, *self._sample, strict=True)
        self._widths = [max(map(width_of, set(texts))) + theme.px(_PADDING) for texts in columns]
        self._spread()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Painted here because Qt's delegate asks Python seven questions about every cell.
        model = self._rows
        height = self.verticalHeader().defaultSectionSize()
        spans = [
            (self.columnViewportPosition(at) + 4, self.columnWidth(at) - 8)
            for at in range(len(model.headers))
        ]
        chosen = self.currentIndex().row()
        scrolled_by = self.verticalOffset()
        first = scrolled_by // height
        last = (scrolled_by + self.viewport().height()) // height
        font = self.font().toString()
        above_text = (height - self.fontMetrics().height()) // 2
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.colors.card))
            for at in range(first, min(model.count, last + 1)):
                top = at * height - scrolled_by
                if at == chosen:
                    painter.fillRect(0, top, self.width(), height, QColor(theme.colors.wash))
                elif at % 2:
                    painter.fillRect(0, top, self.width(), height, QColor(theme.colors.stripe))
                for column, (text, (left, width)) in enumerate(zip(model.cells(at), spans, strict=True)):
                    if "\n" in text:
                        self._paint_two_lines(painter, QRect(left, top, width, height), *text.split("\n"))
                        continue
                    words, text_width = _laid_out(str(text), font)
                    if column >= model.left:  # figures line up on the right
                        left += width - text_width
                    painter.setPen(_color(_ink(text)))
                    painter.drawStaticText(left, top + above_text, words)

    def _two_line_fonts(self) -> tuple[QFont, QFont]:
        """Return the fonts of a cell that has a second line: that of its figure, and that of its note."""
        return sized(self.font(), theme.px(13)), sized(self.font(), theme.px(11), bold=False)

    def _paint_two_lines(self, painter: QPainter, box: QRect, figure: str, note: str) -> None:
        figure_font, note_font = self._two_line_fonts()
        painter.save()
        painter.setFont(figure_font)
        painter.setPen(QColor(theme.colors.text))
        painter.drawText(box.adjusted(0, 0, 0, -theme.px(15)), _RIGHT, figure)
        painter.setFont(note_font)
        painter.setPen(QColor(theme.colors.muted))
        painter.drawText(box.adjusted(0, theme.px(17), 0, 0), _RIGHT, note)
        painter.restore()

    def text(self, row: int, column: int) -> str:
        """Return the text of one cell."""
        return self._rows.cells(row)[column]

    def _spread(self) -> None:
        """Share any spare width equally among the columns."""
        spare = max(0, self.viewport().width() - sum(self._widths))
        for at, width in enumerate(self._widths):
            self.setColumnWidth(at, width + spare // len(self._widths))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()
