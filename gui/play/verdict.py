"""A banner ends each game. A win and a loss differ in shape, symbol and words as well as in colour."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from gui.theme import theme
from gui.widgets.painting import CENTER, sized, smooth_painter

_INK = "#231a02"
_RED = "#ff6b61"


class Verdict(QWidget):
    """A banner: a bright ribbon with stars for a win, and a black plate with a cross for a loss."""

    def __init__(self) -> None:
        super().__init__()
        self.words, self._won = "", False

    def show_result(self, words: str, won: bool) -> None:
        """Put these words on the banner of a win or a loss."""
        self.words, self._won = words, won
        self.setAccessibleName(words)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            # Both banners are drawn 100 high about the origin, and scaled to the room that there is.
            scale = min(self.height() / 108, self.width() / 660)
            painter.translate(QRectF(self.rect()).center())
            painter.scale(scale, scale)
            if self._won:
                self._paint_ribbon(painter)
            else:
                self._paint_plate(painter)

    def _paint_ribbon(self, painter: QPainter) -> None:
        corners = ((-326, -50), (326, -50), (292, 0), (326, 50), (-326, 50), (-292, 0))
        ribbon = QPolygonF([QPointF(x, y) for x, y in corners])
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(0, 0, 0, 70))
        painter.drawPolygon(ribbon.translated(2, 4))
        gold = QLinearGradient(0, -50, 0, 50)
        gold.setColorAt(0, QColor("#ffe9a3"))
        gold.setColorAt(1, QColor(theme.colors.gold))
        painter.setBrush(gold)
        painter.drawPolygon(ribbon)
        painter.setBrush(QColor(_INK))
        for x in (-242, 242):
            painter.drawPolygon(_star(33).translated(x, 3))
        self._write(painter, QRectF(-195, -50, 390, 100), 76, _INK)

    def _paint_plate(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(_RED), 4, j=Qt.PenJoinStyle.MiterJoin))
        painter.setBrush(QColor("#0b0b0d"))
        painter.drawRect(QRectF(-225, -48, 450, 96))
        painter.setPen(QPen(QColor(_RED), 14))
        painter.drawLine(-190, -22, -146, 22)
        painter.drawLine(-190, 22, -146, -22)
        self._write(painter, QRectF(-115, -50, 315, 100), 66, "white")

    def _write(self, painter: QPainter, box: QRectF, pixels: float, color: str) -> None:
        """Write the words `pixels` high, or smaller if they would not fit the box."""
        width = QFontMetricsF(sized(self.font(), pixels)).horizontalAdvance(self.words)
        painter.setFont(sized(self.font(), pixels * box.width() / max(width, box.width())))
        painter.setPen(QColor(color))
        painter.drawText(box, CENTER, self.words)


def _star(radius: float) -> QPolygonF:
    """Return a five-pointed star about the origin, with one point upward."""
    corners = []
    for at in range(10):
        reach = radius * 0.42 if at % 2 else radius
        angle = at * math.pi / 5
        corners.append(QPointF(reach * math.sin(angle), -reach * math.cos(angle)))
    return QPolygonF(corners)
