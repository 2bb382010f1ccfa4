"""Dice, still and tumbling."""

import math
import random

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPixmap, QPixmapCache
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.dice import ROLLS, Roll
from gui.theme import theme, zoomed
from gui.widgets.painting import canvas, smooth_painter

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[2:],
    3: [*_CORNERS[2:], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
_TUMBLE_MS = 420


def paint_die(painter: QPainter, center: QPointF, size: float, face: int, angle: float = 0) -> None:
    """`size` is its side."""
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
    for x, y in _PIPS[face]:
        painter.drawEllipse(QPointF(x * 0.26, y * 0.26), 0.092, 0.092)
    painter.restore()


def _paint_pair(painter: QPainter, box: QRectF, roll: Roll, left: float = 0) -> None:
    """`left` is the share of a tumble that is still to come."""
    size = min(box.height() * 0.8, box.width() / 2.6, theme.px(240))
    for side, face in zip((-1, 1), roll, strict=True):
        hop = abs(math.sin(left * 7 + side)) * left * size * 0.08
        center = box.center() + QPointF(side * size * 0.64, -hop)
        shrunk, angle = size * (1 - 0.25 * min(1, 3 * left)), side * (4 + 300 * left**2)
        paint_die(painter, center, shrunk, face, angle)


def _at_rest(roll: Roll, width: int, height: int, ratio: float) -> QPixmap:
    key = f"dice {theme.zoom} {roll} {width} {height} {ratio}"
    if not QPixmapCache.find(key, pixmap := QPixmap()):
        pixmap, painter = canvas(width, height, ratio)
        with painter:
            _paint_pair(painter, QRectF(0, 0, width, height), roll)
        QPixmapCache.insert(key, pixmap)
    return pixmap


class DiceView(QWidget):
    """Two dice. The faces of a tumble are decoration: the roll is made only once it has `landed`."""

    landed = Signal()

    def __init__(self, least: int) -> None:
        super().__init__()
        self.roll: Roll | None = None
        self._passing: list[Roll] = []
        self._tumble = QVariantAnimation(self)
        self._tumble.setStartValue(0.0)
        self._tumble.setEndValue(1.0)
        self._tumble.setDuration(_TUMBLE_MS)
        self._tumble.valueChanged.connect(self._turn)
        self._tumble.finished.connect(self.landed)
        zoomed(self.setMinimumSize, int(least * 2.3), least)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_roll(None)

    @property
    def tumbling(self) -> bool:
        return self._tumble.state() == QVariantAnimation.State.Running

    def show_roll(self, roll: Roll | None) -> None:
        """None shows nothing."""
        self.roll = roll
        self.setAccessibleName(f"Dice: {roll.die1} and {roll.die2}" if roll else "Dice: not rolled yet")
        self.update()

    def tumble(self) -> None:
        """Start a throw."""
        self._passing = random.sample(ROLLS, 7)
        self._tumble.start()

    def land(self) -> None:
        """Cut a tumble short."""
        if self.tumbling:
            self._tumble.stop()
            self.landed.emit()

    def _turn(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            if self.tumbling:
                left = 1 - self._tumble.currentValue()
                _paint_pair(painter, QRectF(self.rect()), self._passing[int(left * 6)], left)
            elif self.roll:
                painter.drawPixmap(
                    0, 0, _at_rest(self.roll, self.width(), self.height(), self.devicePixelRatioF())
                )
