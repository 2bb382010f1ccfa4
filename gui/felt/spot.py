"""One betting spot: a painted button, so that it has focus and an accessible name."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QEnterEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractButton, QWidget

from core.table.definition import title
from core.text.formatting import money
from gui.felt.chips import GOLD, badge, chip, fitted, ghost_chip, mark
from gui.felt.dice import paint_die
from gui.felt.places import Place
from gui.felt.point import paint_puck
from gui.widgets.painting import CENTER, canvas

_INKS = {"plain": "#ffffff", "quiet": "#d6ebdf", "dont": "#e3e9e5", "gold": GOLD, "red": "#ffb9a8"}


class Shown(NamedTuple):
    """All that can change on a spot."""

    stake: int = 0
    resting: bool = False
    result: str = ""
    tone: str = ""
    marks: tuple[int, ...] = ()
    puck: bool = False
    ghost: int | None = None  # another stake that is proposed


class Spot(QAbstractButton):
    """It reports by its bet's name."""

    # Each carries the bet's name; `hovered` carries none when the pointer leaves.
    focused = Signal(str)
    hovered = Signal(str)
    right_clicked = Signal(str)
    middle_clicked = Signal(str)

    def __init__(self, place: Place, felt: QWidget) -> None:
        super().__init__(felt)
        self.place, self.shown, self.scale = place, Shown(), 1.0
        self._pictures: dict[tuple[object, ...], QPixmap] = {}
        self.setAccessibleName(title(place.name))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def present(self, shown: Shown) -> None:
        """Repaint only if something differs."""
        if shown != self.shown:
            self.shown = shown
            facts = (
                shown.stake and money(shown.stake),
                shown.resting and "off",
                shown.result,
                shown.puck and "the point",
                shown.ghost is not None and f"proposed {money(shown.ghost)}",
            )
            self.setAccessibleName(", ".join(map(str, filter(None, (title(self.place.name), *facts)))))
            self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit(self.place.name)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.hovered.emit(self.place.name)

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit("")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        signals = {
            Qt.MouseButton.RightButton: self.right_clicked,
            Qt.MouseButton.MiddleButton: self.middle_clicked,
        }
        if event.button() in signals:
            signals[event.button()].emit(self.place.name)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The felt has its own use for the arrows, and the page rolls on Space.
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        key = self.shown, self.width(), self.height(), self.scale, self.devicePixelRatioF()
        if key not in self._pictures:
            if len(self._pictures) > 11:
                self._pictures.clear()
            self._pictures[key] = self._picture()
        with QPainter(self) as painter:
            if self.underMouse() and self.isEnabled():
                painter.fillRect(self.rect(), QColor(255, 255, 255, 40))
            painter.drawPixmap(0, 0, self._pictures[key])
            # The chosen spot stays marked while its amount is typed.
            if self.isEnabled() and self.focusPolicy() == Qt.FocusPolicy.StrongFocus:
                painter.setPen(QPen(QColor(GOLD), 3 if self.hasFocus() else 1))
                painter.drawRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5))

    def _picture(self) -> QPixmap:
        shown, box = self.shown, QRectF(self.rect())
        pixmap, painter = canvas(box.width(), box.height(), self.devicePixelRatioF())
        with painter:
            if self.place.ink == "dont" or self.place.panel:
                painter.fillRect(box, QColor(0, 0, 0, 50 if self.place.ink == "dont" else 25))
            if shown.tone:
                painter.fillRect(
                    box, QColor(255, 217, 102, 70) if shown.tone == "gain" else QColor(120, 10, 10, 110)
                )
            painter.setPen(QColor(255, 255, 255, 95))
            painter.drawRect(box.adjusted(0.5, 0.5, -0.5, -0.5))
            if self.place.name.startswith("place ") and self.place.note:
                self._paint_number(painter, box)
            else:
                self._paint_spot(painter, box)
        return pixmap

    def _tokens(self, height: float, widest: float) -> list[QPixmap]:
        shown, ratio = self.shown, self.devicePixelRatioF()
        tokens = (
            [chip(shown.stake, int(height), int(widest), ratio, resting=shown.resting)] if shown.stake else []
        )
        if shown.ghost is not None:
            tokens.append(ghost_chip(shown.ghost, int(height), int(widest), ratio))
        elif shown.result:
            tokens.append(
                badge(shown.result, shown.tone, int(min(height, 20 * self.scale)), int(widest), ratio)
            )
        return tokens

    def _paint_spot(self, painter: QPainter, box: QRectF) -> None:
        """Chips sit at the right, and the printing moves aside, or goes where there is no room for both."""
        inner, s = box.adjusted(2, 1, -2, -1), self.scale
        tokens = self._tokens(
            min(inner.height() - 1, (36 if inner.width() > 100 * s else 26) * s), inner.width()
        )
        widths = [token.deviceIndependentSize().width() + 2 for token in tokens]
        if sum(widths) > inner.width() + 2:
            tokens = self._tokens(min(inner.height() - 1, 19 * s), inner.width() / 2)
            widths = [token.deviceIndependentSize().width() for token in tokens]
            if inner.width() < 45 * s:
                tokens, widths = self._tokens(19 * s, inner.width())[-1:], [inner.width()]
        if box.height() > 1.2 * box.width() and tokens:
            self._print(painter, inner.adjusted(0, 0, 0, -28 * s))
            inner.setTop(inner.bottom() - 30 * s)
            box = inner
        roomy = inner.width() > 250 * s and self.place.size > 12
        free = inner.adjusted(0, 0, -sum(widths), 0)
        printed = not tokens or free.width() > (28 if self.place.size < 11 else 30) * s * (
            1 + len(self.place.title) // 12
        )
        if printed:
            self._print(
                painter,
                inner.adjusted(0, 0, -max(0, 2 * sum(widths) - inner.width() * 0.35), 0) if roomy else free,
            )
        x = inner.right() - (8 * s if roomy else 0) if printed else inner.center().x() + sum(widths) / 2
        for token, width in zip(tokens, widths, strict=True):
            x -= width
            size = token.deviceIndependentSize()
            painter.drawPixmap(
                round(x + (width - size.width()) / 2), round(box.center().y() - size.height() / 2), token
            )

    def _paint_number(self, painter: QPainter, box: QRectF) -> None:
        s = self.scale
        upper, lower = box.adjusted(0, 1, 0, -21 * s), box.adjusted(2, box.height() - 22 * s, -2, -1)
        radius = min(upper.height() / 2, 13 * s)
        if self.shown.puck:
            paint_puck(painter, QPointF(radius + 3, upper.center().y() + 1), radius, on=True)
            upper.setLeft(2 * radius + 2 if box.width() < 95 * s else radius)
        self._write(painter, upper, self.place.title, self.place.size)
        count = bool(self.shown.stake) + (bool(self.shown.result) or self.shown.ghost is not None)
        tokens = self._tokens(lower.height(), lower.width() / max(1, count))
        if not tokens:
            self._write(painter, lower, "Place", 10, "quiet")
        for at, token in enumerate(reversed(tokens)):
            middle = lower.left() + lower.width() * (at + 0.5) / count
            painter.drawPixmap(
                round(middle - token.deviceIndependentSize().width() / 2), round(lower.top()), token
            )

    def _write(self, painter: QPainter, box: QRectF, text: str, size: float, ink: str = "") -> None:
        painter.setPen(QColor(_INKS[ink or self.place.ink]))
        painter.setFont(
            fitted(text, size * self.scale, box.width() - 1, bold=size > 10 and not self.place.dice)
        )
        painter.drawText(box, CENTER, text)

    def _print(self, painter: QPainter, box: QRectF) -> None:
        place, s = self.place, self.scale
        if place.numbers:
            marks = QRectF(box.left(), box.center().y() - s, box.width(), box.height() / 2 + s)
            self._paint_marks(painter, marks)
            box.setBottom(marks.top())
        elif place.dice:
            stacked, die = box.height() > 30 * s, min(15 * s, box.width() / 2.3)
            center = (
                QPointF(box.center().x(), box.top() + 10 * s)
                if stacked
                else QPointF(box.left() + 19 * s, box.center().y())
            )
            for side, face in zip((-1, 1), place.dice, strict=True):
                paint_die(painter, center + QPointF(side * die * 0.56, 0), die, face)
            box = box.adjusted(0, 18 * s, 0, 0) if stacked else box.adjusted(38 * s, 0, 0, 0)
            if box.width() < len(place.title) * 5 * s:
                return
        elif place.note:
            note = QRectF(box.left(), box.bottom() - 16 * s, box.width(), 14 * s)
            self._write(painter, note, place.note, 10, "quiet")
            box.setBottom(note.top() + 2 * s)
        self._write(painter, box, place.title, place.size)

    def _paint_marks(self, painter: QPainter, box: QRectF) -> None:
        numbers = self.place.numbers
        step = min(box.width() / len(numbers), 21 * self.scale)
        size, ratio = int(min(step, box.height())), self.devicePixelRatioF()
        for at, number in enumerate(numbers):
            center = box.center() + QPointF(step * (at - (len(numbers) - 1) / 2), 0)
            corner = (center - QPointF(size / 2, size / 2)).toPoint()
            painter.drawPixmap(corner, mark(number, number in self.shown.marks, size, ratio))
