"""The names under a chart are thinned out until they fit, and come back as the chart is zoomed."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Any

from PySide6.QtGui import QFontMetrics

_ROOM = 1.3  # the width that a name needs, as a multiple of its own
_GAP = "  "  # the least room between two names


def name_bars(axis: Any, names: Sequence[str], metrics: QFontMetrics) -> None:
    """Have the axis write the name of every bar, or of every second or third if they would collide."""
    width = _ROOM * median(metrics.size(0, name).width() for name in names)

    def places(left: float, right: float, pixels: float) -> list[tuple[int, list[int]]]:
        step = max(1, math.ceil(width * (right - left) / max(pixels, 1)))
        return [(step, [at for at in range(0, len(names), step) if left <= at <= right])]

    axis.setTicks(None)
    axis.tickValues = places
    axis.tickStrings = lambda ticks, _scale, _spacing: [names[int(at)] for at in ticks]


def name_places(axis: Any, ticks: Sequence[tuple[float, str]], metrics: QFontMetrics) -> None:
    """Have the axis write each name at its place, unless it would collide with one that matters more.

    Words matter more than amounts, and zero more than the other amounts. Among equals the earlier wins.
    """
    names = dict(ticks)
    widths = {at: metrics.size(0, name).width() + metrics.horizontalAdvance(_GAP) for at, name in ticks}
    by_worth = sorted(names, key=lambda at: (not names[at][:1].isalpha(), at != 0))

    def places(left: float, right: float, pixels: float) -> list[tuple[int, list[float]]]:
        pixels_a_unit = pixels / (right - left)
        written: list[float] = []
        for at in by_worth:
            clear = all(
                abs(at - other) * pixels_a_unit >= (widths[at] + widths[other]) / 2 for other in written
            )
            if left <= at <= right and clear:
                written.append(at)
        return [(1, sorted(written))]

    axis.setTicks(None)
    axis.tickValues = places
    axis.tickStrings = lambda places, _scale, _spacing: [names[at] for at in places]
