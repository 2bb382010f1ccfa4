"""This view shows how a trip is likely to go: one sentence, the figures, and the purse visit by visit."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from core.planning.trip.run import Trip
from core.text.formatting import money
from gui.felt.dice_note import DiceNote
from gui.widgets.chart import Chart
from gui.widgets.controls import Stat, back_button, label, show_text
from gui.widgets.layout import MARGIN, card, column, empty, frame, row
from gui.widgets.plot import Plot, money_ticks
from gui.widgets.report.exports import Printed as Report
from gui.widgets.report.exports import export_button, offer_data, offer_report
from gui.workspace import Workspace

_FIGURE_COLUMNS = 2
_MOST_TICKS = 10
_TICK_STRIDES = (1, 2, 5, 10)  # in visits, so that no tick falls between two


def _purse_words(visit: int, lowest: float, median: float, highest: float) -> str:
    """Say what the purse holds after this visit. Visit 0 is the start of the trip."""
    if visit == 0:
        return f"At the start: {money(median)}"
    return (
        f"After visit {visit}: the median is {money(median)}, "
        f"and the 5th to 95th percentile is {money(lowest)} to {money(highest)}"
    )


def _draw_purse(trip: Trip, plot: Plot) -> None:
    """Draw how the purse spreads out as the visits go by, above the buy-in that it has to cover."""
    visits, (lowest, low, median, high, highest) = trip.purse_bands()
    buy_in = trip.setup.bankroll
    words = [_purse_words(*place) for place in zip(visits, lowest, median, highest, strict=True)]
    plot.axes("After visit", "Purse", y_ticks=money_ticks)
    plot.band(visits, lowest, highest, "5th to 95th percentile", alpha=40)
    plot.band(visits, low, high, "25th to 75th", alpha=80)
    plot.line(visits, median, "Median", words=words)
    plot.reference([0, trip.visits], [buy_in, buy_in], "The buy-in")
    stride = next(stride for stride in _TICK_STRIDES if trip.visits <= stride * _MOST_TICKS)
    plot.name_ticks([(visit, str(visit)) for visit in range(0, trip.visits + 1, stride)])
    plot.span((0, trip.visits), (0, 1.05 * max(highest)))


def _figure(name: str, value: str, certainty: str) -> QWidget:
    """Make one figure, with its name above it and how certain it is below."""
    stat = Stat(name)
    stat.show_value(value)
    return frame(column(None, stat, label(certainty, "small"), None, spacing=0))


class TripAnswer(QWidget):
    """This view shows one trip. `again` plans it once more, and is offered when the dice have changed."""

    left = Signal()

    def __init__(self, workspace: Workspace, again: Callable[[], object]) -> None:
        super().__init__()
        self.trip: Trip
        self.back_button = back_button("Change", self.left.emit)
        self.terms = label("", "muted", wrap=True)
        self.dice_note = DiceNote(workspace, again)
        self.sentence = label("", "title", wrap=True)
        self.comps = label("", "muted", wrap=True)
        self._grid = QGridLayout()
        self.figures = card(self._grid)
        self.chart = Chart("The purse, visit by visit", 150)
        offer_data(self, "craps-trip", lambda: self.trip.as_rows(), lambda: self.trip.as_json())
        offer_report(self, "craps-trip", self._report)
        self.setFocusProxy(self.back_button)
        self._lay_out()

    def _lay_out(self) -> None:
        self._grid.setHorizontalSpacing(2 * MARGIN)
        top = row(self.back_button, (self.terms, 1), export_button(), spacing=MARGIN)
        below = row(self.figures, (card(self.chart, margin=4), 1), spacing=6)
        sentence = card(self.sentence, self.comps, spacing=2, margin=10)
        self.setLayout(column(top, self.dice_note, sentence, (below, 1), spacing=6, margin=8))

    def present(self, trip: Trip) -> None:
        """Show this trip in place of the last."""
        self.trip = trip
        self.terms.setText(trip.terms)
        self.dice_note.show_for(trip.setup.dice)
        self.sentence.setText(trip.sentence)
        show_text(self.comps, f"{trip.advice} {trip.comps}".strip())
        empty(self._grid)
        for at, figure in enumerate(trip.figures()):
            grid_row, grid_column = divmod(at, _FIGURE_COLUMNS)
            self._grid.addWidget(_figure(*figure), grid_row, grid_column)
        self.chart.present(partial(_draw_purse, trip), trip.terms)

    def _report(self) -> Report:
        trip = self.trip
        figures = [("Figure", "Value", "Certainty"), *trip.figures()]
        return Report(
            "Craps: a trip", trip.terms, [f"{trip.sentence}\n{trip.advice} {trip.comps}", figures, self.chart]
        )
