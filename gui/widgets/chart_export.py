"""A chart is saved as a picture on white and at one size, whatever the window looks like."""

from html import escape

from PySide6.QtCore import QIODevice, QMarginsF, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QImage,
    QImageWriter,
    QPageLayout,
    QPaintDevice,
    QPainter,
    QPicture,
    QTextDocument,
)
from PySide6.QtSvg import QSvgGenerator

from gui.theme import LIGHT
from gui.widgets.painting import sized
from gui.widgets.paper import pdf_writer
from gui.widgets.plot import Draw, Plot

_PLOT_SIZE = QSize(860, 430)
_MARGIN = 16


def _screen_resolution() -> int:
    """Return the dots an inch at which axes record themselves. Any other would stretch them."""
    return QPicture().logicalDpiX()


class _Figure:
    """A drawn plot with its caption and legend above it, ready to be painted."""

    def __init__(self, plot: Plot, caption: str, margin: int) -> None:
        self._plot, self._margin = plot, margin
        self._words = QTextDocument()
        self._words.setDefaultFont(sized(QFont(), 13, bold=False))
        self._words.setDocumentMargin(0)
        self._words.setHtml(
            f'<p style="color:{LIGHT.text}; margin-bottom:3px"><b>{escape(caption)}</b></p>'
            f'<p style="color:{LIGHT.muted}; margin-top:0; font-size:11px">{plot.legend}</p>'
        )
        self._words.setTextWidth(plot.widget.width())
        self._top = round(self._words.size().height()) + 4
        self.size: QSize = plot.widget.size() + QSize(2 * margin, self._top + 2 * margin)

    def paint(self, device: QPaintDevice, scale: float = 1) -> None:
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            painter.fillRect(QRect(QPoint(), self.size), Qt.GlobalColor.white)
            painter.translate(self._margin, self._margin)
            self._words.drawContents(painter)
            area = self._plot.widget.rect()
            self._plot.widget.render(painter, QRectF(area.translated(0, self._top)), area)


class Picture:
    """A chart under its caption and legend. `x_range` is the part to show, if not the whole."""

    def __init__(
        self,
        draw: Draw,
        caption: str,
        plot_size: QSize = _PLOT_SIZE,
        x_range: tuple[float, float] | None = None,
        margin: int = _MARGIN,
    ) -> None:
        self._draw, self._caption, self._margin = draw, caption, margin
        self._plot_size, self._x_range = plot_size, x_range

    def plot(self, pixel_ratio: int = 1) -> Plot:
        """Draw the chart afresh, out of sight."""
        plot = Plot(pixel_ratio)
        view = plot.widget
        view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        view.resize(self._plot_size)
        view.show()
        plot.draw(self._draw, LIGHT)
        if self._x_range:
            view.setXRange(*self._x_range, padding=0)
        plot.lay_out()
        view.hide()
        for item in view.items():
            if hasattr(item, "setExportMode"):
                item.setExportMode(True, {"antialias": True})  # shapes, in place of cached pixels
        return plot

    def _figure(self, pixel_ratio: int = 1) -> _Figure:
        return _Figure(self.plot(pixel_ratio), self._caption, self._margin)

    def image(self, pixel_ratio: int = 2) -> QImage:
        """Return the picture as an image, enlarged by `pixel_ratio` so that it prints well."""
        figure = self._figure(pixel_ratio)
        image = QImage(figure.size * pixel_ratio, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(pixel_ratio)
        figure.paint(image)
        return image

    def png(self, device: QIODevice) -> None:
        """Write the picture as a PNG file."""
        QImageWriter(device, b"png").write(self.image())

    def svg(self, device: QIODevice) -> None:
        """Write the picture as an SVG file, in shapes that stay sharp at any size."""
        figure = self._figure()
        writer = QSvgGenerator()
        writer.setOutputDevice(device)
        writer.setTitle(self._caption)
        writer.setResolution(_screen_resolution())
        writer.setSize(figure.size)
        writer.setViewBox(QRect(QPoint(), figure.size))
        figure.paint(writer)

    def pdf(self, device: QIODevice) -> None:
        """Write the picture as a PDF file, across a page of the local paper."""
        figure = self._figure()
        writer = pdf_writer(device, self._caption)
        writer.setResolution(_screen_resolution())
        writer.setPageOrientation(QPageLayout.Orientation.Landscape)
        writer.setPageMargins(QMarginsF(15, 20, 15, 15), QPageLayout.Unit.Millimeter)
        figure.paint(
            writer, min(writer.width() / figure.size.width(), writer.height() / figure.size.height())
        )
