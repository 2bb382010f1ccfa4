"""A chart with a legend, drawn by pyqtgraph only when it is in view."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from PySide6.QtCore import QBuffer, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QRegion, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from core.estimates import Bar
from core.text import MINUS, money
from gui.theme import theme
from gui.widgets.basics import column, label, sized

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
    return f"{100 * value:.6g}%".replace("-", MINUS)


def money_ticks(cents: float) -> str:
    return money(cents)


class Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._legend = label("", "small", wrap=True)
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self._column = column(self._legend, spacing=2, margin=4)
        self.setLayout(self._column)
        self._draw: Callable[[Chart], None] | None = None
        self._stale = False
        self._keys: list[str] = []
        self.plot: Any = None
        theme.changed.connect(self._redraw)

    def present(self, draw: Callable[["Chart"], None]) -> None:
        self._draw = draw
        self._redraw()

    def prepare(self) -> None:
        if self.plot is None:
            import pyqtgraph

            self._pg = pyqtgraph
            self.plot = pyqtgraph.PlotWidget(enableMenu=False)
            self.plot.setFrameShape(QFrame.Shape.NoFrame)
            self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.plot.setMouseEnabled(False, False)
            self.plot.hideButtons()
            self.plot.getPlotItem().setContentsMargins(0, 8, 14, 0)
            self._column.addWidget(self.plot, 1)
            self.plot.show()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._redraw()

    def _redraw(self) -> None:
        self._stale = not self.isVisible()
        if self._draw and not self._stale:
            self.prepare()
            self.plot.clear()
            self.plot.setBackground(theme.colors.card)
            self._keys = []
            self._draw(self)
            self._legend.setText(" &nbsp;&nbsp; ".join(self._keys))

    def _key(self, mark: str, color: str, name: str) -> None:
        if name:
            words = escape(name).replace(" ", "&nbsp;").replace("-", "\u2011")
            self._keys.append(
                f'<nobr><span style="color:{color}">{mark.replace(" ", "&nbsp;")}</span>&nbsp;{words}</nobr>'
            )

    def axes(self, x: str, y: str, x_ticks: Ticks = plain_ticks, y_ticks: Ticks = percent_ticks) -> None:
        for side, title, ticks in (("bottom", x, x_ticks), ("left", y, y_ticks)):
            axis = self.plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(theme.colors.edge)
            axis.setTextPen(theme.colors.muted)
            axis.setStyle(tickFont=sized(self.font(), 11, bold=False), maxTickLevel=0, tickLength=4)
            axis.setStyle(hideOverlappingLabels=False)
            axis.setTickDensity(1.3 if side == "left" else 1)
            axis.setLabel(title, color=theme.colors.muted, **{"font-size": "12px"})
            axis.setTicks(None)
            axis.tickStrings = lambda values, _scale, _spacing, ticks=ticks: [ticks(v) for v in values]
        self.plot.showGrid(y=True, alpha=0.25)

    def span(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        self.plot.setRange(xRange=x, yRange=y, padding=0)
        # Fixed here: left to itself the axis widens only after it has been painted once.
        axis = self.plot.getAxis("left")
        ends = axis.tickStrings([round(end, 2) if abs(end) < 2 else round(end, -2) for end in y], 1, 1)
        axis.setWidth(36 + max(self.fontMetrics().horizontalAdvance(text) for text in [*ends, "100%"]))

    def name_ticks(self, ticks: Sequence[tuple[float, str]]) -> None:
        self.plot.getAxis("bottom").setTicks([list(ticks)])

    def line(self, x: Numbers, y: Numbers, name: str, series: int = 0) -> None:
        dashes, mark = _STROKES[series]
        self._curve(x, y, theme.colors.series[series], 2, dashes)
        self._key(mark, theme.colors.series[series], name)

    def reference(self, x: Numbers, y: Numbers, name: str = "") -> None:
        self._curve(x, y, theme.colors.text, 1, [5, 4])
        self._key("╌╌╌", theme.colors.text, name)

    def _curve(self, x: Numbers, y: Numbers, color: str, width: int, dashes: list[float] | None) -> None:
        pen = self._pg.mkPen(color, width=width, dash=dashes)
        curve = self._pg.PlotCurveItem(list(x), list(y), pen=pen, antialias=True)
        if not dashes:
            curve.setSegmentedLineMode("on")  # far quicker than one wide path
        self.plot.addItem(curve)
        if len(x) == 1:
            self.plot.addItem(self._pg.ScatterPlotItem(list(x), list(y), brush=color, pen=None, size=8))

    def band(
        self, x: Numbers, low: Numbers, high: Numbers, name: str, series: int = 0, alpha: int = 50
    ) -> None:
        color = QColor(theme.colors.series[series])
        color.setAlpha(alpha)
        edges = [self._pg.PlotCurveItem(list(x), list(y)) for y in (low, high)]
        self.plot.addItem(self._pg.FillBetweenItem(*edges, brush=color))
        self._key("██", color.name(QColor.NameFormat.HexArgb), name)

    def bars(self, bars: Sequence[Bar], x: str, y: str, name: str) -> None:
        """Shares with their intervals, against exact chances."""
        import numpy as np

        colors, at = theme.colors, np.arange(len(bars))
        value, low, high = np.array([bar.share for bar in bars]).T
        exact = [float(bar.exact) for bar in bars]
        self.axes(x, y)
        self.name_ticks([(n, bar.label.replace(" ", "\n")) for n, bar in enumerate(bars)])
        self.plot.getAxis("bottom").setHeight(54 if any(" " in bar.label for bar in bars) else 40)
        for item in (
            self._pg.BarGraphItem(
                x=at, height=value, width=0.7, brush=colors.series[0], pen=colors.series[0]
            ),
            self._pg.ErrorBarItem(
                x=at, y=value, top=high - value, bottom=value - low, beam=0.2, pen=colors.text
            ),
            self._pg.ScatterPlotItem(at, exact, symbol="d", size=12, brush=colors.gold, pen=colors.text),
        ):
            self.plot.addItem(item)
        self.span((-0.6, len(bars) - 0.4), (0, 1.08 * max(*high, *exact)))
        self._key("██", colors.series[0], name)
        self._key("I", colors.text, "95% interval")
        self._key("◆", colors.focus, "Exact")

    def png(self, caption: str) -> bytes:
        """The chart at twice its size, under a caption that says what it shows."""
        text, wrap = f"{self.accessibleName()}. {caption}", Qt.TextFlag.TextWordWrap
        box = self.fontMetrics().boundingRect(QRect(12, 12, self.width(), 999), wrap, text)
        image = QImage(
            2 * (self.width() + 24), 2 * (self.height() + box.height() + 32), QImage.Format.Format_RGB32
        )
        image.setDevicePixelRatio(2)
        image.fill(theme.colors.card)
        with QPainter(image) as painter:
            painter.setFont(self.font())
            painter.setPen(theme.colors.text)
            painter.drawText(box, wrap, text)
            self.render(painter, QPoint(12, box.height() + 20), QRegion(), QWidget.RenderFlag.DrawChildren)
        buffer = QBuffer()
        image.save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())
