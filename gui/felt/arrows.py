"""Where an arrow key leads among the boxes of the felt."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_SIDEWAYS_COST = 20  # a box one unit out of line is as far as one this many units ahead


def _gap(start: QRectF, box: QRectF, dx: int, dy: int) -> float:
    """Return how far `box` lies beyond the edge of `start` in one direction, negative if it does not."""
    if dx > 0:
        return box.left() - start.right()
    if dx < 0:
        return start.left() - box.right()
    if dy > 0:
        return box.top() - start.bottom()
    return start.top() - box.bottom()


def nearest(here: QRectF, boxes: Mapping[str, QRectF], arrow: Qt.Key) -> str | None:
    """Return the name of the nearest box in the arrow's direction, preferring one in line."""
    dx, dy = ARROWS[arrow]

    def distance(name: str) -> tuple[float, float]:
        box = boxes[name]
        ahead = _gap(here, box, dx, dy)
        aside = max(_gap(here, box, dy, dx), _gap(here, box, -dy, -dx))
        # Boxes that only touch at a corner count as out of line.
        out_of_line = max(0, aside + 2)
        between_centres = (box.center() - here.center()).manhattanLength()
        return round(ahead + _SIDEWAYS_COST * out_of_line), between_centres

    beyond = [name for name, box in boxes.items() if _gap(here, box, dx, dy) > -1]
    return min(beyond, key=distance, default=None)
