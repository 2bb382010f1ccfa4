"""The pictures on the first screen's large cards.

Each is painted around the origin, on a strip of felt that is `PICTURE_HEIGHT` units high.
"""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from core.game.dice import TOTALS, WAYS
from gui.felt.cube import Cube, face_up, paint_cubes
from gui.theme import theme

PICTURE_HEIGHT = 140
Painting = Callable[[QPainter], None]


def paint_dice(painter: QPainter) -> None:
    """Paint two dice that have come to rest on a 7."""
    left = Cube(QPointF(-52, 10), 72, face_up(3, 16))
    right = Cube(QPointF(52, 16), 72, face_up(4, -13))
    paint_cubes(painter, [left, right])


def paint_totals(painter: QPainter) -> None:
    """Paint a bar for each total, as high as the number of ways to roll it."""
    painter.setBrush(QColor(theme.colors.gold))
    for place, total in enumerate(TOTALS):
        height = 16 * WAYS[total]
        painter.drawRoundedRect(QRectF(22 * place - 119, 48 - height, 18, height), 3, 3)
