"""Draws a die as a solid cube with a shadow, seen from above and a little in front.

In space, x runs to the right, y away from the player and z up from the felt. A die's side is one unit long.
A "turn" is a rotation in that space.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPen,
    QPolygonF,
    QQuaternion,
    QTransform,
    QVector3D,
)

from gui.felt.dice import PIPS
from gui.widgets.painting import CENTER, sized

_X, _Y, UP = QVector3D(1, 0, 0), QVector3D(0, 1, 0), QVector3D(0, 0, 1)
# Each face's outward direction, and the direction of its rows of pips. Opposite faces add up to 7.
_FACES = {1: (_X, _Y), 2: (_Y, UP), 3: (UP, _X), 4: (-UP, _X), 5: (-_Y, UP), 6: (-_X, _Y)}
# The axis and the angle that tip each face to the top.
_TIPS = {1: (_Y, -90), 2: (_X, 90), 3: (_X, 0), 4: (_X, 180), 5: (_X, -90), 6: (_Y, 90)}
_TILT = math.radians(23)
_TO_THE_EYE = QVector3D(0, -math.sin(_TILT), math.cos(_TILT))
_TO_THE_LAMP = QVector3D(-0.35, -0.1, 0.93)
UPRIGHT_FACE = 3  # a numeral on this face reads upright while the die is not turned
_ROUNDING = 0.07  # the radius of an edge


@dataclass(frozen=True)
class Cube:
    """A cube records where a die is and how it is turned."""

    ground: QPointF  # the pixel of felt that is under its middle
    size: float  # its side, in pixels
    turn: QQuaternion
    lift: float = 0  # the gap under it, in sides
    numerals: tuple[int, ...] = ()  # written on the faces 1 to 6, in place of their pips

    @property
    def middle(self) -> QPointF:
        """The pixel at the centre of the die's picture, which rises as it rolls over a corner."""
        lowest_corner = sum(abs(self.turn.rotatedVector(axis).z()) for axis in (_X, _Y, UP)) / 2
        return self.ground + _on_screen(UP * (lowest_corner + self.lift)) * self.size

    @property
    def bounds(self) -> QRectF:
        """The box that holds both the die and its shadow."""
        reach = self.size * (1.05 + 0.3 * self.lift)
        box = QRectF(-reach, -reach, 2 * reach, 2 * reach)
        return box.translated(self.middle).united(box.translated(self.ground))

    def faces_in_view(self) -> list[int]:
        """Return the faces that the player can see, the uppermost first."""
        outward = {face: self.turn.rotatedVector(normal) for face, (normal, _) in _FACES.items()}
        seen = [face for face in outward if QVector3D.dotProduct(outward[face], _TO_THE_EYE) > 0.01]
        return sorted(seen, key=lambda face: -outward[face].z())


def turn_about(axis: QVector3D, degrees: float) -> QQuaternion:
    """Return the rotation by this angle about an axis of any length."""
    # Qt's own fromAxisAndAngle needs a C++ function that Wine lacks, and would crash the app there.
    half = math.radians(degrees) / 2
    length = math.hypot(axis.x(), axis.y(), axis.z()) or 1
    return QQuaternion(math.cos(half), axis * (math.sin(half) / length))


def face_up(face: int, degrees: float) -> QQuaternion:
    """Return the rotation that lays a die flat with this face on top, twisted by `degrees`."""
    return turn_about(UP, degrees) * turn_about(*_TIPS[face])


def paint_cubes(painter: QPainter, cubes: Iterable[Cube]) -> None:
    """Draw every shadow, and then the dice from the farthest to the nearest."""
    in_order = sorted(cubes, key=lambda cube: cube.ground.y())
    for paint in (_paint_shadow, _paint_body):
        for cube in in_order:
            painter.save()
            paint(painter, cube)
            painter.restore()


def _on_screen(vector: QVector3D) -> QPointF:
    """Project a direction in space onto the screen."""
    return QPointF(vector.x(), -vector.y() * math.cos(_TILT) - vector.z() * math.sin(_TILT))


def _paint_shadow(painter: QPainter, cube: Cube) -> None:
    """Draw the shadow, which fades and slides to the right as the die rises."""
    top = cube.faces_in_view()[0]
    edge = _on_screen(cube.turn.rotatedVector(_FACES[top][1]))
    painter.translate(cube.ground + QPointF(0.1 + 0.2 * cube.lift, 0.05) * cube.size)
    painter.scale(cube.size, cube.size * math.cos(_TILT))
    painter.rotate(math.degrees(math.atan2(edge.y(), edge.x())))
    painter.setOpacity(1 / (1 + cube.lift))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRectF(-0.7, -0.7, 1.4, 1.4), _soft_square())


@cache
def _soft_square() -> QImage:
    """Every shadow is this picture, stretched: faint layers, one inside another, that blur its edge."""
    picture = QImage(96, 96, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(0, 0, 0, 9))
        for inset in range(1, 17):
            layer = QRectF(picture.rect()).adjusted(inset, inset, -inset, -inset)
            painter.drawRoundedRect(layer, 26 - inset, 26 - inset)
    return picture


def _paint_body(painter: QPainter, cube: Cube) -> None:
    """Draw the die's edges and then its faces. A die in the air is nearer, and so a little larger."""
    nearer = cube.size * (1 + 0.12 * cube.lift)
    painter.translate(cube.middle)
    painter.scale(nearer, nearer)
    faces = cube.faces_in_view()
    # A smaller cube, outlined with a round pen, is a cube with rounded edges.
    rim = QPen(QColor("#a3141a"), 2 * _ROUNDING)
    rim.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(rim)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    half = 0.5 - _ROUNDING
    core = QPolygonF(QRectF(-half, -half, 2 * half, 2 * half))
    for face in faces:
        painter.drawPolygon(_plane(cube, face, half).map(core))
    painter.setPen(Qt.PenStyle.NoPen)
    for face in reversed(faces):
        painter.save()
        painter.setTransform(_plane(cube, face, 0.49), True)
        light = QVector3D.dotProduct(cube.turn.rotatedVector(_FACES[face][0]), _TO_THE_LAMP)
        _paint_face(painter, max(light, 0))
        if cube.numerals:
            _paint_numeral(painter, cube.numerals[face - 1])
        else:
            _paint_pips(painter, face)
        painter.restore()


def _plane(cube: Cube, face: int, depth: float) -> QTransform:
    """Return the map from a face's own square to the screen, `depth` out from the die's middle."""
    outward, across = (cube.turn.rotatedVector(vector) for vector in _FACES[face])
    x, y, origin = (
        _on_screen(across),
        _on_screen(QVector3D.crossProduct(across, outward)),
        _on_screen(outward * depth),
    )
    return QTransform(x.x(), x.y(), y.x(), y.y(), origin.x(), origin.y())


def _paint_face(painter: QPainter, light: float) -> None:
    """Draw one blank face, and leave the brush ready for its marks.

    Faces that turn from the lamp are dim, so only the top is read as the roll.
    """
    shine = QLinearGradient(-0.5, -0.5, 0.5, 0.5)
    shine.setColorAt(0, QColor.fromHsvF(0.004, 0.9 - 0.18 * light, 0.5 + 0.48 * light))
    shine.setColorAt(1, QColor.fromHsvF(0.996, 0.9 - 0.04 * light, 0.42 + 0.42 * light))
    painter.setBrush(shine)
    painter.drawRoundedRect(QRectF(-0.46, -0.46, 0.92, 0.92), 0.09, 0.09)
    painter.setBrush(QColor(255, 255, 255, min(255, round(105 + 170 * light))))


def _paint_numeral(painter: QPainter, numeral: int) -> None:
    painter.scale(0.01, 0.01)  # a font cannot be less than a pixel high
    painter.setFont(sized(painter.font(), 58))
    painter.setPen(painter.brush().color())
    painter.drawText(QRectF(-50, -50, 100, 100), CENTER, str(numeral))


def _paint_pips(painter: QPainter, face: int) -> None:
    for x, y in PIPS[face]:
        painter.drawEllipse(QPointF(x * 0.255, y * 0.255), 0.092, 0.092)
