"""The bar from 0 to 100% that shows how a system's sessions end: bust, behind, even or ahead.

The parts always come in that order, each is named where there is room, and bust is hatched, so none is known
by its colour alone.
"""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.comparison.ranking import ENDINGS
from core.report.parts import Figure
from core.text.formatting import chance_words
from gui.theme import Colors, theme, zoomed
from gui.widgets.painting import CENTER, sized, smooth_painter

_HEIGHT = 26
_HATCH_GAP = 7


def ink_of(ending: str, colors: Colors) -> str:
    """Return the colour of an ending, given its name in small letters."""
    return {"bust": colors.loss, "behind": colors.line, "even": colors.muted, "ahead": colors.gain}[ending]


def ink_on(ending: str, colors: Colors) -> str:
    """Return the colour of words that stand on an ending's colour."""
    return colors.text if ending == "behind" else colors.card


def parts_of(figures: Mapping[str, Figure]) -> list[tuple[Figure, float, float]]:
    """Return each ending that can happen, with where its part of the bar starts and ends, from 0 to 1."""
    parts, start = [], 0.0
    for key in ENDINGS:
        if chance := figures[key].value:
            parts.append((figures[key], start, start + chance))
            start += chance
    return parts


def wordings(figure: Figure) -> list[str]:
    """Return what could be written on a part, the longest first."""
    about = "" if figure.exact else "≈"
    return [f"{figure.label} {about}{chance_words(figure.value or 0, 0)}", figure.label]


def in_words(figure: Figure) -> str:
    """Return a figure with its label and how sure it is, on one line."""
    certainty = figure.certainty if figure.exact else figure.certainty and f"95%: {figure.certainty}"
    return f"{figure.label} {figure.words}" + (f" ({certainty})" if certainty else "")


class EndingsBar(QWidget):
    """One system's bar."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[tuple[Figure, float, float]] = []
        zoomed(self.setFixedHeight, _HEIGHT)

    def show_endings(self, figures: Mapping[str, Figure]) -> None:
        """Show the endings among the figures of a system's row."""
        self.parts = parts_of(figures)
        self.setToolTip("\n".join(in_words(figures[key]) for key in ENDINGS))
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.setFont(sized(self.font(), theme.px(11)))
            for figure, start, end in self.parts:
                box = QRectF(start * self.width(), 0, (end - start) * self.width(), self.height())
                painter.setClipRect(box)
                _paint_part(painter, figure, box)


def _paint_part(painter: QPainter, figure: Figure, box: QRectF) -> None:
    ending = figure.label.lower()
    ink = QColor(ink_of(ending, theme.colors))
    painter.fillRect(box, ink)
    if ending == "bust":
        painter.setPen(QPen(QColor(theme.colors.card), 1))
        height = box.height()
        for x in range(round(box.left() - height), round(box.right()), theme.px(_HATCH_GAP)):
            painter.drawLine(QLineF(x, height, x + height, 0))
    for words in wordings(figure):
        place = painter.boundingRect(box, CENTER, words).adjusted(-3, 0, 3, 0)
        if place.width() <= box.width():
            painter.fillRect(place, ink)
            painter.setPen(QColor(ink_on(ending, theme.colors)))
            painter.drawText(box, CENTER, words)
            return
