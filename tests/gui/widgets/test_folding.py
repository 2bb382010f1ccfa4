from itertools import pairwise

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QFont, QFontMetrics

from gui.theme import theme
from gui.widgets.bar_names import name_places
from gui.widgets.controls import button
from gui.widgets.layout import Scroller, column, frame, row
from gui.widgets.rows import entries_of
from gui.window import SMALLEST


def test_a_row_breaks_where_it_is_too_wide_and_comes_back_as_it_was(qtbot):
    buttons = [button(f"Button number {number}") for number in range(6)]
    line = row(buttons[0], (buttons[1], 2), None, *buttons[2:5], column(buttons[5]))
    before = entries_of(line)
    area = Scroller(frame(column(line, None)))
    qtbot.addWidget(area)
    area.show()
    for width, lines in ((330, 3), (200, 6), (1200, 1)):
        area.resize(width, 400)
        qtbot.waitUntil(lambda lines=lines: len({each.y() for each in buttons}) == lines)
        qtbot.waitUntil(lambda: area.horizontalScrollBar().maximum() == 0)
        assert entries_of(line) == before


@pytest.mark.parametrize(
    ("size", "zoom", "pixels"),
    [((1366, 768), 100, 100), ((1920, 700), 100, 100), ((1920, 1010), 100, 140), ((1920, 1080), 150, 210)],
)
def test_things_grow_with_the_window_and_shrink_again(user, size, zoom, pixels):
    page = user.open("Play")
    theme.set_zoom(zoom)
    user.window.resize(QSize(*size))
    user.qtbot.wait(200)
    user.wait(lambda: theme.px(100) == pixels)
    assert page.chance.value.font().pixelSize() == round(38 * pixels / 100)
    assert user.window.size() == QSize(*size)
    user.window.resize(SMALLEST)
    user.wait(lambda: theme.px(100) == zoom)


class Axis:
    def setTicks(self, ticks):
        assert ticks is None


def test_amounts_under_a_narrow_chart_give_way_to_zero_and_to_words(qapp):
    amounts = [(at, f"+${at},000,000") for at in range(1, 9)]
    ticks = [*amounts, (0, "$0"), (9, "Goal")]
    axis, metrics = Axis(), QFontMetrics(QFont())
    name_places(axis, ticks, metrics)
    [(_, places)] = axis.tickValues(0, 10, 300)
    names = axis.tickStrings(places, 1, 1)
    assert (names[0], names[-1]) == ("$0", "Goal") and len(names) > 2
    for (left, one), (right, other) in pairwise(zip(places, names, strict=True)):
        assert 30 * (right - left) > (metrics.horizontalAdvance(one) + metrics.horizontalAdvance(other)) / 2
    assert axis.tickValues(0, 10, 3000) == [(1, list(range(10)))]
