"""How a trip is likely to go: one sentence, the figures, and the purse visit by visit."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.planning.trip.run import Trip
from core.text.formatting import money
from gui.felt.dice_note import DiceNote
from gui.widgets.chart import Chart
from gui.widgets.controls import back_button, combo, label, shortened, show_text
from gui.widgets.layout import MARGIN, card, column, row
from gui.widgets.plot import Plot, money_ticks
from gui.widgets.report.cards import FigureCards
from gui.widgets.report.exports import export_button, offer_exports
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


class TripAnswer(QWidget):
    """One trip on show. `again` plans it once more, and is offered when the window's terms change."""

    left = Signal()

    def __init__(self, workspace: Workspace, again: Callable[[], object]) -> None:
        super().__init__()
        self.trip: Trip
        self.back_button = back_button("Change", self.left.emit)
        self.terms = label("", "muted", wrap=True)
        self.system = combo("At each visit I play")
        self.system.setSizeAdjustPolicy(self.system.SizeAdjustPolicy.AdjustToContents)
        self.dice_note = DiceNote(workspace, again)
        self.sentence = label("", "title", wrap=True)
        self.comps = label("", "muted", wrap=True)
        self._columns = [FigureCards(boxed=False, stacked=True) for _ in range(_FIGURE_COLUMNS)]
        self.figures = card(row(*self._columns, spacing=2 * MARGIN))
        self.chart = Chart("The purse, visit by visit", 150)
        offer_exports(self, "craps-trip", lambda: self.trip.report(), lambda: [self.chart])
        self.setFocusProxy(self.back_button)
        self._lay_out()

    def _lay_out(self) -> None:
        top = row(self.back_button, self.system, (self.terms, 1), export_button(), spacing=MARGIN)
        below = row(self.figures, (card(self.chart, margin=4), 1), spacing=6)
        sentence = card(self.sentence, self.comps, spacing=2, margin=10)
        self.setLayout(column(top, self.dice_note, sentence, (below, 1), spacing=6, margin=8))

    def offer_systems(self, names: list[str], at: int) -> None:
        """List the systems that the same trip can be planned for. The one at this place is on show."""
        self.system.clear()
        self.system.addItems([shortened(name, 40) for name in names])
        self.system.setCurrentIndex(at)
        self.system.setVisible(len(names) > 1)

    def present(self, trip: Trip) -> None:
        """Show this trip in place of the last."""
        self.trip = trip
        report = trip.report()
        sentence, *advice = report.sentences
        self.terms.setText(report.terms.words)
        self.dice_note.show_for_terms(trip.setup)
        self.sentence.setText(sentence)
        show_text(self.comps, " ".join(advice))
        for at, cards in enumerate(self._columns):
            cards.show_figures(report.leading[at::_FIGURE_COLUMNS])
        self.chart.present(partial(_draw_purse, trip), report.terms.words)
