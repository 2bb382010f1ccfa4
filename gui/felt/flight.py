"""A thrown die flies from the left edge, bounces off the right wall and comes to rest.

Nothing is simulated. A path is worked backward from the face that was rolled, so it can end on no other.
"""

import math
from dataclasses import dataclass, replace
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QQuaternion, QVector3D

from core.game.dice import SIDES, Roll
from gui.felt.cube import UP, UPRIGHT_FACE, Cube, face_up, turn_about

_BOUNCES = 3


@dataclass(frozen=True)
class Flight:
    """One die's path. Its moments run from 0, as it leaves the hand, to 1, when it lies still."""

    start: Cube
    wall: QPointF
    end: Cube
    hits_at: float  # the moment at which it meets the wall

    @property
    def bounces_at(self) -> list[float]:
        """The moments at which it touches the felt on its way back. At the last it lies still."""
        shares = ((bounce + 0.5) / (_BOUNCES - 0.5) for bounce in range(_BOUNCES))
        return [self.hits_at + share * (1 - self.hits_at) for share in shares]

    def at(self, moment: float) -> Cube:
        """Return the die as it is at this moment of the throw."""
        if moment < self.hits_at:
            return self._outward(moment / self.hits_at)
        return self._back((moment - self.hits_at) / (1 - self.hits_at))

    def _outward(self, share: float) -> Cube:
        """Return the die when it has flown this share of its arc from the hand to the wall."""
        at_wall = self._back(0)
        way = self.wall - self.start.ground
        # A whole turn changes nothing at either end, so it can be laid over the turn that joins them.
        turn = _rolled(way, 360 * share) * QQuaternion.slerp(self.start.turn, at_wall.turn, share)
        lift = 1.3 * math.sin(math.pi * share) + at_wall.lift * share
        return replace(self.start, ground=self.start.ground + way * share, turn=turn, lift=lift)

    def _back(self, share: float) -> Cube:
        """Return the die at this share of its time from the wall to rest, as it bounces and slows."""
        to_go = (1 - share) ** 2
        way = self.end.ground - self.wall
        spin = turn_about(UP, 110 * to_go)
        turn = _rolled(way, -400 * to_go) * spin * self.end.turn
        lift = 0.8 * to_go * abs(math.cos(math.pi * (_BOUNCES - 0.5) * share))
        return replace(self.end, ground=self.end.ground - way * to_go, turn=turn, lift=lift)


def _rolled(way: QPointF, degrees: float) -> QQuaternion:
    """Return the rotation of something that rolls this way across the screen."""
    return turn_about(QVector3D(way.y(), way.x(), 0), degrees)


def _die_size(table: QRectF, landing: QRectF) -> float:
    return min(landing.height() / 1.6, table.width() / 7.5)


def _lying(ground: QPointF, size: float, face: int, twist: float, sides: int) -> Cube:
    """Return a die at rest with this face on top. One that has not six sides is a cube with numerals."""
    if sides == SIDES:
        return Cube(ground, size, face_up(face, twist))
    numerals = tuple((face + place - UPRIGHT_FACE) % sides + 1 for place in range(SIDES))
    nearly_upright = math.remainder(twist, 90)  # so that a 6 is never read as a 9
    return Cube(ground, size, face_up(UPRIGHT_FACE, nearly_upright), numerals=numerals)


def waiting(table: QRectF, landing: QRectF, sides: int = SIDES) -> list[Cube]:
    """Return the two dice as they lie at the left edge, before they are thrown."""
    size = _die_size(table, landing)
    edge = QPointF(table.left(), landing.center().y())
    return [
        _lying(edge + QPointF(1.98, 0.1) * size, size, min(4, sides), -16, sides),
        _lying(edge + QPointF(0.76, 0.24) * size, size, min(5, sides), 11, sides),
    ]


def flights(roll: Roll, table: QRectF, landing: QRectF, style: int, sides: int = SIDES) -> list[Flight]:
    """Return both dice's paths across `table` to the middle of `landing`.

    `style` seeds the small differences that keep two throws from looking alike.
    """
    scatter = Random(style)
    paths = []
    # The first die leads, hits the wall higher up and comes back farther, so the two never cross.
    for start, face, side in zip(waiting(table, landing, sides), roll, (-1, 1), strict=True):
        size = start.size
        rest = QPointF(side * scatter.uniform(0.72, 0.84), scatter.uniform(0.1, 0.24))
        twist = scatter.choice((-1, 1)) * scatter.uniform(6, 20) + 90 * scatter.randrange(4)
        end = _lying(landing.center() + rest * size, size, face, twist, sides)
        wall_y = landing.center().y() + size * (0.2 + side * scatter.uniform(0.8, 0.95))
        wall = QPointF(table.right() - 0.7 * size, wall_y)
        in_hand = replace(start, numerals=end.numerals)
        paths.append(Flight(in_hand, wall, end, hits_at=0.36 + 0.04 * side))
    return paths
