"""Draws a stake as a stack of chips, seen from the side, with its amount beside it.

Sizes are in pixels, and `ratio` is the screen's pixel ratio.
"""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap

from core.table.live.chips import CHIPS
from core.text.formatting import money
from gui.felt.chips import CHIP_COLORS, GOLD, fitted, stripe_color
from gui.widgets.painting import CENTER, canvas

_FACE = 0.46  # the height of a chip's face, as a share of its width
_THICKNESS = 0.19  # of a chip, as a share of its width
_THINNEST = 1.7  # pixels; a thinner chip would not show its colour
_LEAST_MARKER = 21  # the width in which OFF can still be read


def chips_in(cents: int, most: int) -> list[int]:
    """Return the values of the fewest chips that make this amount, from the bottom of the stack up.

    A stack of more than `most` loses chips of its commonest colour, so that every colour still shows.
    """
    counts = {}
    for value in reversed(CHIPS):
        count, cents = divmod(cents, value)
        counts[value] = min(count, most)
    while sum(counts.values()) > most and max(counts.values()) > 1:
        counts[max(counts, key=lambda value: counts[value])] -= 1
    stacked = []
    for value, count in counts.items():
        stacked += [value] * count
    return stacked or [CHIPS[0]]


@lru_cache(512)
def stack(
    cents: int, height: int, widest: int, ratio: float, *, off: bool = False, won: bool = False
) -> QPixmap:
    """Draw a stake. A bet that is `off` wears a marker, and chips that were just `won` have a gold tag."""
    across = min(height * 0.95, widest * 0.55)
    marker = max(across, _LEAST_MARKER) if off else 0
    left = max(across, marker)
    amount = money(cents, sign=won).replace("$", "")
    # In a narrow spot the amount may cover some of the chips, but none of the marker.
    font = fitted(amount, min(height * 0.66, 6 + height * 0.26), widest - max(marker, across * 0.4) - 3)
    tag = QRectF(0, 0, QFontMetricsF(font).horizontalAdvance(amount) + 5, font.pixelSize() + 3)
    width = min(widest, round(left + tag.width()))
    tag.moveRight(width)
    tag.moveTop((height - tag.height()) / 2)
    pixmap, painter = canvas(width, height, ratio)
    with painter:
        _paint_chips(painter, QRectF((left - across) / 2 + 0.5, 0.5, across - 1, height - 1), cents)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(GOLD) if won else QColor(6, 28, 18, 215))
        painter.drawRoundedRect(tag, 4, 4)
        painter.setPen(QColor("#231a02" if won else "white"))
        painter.setFont(font)
        painter.drawText(tag, CENTER, amount)
        if off:
            _paint_off_marker(painter, QRectF(0.5, 0.5, marker - 1, max(10, height * 0.48)))
    return pixmap


def _paint_chips(painter: QPainter, box: QRectF, cents: int) -> None:
    """Draw the stack in the middle of `box`, with thinner chips if there are many."""
    face = QRectF(box.left(), 0, box.width(), box.width() * _FACE)
    room = box.height() - face.height()
    values = chips_in(cents, int(room / _THINNEST))
    thickness = min(box.width() * _THICKNESS, room / len(values))
    face.moveBottom(box.center().y() + (face.height() + thickness * len(values)) / 2)
    for value in values:
        _paint_edge(painter, face, thickness, value)
        face.translate(0, -thickness)
    _paint_top(painter, face, values[-1])


def _paint_edge(painter: QPainter, underside: QRectF, thickness: float, value: int) -> None:
    """Draw the rim of one chip, with its stripes."""
    rim = QPainterPath()
    rim.arcMoveTo(underside, 180)
    rim.arcTo(underside, 180, 180)
    rim.arcTo(underside.translated(0, -thickness), 0, 180)
    rim.closeSubpath()
    color = QColor(CHIP_COLORS[value][0])
    # A dark chip needs a light outline to stand out from the felt.
    outline = QColor(255, 255, 255, 170) if color.lightness() < 100 else QColor(0, 0, 0, 150)
    painter.setPen(QPen(outline, 0.7))
    painter.setBrush(color)
    painter.drawPath(rim)
    painter.setPen(QPen(stripe_color(value), thickness * 0.7, c=Qt.PenCapStyle.FlatCap))
    for degrees in (218, 262, 306):
        painter.drawArc(underside.translated(0, -thickness / 2), degrees * 16, 16 * 16)


def _paint_top(painter: QPainter, face: QRectF, value: int) -> None:
    """Draw the face of the uppermost chip."""
    painter.setPen(QPen(QColor(255, 255, 255, 190), 0.7))
    painter.setBrush(QColor(CHIP_COLORS[value][0]).lighter(118))
    painter.drawEllipse(face)
    painter.setPen(QPen(stripe_color(value), face.width() / 18, Qt.PenStyle.DotLine))
    x, y = face.width() * 0.2, face.height() * 0.2
    painter.drawEllipse(face.adjusted(x, y, -x, -y))


def _paint_off_marker(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QColor("white"))
    painter.setBrush(QColor("#151515"))
    painter.drawRoundedRect(box, 3, 3)
    painter.setFont(fitted("OFF", box.height() * 0.82, box.width() - 1))
    painter.drawText(box, CENTER, "OFF")
