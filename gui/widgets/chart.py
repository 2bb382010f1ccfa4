"""A chart shows a plot in the window, where mouse and keyboard can read, zoom and copy it.

A "reading" is a place on the plot with words that describe it. The chart rings the reading that the pointer
or the arrow keys have reached, and shows its words underneath.
"""

import math
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy

from gui.theme import theme
from gui.widgets.chart_export import Picture
from gui.widgets.commands import Command, give_context_menu, offer
from gui.widgets.controls import button, label
from gui.widgets.files import bytes_of, export
from gui.widgets.layout import column, row
from gui.widgets.plot import Draw, Plot
from gui.widgets.projector import Projector

Key = Qt.Key
_ZOOM_STEP = 1.5
_MOST_ZOOM = 200
_PROJECTED_SCALE = 1.5  # how much larger the words are on a chart that fills the window
_WHEEL_NOTCH = 120  # what Qt reports for one click of the wheel
_ZOOM_KEYS = {
    Key.Key_Plus: _ZOOM_STEP,
    Key.Key_Equal: _ZOOM_STEP,
    Key.Key_Minus: 1 / _ZOOM_STEP,
    Key.Key_0: 1 / _MOST_ZOOM,
}


class Chart(QFrame):
    """Shows a plot between its legend and its reading. It draws only while it is in view.

    To fill the window it makes a `projected` copy of itself, which follows whatever it is given to present.
    """

    presented = Signal(object, str)
    opening = Signal()  # sent before a reading leads away from the chart

    def __init__(self, name: str, least_height: int = 150, *, projected: bool = False) -> None:
        super().__init__()
        self._scale = _PROJECTED_SCALE if projected else 1
        self.setAccessibleName(name)
        self.setProperty("role", "chart")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.caption = ""
        self.least_height = least_height
        self.plot: Plot | None = None
        self._legend, self.reading = label("", "small", wrap=True), label("", "small", wrap=True)
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        top = row((self._legend, 1))
        if not projected:
            self.fill_button = button("Enlarge", self.fill_window, "tiny")
            self.fill_button.setToolTip("Fill the window with this chart, for a projector")
            top.addWidget(self.fill_button, alignment=Qt.AlignmentFlag.AlignTop)
            offer(self, Command.FILL_WINDOW, self.fill_window)
        self._column = column(top, self.reading, spacing=2, margin=3)
        self.setLayout(self._column)
        self._draw: Draw | None = None
        self._stale = False
        self._at: int | None = None  # the index of the ringed reading
        self._dragged_from: QPointF | None = None
        self.setMouseTracking(True)
        offer(self, Command.COPY, self.copy)
        offer(self, Command.SAVE_CHART, self.save)
        give_context_menu(self, Command.COPY, Command.SAVE_CHART, Command.FILL_WINDOW)
        theme.changed.connect(self._redraw)

    def present(self, draw: Draw, caption: str = "") -> None:
        """Draw with `draw` from now on. `caption` says what it shows, on a copy that leaves the window."""
        self._draw, self.caption = draw, caption
        self._redraw()
        self.presented.emit(draw, caption)

    def fill_window(self) -> None:
        """Show the chart alone and large, until Esc is pressed."""
        if self._draw is None:
            return
        large = Chart(self.accessibleName(), projected=True)
        projector = Projector(self.window(), large)
        large.presented.connect(projector.show_caption)
        large.opening.connect(projector.leave)
        large.present(self._draw, self.caption)
        self.presented.connect(large.present)
        projector.fill_window()

    def prepare(self) -> Plot:
        """Build the plot, which is slow the first time."""
        if self.plot is None:
            self.plot = Plot()
            self.plot.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self.plot.widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            # In a column of its own it keeps its least height, which Qt drops beside labels that wrap.
            self._column.insertLayout(1, column(self.plot.widget), 1)
            self.plot.widget.show()
        return self.plot

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._redraw()

    def _redraw(self) -> None:
        """Draw the chart now if it is in view, and otherwise when it is next shown."""
        self._stale = not self.isVisible()
        if self._draw and not self._stale:
            plot = self.prepare()
            plot.widget.setMinimumHeight(theme.px(self.least_height))
            plot.draw(self._draw, theme.colors, self._scale * theme.scale)
            self._legend.setText(plot.legend)
            self._point_at(None)

    def picture(self) -> Picture:
        """Return a picture of the part that is in view, under the chart's name and caption."""
        assert self._draw
        in_view = None if self._stale else self.x_range
        return Picture(self._draw, f"{self.accessibleName()}. {self.caption}", x_range=in_view)

    def report_picture(self, size: QSize) -> Picture:
        """Return a picture of the whole chart, for a page that already says what it shows."""
        assert self._draw
        return Picture(self._draw, self.accessibleName(), size, margin=0)

    def copy(self) -> None:
        """Put a picture of the chart on the clipboard."""
        if self._draw:
            QApplication.clipboard().setImage(self.picture().image())

    def save(self) -> None:
        """Ask for a file, and save a picture of the chart there."""
        if self._draw:
            picture = self.picture()
            writers = {"png": picture.png, "svg": picture.svg, "pdf": picture.pdf}
            export(
                self, "craps-chart", {suffix: partial(bytes_of, write) for suffix, write in writers.items()}
            )

    def _point_at(self, at: int | None) -> None:
        """Ring the reading with this index and show its words. None clears the ring."""
        assert self.plot
        self._at = at
        reading = None if at is None else self.plot.readings[at]
        self.plot.point_at(reading)
        # Never empty, so that the plot does not jump when there is something to say.
        self.reading.setText(reading.words if reading else " ")
        self.setAccessibleDescription(self.reading.text())
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if reading and reading.opens else Qt.CursorShape.ArrowCursor
        )

    def _open(self) -> None:
        """Open whatever the ringed reading leads to, if it leads anywhere."""
        if self.plot and self._at is not None and (opens := self.plot.readings[self._at].opens):
            self.opening.emit()
            opens()

    def _place_of(self, position: QPointF) -> QPointF:
        """Turn a position in this widget's pixels into the units of the axes."""
        assert self.plot
        view = self.plot.widget
        place: QPointF = view.getViewBox().mapSceneToView(position - QPointF(view.pos()))
        return place

    def _show_range(self, middle: float, width: float) -> None:
        """Show this much of the horizontal axis around `middle`, without going past its ends."""
        assert self.plot
        (left, right), _ = self.plot.home
        width = min(max(width, (right - left) / _MOST_ZOOM), right - left)
        start = min(max(middle - width / 2, left), right - width)
        self.plot.widget.setXRange(start, start + width, padding=0)

    @property
    def x_range(self) -> tuple[float, float]:
        """The part of the horizontal axis that is in view."""
        assert self.plot
        left, right = self.plot.widget.viewRange()[0]
        return left, right

    def _zoom(self, factor: float) -> None:
        """Magnify the horizontal axis, keeping the ringed reading, or else the middle, where it is."""
        assert self.plot
        left, right = self.x_range
        middle = (left + right) / 2
        fixed = middle if self._at is None else self.plot.readings[self._at].x
        self._show_range(fixed + (middle - fixed) / factor, (right - left) / factor)

    def _go_to_reading(self, at: int) -> None:
        """Ring the reading nearest to this index, and scroll to it if it is out of view."""
        assert self.plot
        at = min(max(at, 0), len(self.plot.readings) - 1)
        self._point_at(at)
        left, right = self.x_range
        x = self.plot.readings[at].x
        if not left <= x <= right:
            self._show_range(x, right - left)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Key(event.key())
        count = len(self.plot.readings) if self.plot else 0
        at = -1 if self._at is None else self._at
        page = count // 10 + 1
        targets = {
            Key.Key_Right: at + 1,
            Key.Key_Left: at - 1,
            Key.Key_Home: 0,
            Key.Key_End: count - 1,
            Key.Key_PageDown: at + page,
            Key.Key_PageUp: at - page,
        }
        if count and key in targets:
            self._go_to_reading(targets[key])
        elif self.plot and key in _ZOOM_KEYS:
            self._zoom(_ZOOM_KEYS[key])
        elif key in (Key.Key_Return, Key.Key_Enter):
            self._open()
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Until the chart is clicked, the wheel scrolls the page.
        if self.plot and (self.hasFocus() or event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            self._zoom(_ZOOM_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH))
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragged_from = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and event.position() == self._dragged_from:
            self._hover(event.position())
            self._open()
        self._dragged_from = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.plot:
            self._zoom(1 / _MOST_ZOOM)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.plot and self._dragged_from is not None:
            left, right = self.x_range
            shift = self._place_of(self._dragged_from).x() - self._place_of(event.position()).x()
            self._show_range((left + right) / 2 + shift, right - left)
            self._dragged_from = event.position() + QPointF(0, 0.5)  # so that letting go is no click
        else:
            self._hover(event.position())

    def _hover(self, position: QPointF) -> None:
        """Ring the reading that is fewest pixels from the pointer."""
        if not self.plot or not self.plot.readings:
            return
        here = self._place_of(position)
        pixel_width, pixel_height = self.plot.widget.getViewBox().viewPixelSize()
        distances = [
            math.hypot((reading.x - here.x()) / pixel_width, (reading.y - here.y()) / pixel_height)
            for reading in self.plot.readings
        ]
        self._point_at(distances.index(min(distances)))
