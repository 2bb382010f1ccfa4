"""Draws flat dice, for places where they are small. `cube` draws solid ones."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.game.dice import Roll
from gui.theme import theme, zoomed
from gui.widgets.painting import canvas, smooth_painter

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[2:],
    3: [*_CORNERS[2:], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def paint_die(painter: QPainter, center: QPointF, size: float, face: int, angle: float = 0) -> None:
    """Draw one die with sides of `size` pixels, turned by `angle` degrees."""
    painter.save()
    painter.translate(center)
    painter.rotate(angle)
    painter.scale(size, size)
    painter.setPen(Qt.PenStyle.NoPen)
    body = QRectF(-0.5, -0.5, 1, 1)
    painter.setBrush(QColor(0, 0, 0, 60))
    painter.drawRoundedRect(body.translated(0.015, 0.04), 0.17, 0.17)
    shine = QLinearGradient(body.topLeft(), body.bottomRight())
    shine.setColorAt(0, QColor("#e8463f"))
    shine.setColorAt(1, QColor("#b01c1c"))
    painter.setBrush(shine)
    painter.drawRoundedRect(body, 0.17, 0.17)
    painter.setBrush(QColor("white"))
    for x, y in PIPS[face]:
        painter.drawEllipse(QPointF(x * 0.26, y * 0.26), 0.092, 0.092)
    painter.restore()


def dice_name(roll: Roll | None) -> str:
    """Return what a screen reader calls a picture of the dice."""
    return f"Dice: {roll.die1} and {roll.die2}" if roll else "Dice: not rolled yet"


def _paint_pair(painter: QPainter, box: QRectF, roll: Roll) -> None:
    size = min(box.height() * 0.8, box.width() / 2.6, theme.px(240))
    for side, face in zip((-1, 1), roll, strict=True):
        paint_die(painter, box.center() + QPointF(side * size * 0.64, 0), size, face, side * 4)


def _at_rest(roll: Roll, width: int, height: int, ratio: float) -> QPixmap:
    """Return a picture of the pair, from Qt's cache if it has been drawn at this size before."""
    key = f"dice {theme.scale} {roll} {width} {height} {ratio}"
    pixmap = QPixmap()
    if not QPixmapCache.find(key, pixmap):
        pixmap, painter = canvas(width, height, ratio)
        with painter:
            _paint_pair(painter, QRectF(0, 0, width, height), roll)
        QPixmapCache.insert(key, pixmap)
    return pixmap


class DiceView(QWidget):
    """The two faces of the last roll. `least` is the view's smallest height in pixels."""

    def __init__(self, least: int) -> None:
        super().__init__()
        self.roll: Roll | None = None
        zoomed(self.setMinimumSize, int(least * 2.3), least)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_roll(None)

    def show_roll(self, roll: Roll | None) -> None:
        """Show these faces, or with None nothing."""
        self.roll = roll
        self.setAccessibleName(dice_name(roll))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.roll:
            picture = _at_rest(self.roll, self.width(), self.height(), self.devicePixelRatioF())
            with smooth_painter(self) as painter:
                painter.drawPixmap(0, 0, picture)
