"""Draws the puck, and the row of point numbers that it marks."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.game.game_rules import USUAL
from gui.theme import theme, zoomed
from gui.widgets.painting import CENTER, sized, smooth_painter

_MOST_SHOWN = 12  # more numbers than this would be too small to read


def paint_puck(painter: QPainter, center: QPointF, radius: float, on: bool) -> None:
    """Draw the puck, which is white when the point is on and black when it is off."""
    face, ink = (QColor("#ffffff"), QColor("#151515")) if on else (QColor("#151515"), QColor("#ffffff"))
    painter.save()
    painter.setPen(QPen(QColor("#9aa39e"), radius / 12))
    painter.setBrush(face)
    painter.drawEllipse(center, radius, radius)
    painter.setPen(ink)
    painter.setFont(sized(painter.font(), radius * (0.8 if on else 0.68)))
    box = QRectF(center.x() - radius, center.y() - radius, 2 * radius, 2 * radius)
    painter.drawText(box, CENTER, "ON" if on else "OFF")
    painter.restore()


class PointRow(QWidget):
    """The point numbers, with the puck on the point or off to their left.

    Of a game with very many, it shows those around the point, and dots where some are left out.
    """

    def __init__(self) -> None:
        super().__init__()
        self.point: int | None = None
        self.points = USUAL.points
        zoomed(self.setMinimumHeight, 60)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_point(None)

    def show_point(self, point: int | None) -> None:
        """Move the puck to this point. None means a come-out."""
        self.point = point
        self.setAccessibleName(f"The point is on {point}" if point else "The point is off")
        self.update()

    def _boxes(self) -> list[int | None]:
        """Return the number in each box, with None for a run of numbers that is left out."""
        boxes: list[int | None] = list(self.points)
        if len(boxes) <= _MOST_SHOWN:
            return boxes
        middle = boxes.index(self.point) if self.point in boxes else 0
        start = min(max(middle - _MOST_SHOWN // 2, 0), len(boxes) - _MOST_SHOWN)
        shown = boxes[start : start + _MOST_SHOWN]
        if start > 0:
            shown[:2] = [boxes[0], None]
        if start + _MOST_SHOWN < len(boxes):
            shown[-2:] = [None, boxes[-1]]
        return shown

    def paintEvent(self, event: QPaintEvent) -> None:
        boxes = self._boxes()
        side = min(self.width() / (len(boxes) + 2), self.height() / 1.32)
        left, top = (self.width() - side * (len(boxes) + 1.9)) / 2, (self.height() - side * 0.54) / 2
        puck = QPointF(left + side * 0.45, top + side * 0.45)
        with smooth_painter(self) as painter:
            painter.setFont(sized(self.font(), side * 0.42))
            for at, number in enumerate(boxes, 1):
                box = QRectF(left + at * side, top, side * 0.9, side * 0.9)
                if number is None:
                    painter.setPen(QColor("white"))
                    painter.drawText(box, CENTER, "…")
                    continue
                on = number == self.point
                painter.setPen(QPen(QColor(theme.colors.gold) if on else QColor(255, 255, 255, 170), 2))
                painter.setBrush(QColor(theme.colors.gold) if on else Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 8, 8)
                painter.setPen(QColor("#231a02" if on else "white"))
                painter.drawText(box, CENTER, str(number))
                if on:
                    puck = QPointF(box.center().x(), top - side * 0.06)
            paint_puck(painter, puck, side * (0.28 if self.point else 0.36), self.point is not None)
