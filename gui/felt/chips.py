"""Draws the chips in the rack, and the tags and marks on the felt. `stacks` draws the stakes.

Sizes are in pixels, and `ratio` is the screen's pixel ratio. Pictures are cached, because every roll asks
for the same few.
"""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton

from core.table.live.chips import CHIPS
from core.text.formatting import money
from gui.theme import theme, zoomed
from gui.widgets.painting import CENTER, canvas, sized, smooth_painter

GOLD = "#ffd966"
# The colours of the body and the text, for each value in CHIPS.
_COLORS = (
    ("#f4f1e8", "#1b1b1b"),
    ("#c62828", "white"),
    ("#0d8a3c", "white"),
    ("#1b1b1b", "white"),
    ("#6a3fb5", "white"),
)
CHIP_COLORS = dict(zip(CHIPS, _COLORS, strict=True))
_TONES = {"gain": ("#ffe07a", "#1d2a12"), "loss": ("#7e1410", "white"), "": ("#dfe7e2", "#1b1b1b")}


@lru_cache(1024)
def fitted(text: str, pixels: float, width: float, *, bold: bool = True) -> QFont:
    """Return a font `pixels` high, or a smaller one if the text would not fit in `width`."""
    font = sized(QFont(), pixels, bold=bold)
    while font.pixelSize() > 6 and QFontMetricsF(font).size(0, text).width() > width:
        font.setPixelSize(font.pixelSize() - 1)
    return font


@lru_cache(512)
def _token(
    text: str, colors: tuple[str, str], is_chip: bool, height: int, widest: int, ratio: float
) -> QPixmap:
    """Draw text on a round chip or on a squarer tag. `colors` are those of its body and of its text."""
    # On a small chip, stripes would crowd the amount.
    striped = is_chip and height >= 26
    rim = height * 0.11 if striped else 1
    font = fitted(text, min(height * 0.6, 6 + height * 0.24), widest - 2 * rim - 1)
    width = min(widest, max(height, round(QFontMetricsF(font).horizontalAdvance(text) + 2 * rim + 5)))
    pixmap, painter = canvas(width, height, ratio)
    with painter:
        box, radius = QRectF(0.5, 0.5, width - 1, height - 1), height / (2 if is_chip else 4)
        painter.setPen(QColor(225, 230, 227) if is_chip and colors[1] == "white" else QColor(0, 0, 0, 150))
        painter.setBrush(QColor(colors[0]))
        painter.drawRoundedRect(box, radius, radius)
        if striped:
            stripes = QPen(_stripes_on(colors), rim * 0.8)
            stripes.setCapStyle(Qt.PenCapStyle.FlatCap)
            stripes.setDashPattern([2, 2.2])
            painter.setPen(stripes)
            inset = rim * 0.5
            painter.drawRoundedRect(
                box.adjusted(inset, inset, -inset, -inset), radius - inset, radius - inset
            )
        painter.setPen(QColor(colors[1]))
        painter.setFont(font)
        painter.drawText(box, CENTER, text)
    return pixmap


def stripe_color(value: int) -> QColor:
    """Return the colour of the stripes round a chip of this many cents."""
    return _stripes_on(CHIP_COLORS[value])


def _stripes_on(colors: tuple[str, str]) -> QColor:
    return QColor("white" if colors[1] == "white" else "#3a67b8")


def chip(value: int, size: int, ratio: float) -> QPixmap:
    """Draw one chip of this many cents, seen from above."""
    return _token(str(value // 100), CHIP_COLORS[value], True, size, size, ratio)


@lru_cache(256)
def ghost_chip(cents: int, height: int, widest: int, ratio: float) -> QPixmap:
    """Draw the dashed outline of a stake that is proposed but not yet made."""
    text = str(cents // 100)
    font = fitted(text, min(height * 0.6, 6 + height * 0.24), widest - 4)
    width = min(widest, max(height, round(QFontMetricsF(font).horizontalAdvance(text) + 10)))
    pixmap, painter = canvas(width, height, ratio)
    with painter:
        box = QRectF(1, 1, width - 2, height - 2)
        painter.setPen(QPen(QColor("white"), 1.4, Qt.PenStyle.DashLine))
        painter.setBrush(QColor(255, 255, 255, 70))
        painter.drawRoundedRect(box, height / 2, height / 2)
        painter.setFont(font)
        painter.drawText(box, CENTER, text)
    return pixmap


def badge(text: str, tone: str, height: int, widest: int, ratio: float) -> QPixmap:
    """Draw a tag that says what a roll did to a bet. `tone` is "gain", "loss" or empty."""
    return _token(text, _TONES[tone], False, height, widest, ratio)


@lru_cache(128)
def mark(number: int, marked: bool, size: int, ratio: float) -> QPixmap:
    """Draw one of the numbers that a side bet needs, in a circle that is gold once it has been made."""
    pixmap, painter = canvas(size, size, ratio)
    with painter:
        box = QRectF(0.7, 0.7, size - 1.4, size - 1.4)
        painter.setPen(QColor(GOLD) if marked else QColor(255, 255, 255, 110))
        painter.setBrush(QColor(GOLD) if marked else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(box)
        painter.setPen(QColor("#231a02" if marked else "white"))
        painter.setFont(fitted(str(number), max(10, size * 0.55), size - 2, bold=marked))
        painter.drawText(box, CENTER, str(number))
    return pixmap


class ChipButton(QAbstractButton):
    """A button that picks one value of chip from the rack."""

    def __init__(self, cents: int) -> None:
        super().__init__()
        self.cents = cents
        self.setAccessibleName(f"{money(cents)} chip")
        self.setCheckable(True)
        self.setAutoExclusive(True)
        zoomed(self.setFixedSize, 40, 40)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            if self.isChecked() or self.hasFocus():
                painter.setPen(
                    QPen(QColor(theme.colors.focus if self.hasFocus() else theme.colors.accent), 3)
                )
                painter.drawEllipse(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5))
            size = self.width() - 8
            painter.drawPixmap(4, 4, chip(self.cents, size, self.devicePixelRatioF()))
