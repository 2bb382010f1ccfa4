"""The pad enters a throw with one tap, or with a key for each die."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.game.dice import FACES, ROLLS, Roll
from gui.theme import theme, zoomed
from gui.widgets.announce import announce
from gui.widgets.painting import CENTER, sized

_FACE_OF_KEY = {str(face): face for face in FACES}
_HELP = "Tap a throw, or press a key from 1 to 6 for each die. Backspace takes the last throw back."


class Pad(QWidget):
    """A grid with a row for each face of the first die, and a column for each face of the second.

    It is one stop for the Tab key, since two digits reach any of its 36 squares.
    """

    thrown = Signal(object)
    undone = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._first_die: int | None = None  # whose key has been pressed, while the second is awaited
        self._last: Roll | None = None
        self.setAccessibleName("Pad of throws")
        self.setAccessibleDescription(_HELP)
        self.setToolTip(_HELP)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        zoomed(self.setMinimumHeight, 102)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def square_of(self, roll: Roll) -> QRectF:
        """Return where this throw is on the pad."""
        width = self.width() / len(FACES)
        height = self.height() / len(FACES)
        return QRectF((roll.die2 - 1) * width, (roll.die1 - 1) * height, width, height)

    def _roll_at(self, place: QPointF) -> Roll | None:
        return next((roll for roll in ROLLS if self.square_of(roll).contains(place)), None)

    def _throw(self, roll: Roll) -> None:
        self._first_die = None
        self._last = roll
        self.update()
        announce(self, f"{roll.die1} and {roll.die2}")
        self.thrown.emit(roll)

    def undo(self) -> None:
        """Take back the first die if the second is still awaited, or else the last throw."""
        if self._first_die is None:
            self.undone.emit()
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forget a first die that awaits its second, and stop marking the last throw."""
        self._first_die = None
        self._last = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (roll := self._roll_at(event.position())):
            self._throw(roll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        face = _FACE_OF_KEY.get(event.text())
        if event.key() == Qt.Key.Key_Backspace:
            self.undo()
        elif face is None:
            if event.text().isdigit():  # a slip of the finger must not pair one throw's die with the next
                self._first_die = None
                self.update()
            super().keyPressEvent(event)
        elif event.isAutoRepeat():
            return
        elif self._first_die is None:
            self._first_die = face
            self.update()
        else:
            self._throw(Roll(self._first_die, face))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._first_die = None
        super().focusOutEvent(event)

    def _colors_of(self, roll: Roll) -> tuple[str, str]:
        """Return the colours of a square and of its text."""
        colors = theme.colors
        if roll == self._last and self._first_die is None:
            return colors.accent, colors.on_accent
        if roll.die1 == self._first_die:
            return colors.notice, colors.text
        if roll.total == 7:
            return colors.window, colors.loss
        return colors.wash, colors.text

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(sized(self.font(), theme.px(13)))
            for roll in ROLLS:
                square = self.square_of(roll).adjusted(1.5, 1.5, -1.5, -1.5)
                fill, ink = self._colors_of(roll)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(fill))
                painter.drawRoundedRect(square, 5, 5)
                painter.setPen(QColor(ink))
                painter.drawText(square, CENTER, str(roll))
            if self.hasFocus():
                painter.setPen(QPen(QColor(theme.colors.focus), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)
