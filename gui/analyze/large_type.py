"""Type that grows to fill its room, so that a lesson can be read from the back of a class."""

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QFont, QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from core.report.tables import Table
from gui.theme import theme
from gui.widgets.painting import CENTER, sized
from gui.widgets.sheet import Sheet

_SMALLEST_TYPE = 11  # pixels, before any zoom
_TRIAL_TYPE = 100  # text is measured at this size, and scaled from it
_LOWEST_HEADLINE = 44
_CELL_PADDING = 16
_GAP = 0.5  # between columns, as a multiple of the size of the type
# Heights, as multiples of the size of the type.
_LINE, _LOWEST_ROW, _HIGHEST_ROW, _HEADINGS = 1.25, 1.55, 2.6, 3.4


def set_type(widget: QWidget, pixels: float) -> None:
    """Give a widget type of this size. Only a style sheet of its own overrules the theme's."""
    rule = f"font-size: {int(pixels)}px;"
    if widget.styleSheet() != rule:
        widget.setStyleSheet(rule)


def _width(font: QFont, texts: Sequence[str], *, bold: bool = False) -> float:
    """Return the width of the longest line in these texts, as a multiple of the size of the type."""
    metrics = QFontMetricsF(sized(font, _TRIAL_TYPE, bold=bold))
    return max(metrics.horizontalAdvance(line) for text in texts for line in text.split("\n")) / _TRIAL_TYPE


class Headline(QLabel):
    """One line of bold text, as large as the room that its layout gives it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleDescription(name)
        self.setProperty("role", "title")
        self.setProperty("tone", "gain")
        self.setAlignment(CENTER)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        """The type follows the room, so the room must not follow the type."""
        return QSize(0, theme.px(_LOWEST_HEADLINE))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def setText(self, text: str) -> None:
        super().setText(text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        widest = self.width() / _width(self.font(), [f" {self.text()}"], bold=True)
        set_type(self, max(1, min(widest, self.height() / _LINE)))


class LargeSheet(Sheet):
    """A sheet whose type and rows fill its room. Where even small type does not fit, it scrolls."""

    def __init__(self, name: str) -> None:
        super().__init__(name, ())
        self._tables: Sequence[Table] = ()
        self._room = QSize()
        theme.changed.connect(self._fit)

    def make_room_for(self, tables: Sequence[Table]) -> None:
        """Choose one size of type for all these tables, so that it stays still from each to the next."""
        self._tables = tables
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # This also comes when a scroll bar goes in the middle of a change of rows. Restyling then crashes Qt.
        if self.size() != self._room:
            self._room = self.size()
            self._fit()

    def _two_line_fonts(self) -> tuple[QFont, QFont]:
        """Only headings have two lines here, and both are in the type of the rest."""
        return self.font(), self.font()

    def _fit(self) -> None:
        if not self._tables:
            return
        room, rows = self.contentsRect(), len(self._tables[0].rows)
        tallest = room.height() / (rows * _LOWEST_ROW + _HEADINGS)
        widest = min(self._widest_type(table, room.width()) for table in self._tables)
        pixels = int(max(theme.px(_SMALLEST_TYPE), min(tallest, widest)))
        set_type(self, pixels)
        height = (room.height() - _HEADINGS * pixels) / rows
        self.verticalHeader().setDefaultSectionSize(
            int(min(max(height, _LOWEST_ROW * pixels), _HIGHEST_ROW * pixels))
        )
        self._measure()

    def _widest_type(self, table: Table, width: int) -> float:
        """Return the largest type in which this table is no wider than `width`."""
        columns = list(zip(table.headings, *table.rows, strict=True))
        for_text = width - theme.px(_CELL_PADDING) * (len(columns) + 1)
        return for_text / sum(_width(self.font(), texts) + _GAP for texts in columns)
