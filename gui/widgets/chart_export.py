"""A chart as a picture: on white and at one size, whatever the window looks like."""

from html import escape

from PySide6.QtCore import QIODevice, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
    QTextDocument,
)
from PySide6.QtSvg import QSvgGenerator

from gui.theme import LIGHT
from gui.widgets.painting import sized
from gui.widgets.plot import Draw, Plot

_WIDTH, _PLOT_HEIGHT, _MARGIN = 860, 430, 16
_PIXELS_AN_INCH = 96


class Picture:
    """A chart under its caption and its legend."""

    def __init__(self, draw: Draw, caption: str) -> None:
        self._plot = Plot()
        view = self._plot.widget
        view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        view.resize(_WIDTH, _PLOT_HEIGHT)
        view.show()
        self._plot.draw(draw, LIGHT)
        view.grab()  # the axes lay themselves out as they are first painted
        view.hide()
        for item in view.items():
            if hasattr(item, "setExportMode"):
                item.setExportMode(True, {"antialias": True})  # shapes, in place of cached pixels
        self._words = QTextDocument()
        self._words.setDefaultFont(sized(QFont(), 13, bold=False))
        self._words.setHtml(
            f'<p style="color:{LIGHT.text}"><b>{escape(caption)}</b><br>{self._plot.legend}</p>'
        )
        self._words.setTextWidth(_WIDTH)
        self._top = round(self._words.size().height())
        self.size = QSize(_WIDTH + 2 * _MARGIN, self._top + _PLOT_HEIGHT + 2 * _MARGIN)

    def _paint(self, device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.fillRect(QRect(QPoint(), self.size), Qt.GlobalColor.white)
            painter.translate(_MARGIN, _MARGIN)
            self._words.drawContents(painter)
            area = QRectF(0, 0, _WIDTH, _PLOT_HEIGHT)
            self._plot.widget.render(painter, area.translated(0, self._top), area.toRect())

    def image(self) -> QImage:
        """At twice the size, so that it prints well."""
        image = QImage(self.size * 2, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(2)
        self._paint(image)
        return image

    def png(self, device: QIODevice) -> None:
        """Write it as pixels."""
        QImageWriter(device, b"png").write(self.image())

    def svg(self, device: QIODevice) -> None:
        """Write it as shapes."""
        writer = QSvgGenerator()
        writer.setOutputDevice(device)
        writer.setResolution(_PIXELS_AN_INCH)
        writer.setSize(self.size)
        writer.setViewBox(QRect(QPoint(), self.size))
        self._paint(writer)

    def pdf(self, device: QIODevice) -> None:
        """Write it as a page of its own size."""
        writer = QPdfWriter(device)
        writer.setResolution(_PIXELS_AN_INCH)
        writer.setPageSize(QPageSize(QSizeF(self.size) / _PIXELS_AN_INCH, QPageSize.Unit.Inch))
        writer.setPageMargins(QMarginsF())
        self._paint(writer)
