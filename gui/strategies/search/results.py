"""What a search found."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from core.comparison.search.result import Search
from core.report.parts import Report
from core.report.tables import Table, grid_table
from gui.felt.dice_note import DiceNote
from gui.strategies.search import drawings as search_drawings
from gui.widgets.chart import Chart
from gui.widgets.controls import back_button, button, label, show_text, tabs
from gui.widgets.layout import MARGIN, card, column, frame, row
from gui.widgets.report.exports import export_button, offer_exports
from gui.widgets.sheet import TWO_LINES, Sheet
from gui.workspace import Workspace


def _with_names_folded(table: Table) -> Table:
    """Put when each mix leaves under its name, so that the leaders fit the smallest window."""
    rows = []
    for standing, name, *figures in table.rows:
        bets, _, limits = name.partition(", leave ")
        leaving = f"leave {limits}" if limits else "no win or loss limit"
        rows.append([standing, f"{bets}\n{leaving}", *figures])
    return Table(table.headings, rows)


class SearchResults(QWidget):
    """The best system, a chart of all that were tried, and a list of the leaders.

    `opened` carries a candidate, one of the systems tried, when it is clicked. `again` runs the search once
    more, and is offered when the window's dice, casino or bankroll have changed.
    """

    left = Signal()
    opened = Signal(object)

    def __init__(self, workspace: Workspace, again: Callable[[], object]) -> None:
        super().__init__()
        self.search: Search
        self.report: Report
        self.dice_note = DiceNote(workspace, again)
        self.back_button = back_button("Change", self.left.emit)
        self.heading = label("", "muted", wrap=True)
        self.verdict = label("", "strong", wrap=True)
        self.chart = Chart("Every system tried", 200)
        self.sweep = Chart("The numbers varied", 200)
        self.sheet = Sheet("The leaders", (), row_height=TWO_LINES)
        self.sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.sheet.activated.connect(self._open_chosen)
        self.open_button = button("Compare it with others", self._open_chosen, "primary")
        self._certainty = label("", "small")
        leaders = frame(column((self.sheet, 1), self._certainty, spacing=4))
        self.tabs = tabs(
            "Results", {"The numbers varied": self.sweep, "Every system": self.chart, "Leaders": leaders}
        )
        offer_exports(self, "craps-search", lambda: self.report, self._printed_charts)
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
        self.report = report = search.report()
        caption = report.terms.words
        self.heading.setText(caption)
        self.dice_note.show_for_terms(search.setup)
        self.verdict.setText(" ".join(report.sentences))
        table = grid_table(report.grid("ranked"))
        self.sheet.show_table(table if search.varied else _with_names_folded(table))
        show_text(self._certainty, " ".join(report.notes))
        self.sheet.selectRow(0)
        self.open_button.setEnabled(bool(search.leaders))
        self.chart.present(partial(search_drawings.every_system, search, self.opened.emit), caption)
        if search.varied:
            draw = search_drawings.heat_map if len(search.varied) > 1 else search_drawings.line
            self.sweep.present(partial(draw, search, self.opened.emit), caption)
        self.tabs.setTabVisible(0, bool(search.varied))
        self.tabs.setCurrentIndex(0 if search.varied else 1)

    def _open_chosen(self) -> None:
        self.opened.emit(self.search.leaders[self.sheet.currentIndex().row()])

    def _printed_charts(self) -> list[Chart]:
        return [self.sweep, self.chart] if self.search.varied else [self.chart]
