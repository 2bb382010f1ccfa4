"""Animates a throw of the dice across any widget."""

from random import Random

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from core.game.dice import SIDES, Roll
from gui.felt.cube import Cube, paint_cubes
from gui.felt.flight import Flight, flights, waiting
from gui.felt.sound import dice_thrown
from gui.sound.speaker import speaker
from gui.theme import theme
from gui.widgets.painting import smooth_painter

THROW_MS = 700


class Throw(QWidget):
    """A clear sheet that covers `table` and lets clicks through. The dice bounce off its right edge.

    It only shows a roll that has been made already. The dice come to rest on `landing`, a widget inside
    `table` whose height sets their size, or with none in the middle. They lie there until the next throw,
    or until the sheet is hidden.
    """

    landed = Signal()

    def __init__(self, table: QWidget, landing: QWidget | None = None) -> None:
        super().__init__(table)
        self.roll: Roll | None = None
        self.sides = SIDES  # of each die
        self._table, self._landing = table, landing
        self._styles = Random()  # its own, so that no throw changes what a seed rolls
        self._style = 0
        self._painted = QRect()
        self._clock = QVariantAnimation(self)
        self._clock.setStartValue(0.0)
        self._clock.setEndValue(1.0)
        self._clock.setDuration(THROW_MS)
        self._clock.valueChanged.connect(self._redraw)
        self._clock.finished.connect(self._come_to_rest)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(table.rect())
        table.installEventFilter(self)
        if landing:
            landing.installEventFilter(self)

    @property
    def flying(self) -> bool:
        """True while a throw has yet to land."""
        return self._clock.state() == QVariantAnimation.State.Running

    def throw(self, roll: Roll) -> None:
        """Throw dice that will land on this roll. Any that are still in the air land first."""
        self.lay(roll)
        self._clock.start()
        speaker.play(dice_thrown(self._flights(roll), THROW_MS))
        self.raise_()
        self.show()

    def land(self) -> None:
        """End a throw at once. `landed` is emitted once for each throw, however it ends."""
        if self.flying:
            self._clock.stop()
            speaker.hush()
            self._come_to_rest()

    def lay(self, roll: Roll | None) -> None:
        """Put the dice down on this roll without a throw, or with None have them wait at the edge."""
        self.land()
        self.roll, self._style = roll, self._styles.getrandbits(32)
        self.update()

    def cubes(self) -> list[Cube]:
        """Return the two dice as they are now."""
        if self.roll is None:
            return waiting(QRectF(self.rect()), self._landing_box(), self.sides)
        moment = self._clock.currentValue() if self.flying else 1
        return [flight.at(moment) for flight in self._flights(self.roll)]

    def _flights(self, roll: Roll) -> list[Flight]:
        return flights(roll, QRectF(self.rect()), self._landing_box(), self._style, self.sides)

    def _landing_box(self) -> QRectF:
        if self._landing:
            return QRectF(QRect(self._landing.mapTo(self._table, QPoint()), self._landing.size()))
        box = QRectF(0, 0, self.width(), min(self.height() / 3, theme.px(96)))
        box.moveCenter(QRectF(self.rect()).center())
        return box

    def _come_to_rest(self) -> None:
        self._redraw()
        self.landed.emit()

    def _redraw(self) -> None:
        # What is under a clear widget is painted with it, so ask only for where the dice are and were.
        self.update(self._painted.united(_bounds(self.cubes())))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self.setGeometry(self._table.rect())
            self.update()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        cubes = self.cubes()
        self._painted = _bounds(cubes)
        with smooth_painter(self) as painter:
            paint_cubes(painter, cubes)


def _bounds(cubes: list[Cube]) -> QRect:
    first, second = cubes
    return first.bounds.united(second.bounds).toAlignedRect()
