"""Draws every pair of faces in a grid, coloured by what its total does on the come-out."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.game.game_rules import USUAL, GameRules
from core.game.rules import Event
from gui.felt.dice import PIPS, paint_die
from gui.theme import theme, zoomed
from gui.widgets.announce import announce
from gui.widgets.painting import CENTER, sized, smooth_painter

Key = Qt.Key
_STEPS = {Key.Key_Left: -1, Key.Key_Up: -1, Key.Key_Right: 1, Key.Key_Down: 1}
_PRESSES = (Key.Key_Space, Key.Key_Return, Key.Key_Enter)
_DIMMED = 0.3  # the opacity of the rolls that decide nothing, while a point is lit
_SMALL_CELL = 24  # pixels; in a smaller cell the number takes nearly all the room
_DOES = {Event.NATURAL: "wins", Event.CRAPS: "loses", Event.POINT_SET: "sets a point"}


class RollGrid(QWidget):
    """A cell for each roll: a green circle wins, a red square loses, and the rest are grey.

    A click sends `total_clicked`. So does Space or Enter, on the total that the arrow keys have reached.
    """

    total_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._lit: int | None = None
        self._reached: int | None = None  # the total under the pointer, or where the arrow keys are
        self.setAccessibleName("The grid of rolls")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        zoomed(self.setMinimumSize, 220, 220)
        self.present(USUAL)

    def present(self, game: GameRules) -> None:
        """Show the come-out of this game, with no point lit."""
        self._game = game
        self.show_meanings(game.sides, {total: game.event_of(None, total) for total in game.totals})

    def show_meanings(self, sides: int, meanings: dict[int, Event]) -> None:
        """Show what each total does on the come-out, even if that does not yet make a game."""
        self._sides = sides
        self._meanings = meanings
        self._lit = None
        if self._reached not in meanings:
            self._reached = None
        self.setAccessibleDescription(", ".join(self._words_for(total) for total in meanings))
        self.update()

    def light(self, point: int | None) -> None:
        """Light the rolls that make this point against those of the out. None shows the come-out again."""
        self._lit = point
        self.update()

    def cell_of(self, down: int, across: int) -> QRectF:
        """Return the cell for these two faces. A face of 0 stands for the dice along the edge."""
        size = min(self.width(), self.height()) / (self._sides + 1)
        left = (self.width() - size * (self._sides + 1)) / 2
        return QRectF(left + across * size, down * size, size, size)

    def _words_for(self, total: int) -> str:
        return f"{total} {_DOES[self._meanings[total]]}"

    def _total_at(self, position: QPointF) -> int | None:
        corner = self.cell_of(0, 0)
        across = int((position.x() - corner.left()) // corner.width())
        down = int((position.y() - corner.top()) // corner.height())
        if 1 <= across <= self._sides and 1 <= down <= self._sides:
            return across + down
        return None

    def _reach(self, total: int | None) -> None:
        if total != self._reached:
            self._reached = total
            self.setCursor(Qt.CursorShape.PointingHandCursor if total else Qt.CursorShape.ArrowCursor)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._reach(self._total_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._reach(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        total = self._total_at(event.position())
        if total and event.button() == Qt.MouseButton.LeftButton:
            self._reach(total)
            self.total_clicked.emit(total)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            total = min(self._meanings)
            if self._reached:
                total = self._reached + _STEPS[Key(event.key())]
            if total in self._meanings:
                self._reach(total)
                announce(self, self._words_for(total))
        elif event.key() in _PRESSES and self._reached:
            self.total_clicked.emit(self._reached)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        faces = range(1, self._sides + 1)
        size = self.cell_of(0, 0).width()
        with smooth_painter(self) as painter:
            painter.setFont(sized(self.font(), size * (0.58 if size < _SMALL_CELL else 0.42)))
            for face in faces:
                self._paint_face(painter, self.cell_of(0, face), face)
                self._paint_face(painter, self.cell_of(face, 0), face)
            for down in faces:
                for across in faces:
                    self._paint_cell(painter, self.cell_of(down, across), down + across)
            if self.hasFocus():
                painter.setOpacity(1)
                painter.setPen(QColor(theme.colors.focus))
                painter.drawText(self.cell_of(0, 0), CENTER, "+")

    def _paint_face(self, painter: QPainter, cell: QRectF, face: int) -> None:
        if self._sides <= len(PIPS):
            paint_die(painter, cell.center(), cell.width() * 0.66, face)
        else:
            painter.setPen(QColor(theme.colors.muted))
            painter.drawText(cell, CENTER, str(face))

    def _paint_cell(self, painter: QPainter, cell: QRectF, total: int) -> None:
        colors = theme.colors
        meaning = self._meanings[total] if self._lit is None else self._game.event_of(self._lit, total)
        gap = min(1.5, cell.width() / 24)
        box = cell.adjusted(gap, gap, -gap, -gap)
        fill, ink, radius = colors.line, colors.text, min(4, box.width() / 6)
        if meaning.wins:
            fill, ink, radius = colors.gain, colors.card, box.width() / 2
        elif meaning.loses:
            fill, ink = colors.loss, colors.card
        painter.setOpacity(_DIMMED if meaning is Event.OTHER else 1)
        painter.setPen(QPen(QColor(colors.focus), 2 * gap) if total == self._reached else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box, radius, radius)
        painter.setPen(QColor(ink))
        painter.drawText(cell, CENTER, str(total))
