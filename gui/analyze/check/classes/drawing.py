"""Draw a class inside the funnel of the results that pass."""

import math

from core.analysis.charts import limits_of
from core.analysis.wording import share_words
from core.checking.classes.funnel import funnel_of, outer_funnel_of
from core.checking.classes.marks import ClassMarks, Mark
from core.checking.rulings import Ruling
from core.checking.win_count import Count
from core.text.formatting import counted, percent
from gui.analyze.drawings import log_axis
from gui.widgets.controls import shortened
from gui.widgets.plot import Plot

_NAME_WIDTH, _NAME_HEIGHT = 0.3, 0.12  # the room that a name takes, as shares of a small chart


def _count(mark: Mark) -> Count:
    assert mark.claim
    return mark.claim.count


def _place(mark: Mark) -> tuple[float, float]:
    return math.log10(_count(mark).games), _count(mark).share.value


def _draw_students(plot: Plot, marks: list[Mark], color: str, symbol: str, key: str) -> None:
    """Draw the students who share a verdict, each with a reading and any range that rounding leaves."""
    if not marks:
        return
    for mark in marks:
        x, y = _place(mark)
        count = _count(mark)
        if count.is_rounded:
            plot.strokes([([x, x], [count.fewest / count.games, count.most / count.games])], color)
        won = f"{share_words(y, count.games)} of {counted(count.games, 'game')}"
        plot.read(x, y, f"{shortened(mark.name)}: {won}. {mark.ruling.value.capitalize()}.")
    across, up = zip(*map(_place, marks), strict=True)
    plot.dots(across, up, color, size=10, symbol=symbol, rim=plot.colors.card)
    plot.key(key, color, marks[0].ruling.value.capitalize())


def _name_students(plot: Plot, marks: list[Mark], width: float, height: float) -> None:
    """Write each name beside its dot, unless it would cover another of these students or their names."""
    places = [_place(mark) for mark in marks]
    for mark, (x, y) in zip(marks, places, strict=True):
        level_with = [other_x for other_x, other_y in places if abs(other_y - y) < _NAME_HEIGHT * height]
        in_the_way = [other_x for other_x in level_with if 0 <= other_x - x < _NAME_WIDTH * width]
        if len(in_the_way) == 1:  # only the student's own dot
            plot.write(x, y, f" {shortened(mark.name, 16)}", (0, 0.5), plot.colors.loss)


def draw_class(result: ClassMarks, plot: Plot) -> None:
    """Draw each student's share of wins against the games played, and name those who fail."""
    funnel = funnel_of(result)
    x = [math.log10(games) for games in funnel.games]
    across = log_axis(plot, [math.log10(games) for games in outer_funnel_of(result).games])
    plot.band(x, funnel.low, funnel.high, "Where a right program lands")
    plot.reference(across, [result.chance] * 2, f"Exact: {percent(result.chance)}")
    _draw_students(plot, result.ruled(Ruling.UNSURE), plot.colors.gold, "t1", "▲")
    _draw_students(plot, result.ruled(Ruling.RIGHT), plot.colors.series[0], "o", "●")
    _draw_students(plot, result.ruled(Ruling.WRONG), plot.colors.loss, "s", "■")
    shares = [_count(mark).share.value for mark in result.marks]
    up = limits_of([*shares, *funnel.low, *funnel.high])
    _name_students(plot, result.ruled(Ruling.WRONG), across[1] - across[0], up[1] - up[0])
    plot.span(across, up)
