"""A spot is the place for one bet. It is a painted button, so that it has focus and an accessible name.

Its "printing" is what a real felt has on the cloth. A "token" is anything that lies on top: a stack,
the outline of a proposed chip, or a tag with the last roll's result.
"""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QEnterEvent,
    QFocusEvent,
    QFontMetricsF,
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
from gui.felt.chips import GOLD, badge, fitted, ghost_chip, mark
from gui.felt.dice import paint_die
from gui.felt.places import Place
from gui.felt.point import paint_puck
from gui.felt.stacks import stack
from gui.widgets.painting import CENTER, canvas

_PICTURES_KEPT = 12  # by each spot
_INKS = {"plain": "#ffffff", "quiet": "#d6ebdf", "dont": "#e3e9e5", "gold": GOLD, "red": "#ffb9a8"}


class Shown(NamedTuple):
    """All that can change on a spot."""

    stake: int = 0  # in cents
    resting: bool = False  # the bet is off
    result: str = ""  # what the last roll did to it
    tone: str = ""  # "gain", "loss" or empty
    marks: tuple[int, ...] = ()  # the numbers that a side bet has made
    puck: bool = False
    ghost: int | None = None  # another stake that is proposed
    progress: str = ""  # how far a side bet has come, such as "2 of 4"


class Spot(QAbstractButton):
    """A button that draws one bet, and reports the mouse and the focus by that bet's name."""

    # Each carries the bet's name; `hovered` carries none when the pointer leaves.
    focused = Signal(str)
    hovered = Signal(str)
    right_clicked = Signal(str)
    middle_clicked = Signal(str)

    def __init__(self, place: Place, felt: QWidget) -> None:
        super().__init__(felt)
        self.place, self.shown, self.scale = place, Shown(), 1.0
        self._pictures: dict[tuple[object, ...], tuple[QPixmap, QRectF]] = {}
        self._stack_box = QRectF()  # in the picture that is being drawn
        self.setAccessibleName(title(place.name))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def present(self, shown: Shown) -> None:
        """Show this state of the bet, repainting only if something differs."""
        if shown != self.shown:
            self.shown = shown
            self.setAccessibleName(self._spoken_name())
            self.update()

    def _spoken_name(self) -> str:
        """Return what a screen reader says of the spot."""
        shown = self.shown
        facts = [title(self.place.name)]
        if shown.stake:
            facts.append(money(shown.stake))
        if shown.resting:
            facts.append("off")
        if shown.progress:
            facts.append(shown.progress)
        if shown.result:
            facts.append(shown.result)
        if shown.puck:
            facts.append("the point")
        if shown.ghost is not None:
            facts.append(f"proposed {money(shown.ghost)}")
        return ", ".join(facts)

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

    def stack_box(self) -> QRectF:
        """Return where the stake is drawn, in the felt's pixels. With none drawn, this is the whole spot."""
        _, box = self._drawn()
        return box.translated(self.pos())

    def puck_box(self) -> QRectF:
        """Return where the puck lies when this number is the point, in the felt's pixels."""
        return self._puck_box().translated(self.pos())

    def _puck_box(self) -> QRectF:
        room = self.height() - 21 * self.scale - 1
        size = min(room, 26 * self.scale)
        return QRectF(3, 2 + (room - size) / 2, size, size)

    def _drawn(self) -> tuple[QPixmap, QRectF]:
        """Return the spot's picture and the box of the stake in it, drawing it only if it is new."""
        key = self.shown, self.width(), self.height(), self.scale, self.devicePixelRatioF()
        if key not in self._pictures:
            if len(self._pictures) >= _PICTURES_KEPT:
                self._pictures.clear()
            self._stack_box = QRectF(self.rect())
            picture = self._picture()
            self._pictures[key] = picture, self._stack_box
        return self._pictures[key]

    def paintEvent(self, event: QPaintEvent) -> None:
        picture, _ = self._drawn()
        with QPainter(self) as painter:
            if self.underMouse() and self.isEnabled():
                painter.fillRect(self.rect(), QColor(255, 255, 255, 40))
            painter.drawPixmap(0, 0, picture)
            # The chosen spot stays marked while its amount is typed.
            if self.isEnabled() and self.focusPolicy() == Qt.FocusPolicy.StrongFocus:
                painter.setPen(QPen(QColor(GOLD), 3 if self.hasFocus() else 1))
                painter.drawRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5))

    def _picture(self) -> QPixmap:
        """Draw the spot as it now is, apart from the marks of the pointer and the focus."""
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
        """Return pictures of the stake, and of the proposed stake or else the last result."""
        shown, ratio = self.shown, self.devicePixelRatioF()
        tokens = []
        if shown.stake:
            tokens.append(stack(shown.stake, int(height), int(widest), ratio, off=shown.resting))
        if shown.ghost is not None:
            tokens.append(ghost_chip(shown.ghost, int(height), int(widest), ratio))
        elif shown.result:
            tokens.append(
                badge(shown.result, shown.tone, int(min(height, 20 * self.scale)), int(widest), ratio)
            )
        return tokens

    def _paint_token(self, painter: QPainter, token: QPixmap, middle: QPointF, *, first: bool) -> None:
        """Draw a token. If there is a stake, it is the `first` token, and its place is noted."""
        box = QRectF(QPointF(), token.deviceIndependentSize())
        box.moveCenter(middle)
        corner = box.topLeft().toPoint()
        painter.drawPixmap(corner, token)
        if first and self.shown.stake:
            self._stack_box = QRectF(corner, box.size())

    def _fitted_tokens(self, room: QRectF) -> tuple[list[QPixmap], list[float]]:
        """Return the tokens at a size that fits, and the width that each is given."""
        scale = self.scale
        tallest = 36 if room.width() > 100 * scale else 26
        tokens = self._tokens(min(room.height() - 1, tallest * scale), room.width())
        widths = [token.deviceIndependentSize().width() + 2 for token in tokens]
        if sum(widths) <= room.width() + 2:
            return tokens, widths
        if room.width() < 45 * scale:  # only the last token fits
            return self._tokens(19 * scale, room.width())[-1:], [room.width()]
        tokens = self._tokens(min(room.height() - 1, 19 * scale), room.width() / 2)
        return tokens, [token.deviceIndependentSize().width() for token in tokens]

    def _least_printing_width(self) -> float:
        """Return the width below which the printing cannot be read. A long title needs more."""
        short_title = 28 if self.place.size < 11 else 30
        return short_title * self.scale * (1 + len(self.place.title) // 12)

    def _paint_spot(self, painter: QPainter, box: QRectF) -> None:
        """Draw the tokens at the right and the printing beside them, or the tokens alone if room is short."""
        scale = self.scale
        inner = box.adjusted(2, 1, -2, -1)
        tokens, widths = self._fitted_tokens(inner)
        if tokens and box.height() > 1.2 * box.width():
            # A tall spot has its printing above its tokens.
            self._print(painter, inner.adjusted(0, 0, 0, -28 * scale))
            inner.setTop(inner.bottom() - 30 * scale)
            box = inner

        free = inner.adjusted(0, 0, -sum(widths), 0)
        if tokens and free.width() <= self._least_printing_width():
            right = inner.center().x() + sum(widths) / 2
        elif inner.width() > 250 * scale and self.place.size > 12:
            # On a wide spot the printing stays centred until the tokens come near it.
            taken = sum(widths) + 8 * scale
            font = fitted(self.place.title, self.place.size * scale, inner.width())
            margin = (inner.width() - QFontMetricsF(font).size(0, self.place.title).width()) / 2
            crowding = taken if tokens and taken > margin else 0
            self._print(painter, inner.adjusted(0, 0, -crowding, 0))
            right = inner.right() - 8 * scale
        else:
            self._print(painter, free)
            right = inner.right()

        for token, width in zip(tokens, widths, strict=True):
            middle = QPointF(right - width / 2, box.center().y())
            self._paint_token(painter, token, middle, first=token is tokens[0])
            right -= width

    def _paint_number(self, painter: QPainter, box: QRectF) -> None:
        """Draw a point number's box: the figure and the puck above, and the place bet below."""
        scale = self.scale
        upper, lower = box.adjusted(0, 1, 0, -21 * scale), box.adjusted(2, box.height() - 22 * scale, -2, -1)
        if self.shown.puck:
            puck = self._puck_box()
            radius = puck.width() / 2
            paint_puck(painter, puck.center(), radius, on=True)
            upper.setLeft(2 * radius + 2 if box.width() < 95 * scale else radius)
        self._write(painter, upper, self.place.title, self.place.size)
        count = 1 if self.shown.stake else 0
        if self.shown.result or self.shown.ghost is not None:
            count += 1
        tokens = self._tokens(lower.height(), lower.width() / max(1, count))
        if not tokens:
            self._write(painter, lower, "Place", 10, "quiet")
        for at, token in enumerate(reversed(tokens)):
            middle = QPointF(lower.left() + lower.width() * (at + 0.5) / count, lower.center().y())
            self._paint_token(painter, token, middle, first=token is tokens[0])

    def _write(self, painter: QPainter, box: QRectF, text: str, size: float, ink: str = "") -> None:
        painter.setPen(QColor(_INKS[ink or self.place.ink]))
        painter.setFont(
            fitted(text, size * self.scale, box.width() - 1, bold=size > 10 and not self.place.dice)
        )
        painter.drawText(box, CENTER, text)

    def _print(self, painter: QPainter, box: QRectF) -> None:
        """Draw the printing: the title, with the side bet's numbers, the dice or the note if it has any."""
        place = self.place
        scale = self.scale
        if place.numbers:
            marks = QRectF(box.left(), box.center().y() - scale, box.width(), box.height() / 2 + scale)
            self._paint_marks(painter, marks)
            box.setBottom(marks.top())
        elif place.dice:
            stacked = box.height() > 30 * scale  # the dice go above the title, not beside it
            die = min(15 * scale, box.width() / 2.3)
            center = (
                QPointF(box.center().x(), box.top() + 10 * scale)
                if stacked
                else QPointF(box.left() + 19 * scale, box.center().y())
            )
            for side, face in zip((-1, 1), place.dice, strict=True):
                paint_die(painter, center + QPointF(side * die * 0.56, 0), die, face)
            box = box.adjusted(0, 18 * scale, 0, 0) if stacked else box.adjusted(38 * scale, 0, 0, 0)
            if box.width() < len(place.title) * 5 * scale:
                return
        elif place.note or self.shown.progress:
            note = QRectF(box.left(), box.bottom() - 16 * scale, box.width(), 14 * scale)
            self._write(painter, note, self.shown.progress or place.note, 10, "quiet")
            box.setBottom(note.top() + 2 * scale)
        self._write(painter, box, place.title, place.size)

    def _paint_marks(self, painter: QPainter, box: QRectF) -> None:
        """Draw a side bet's numbers in a row, with those that have been made in gold."""
        numbers = self.place.numbers
        step = min(box.width() / len(numbers), 21 * self.scale)
        size, ratio = int(min(step, box.height())), self.devicePixelRatioF()
        for at, number in enumerate(numbers):
            center = box.center() + QPointF(step * (at - (len(numbers) - 1) / 2), 0)
            corner = (center - QPointF(size / 2, size / 2)).toPoint()
            painter.drawPixmap(corner, mark(number, number in self.shown.marks, size, ratio))
