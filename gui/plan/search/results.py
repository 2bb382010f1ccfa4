"""This view shows what a search found."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from core.comparison.search.candidates import Search
from core.comparison.search.report import search_heading, search_rows, search_verdict
from gui.felt.dice_note import DiceNote
from gui.plan.search import drawings as search_drawings
from gui.widgets.chart import Chart
from gui.widgets.controls import back_button, button, label, tabs
from gui.widgets.layout import MARGIN, card, column, row
from gui.widgets.report.exports import Printed as Report
from gui.widgets.report.exports import export_button, offer_data, offer_report
from gui.widgets.sheet import Sheet
from gui.workspace import Workspace


class SearchResults(QWidget):
    """This view names the best system, charts all that were tried, and lists the leaders.

    `opened` carries a candidate, one of the systems tried, when it is clicked. `again` runs the search once
    more, and is offered when the window's dice have changed.
    """

    left = Signal()
    opened = Signal(object)

    def __init__(self, workspace: Workspace, again: Callable[[], object]) -> None:
        super().__init__()
        self.search: Search
        self.dice_note = DiceNote(workspace, again)
        self.back_button = back_button("Change", self.left.emit)
        self.heading = label("", "muted", wrap=True)
        self.verdict = label("", "strong", wrap=True)
        self.chart = Chart("Every system tried", 200)
        self.sweep = Chart("The numbers varied", 200)
        self.sheet = Sheet("The leaders", (), left=2)
        self.sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet.activated.connect(self._open_chosen)
        self.open_button = button("Open in Strategies", self._open_chosen, "primary")
        self.tabs = tabs(
            "Results", {"The numbers varied": self.sweep, "Every system": self.chart, "Leaders": self.sheet}
        )
        offer_data(self, "craps-search", self._rows, lambda: self.search.as_json())
        offer_report(self, "craps-search", self._report)
        note = label(
            "A high chance of a small win is paid for with rare large losses. Click a system to open it.",
            "small",
            wrap=True,
        )
        top = row(self.back_button, (self.heading, 1), export_button(), spacing=MARGIN)
        winner = card(row((column(self.verdict, note, spacing=2), 1), self.open_button), margin=8)
        self.setLayout(
            column(top, self.dice_note, winner, (card(self.tabs, margin=6), 1), spacing=6, margin=8)
        )
        self.setFocusProxy(self.open_button)

    def present(self, search: Search) -> None:
        """Show a search that has ended or was stopped."""
        self.search = search
        caption = search_heading(search)
        self.heading.setText(caption)
        self.dice_note.show_for(search.setup.dice)
        self.verdict.setText(search_verdict(search))
        headers, *rows = search_rows(search)
        self.sheet.fill(rows, headers)
        self.sheet.selectRow(0)
        self.open_button.setEnabled(bool(rows))
        self.chart.present(partial(search_drawings.every_system, search, self.opened.emit), caption)
        if search.varied:
            draw = search_drawings.heat_map if len(search.varied) > 1 else search_drawings.line
            self.sweep.present(partial(draw, search, self.opened.emit), caption)
        self.tabs.setTabVisible(0, bool(search.varied))
        self.tabs.setCurrentIndex(0 if search.varied else 1)

    def _open_chosen(self) -> None:
        self.opened.emit(self.search.leaders[self.sheet.currentIndex().row()])

    def _rows(self) -> list[tuple[str, ...]]:
        return [*search_rows(self.search), (search_heading(self.search),)]

    def _report(self) -> Report:
        search = self.search
        charts = [self.sweep, self.chart] if search.varied else [self.chart]
        return Report(
            "Craps: a search", search_heading(search), [search_verdict(search), *charts, search_rows(search)]
        )
