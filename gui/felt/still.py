"""A still is a picture of some widgets that is laid over them, so that they can change unseen."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from gui.felt.payout import Slide


class Still(QWidget):
    """A sheet that shows a picture, and lets clicks through. Nothing under it is painted."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._picture = QPixmap()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()

    def load(self, area: QRect, picture: QPixmap) -> None:
        """Hold a picture of this area of the parent."""
        self._picture = picture
        self.setGeometry(area)

    def cover(self) -> None:
        """Lay the picture over its area."""
        self.raise_()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)


class FeltStill(Still):
    """The felt as it was before a roll, with chips sliding over it.

    Where chips have left, it shows the felt as it is after the roll. `origin` is the point of the felt that
    lies at the still's top left corner, since a small window scrolls the felt.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.origin = QPoint()
        self.slides: list[Slide] = []
        self._after = QPixmap()
        self._time = 0.0

    def begin(self, slides: list[Slide], after: QPixmap) -> None:
        """Make ready to show these slides. `after` is a picture of the whole felt after the roll."""
        self.slides = slides
        self._after = after
        self.show_time(0)

    def show_time(self, milliseconds: float) -> None:
        """Show everything where it is this long after the dice landed."""
        self._time = milliseconds
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.translate(-self.origin)
            for slide in self.slides:
                if self._time >= slide.begins and not slide.vacates.isEmpty():
                    painter.setClipRegion(slide.vacates)
                    painter.drawPixmap(0, 0, self._after)
            painter.setClipping(False)
            for slide in self.slides:
                if self._time >= slide.begins or slide.waits_in_view:
                    painter.drawPixmap(slide.box_at(self._time).topLeft(), slide.picture)
