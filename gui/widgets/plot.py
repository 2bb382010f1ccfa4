"""A plot is what a chart is drawn on. It wraps pyqtgraph in the few kinds of drawing that the app needs."""

import math
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics
from PySide6.QtWidgets import QFrame

from core.stats.estimates import Bar
from core.text.formatting import MINUS, money, percent
from gui.theme import LIGHT, Colors
from gui.widgets.bar_names import name_bars, name_places
from gui.widgets.controls import shortened
from gui.widgets.painting import sized

Numbers = Sequence[float]
Ticks = Callable[[float], str]

# Lines differ by more than colour. Each series has a dash pattern, and a likeness of it for the legend.
_STROKES: tuple[tuple[list[float] | None, str], ...] = (
    (None, "━━━"),
    ([4, 2], "╸╸╸"),
    ([1, 2], "•••"),
    ([5, 2, 1, 2], "━•━"),
    ([10, 3], "━ ━"),
    ([5, 2, 1, 2, 1, 2], "━••"),
    ([1, 5], "• •"),
    ([10, 2, 3, 2], "━╸━"),
)
_MOST_BARS_NAMED = 21  # with more bars than this, there may not be room to name each


def plain_ticks(value: float) -> str:
    """Write a whole number on an axis, and leave a fraction blank."""
    return f"{value:,.0f}" if value == int(value) else ""


def percent_ticks(value: float) -> str:
    """Write a chance on an axis, as a percentage."""
    return f"{round(100 * value, 9):.6g}%".replace("-", MINUS)


def money_ticks(cents: float) -> str:
    """Write cents on an axis, as dollars."""
    return money(cents)


def _round_step(least: float) -> float:
    """Return the smallest round step (1, 2 or 5 times a power of ten) that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * n for n in (1, 2, 5, 10) if power * n >= least)


class Reading(NamedTuple):
    """A reading is what the chart says of one place, when the pointer or the arrow keys reach it."""

    x: float
    y: float
    words: str
    opens: Callable[[], object] | None = None


Draw = Callable[["Plot"], None]


class Plot:
    """A surface to draw on. A drawing calls `axes` first, then adds its lines, and ends with
    `span`.

    Lines are measured in a device's own pixels, so a plot for an enlarged image needs its `pixel_ratio`.
    """

    def __init__(self, pixel_ratio: float = 1) -> None:
        import pyqtgraph  # slow to load, so not before there is a chart

        self._pg = pyqtgraph
        self._pixel_ratio = pixel_ratio
        self.widget: Any = pyqtgraph.PlotWidget(enableMenu=False)
        self.widget.setFrameShape(QFrame.Shape.NoFrame)
        self.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.widget.setMouseEnabled(False, False)
        self.widget.hideButtons()
        self.colors, self.scale = LIGHT, 1.0
        self.readings: list[Reading] = []
        self.home = (0.0, 1.0), (0.0, 1.0)  # the ranges of x and y before any zooming
        self._legend_entries: list[str] = []
        self._ticks: tuple[Ticks, Ticks] = plain_ticks, percent_ticks
        self._x_title, self._left_labels = "", ["100%"]
        self._cursor: Any = None

    def draw(self, draw: Draw, colors: Colors, scale: float = 1) -> None:
        """Clear the plot and have `draw` fill it, in these colours and with text enlarged by `scale`."""
        self.colors = colors
        self.scale = scale
        self.readings = []
        self._legend_entries = []
        self.widget.clear()
        self.widget.setBackground(colors.card)
        self.widget.getPlotItem().setContentsMargins(0, 8 * scale, 22 * scale, 0)
        draw(self)
        (left, right), _ = self.home
        self.readings = [reading for reading in self.readings if left <= reading.x <= right]
        self.readings.sort(key=lambda reading: reading.x)
        self._cursor = self._pg.ScatterPlotItem(size=12 * scale, brush=None, pen=self._pen(colors.focus, 2))
        self.widget.addItem(self._cursor, ignoreBounds=True)

    def lay_out(self) -> None:
        """Give the axes their room now. On screen the event loop does this, some time after a drawing."""
        item = self.widget.getPlotItem()
        for _ in range(2):  # an axis asks for more room only once it has been painted
            item.layout.invalidate()
            item.layout.activate()
            self.widget.grab()

    @property
    def legend(self) -> str:
        """The legend, as HTML."""
        return " &nbsp;&nbsp; ".join(self._legend_entries)

    def point_at(self, reading: Reading | None) -> None:
        """Ring one reading's place, or with None remove the ring."""
        if reading:
            self._cursor.setData([reading.x], [reading.y])
        else:
            self._cursor.setData([], [])

    def key(self, mark: str, color: str, name: str) -> None:
        """Add a name to the legend, after the symbol `mark` in this colour. An empty name adds nothing."""
        if name:
            words = escape(shortened(name, 40)).replace(" ", "&nbsp;").replace("-", "\u2011")
            mark = mark.replace(" ", "&nbsp;")
            self._legend_entries.append(
                f'<nobr><span style="color:{color}">{mark}</span>&nbsp;{words}</nobr>'
            )

    def _font(self, pixels: int = 11, *, bold: bool = False) -> QFont:
        return sized(QFont(), pixels * self.scale, bold=bold)

    def _pen(self, color: str | QColor, width: float = 1, dashes: list[float] | None = None) -> Any:
        return self._pg.mkPen(color, width=width * self.scale * self._pixel_ratio, dash=dashes)

    def axes(self, x: str, y: str, x_ticks: Ticks = plain_ticks, y_ticks: Ticks = percent_ticks) -> None:
        """Give the axes their titles, and the functions that write their numbers."""
        self._ticks = (x_ticks, y_ticks)
        self._x_title = x
        self._left_labels = []
        for side, title, ticks, room in (("bottom", x, x_ticks, 62), ("left", y, y_ticks, 26)):
            axis = self.widget.getAxis(side)
            gap = room * self.scale  # the fewest pixels between two numbers
            axis.enableAutoSIPrefix(False)
            axis.setPen(self.colors.edge, width=self._pixel_ratio)
            axis.setTextPen(self.colors.muted)
            axis.setStyle(tickFont=self._font(), tickLength=4, hideOverlappingLabels=False, textFillLimits=[])
            axis.setLabel(title, color=self.colors.muted, **{"font-size": f"{round(12 * self.scale)}px"})
            axis.setTicks(None)
            vars(axis).pop("tickValues", None)  # the last drawing may have chosen its own places
            axis.tickSpacing = lambda low, high, size, gap=gap: [(_round_step((high - low) * gap / size), 0)]
            axis.tickStrings = lambda values, _scale, _spacing, ticks=ticks: [ticks(v) for v in values]
        self.widget.getAxis("bottom").setHeight(40 * self.scale)
        self.widget.showGrid(y=True, alpha=0.25)

    def name_ticks(self, ticks: Sequence[tuple[float, str]], side: str = "bottom") -> None:
        """Label these places on an axis, and no others. Along the bottom, any that collide are left out."""
        axis = self.widget.getAxis(side)
        if side == "left":
            axis.setTicks([list(ticks)])
            self._left_labels = [words for _, words in ticks] or [""]
            return
        name_places(axis, ticks, QFontMetrics(self._font()))
        if any("\n" in words for _, words in ticks):
            axis.setHeight(54 * self.scale)

    def span(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        """Set the ranges that are in view before any zooming."""
        self.home = x, y
        self.widget.setRange(xRange=x, yRange=y, padding=0)
        # The width is fixed here, because left to itself the axis widens only after it has been painted.
        labels = self._left_labels or self._longest_numbers(*y)
        widest = max(map(QFontMetrics(self._font()).horizontalAdvance, labels))
        self.widget.getAxis("left").setWidth(widest + 34 * self.scale)

    def _longest_numbers(self, bottom: float, top: float) -> list[str]:
        """Return the round numbers beside each end of the left axis, which are the longest that it writes."""
        _, y_ticks = self._ticks
        step = _round_step((top - bottom) / 20)
        labels = []
        for end in (bottom, top):
            steps = end // step
            labels += [y_ticks(step * steps), y_ticks(step * (steps + 1))]
        return labels

    def read(self, x: float, y: float, words: str, opens: Callable[[], object] | None = None) -> None:
        """Add a reading, which says `words` of this place. A click on it, or Enter, calls `opens`."""
        self.readings.append(Reading(x, y, words, opens))

    def line(self, x: Numbers, y: Numbers, name: str, series: int = 0, words: Sequence[str] = ()) -> None:
        """Draw a named line in the colour and dashes of this series, with a reading at each point.

        The readings give the axes' numbers, unless `words` has a text for each point.
        """
        series %= len(_STROKES)
        dashes, mark = _STROKES[series]
        self._curve(x, y, self.colors.series[series], 2, dashes)
        self.key(mark, self.colors.series[series], name)
        x_ticks, y_ticks = self._ticks
        for at, (a, b) in enumerate(zip(x, y, strict=True)):
            self.read(a, b, words[at] if words else f"{self._x_title} {x_ticks(a)}. {name}: {y_ticks(b)}")

    def reference(self, x: Numbers, y: Numbers, name: str = "") -> None:
        """Draw a thin dashed line to compare the others with."""
        self._curve(x, y, self.colors.text, 1, [5, 4])
        self.key("╌╌╌", self.colors.text, name)

    def _curve(self, x: Numbers, y: Numbers, color: str, width: int, dashes: list[float] | None) -> None:
        curve = self._pg.PlotCurveItem(list(x), list(y), pen=self._pen(color, width, dashes), antialias=True)
        if not dashes:
            curve.setSegmentedLineMode("on")  # far quicker than one wide path
        self.widget.addItem(curve)
        if len(x) == 1:
            self.dots(x, y, color)

    def strokes(
        self, lines: Iterable[tuple[Numbers, Numbers]], color: str, alpha: int = 255, width: float = 1
    ) -> None:
        """Draw many thin lines of one colour. They go as one curve, with NaN at each break, for speed."""
        ink = QColor(color)
        ink.setAlpha(alpha)
        xs, ys = [math.nan], [math.nan]
        for x, y in lines:
            xs += [*x, math.nan]
            ys += [*y, math.nan]
        curve = self._pg.PlotCurveItem(xs, ys, pen=self._pen(ink, width), connect="finite", antialias=True)
        curve.setSegmentedLineMode("on")
        self.widget.addItem(curve)

    def dots(
        self, x: Numbers, y: Numbers, color: str, size: float = 8, symbol: str = "o", rim: str = ""
    ) -> None:
        """Draw dots that keep their size when the chart is zoomed. `rim` is the colour of their outline."""
        pen = self._pen(rim) if rim else None
        self.widget.addItem(
            self._pg.ScatterPlotItem(
                list(x), list(y), brush=color, pen=pen, size=size * self.scale, symbol=symbol
            )
        )

    def blocks(self, boxes: Sequence[tuple[float, float, float, float]], colors: Sequence[str]) -> None:
        """Draw rectangles, each given as its left, right, bottom and top."""
        if boxes:
            x0, x1, y0, y1 = map(list, zip(*boxes, strict=True))
            pen = self._pg.mkPen(None)
            self.widget.addItem(
                self._pg.BarGraphItem(x0=x0, x1=x1, y0=y0, y1=y1, brushes=list(colors), pen=pen)
            )

    def write(self, x: float, y: float, words: str, anchor: tuple[float, float], color: str = "") -> None:
        """Write text with its `anchor` at this place. (0, 0) is its top left, and (1, 1) its bottom right."""
        text = self._pg.TextItem(words, color or self.colors.text, anchor=anchor)
        text.setFont(self._font(bold=True))
        text.setPos(x, y)
        self.widget.addItem(text, ignoreBounds=True)

    def band(
        self, x: Numbers, low: Numbers, high: Numbers, name: str, series: int = 0, alpha: int = 50
    ) -> None:
        """Shade between two lines."""
        color = QColor(self.colors.series[series])
        color.setAlpha(alpha)
        edges = [self._pg.PlotCurveItem(list(x), list(y)) for y in (low, high)]
        self.widget.addItem(self._pg.FillBetweenItem(*edges, brush=color))
        self.key("██", color.name(QColor.NameFormat.HexArgb), name)

    def bars(self, bars: Sequence[Bar], x: str, y: str, name: str) -> None:
        """Draw a whole bar chart: each share that was seen, its 95% interval, and its exact chance."""
        colors = self.colors
        boxes = []
        whiskers: list[tuple[Numbers, Numbers]] = []
        caps: list[tuple[Numbers, Numbers]] = []
        for at, bar in enumerate(bars):
            value, low, high = bar.share
            boxes.append((at - 0.35, at + 0.35, 0, value))
            whiskers.append(([at, at], [low, high]))
            for end in (low, high):
                caps.append(([at - 0.1, at + 0.1], [end, end]))
            seen = f"{bar.hits:,}, or {percent(value)} (95%: {percent(low)} to {percent(high)})"
            self.read(at, value, f"{bar.label}: {seen}. Expected {percent(bar.exact)}")
        exact = [float(bar.exact) for bar in bars]
        highest = max(exact + [bar.share.high for bar in bars])

        self.axes(x, y)
        names = [bar.label.replace(" ", "\n") for bar in bars]
        self.name_ticks(list(enumerate(names)))
        crowded = len(bars) > _MOST_BARS_NAMED
        if crowded:
            name_bars(self.widget.getAxis("bottom"), names, QFontMetrics(self._font()))
        self.blocks(boxes, [colors.series[0]] * len(bars))
        self.strokes(whiskers + caps, colors.text)
        self.dots(
            range(len(bars)), exact, colors.gold, size=7 if crowded else 12, symbol="d", rim=colors.text
        )
        self.span((-0.6, len(bars) - 0.4), (0, 1.08 * highest))
        self.key("██", colors.series[0], name)
        self.key("I", colors.text, "95% interval")
        self.key("◆", colors.focus, "Expected")
