"""Draw a class inside the funnel of the results that pass."""

import math

from core.analysis.charts import limits_of
from core.analysis.class_funnel import funnel_of
from core.analysis.class_marks import ClassMarks, Mark
from core.analysis.class_report import verdict
from core.analysis.wording import share_words
from core.text.formatting import counted, percent
from gui.analyze.drawings import log_axis
from gui.widgets.controls import shortened
from gui.widgets.plot import Plot

_MOST_NAMED = 6  # more names would cover each other


def _place(mark: Mark) -> tuple[float, float]:
    return math.log10(mark.count.games), mark.count.share.value


def _draw_students(plot: Plot, marks: list[Mark], color: str, symbol: str, key: str) -> None:
    """Draw the students who share a verdict, each with a reading and any range that rounding leaves."""
    if not marks:
        return
    for mark in marks:
        x, y = _place(mark)
        count = mark.count
        if count.is_rounded:
            plot.strokes([([x, x], [count.fewest / count.games, count.most / count.games])], color)
        won = f"{share_words(y, count.games)} of {counted(count.games, 'game')}"
        plot.read(x, y, f"{shortened(mark.name)}: {won}. {verdict(mark)}.")
    across, up = zip(*map(_place, marks), strict=True)
    plot.dots(across, up, color, size=10, symbol=symbol, rim=plot.colors.card)
    plot.key(key, color, verdict(marks[0]))


def draw_class(result: ClassMarks, plot: Plot) -> None:
    """Draw each student's share of wins against the games played, and name those who fail."""
    funnel = funnel_of(result)
    x = [math.log10(games) for games in funnel.games]
    across = log_axis(plot, x)
    plot.band(x, funnel.low, funnel.high, "Passes")
    plot.reference(across, [result.chance] * 2, f"Exact: {percent(result.chance)}")
    _draw_students(plot, result.passed, plot.colors.series[0], "o", "●")
    _draw_students(plot, result.failed, plot.colors.loss, "s", "■")
    if len(result.failed) <= _MOST_NAMED:
        for mark in result.failed:
            plot.write(*_place(mark), f" {shortened(mark.name, 16)}", (0, 0.5), plot.colors.loss)
    shares = [mark.count.share.value for mark in result.marks]
    plot.span(across, limits_of([*shares, *funnel.low, *funnel.high]))
