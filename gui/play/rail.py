"""Draws Play's table: felt in a wooden rail, with a wall of rubber pyramids at each end."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QPolygonF, QRadialGradient

from gui.theme import theme

RAIL = 9
WALL = 22
_RAYS = 18
# The lamp is up and to the left: a pyramid's top, right, bottom and left slopes.
_SLOPES = ("#3f8f69", "#124630", "#0a2e1f", "#2a7050")


def paint_table(painter: QPainter, box: QRectF, won: bool | None) -> None:
    """Draw the table. Rays shine from the felt after a win, and its lamp goes out after a loss.

    `won` is None while the game is undecided.
    """
    rail, wall = theme.px(RAIL), theme.px(WALL)
    painter.setPen(Qt.PenStyle.NoPen)
    wood = QLinearGradient(box.topLeft(), box.bottomLeft())
    wood.setColorAt(0, QColor("#8a5630"))
    wood.setColorAt(1, QColor("#4f2d17"))
    painter.setBrush(wood)
    painter.drawRoundedRect(box, 2.2 * rail, 2.2 * rail)

    inside = box.adjusted(rail, rail, -rail, -rail)
    outline = QPainterPath()
    outline.addRoundedRect(inside, 1.3 * rail, 1.3 * rail)
    painter.save()
    painter.setClipPath(outline)
    _paint_felt(painter, inside, won)
    for left in (inside.left(), inside.right() - wall):
        _paint_wall(painter, QRectF(left, inside.top(), wall, inside.height()))
    if won is False:
        painter.fillRect(inside, QColor(12, 14, 18, 170))
    painter.restore()
    painter.strokePath(outline, QPen(QColor(theme.colors.gold if won else "#2a170b"), 3))


def _paint_felt(painter: QPainter, box: QRectF, won: bool | None) -> None:
    reach = math.hypot(box.width(), box.height()) / 2
    lamp = QPointF(box.center().x(), box.top() + 0.44 * box.height())
    felt = QRadialGradient(lamp, 1.1 * reach)
    felt.setColorAt(0, QColor(theme.colors.felt))
    felt.setColorAt(1, QColor(theme.colors.felt_edge))
    painter.fillRect(box, felt)
    if won:
        glow = QRadialGradient(lamp, reach)
        glow.setColorAt(0, QColor(255, 224, 130, 95))
        glow.setColorAt(1, QColor(255, 224, 130, 10))
        painter.setBrush(glow)
        circle = QRectF(-2 * reach, -2 * reach, 4 * reach, 4 * reach).translated(lamp)
        step = 360 * 16 // _RAYS  # Qt counts sixteenths of a degree
        for ray in range(_RAYS):
            painter.drawPie(circle, ray * step + step // 4, step // 2)


def _paint_wall(painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box.adjusted(-3, 0, 3, 0), QColor(0, 0, 0, 55))
    side = box.width() / 2
    for row in range(math.ceil(box.height() / side)):
        for column in range(2):
            _paint_pyramid(painter, QRectF(box.left() + column * side, box.top() + row * side, side, side))


def _paint_pyramid(painter: QPainter, base: QRectF) -> None:
    corners = (base.topLeft(), base.topRight(), base.bottomRight(), base.bottomLeft())
    for at, color in enumerate(_SLOPES):
        painter.setBrush(QColor(color))
        painter.drawPolygon(QPolygonF([corners[at], corners[(at + 1) % 4], base.center()]))
