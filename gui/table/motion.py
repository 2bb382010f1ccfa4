"""Shows a roll at the table: the dice fly, and then the chips and the puck move."""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt, QVariantAnimation
from PySide6.QtWidgets import QCheckBox, QWidget

from core.store.settings import Settings
from core.table.record import RollRecord
from core.table.seat import Seat
from gui.felt.felt import Felt
from gui.felt.payout import Payout, Positions, Slide, clear_landing, duration, positions_on
from gui.felt.sound import chips_set_down
from gui.felt.still import FeltStill, Still
from gui.felt.throw import Throw
from gui.sound.speaker import speaker
from gui.theme import theme

_SETTING = "table_motion"
# Qt sends ShortcutOverride before each press of a key, even one that a shortcut then takes.
_PRESSES = (
    QEvent.Type.ShortcutOverride,
    QEvent.Type.KeyPress,
    QEvent.Type.MouseButtonPress,
    QEvent.Type.Wheel,
)
_PAGE_CHANGES = (QEvent.Type.Resize, QEvent.Type.Hide)


def motion_switch(settings: Settings) -> QCheckBox:
    """Make the box that turns the motion on and off, and remembers the choice."""
    switch = QCheckBox("Animate")
    switch.setToolTip("Throw the dice and move the chips. Any key or click skips it.")
    switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    switch.setChecked(settings.get(_SETTING, True))
    switch.toggled.connect(lambda on: settings.set(_SETTING, on))
    return switch


def _chips_land_at(slides: list[Slide], *, puck_moves: bool) -> list[float]:
    """Return when each slide of chips ends. The puck's, if there is one, is the last."""
    return [slide.begins + slide.lasts for slide in (slides[:-1] if puck_moves else slides)]


class Motion(QObject):
    """Acts out a roll that is settled and saved already.

    The page's own widgets show the result at once, under stills of how they looked before. So skipping only
    takes the stills away, and the press that skips acts on the table as it really stands.
    """

    def __init__(self, page: QWidget, felt: Felt) -> None:
        super().__init__(page)
        self._page = page
        self._felt = felt
        self.page_still = Still(page)
        self.felt_still = FeltStill(page)
        self._landing = QWidget(self.felt_still)
        self.throw = Throw(self.felt_still, self._landing)
        self.throw.landed.connect(self._pay_out)
        self._before: Positions | None = None
        self._roll: tuple[RollRecord, Seat] | None = None
        self._clock = QVariantAnimation(self)
        self._clock.valueChanged.connect(self.felt_still.show_time)
        self._clock.finished.connect(self.skip)
        theme.changed.connect(self.skip)

    @property
    def playing(self) -> bool:
        """True from the throw until the last chip has moved."""
        return self._roll is not None

    def freeze(self, seat: Seat) -> None:
        """Take the stills of the table as it stands before a roll, for `play` to show."""
        self.skip()
        self._felt.present(seat.view)
        # The page has no background of its own, so its picture is cut from the window's.
        window = self._page.window()
        corner = self._page.mapTo(window, QPoint())
        picture = window.grab(self._page.rect().translated(corner))
        self._before = positions_on(self._felt, seat.point)
        in_view = self._felt.visibleRegion().boundingRect()
        area = QRect(self._felt.mapTo(self._page, in_view.topLeft()), in_view.size())
        self.felt_still.origin = in_view.topLeft()
        self.felt_still.slides = []
        self.page_still.load(self._page.rect(), picture)
        self.felt_still.load(area, window.grab(area.translated(corner)))
        landing = clear_landing(in_view, self._before)
        self._landing.setGeometry(landing.translated(-in_view.topLeft()))

    def play(self, record: RollRecord, seat: Seat) -> None:
        """Throw the dice across the stills, and pay the roll out when they land."""
        self._roll = record, seat
        # The window sees each press before any widget does.
        self._page.window().windowHandle().installEventFilter(self)
        self._page.installEventFilter(self)
        self.page_still.cover()
        self.felt_still.cover()
        self.throw.throw(record.dice)

    def _pay_out(self) -> None:
        """Uncover all but the felt, which tells the result, and start the chips moving."""
        if not self._roll or not self._before:
            return
        record, seat = self._roll
        self.page_still.hide()
        still = self.felt_still
        dealer = QPointF(still.origin) + QPointF(still.width() / 2, -theme.px(40))
        positions = positions_on(self._felt, seat.point)
        slides = Payout(record, self._before, positions, dealer, still.devicePixelRatioF()).slides()
        still.begin(slides, self._felt.grab())
        if ends := _chips_land_at(slides, puck_moves=self._before.point != positions.point):
            speaker.play(chips_set_down(*ends))
        milliseconds = duration(slides)
        self._clock.setStartValue(0.0)
        self._clock.setEndValue(float(milliseconds))
        self._clock.setDuration(milliseconds)
        self._clock.start()

    def skip(self) -> None:
        """End the motion at once, if there is any, and uncover the page."""
        if not self.playing:
            return
        self._roll = None
        self._page.removeEventFilter(self)
        if window := self._page.window().windowHandle():
            window.removeEventFilter(self)
        self.throw.land()
        if self._clock.state() is QVariantAnimation.State.Running:
            speaker.hush()
        self._clock.stop()
        self.page_still.hide()
        self.felt_still.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _PRESSES or event.type() in _PAGE_CHANGES:
            self.skip()
        return False
