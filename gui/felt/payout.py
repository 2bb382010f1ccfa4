"""Plans what the dealer's hands do after a roll: what slides where, and when.

The losers are swept, the winners are paid, come bets travel and the puck moves, in that order. A step with
nothing to do takes no time. Times are in milliseconds from the dice's landing, and places in the felt's
pixels.
"""

from dataclasses import dataclass, field, replace
from itertools import product

from PySide6.QtCore import QEasingCurve, QPointF, QRect, QRectF
from PySide6.QtGui import QPixmap, QRegion

from core.table.record import BetResult, RollRecord
from gui.felt.felt import Felt
from gui.felt.point import paint_puck
from gui.felt.stacks import stack
from gui.theme import theme
from gui.widgets.painting import canvas

_ALL_STEPS_MS = 760
_LONGEST_STEP_MS = 380
_PAUSE_MS = 180  # at the end, to see where everything lies
_LEAST_MS = 450  # to read the dice, even if nothing moves
_EASING = QEasingCurve(QEasingCurve.Type.InOutCubic)


@dataclass(frozen=True)
class Positions:
    """Where things lie on the felt at one moment. Spots that are out of view are left out."""

    spots: dict[str, QRect]
    stacks: dict[str, QRectF]
    puck: QRectF
    point: int | None


def positions_on(felt: Felt, point: int | None) -> Positions:
    """Note where the felt now shows its spots, its stakes and the puck."""
    in_view = {name: spot for name, spot in felt.spots.items() if not spot.isHidden()}
    puck_rest = QRectF(felt.puck_rest())
    return Positions(
        spots={name: spot.geometry() for name, spot in in_view.items()},
        stacks={name: spot.stack_box() for name, spot in in_view.items() if spot.shown.stake},
        puck=felt.spots[f"place {point}"].puck_box() if point else puck_rest,
        point=point,
    )


def clear_landing(in_view: QRect, positions: Positions) -> QRect:
    """Return a box in view for the dice to land in: near the middle, and over as few stakes as can be."""
    height = min(in_view.height() // 4, theme.px(72))
    boxes = []
    for across, down in product((0.25, 0.35, 0.45, 0.55, 0.65), (0.45, 0.55, 0.65, 0.75)):
        box = QRect(0, 0, 2 * height, height)
        middle = QPointF(in_view.width() * across, in_view.height() * down).toPoint()
        box.moveCenter(in_view.topLeft() + middle)
        boxes.append(box)
    # Winnings are set down to the left of a stake, so that room is kept clear too.
    taken = [stake.adjusted(-stake.width(), 0, 0, 0) for stake in positions.stacks.values()]

    def drawbacks(box: QRect) -> tuple[int, int]:
        covered = [stake for stake in taken if stake.intersects(QRectF(box))]
        return len(covered), (box.center() - in_view.center()).manhattanLength()

    return min(boxes, key=drawbacks)


@dataclass(frozen=True)
class Slide:
    """A slide carries one picture across the felt, and leaves it where it arrives."""

    picture: QPixmap
    start: QPointF
    end: QPointF
    vacates: QRegion = field(default_factory=QRegion)  # the part of the felt that changes as it sets off
    waits_in_view: bool = False  # it is drawn at its start until it sets off
    begins: float = 0
    lasts: float = 1

    def box_at(self, time: float) -> QRectF:
        """Return where the picture is at this time."""
        share = _EASING.valueForProgress((time - self.begins) / self.lasts)
        box = QRectF(QPointF(), self.picture.deviceIndependentSize())
        box.moveCenter(self.start + (self.end - self.start) * share)
        return box


@dataclass(frozen=True)
class Payout:
    """The dealer's work for one roll. `dealer` is a point just beyond the felt's far edge."""

    record: RollRecord
    before: Positions
    after: Positions
    dealer: QPointF
    ratio: float  # the screen's pixel ratio

    def slides(self) -> list[Slide]:
        """Return every slide with its time. There are none if the roll changed the felt's layout."""
        if self.before.spots != self.after.spots:
            return []
        results = [result for result in self.record.results if result.bet in self.before.stacks]
        steps = [
            [self._sweep(result) for result in results if result.gain_cents < 0],
            [self._pay(result) for result in results if result.gain_cents > 0],
            [self._travel(result) for result in results if result.result == "moved"],
            [self._move_puck()] if self.before.point != self.after.point else [],
        ]
        steps = [step for step in steps if step]
        slides = []
        for number, step in enumerate(steps):
            lasts = min(_LONGEST_STEP_MS, _ALL_STEPS_MS / len(steps))
            slides += [replace(slide, begins=number * lasts, lasts=lasts) for slide in step]
        return slides

    def _lift(self, result: BetResult, end: QPointF) -> Slide:
        """Return the slide that takes a bet's own chips off its spot."""
        box = self.before.stacks[result.bet]
        chips = stack(result.stake_cents, round(box.height()), round(box.width()) + 1, self.ratio)
        return Slide(chips, box.center(), end, vacates=QRegion(self.before.spots[result.bet]))

    def _sweep(self, result: BetResult) -> Slide:
        return self._lift(result, self.dealer)

    def _pay(self, result: BetResult) -> Slide:
        """Return the slide that sets the winnings down beside the bet, to its left if there is room."""
        bet = self.before.stacks[result.bet]
        chips = stack(result.gain_cents, round(bet.height()), theme.px(110), self.ratio, won=True)
        width = chips.deviceIndependentSize().width() + 2
        x = bet.left() - width / 2 if bet.left() > width else bet.right() + width / 2
        return Slide(chips, self.dealer, QPointF(x, bet.center().y()))

    def _travel(self, result: BetResult) -> Slide:
        number = self.after.stacks[f"{result.bet} {self.record.total}"]
        return self._lift(result, number.center())

    def _move_puck(self) -> Slide:
        """Return the puck's slide. It travels white side up, and is turned over only at its rest."""
        start, end = self.before.puck, self.after.puck
        on_number = start if self.before.point else end
        size = on_number.width() + 2
        puck, painter = canvas(size, size, self.ratio)
        with painter:
            paint_puck(painter, QPointF(size / 2, size / 2), on_number.width() / 2, on=True)
        vacates = QRegion(start.adjusted(-2, -2, 2, 2).toAlignedRect(), QRegion.RegionType.Ellipse)
        # Sweeping the point's place bet uncovers the felt without its puck, so this one stands in.
        return Slide(puck, start.center(), end.center(), vacates, waits_in_view=bool(self.before.point))


def duration(slides: list[Slide]) -> int:
    """Return how many milliseconds these slides are on show, which is always under a second."""
    ends = [slide.begins + slide.lasts + _PAUSE_MS for slide in slides]
    return round(max(ends, default=_LEAST_MS))
