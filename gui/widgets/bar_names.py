"""The names under a row of bars are thinned out until they fit, and come back as the chart is zoomed."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Any

from PySide6.QtGui import QFontMetrics

_ROOM = 1.3  # the width that a name needs, as a multiple of its own


def name_bars(axis: Any, names: Sequence[str], metrics: QFontMetrics) -> None:
    """Have the axis write the name of every bar, or of every second or third if they would collide."""
    width = _ROOM * median(metrics.size(0, name).width() for name in names)

    def places(left: float, right: float, pixels: float) -> list[tuple[int, list[int]]]:
        step = max(1, math.ceil(width * (right - left) / max(pixels, 1)))
        return [(step, [at for at in range(0, len(names), step) if left <= at <= right])]

    axis.setTicks(None)
    axis.tickValues = places
    axis.tickStrings = lambda ticks, _scale, _spacing: [names[int(at)] for at in ticks]
