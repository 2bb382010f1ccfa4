"""The panel beside the felt has tabs for the next roll, the ledger, the chart and practice."""

from functools import partial

from PySide6.QtCore import QModelIndex, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from core.table.definition import title
from core.table.live.game import LiveGame
from core.table.live.next_roll import mean_words, next_roll
from core.table.live.stickman import luck_and_cost, result_words
from core.text.export import csv_bytes
from core.text.formatting import money
from gui.felt.net_chart import draw_nets
from gui.theme import theme, zoomed
from gui.widgets.chart import Chart
from gui.widgets.commands import Command, offer
from gui.widgets.controls import button, label, tabs
from gui.widgets.files import export
from gui.widgets.layout import column, frame, row, scrolled
from gui.widgets.sheet import Sheet, net_cell, toned

_NEXT_ROLL_TAB, _LEDGER_TAB, _CHART_TAB, _PRACTICE_TAB = range(4)

# Each tab waits this long to refresh, so that the felt is painted first and fast rolling skips the chart.
_DELAY_MS = {_NEXT_ROLL_TAB: 16, _LEDGER_TAB: 16, _CHART_TAB: 150, _PRACTICE_TAB: 0}
_ROW_HEIGHT = 21


class _SharedRows(Sheet):
    """A sheet whose few rows share its whole height."""

    def share_height(self) -> None:
        """Make the rows as tall as the room allows."""
        share = self.viewport().height() // max(1, self.model().rowCount())
        self.verticalHeader().setDefaultSectionSize(max(share, theme.px(_ROW_HEIGHT)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_height()


class Side(QFrame):
    """The panel that tells more about the rolls. Only the tab in view is worked out."""

    def __init__(self, game: LiveGame, practice: QWidget, visits: QWidget) -> None:
        super().__init__()
        self._game = game
        self._listed = (game.history, 0)  # the history in the ledger, and its length when it was listed
        self.setProperty("role", "card")
        zoomed(self.setMinimumWidth, 296)
        self.next_roll = _SharedRows(
            "What the next roll would do", ("Roll", "Chance", "Result"), row_height=_ROW_HEIGHT
        )
        self.mean = label("", "strong")
        self.bets = Sheet("Bets of the chosen roll", ("Bet", "Stake", "Result"), row_height=_ROW_HEIGHT)
        self.rolls = Sheet("Rolls so far", ("Roll", "Dice", "Result"), row_height=_ROW_HEIGHT)
        self.rolls.selectionModel().currentRowChanged.connect(self._show_roll)
        self.export_button = button("Export the rolls", self._export, "link")
        offer(self, Command.EXPORT_CSV, self._export)
        self.chart = Chart("Net against expected net")
        self.luck = label(wrap=True)
        self.caveat = label("", "small", wrap=True)
        pages = {
            "Next roll": frame(column(self.next_roll, self.mean, self.caveat, spacing=1)),
            "Ledger": frame(column(self.bets, self.rolls, row(visits, None, self.export_button), spacing=2)),
            "Chart": scrolled(column((self.chart, 1), self.luck), "Your net so far"),
            "Practise": scrolled(column(practice, margin=2), "Practise a system"),
        }
        self.tabs = tabs("About the rolls", dict(pages))
        self.tabs.currentChanged.connect(self._refresh)
        self.pending = QTimer(self, singleShot=True)
        self.pending.timeout.connect(self._refresh)
        self.setLayout(column(self.tabs, margin=7))
        self._refresh()

    def show_practice(self) -> None:
        """Turn to the Practise tab."""
        self.tabs.setCurrentIndex(_PRACTICE_TAB)

    def present(self, game: LiveGame) -> None:
        """Show this game after a short delay, once the felt has been painted."""
        self._game = game
        self.pending.start(_DELAY_MS[self.tabs.currentIndex()])

    def _refresh(self) -> None:
        tab = self.tabs.currentIndex()
        if tab == _NEXT_ROLL_TAB:
            self._show_next_roll()
        elif tab == _LEDGER_TAB:
            self._show_ledger()
        elif tab == _CHART_TAB:
            self._show_chart()

    def _show_next_roll(self) -> None:
        prospects, mean = next_roll(self._game.seat)
        self.next_roll.fill(
            [(prospect.roll, prospect.ways, net_cell(prospect.gain)) for prospect in prospects]
        )
        self.next_roll.share_height()
        figure, why = mean_words(mean, self._game.seat)
        self.mean.setText(figure)
        self.caveat.setText(why)

    def _show_ledger(self) -> None:
        """List the rolls, newest first. A row is put into words only when it comes into view."""
        history = self._game.history
        count = len(history)
        # Kept, since a roll or a new game may come before the ledger is next filled.
        self._listed = (history, count)

        def cells(at: int) -> tuple[str, str, str]:
            entry = history[count - 1 - at]
            dice = f"{entry.dice} loaded" if entry.loaded else entry.dice
            return f"{count - at:,}", dice, net_cell(entry.record.gain_cents)

        self.rolls.fill_lazily(count, cells)
        if count:
            self.rolls.selectRow(0)
        else:
            self.bets.fill([])
        self.export_button.setEnabled(bool(count))

    def _show_roll(self, index: QModelIndex) -> None:
        """List the bets that were decided by the roll that is chosen in the ledger."""
        history, count = self._listed
        record = history[count - 1 - index.row()].record
        rows = [
            (
                title(result.bet),
                money(result.stake_cents),
                toned(result_words(result, record.total), result.gain_cents),
            )
            for result in record.results
        ]
        self.bets.fill(rows or [("No bet decided", "", "")])

    def _show_chart(self) -> None:
        self.chart.present(
            partial(draw_nets, {"Actual": self._game.history.path()}), self._game.seat.dice.warning
        )
        self.luck.setText(luck_and_cost(self._game.seat))

    def _export(self) -> None:
        export(self, "craps-rolls", {"csv": lambda: csv_bytes(self._game.history.as_rows())})
