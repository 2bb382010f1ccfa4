"""What a chart is drawn on: a few kinds of mark over pyqtgraph, in given colours and at a given size."""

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
from gui.widgets.controls import shortened
from gui.widgets.painting import sized

Numbers = Sequence[float]
Ticks = Callable[[float], str]

# So that lines differ by more than colour: a dash pattern, and its likeness for the legend.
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


def plain_ticks(value: float) -> str:
    return f"{value:,.0f}" if value == int(value) else ""


def percent_ticks(value: float) -> str:
    """For an axis of chances."""
    return f"{round(100 * value, 9):.6g}%".replace("-", MINUS)


def money_ticks(cents: float) -> str:
    """For an axis of cents."""
    return money(cents)


def _round_step(least: float) -> float:
    """The first of 1, 2, 5, 10 and so on that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * n for n in (1, 2, 5, 10) if power * n >= least)


class Reading(NamedTuple):
    """What the chart says of one place, to the pointer and to the arrow keys."""

    x: float
    y: float
    words: str
    opens: Callable[[], object] | None = None


Draw = Callable[["Plot"], None]


class Plot:
    """Call `axes`, then draw, then `span`.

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
        self.home = (0.0, 1.0), (0.0, 1.0)
        self._keys: list[str] = []
        self._ticks: tuple[Ticks, Ticks] = plain_ticks, percent_ticks
        self._x_title, self._left_labels = "", ["100%"]
        self._cursor: Any = None

    def draw(self, draw: Draw, colors: Colors, scale: float = 1) -> None:
        """Start afresh."""
        self.colors, self.scale, self.readings, self._keys = colors, scale, [], []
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
        """As HTML."""
        return " &nbsp;&nbsp; ".join(self._keys)

    def point_at(self, reading: Reading | None) -> None:
        """Ring one reading's place."""
        self._cursor.setData(*([[reading.x], [reading.y]] if reading else [[], []]))

    def key(self, mark: str, color: str, name: str) -> None:
        """Add to the legend, unless the name is empty."""
        if name:
            words = escape(shortened(name, 40)).replace(" ", "&nbsp;").replace("-", "\u2011")
            mark = mark.replace(" ", "&nbsp;")
            self._keys.append(f'<nobr><span style="color:{color}">{mark}</span>&nbsp;{words}</nobr>')

    def _font(self, pixels: int = 11, *, bold: bool = False) -> QFont:
        return sized(QFont(), pixels * self.scale, bold=bold)

    def _pen(self, color: str | QColor, width: float = 1, dashes: list[float] | None = None) -> Any:
        return self._pg.mkPen(color, width=width * self.scale * self._pixel_ratio, dash=dashes)

    def axes(self, x: str, y: str, x_ticks: Ticks = plain_ticks, y_ticks: Ticks = percent_ticks) -> None:
        """Their titles, and how their numbers are written."""
        self._ticks, self._x_title, self._left_labels = (x_ticks, y_ticks), x, []
        for side, title, ticks, room in (("bottom", x, x_ticks, 62), ("left", y, y_ticks, 26)):
            axis, gap = self.widget.getAxis(side), room * self.scale
            axis.enableAutoSIPrefix(False)
            axis.setPen(self.colors.edge, width=self._pixel_ratio)
            axis.setTextPen(self.colors.muted)
            axis.setStyle(tickFont=self._font(), tickLength=4, hideOverlappingLabels=False, textFillLimits=[])
            axis.setLabel(title, color=self.colors.muted, **{"font-size": f"{round(12 * self.scale)}px"})
            axis.setTicks(None)
            axis.tickSpacing = lambda low, high, size, gap=gap: [(_round_step((high - low) * gap / size), 0)]
            axis.tickStrings = lambda values, _scale, _spacing, ticks=ticks: [ticks(v) for v in values]
        self.widget.getAxis("bottom").setHeight(40 * self.scale)
        self.widget.showGrid(y=True, alpha=0.25)

    def name_ticks(self, ticks: Sequence[tuple[float, str]], side: str = "bottom") -> None:
        """Label these places on an axis, and no others."""
        self.widget.getAxis(side).setTicks([list(ticks)])
        if side == "left":
            self._left_labels = [words for _, words in ticks] or [""]
        elif any("\n" in words for _, words in ticks):
            self.widget.getAxis(side).setHeight(54 * self.scale)

    def number_ticks(self, low: float, high: float, words: Ticks) -> None:
        """Number the bottom axis only from `low` to `high`, and always on both sides of zero."""
        axis, gap = self.widget.getAxis("bottom"), 58 * self.scale

        def values(left: float, right: float, size: float) -> list[tuple[float, list[float]]]:
            step = _round_step((right - left) * gap / max(size, 1))
            ticks = [
                step * n for n in range(math.ceil(max(left, low) / step), int(min(right, high) // step) + 1)
            ]
            if ticks and ticks[0] == 0 and -low * size / (right - left) > 0.7 * gap:
                ticks.insert(0, low)
            return [(step, ticks)]

        axis.tickValues = values
        axis.tickStrings = lambda ticks, _scale, _spacing: list(map(words, ticks))

    def span(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        """The part that is in view before any zooming."""
        self.home = x, y
        self.widget.setRange(xRange=x, yRange=y, padding=0)
        # Fixed here: left to itself the axis widens only after it has been painted once.
        step = _round_step((y[1] - y[0]) / 20)
        labels = self._left_labels or [self._ticks[1](step * (end // step + n)) for end in y for n in (0, 1)]
        widest = max(map(QFontMetrics(self._font()).horizontalAdvance, labels))
        self.widget.getAxis("left").setWidth(widest + 34 * self.scale)

    def read(self, x: float, y: float, words: str, opens: Callable[[], object] | None = None) -> None:
        """Say this of a place. A click, or Enter, calls `opens`."""
        self.readings.append(Reading(x, y, words, opens))

    def line(self, x: Numbers, y: Numbers, name: str, series: int = 0, words: Sequence[str] = ()) -> None:
        """`words` are the readings of its points, where the axes' numbers would not do."""
        series %= len(_STROKES)
        dashes, mark = _STROKES[series]
        self._curve(x, y, self.colors.series[series], 2, dashes)
        self.key(mark, self.colors.series[series], name)
        x_ticks, y_ticks = self._ticks
        for at, (a, b) in enumerate(zip(x, y, strict=True)):
            self.read(a, b, words[at] if words else f"{self._x_title} {x_ticks(a)}. {name}: {y_ticks(b)}")

    def reference(self, x: Numbers, y: Numbers, name: str = "") -> None:
        """A thin dashed line to compare with."""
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
        """Many thin lines of one colour."""
        ink, xs, ys = QColor(color), [math.nan], [math.nan]
        ink.setAlpha(alpha)
        for x, y in lines:
            xs += [*x, math.nan]
            ys += [*y, math.nan]
        curve = self._pg.PlotCurveItem(xs, ys, pen=self._pen(ink, width), connect="finite", antialias=True)
        curve.setSegmentedLineMode("on")
        self.widget.addItem(curve)

    def dots(
        self, x: Numbers, y: Numbers, color: str, size: float = 8, symbol: str = "o", rim: str = ""
    ) -> None:
        """Marks that keep their size when the chart is zoomed."""
        pen = self._pen(rim) if rim else None
        self.widget.addItem(
            self._pg.ScatterPlotItem(
                list(x), list(y), brush=color, pen=pen, size=size * self.scale, symbol=symbol
            )
        )

    def blocks(self, boxes: Sequence[tuple[float, float, float, float]], colors: Sequence[str]) -> None:
        """Rectangles, each as left, right, bottom and top."""
        if boxes:
            x0, x1, y0, y1 = map(list, zip(*boxes, strict=True))
            pen = self._pg.mkPen(None)
            self.widget.addItem(
                self._pg.BarGraphItem(x0=x0, x1=x1, y0=y0, y1=y1, brushes=list(colors), pen=pen)
            )

    def write(self, x: float, y: float, words: str, anchor: tuple[float, float], color: str = "") -> None:
        """Text whose `anchor`, in shares of its width and height from the top left, is at this place."""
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
        """Shares with their intervals, against exact chances."""
        colors, shares = self.colors, [bar.share for bar in bars]
        exact = [float(bar.exact) for bar in bars]
        self.axes(x, y)
        self.name_ticks([(n, bar.label.replace(" ", "\n")) for n, bar in enumerate(bars)])
        self.blocks(
            [(n - 0.35, n + 0.35, 0, s.value) for n, s in enumerate(shares)], colors.series[:1] * len(bars)
        )
        whiskers: list[tuple[Numbers, Numbers]] = [([n, n], [s.low, s.high]) for n, s in enumerate(shares)]
        whiskers += [([n - 0.1, n + 0.1], [end, end]) for n, s in enumerate(shares) for end in s[1:]]
        self.strokes(whiskers, colors.text)
        self.dots(range(len(bars)), exact, colors.gold, 12, "d", colors.text)
        for n, (bar, (value, low, high)) in enumerate(zip(bars, shares, strict=True)):
            seen = f"{bar.hits:,}, or {percent(value)} (95%: {percent(low)} to {percent(high)})"
            self.read(n, value, f"{bar.label}: {seen}. Expected {percent(bar.exact)}")
        self.span((-0.6, len(bars) - 0.4), (0, 1.08 * max(*(s.high for s in shares), *exact)))
        self.key("██", colors.series[0], name)
        self.key("I", colors.text, "95% interval")
        self.key("◆", colors.focus, "Expected")
