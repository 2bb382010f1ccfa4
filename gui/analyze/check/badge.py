"""A ruling's badge: a tick in a disc, a cross in a square, or a question mark in a triangle."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.checking.rulings import Ruling
from gui.theme import theme, zoomed
from gui.widgets.painting import CENTER, canvas, sized, smooth_painter

_SIDE = 100  # A badge is drawn in a square of this side, and scaled.
_ICON_SIDE = 64  # pixels


def _pen(color: str) -> QPen:
    return QPen(QColor(color), 12, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def _paint_right(painter: QPainter) -> None:
    painter.setBrush(QColor(theme.colors.gain))
    painter.drawEllipse(QRectF(2, 2, 96, 96))
    painter.setPen(_pen(theme.colors.card))
    painter.drawPolyline([QPointF(28, 52), QPointF(44, 68), QPointF(72, 35)])


def _paint_wrong(painter: QPainter) -> None:
    painter.setBrush(QColor(theme.colors.loss))
    painter.drawRoundedRect(QRectF(6, 6, 88, 88), 8, 8)
    painter.setPen(_pen(theme.colors.card))
    painter.drawLines([QLineF(32, 32, 68, 68), QLineF(68, 32, 32, 68)])


def _paint_unsure(painter: QPainter) -> None:
    painter.setBrush(QColor(theme.colors.gold))
    painter.setPen(_pen(theme.colors.gold))
    painter.drawPolygon([QPointF(50, 10), QPointF(93, 88), QPointF(7, 88)])
    painter.setPen(QColor("black"))
    painter.setFont(sized(painter.font(), 62))
    painter.drawText(QRectF(0, 26, _SIDE, 70), CENTER, "?")


def _paint(painter: QPainter, ruling: Ruling, side: int) -> None:
    painter.scale(side / _SIDE, side / _SIDE)
    painter.setPen(Qt.PenStyle.NoPen)
    {Ruling.RIGHT: _paint_right, Ruling.WRONG: _paint_wrong, Ruling.UNSURE: _paint_unsure}[ruling](painter)


def badge_icon(ruling: Ruling) -> QIcon:
    """Return the badge in the present colours, for a cell of a table."""
    picture, painter = canvas(_ICON_SIDE, _ICON_SIDE, 1)
    _paint(painter, ruling, _ICON_SIDE)
    painter.end()
    return QIcon(picture)


class RulingBadge(QWidget):
    """The badge beside a headline. It is hidden while there is no ruling."""

    def __init__(self, side: int = 40) -> None:
        super().__init__()
        self.ruling: Ruling | None = None
        zoomed(self.setFixedSize, side, side)
        self.hide()

    def show_ruling(self, ruling: Ruling | None) -> None:
        self.ruling = ruling
        self.setAccessibleName(f"Ruling: {ruling.value}" if ruling else "")
        self.setVisible(ruling is not None)
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.ruling:
            with smooth_painter(self) as painter:
                _paint(painter, self.ruling, self.width())
