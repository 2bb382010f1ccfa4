"""A map of an evening's best play: which kind of bet to make, by the money in hand and the time left."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent

from core.planning.best.evening.plan import KINDS, Evening
from core.text.formatting import chance_words, money
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.plot import Plot, Reading, money_ticks
from gui.widgets.projector import Projector

# There is a colour for each of KINDS. Those on light differ in lightness too, for a print in grey.
_ON_LIGHT = ("#cfe6d8", "#5b9be0", "#823000")
_ON_DARK = ("#2b4a3b", "#3f82d1", "#b8481f")
_HEADROOM = 1.4  # the top of the map, in times the goal or the bankroll
_MOST_PAINTED = 1_000  # amounts of money, which is more than a screen has pixels for
_MOST_TICKS = 4
_TICK_MINUTES = (1, 2, 5, 10, 15, 30, 60, 120, 180, 360)
_STRIDE = 10  # the rolls or chips that an arrow key moves by
_MOST_PRESSES = 40  # to cross all the money; a larger map takes longer strides
_OVERHANG = 40  # the pixels by which a tick's words may pass the end of the axis
_TWO_LINES = 28
_AXIS_HEIGHT = 20  # with no title, since the ticks say what they measure
# Each arrow key moves by this much time and money.
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


def levels_shown(evening: Evening) -> int:
    """Return how many amounts of money the map has, counted in chips from nothing."""
    aim = evening.aim
    return int(_HEADROOM * max(aim.goal, aim.bankroll)) // evening.chip + 1


def _time_ticks(rolls: int, pace: int) -> list[tuple[float, str]]:
    """Return round lengths of time left, each with the number of rolls that have been played by then."""
    minutes = 60 * rolls / pace
    step = next((step for step in _TICK_MINUTES if minutes <= step * _MOST_TICKS), int(minutes))
    ticks: list[tuple[float, str]] = [(rolls, "End")]
    for left in range(step, int(minutes) + 1, step):
        words = f"{left / 60:g} h" if step >= 60 else f"{left} min"
        ticks.append((rolls - left * pace / 60, f"{words} left"))
    return ticks


def _draw_map(evening: Evening, plot: Plot) -> None:
    """Colour each place by the kind of bet made there, and mark the goal and the start."""
    import pyqtgraph  # slow to load, so not before there is a chart

    aim = evening.aim
    rolls, solved_levels = evening.kinds.shape
    levels = levels_shown(evening)
    is_dark = QColor(plot.colors.card).lightnessF() < 0.5
    inks = _ON_DARK if is_dark else _ON_LIGHT
    # A place with no bet has the kind -1, which picks the last colour: the chart's own background.
    palette = np.array([QColor(ink).getRgb() for ink in (*inks, plot.colors.card)], np.uint8)
    painted = np.linspace(0, levels, min(levels, _MOST_PAINTED), endpoint=False).astype(int)
    kinds = evening.kinds[:, np.minimum(painted, solved_levels - 1)]
    top = levels * evening.chip

    plot.axes("", "Money", y_ticks=money_ticks)
    time_axis = plot.widget.getAxis("bottom")
    time_axis.setHeight(_AXIS_HEIGHT * plot.scale)
    time_axis.setStyle(hideOverlappingLabels=int(_OVERHANG * plot.scale))
    plot.name_ticks(_time_ticks(rolls, aim.pace))
    image = pyqtgraph.ImageItem(palette[kinds], levels=(0, 255))
    image.setRect(QRectF(0, 0, rolls, top))
    plot.widget.addItem(image)
    for kind, ink in zip(KINDS, inks, strict=True):
        plot.key("█", ink, kind.capitalize())
    if not aim.only_to_last:
        plot.reference([0, rolls], [aim.goal, aim.goal])
        plot.key("╌", plot.colors.text, "Goal")
    plot.dots([0], [aim.bankroll], plot.colors.gold, 10, rim=plot.colors.text)
    plot.span((-0.02 * rolls, rolls), (0, top))


class PlayMap(Chart):
    """The map of an evening, which gives the next bet where the pointer or the arrow keys are.

    A map has far too many places to list a reading for each, so it makes the one that is asked for.
    """

    def __init__(self, *, projected: bool = False) -> None:
        super().__init__("The play, by money and time left", 70, projected=projected)
        self._evening: Evening
        self._rolls_played = 0
        self._cents = 0
        self.setToolTip(
            "Point at a place, or use the arrow keys, for the bet there. Shift makes small steps."
        )
        # There is always room for two lines, so that the map does not move under the pointer.
        zoomed(self.reading.setMinimumHeight, _TWO_LINES)

    def show_evening(self, evening: Evening) -> None:
        """Draw this evening's play, and give its first bet."""
        self._evening = evening
        self.present(partial(_draw_map, evening), str(evening.aim))

    def fill_window(self) -> None:
        """Show the map alone and large, until Esc is pressed."""
        large = PlayMap(projected=True)
        projector = Projector(self.window(), large)
        large.presented.connect(projector.show_caption)
        large.show_evening(self._evening)
        projector.fill_window()

    def _go_to(self, rolls_played: int, cents: int) -> None:
        """Ring the place on the map that is nearest to this one, and say what to bet there."""
        assert self.plot
        evening = self._evening
        self._rolls_played = min(max(rolls_played, 0), len(evening.kinds) - 1)
        self._cents = min(max(cents, 0), (levels_shown(evening) - 1) * evening.chip)
        step = evening.step_at(self._rolls_played, self._cents)
        no_bet = f"{money(self._cents)} is too little to bet."
        bet = f"{step} Chance: {chance_words(step.chance)}." if step else no_bet
        words = f"{evening.time_left(self._rolls_played)}. {bet}"
        self.plot.point_at(Reading(self._rolls_played, self._cents, words))
        self.reading.setText(words)
        self.setAccessibleDescription(words)

    def _point_at(self, at: int | None) -> None:
        """Go back to the start of the evening, as a chart asks to whenever it has been drawn."""
        self._go_to(0, self._evening.aim.bankroll)

    def _hover(self, position: QPointF) -> None:
        if self.plot:
            place = self._place_of(position)
            chip = self._evening.chip
            self._go_to(int(place.x()), int(place.y() // chip) * chip)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS:
            later, richer = _ARROWS[key]
            if not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                later *= _STRIDE
                richer *= max(_STRIDE, levels_shown(self._evening) // _MOST_PRESSES)
            self._go_to(self._rolls_played + later, self._cents + richer * self._evening.chip)
        elif key == Qt.Key.Key_Home:
            self._go_to(0, self._cents)
        elif key == Qt.Key.Key_End:
            self._go_to(len(self._evening.kinds), self._cents)
        else:
            super().keyPressEvent(event)
