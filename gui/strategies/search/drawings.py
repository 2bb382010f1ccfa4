"""Draw the charts of a search.

A candidate is one system that was tried. The objective is the figure that the search makes as large as it
can, and a candidate's `value` is its estimate of that figure.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QColor

from core.comparison.search.candidates import OBJECTIVES, Candidate
from core.comparison.search.result import Search
from core.report.kinds import Money
from gui.widgets.plot import Plot, Ticks, money_ticks, percent_ticks

Opener = Callable[[Candidate], object]  # is called with the candidate that was clicked

_MARGIN_SHARE = 0.06
_MOST_TICKS = 11
_GREEN_HUE = 0.42
_SATURATION = 0.55
_LIGHTEST = 0.93
_LIGHTNESS_RANGE = 0.66


def _ticks(search: Search) -> Ticks:
    """Return the axis labels that suit the objective: money, or percentages."""
    return money_ticks if isinstance(OBJECTIVES[search.objective].kind, Money) else percent_ticks


def _add_reading(plot: Plot, search: Search, each: Candidate, x: float, y: float, opens: Opener) -> None:
    """Make this place on the chart describe a candidate when pointed at, and open it when clicked."""
    figures = search.figures(each)
    costs = f"bust {figures['p_bust'].words}, cost {figures['expected_loss'].words}"
    words = f"{search.label(each)}: {search.value_words(each)}; plays for {search.time_played(each)}, {costs}"
    plot.read(x, y, words, partial(opens, each))


def _padded(values: Iterable[float]) -> tuple[float, float]:
    """Return the range of the finite values, with a small margin at each end."""
    finite = list(filter(math.isfinite, values))
    margin = _MARGIN_SHARE * (max(finite) - min(finite))
    if margin == 0:  # the values are all the same, and an axis needs some length
        margin = 0.01 * max(1, abs(finite[0]))
    return min(finite) - margin, max(finite) + margin


def every_system(search: Search, opens: Opener, plot: Plot) -> None:
    """Draw each candidate's objective against its chance of going bust.

    A line joins the frontier: the candidates that no other beats on both counts.
    """
    colors = plot.colors
    frontier = search.frontier
    plot.axes("Chance of going bust", search.aim, percent_ticks, _ticks(search))
    risks = [each.bust.value for each in frontier]
    values = [each.value.value for each in frontier]
    plot.strokes([(risks, values)], colors.series[1], width=2)
    # Each group of dots has a colour, a size and a name in the key. Later groups are drawn on top.
    groups = (
        ([each for each in search.candidates if not each.final], colors.edge, 5, "Screened roughly"),
        (frontier, colors.series[1], 7, "Frontier"),
        ([each for each in search.candidates if each.final], colors.series[0], 8, "Measured in full"),
        (search.leaders[:1], colors.gold, 14, "Best"),
    )
    for group, ink, size, name in groups:
        if group:
            plot.dots([each.bust.value for each in group], [each.value.value for each in group], ink, size)
            plot.key("●", ink, name)
    for each in search.candidates:
        _add_reading(plot, search, each, each.bust.value, each.value.value, opens)
    heights = _padded(each.value.value for each in search.candidates)
    if search.risk < 1:
        plot.reference([search.risk] * 2, heights, "Your limit")
    plot.span(_padded(each.bust.value for each in search.candidates), heights)


def line(search: Search, opens: Opener, plot: Plot) -> None:
    """Draw the objective against the one number that was varied, with its interval if it was simulated."""
    (name,) = search.varied
    points = search.candidates
    x = [each.settings[name] for each in points]
    value, low, high = zip(*(each.value for each in points), strict=True)
    plot.axes(name, search.aim, "{:g}".format, _ticks(search))
    if not all(each.exact for each in points) and all(map(math.isfinite, low + high)):
        plot.band(x, low, high, "95% interval")
    plot.strokes([(x, value)], plot.colors.series[0], width=2)
    plot.dots(x, value, plot.colors.series[0])
    for each, at in zip(points, x, strict=True):
        _add_reading(plot, search, each, at, each.value.value, opens)
    plot.span(_padded(x), _padded(low + high + value))


def _numbers_tried(search: Search, name: str) -> list[float]:
    """Return each value that was tried for this setting, once, in the order of trying."""
    return list(dict.fromkeys(each.settings[name] for each in search.candidates))


def heat_map(search: Search, opens: Opener, plot: Plot) -> None:
    """Draw a block for each pair of the two varied numbers. A larger objective has a darker shade."""
    across_name, up_name = search.varied
    across = _numbers_tried(search, across_name)
    up = _numbers_tried(search, up_name)
    values = [each.value.value for each in search.candidates]
    least, most = min(values), max(values)
    kind = OBJECTIVES[search.objective].kind.alike_for((least, most))
    plot.axes(across_name, up_name)
    for numbers, side in ((across, "bottom"), (up, "left")):
        ticks = [(at, f"{number:g}") for at, number in enumerate(numbers)]
        stride = len(numbers) // _MOST_TICKS + 1
        plot.name_ticks(ticks[::stride], side)

    def shade(value: float) -> str:
        share = (value - least) / (most - least or 1)
        lightness = _LIGHTEST - _LIGHTNESS_RANGE * share
        return QColor.fromHslF(_GREEN_HUE, _SATURATION, lightness).name()

    places = [
        (across.index(each.settings[across_name]), up.index(each.settings[up_name]))
        for each in search.candidates
    ]
    # A block is a little under one unit wide and high, which leaves a line between neighbours.
    blocks = [(x - 0.49, x + 0.49, y - 0.48, y + 0.48) for x, y in places]
    plot.blocks(blocks, [shade(value) for value in values])
    for each, (x, y) in zip(search.candidates, places, strict=True):
        _add_reading(plot, search, each, x, y, opens)
        if each in search.leaders[:1]:
            plot.dots([x], [y], plot.colors.gold, 12, rim=plot.colors.text)
    for value in (least, most):
        plot.key("██", shade(value), kind.write(value))
    plot.key("●", plot.colors.gold, "Best")
    plot.span((-0.5, len(across) - 0.5), (-0.5, len(up) - 0.5))
