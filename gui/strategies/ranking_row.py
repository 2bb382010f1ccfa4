"""One line of the ranked table, and the headings above them all."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QPushButton, QSizePolicy, QWidget

from core.comparison.ranking import ENDINGS
from core.report.parts import Figure
from gui.strategies.endings_bar import EndingsBar, in_words
from gui.strategies.system_panel import SystemPanel
from gui.theme import zoomed
from gui.widgets.controls import label, show_text
from gui.widgets.layout import column, frame, row

# The figures that have a column, and the width of each in pixels. The other endings are only in the bar.
_WIDTHS = {"p_bust": 98, "p_ahead_not_bust": 98, "p_goal": 98, "bankroll_95": 128, "cost_per_hour": 116}
_NAME_WIDTH = 220  # at least
_BAR_WIDTH = 250
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _right(text: str, role: str) -> QLabel:
    words = label(text, role, wrap=True)
    words.setAlignment(_RIGHT)
    return words


def _line(name: QWidget, bar: QWidget, cells: Mapping[str, QWidget]) -> QLayout:
    """Lay out a line. No width depends on the words, so all lines agree in their columns and their folds."""
    zoomed(name.setMinimumWidth, _NAME_WIDTH)
    zoomed(bar.setMinimumWidth, _BAR_WIDTH)
    for key, cell in cells.items():
        zoomed(cell.setFixedWidth, _WIDTHS[key])
    # A frame fills a folded line, so the figures stay at the right edge, under the bar and their headings.
    figures = frame(row(None, *cells.values(), spacing=4))
    line = row((row((name, 5), (bar, 6)), 1), figures, spacing=2)
    line.setContentsMargins(10, 7, 10, 7)
    return line


class Headings(QFrame):
    """The names of the columns, and the scale of the bars."""

    def __init__(self, figures: Mapping[str, Figure]) -> None:
        super().__init__()
        scale = row(
            label("0%", "small"),
            None,
            label(", ".join(ENDINGS.values()).capitalize(), "muted"),
            None,
            label("100%", "small"),
        )
        # Each is in a frame, because a label keeps the least width that it had at a larger zoom.
        cells = {key: frame(row(_right(figures[key].label, "muted"))) for key in _WIDTHS if key in figures}
        self.setLayout(_line(frame(row(label("System", "muted"))), frame(scale), cells))


class _Cell(QWidget):
    """A figure, over how sure it is."""

    def __init__(self) -> None:
        super().__init__()
        self.value, self.certainty = _right("", "strong"), _right("", "small")
        self.setLayout(column(None, self.value, self.certainty, None, spacing=0))

    def show_figure(self, figure: Figure) -> None:
        self.value.setText(figure.words)
        show_text(self.certainty, figure.certainty)


class RankingRow(QPushButton):
    """A system's line, which is a button that opens and closes its `panel`."""

    def __init__(self, figures: Mapping[str, Figure]) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setAutoDefault(True)  # so that Enter presses it
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.panel = SystemPanel()
        self.panel.hide()
        self.name, self.warning = label("", "strong", wrap=True), label("", "error", wrap=True)
        self._mark = label("▸", "muted")
        self.bar = EndingsBar()
        self.cells = {key: _Cell() for key in _WIDTHS if key in figures}
        words = column(None, self.name, self.warning, None, spacing=0)
        self.setLayout(_line(frame(row(self._mark, (words, 1), spacing=6)), self.bar, self.cells))
        self.toggled.connect(self._open)

    def sizeHint(self) -> QSize:
        return QWidget.sizeHint(self)

    def minimumSizeHint(self) -> QSize:
        return QWidget.minimumSizeHint(self)

    def present(self, rank: int, name: str, figures: Mapping[str, Figure], warning: str) -> None:
        """Show a system that has this rank, counted from 1."""
        self.name.setText(f"{rank}. {name}")
        show_text(self.warning, warning)
        self.bar.show_endings(figures)
        for key, cell in self.cells.items():
            cell.show_figure(figures[key])
        self.setAccessibleName(name)
        said = [f"Ranked {rank}", *map(in_words, figures.values()), warning]
        self.setAccessibleDescription(". ".join(filter(None, said)))

    def _open(self, is_open: bool) -> None:
        self._mark.setText("▾" if is_open else "▸")
        self.panel.setVisible(is_open)
