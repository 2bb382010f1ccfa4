"""A strip of the last rolls, with the newest on the right."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.game.rules import Event
from core.table.live.history import History
from core.table.record import RollRecord
from gui.theme import theme
from gui.widgets.painting import CENTER, sized, smooth_painter

_MOST_ROLLS = 30
_SPOKEN_EVENTS = {Event.POINT_SET: "point", Event.POINT_MADE: "made", Event.SEVEN_OUT: "out"}


class RollStrip(QWidget):
    """Draws each recent total. A ring is a point set, green a point made, and red a seven-out."""

    def __init__(self) -> None:
        super().__init__()
        self._records: list[RollRecord] = []
        self.setToolTip("Ring: a point set. Green: a point made. Red square: a seven-out.")

    def present(self, history: History) -> None:
        """Show the last rolls of this history."""
        first = max(0, len(history) - _MOST_ROLLS)
        self._records = [history[at].record for at in range(first, len(history))]
        rolls = (f"{record.total} {_SPOKEN_EVENTS.get(record.event, '')}".strip() for record in self._records)
        self.setAccessibleName(f"Recent rolls: {', '.join(rolls)}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors
        size = self.height()
        room_for = max(1, self.width() // size)
        fills = {Event.POINT_MADE: colors.gain, Event.SEVEN_OUT: colors.loss}
        with smooth_painter(self) as painter:
            painter.setFont(sized(self.font(), size * 0.56))
            for at, record in enumerate(self._records[-room_for:]):
                box = QRectF(at * size + 1, 1, size - 2, size - 2)
                radius = 3 if record.event is Event.SEVEN_OUT else size / 2
                ring = record.event is Event.POINT_SET
                painter.setPen(QPen(QColor(colors.text), 1.5) if ring else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(fills.get(record.event, colors.card)))
                painter.drawRoundedRect(box, radius, radius)
                painter.setPen(QColor(colors.card if record.event in fills else colors.text))
                painter.drawText(box, CENTER, str(record.total))
