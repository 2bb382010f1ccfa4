"""Helpers for widgets that draw themselves."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPainter, QPixmap
from PySide6.QtWidgets import QWidget


def smooth_painter(widget: QWidget) -> QPainter:
    """Return a painter that draws smooth edges, for use in a widget's paint event."""
    painter = QPainter(widget)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def canvas(width: float, height: float, ratio: float) -> tuple[QPixmap, QPainter]:
    """Return a transparent picture for a screen of this pixel ratio, and a painter that draws on it."""
    pixmap = QPixmap(round(width * ratio), round(height * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    painter = QPainter(pixmap)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return pixmap, painter


CENTER = Qt.AlignmentFlag.AlignCenter


def sized(font: QFont, pixels: float, *, bold: bool = True) -> QFont:
    """Return a copy of the font that is this many pixels high."""
    font = QFont(font)
    font.setPixelSize(max(1, round(pixels)))
    font.setBold(bold)
    return font
