"""A search's charts."""

import math
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QColor

from core.comparison.measures import NET
from core.planning.candidates import OBJECTIVES, Candidate, Search
from core.planning.search_report import aim_words, time_played, value_words
from core.text.formatting import chance_words, money
from gui.widgets.plot import Plot, Ticks, money_ticks, percent_ticks

Opener = Callable[[Candidate], object]


def _ticks(search: Search) -> Ticks:
    return money_ticks if OBJECTIVES[search.objective].style is NET else percent_ticks


def _read(plot: Plot, search: Search, each: Candidate, x: float, y: float, opens: Opener) -> None:
    costs = f"bust {chance_words(each.bust.value)}, cost {money(each.loss.value, places=2)}"
    words = f"{each.name}: {value_words(search, each)}; plays for {time_played(search, each)}, {costs}"
    plot.read(x, y, words, partial(opens, each))


def _padded(values: Iterable[float]) -> tuple[float, float]:
    finite = list(filter(math.isfinite, values))
    margin = 0.06 * (max(finite) - min(finite)) or 0.01 * max(1, abs(finite[0]))
    return min(finite) - margin, max(finite) + margin


def every_system(search: Search, opens: Opener, plot: Plot) -> None:
    """The aim against the chance of going bust, with the frontier."""
    colors, frontier = plot.colors, search.frontier
    plot.axes("Chance of going bust", aim_words(search), percent_ticks, _ticks(search))
    plot.strokes(
        [([c.bust.value for c in frontier], [c.value.value for c in frontier])], colors.series[1], width=2
    )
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
        _read(plot, search, each, each.bust.value, each.value.value, opens)
    heights = _padded(each.value.value for each in search.candidates)
    if search.risk < 1:
        plot.reference([search.risk] * 2, heights, "Your limit")
    plot.span(_padded(each.bust.value for each in search.candidates), heights)


def line(search: Search, opens: Opener, plot: Plot) -> None:
    """The aim against the one number that was varied."""
    (name,), points = search.varied, search.candidates
    x = [each.settings[name] for each in points]
    value, low, high = zip(*(each.value for each in points), strict=True)
    plot.axes(name, aim_words(search), "{:g}".format, _ticks(search))
    if not all(each.exact for each in points) and all(map(math.isfinite, low + high)):
        plot.band(x, low, high, "95% interval")
    plot.strokes([(x, value)], plot.colors.series[0], width=2)
    plot.dots(x, value, plot.colors.series[0])
    for each, at in zip(points, x, strict=True):
        _read(plot, search, each, at, each.value.value, opens)
    plot.span(_padded(x), _padded(low + high + value))


def heat_map(search: Search, opens: Opener, plot: Plot) -> None:
    """The aim as a shade, for each pair of the two numbers."""
    across, up = (
        [*dict.fromkeys(each.settings[name] for each in search.candidates)] for name in search.varied
    )
    values = [each.value.value for each in search.candidates]
    least, most, style = min(values), max(values), OBJECTIVES[search.objective].style
    plot.axes(search.varied[0], search.varied[1])
    for numbers, side in ((across, "bottom"), (up, "left")):
        plot.name_ticks([(at, f"{n:g}") for at, n in enumerate(numbers)][:: len(numbers) // 11 + 1], side)

    def shade(value: float) -> str:
        return QColor.fromHslF(0.42, 0.55, 0.93 - 0.66 * (value - least) / (most - least or 1)).name()

    places = [
        (across.index(x), up.index(y)) for x, y in (each.settings.values() for each in search.candidates)
    ]
    plot.blocks([(x - 0.49, x + 0.49, y - 0.48, y + 0.48) for x, y in places], list(map(shade, values)))
    for each, (x, y) in zip(search.candidates, places, strict=True):
        _read(plot, search, each, x, y, opens)
        if each in search.leaders[:1]:
            plot.dots([x], [y], plot.colors.gold, 12, rim=plot.colors.text)
    for value in (least, most):
        plot.key("██", shade(value), style.words(value, style.places))
    plot.key("●", plot.colors.gold, "Best")
    plot.span((-0.5, len(across) - 0.5), (-0.5, len(up) - 0.5))
