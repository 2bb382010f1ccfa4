"""The odds of every bet, and what fewer sevens would make of them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.game.dice import Dice
from core.report.tables import grid_table
from core.table.bets import bets_of
from core.table.break_even import break_evens, edge_at
from core.table.definition import title
from core.table.house_rules import HouseRules, summary
from core.table.odds_sheet import odds_sheet, report_of
from gui.widgets.chart import Chart
from gui.widgets.controls import button, combo, label, tabs
from gui.widgets.dialogs import Dialog
from gui.widgets.plot import Plot
from gui.widgets.sheet import Sheet
from gui.worker import Ending, LatestJob

_CHARTED = ("pass", "place 6", "place 4", "field", "dont pass")
_ROLLS_PER_SEVEN = [5 + step / 8 for step in range(25)]  # from 5 to 8, where fair dice give 6
_UNSORTED = -1


def _draw_edges(rules: HouseRules, point_only: bool, plot: Plot) -> None:
    """Draw the house edge of a few common bets against the number of rolls per seven."""
    plot.axes("Rolls per seven (fair dice: 6)", "House edge", x_ticks="{:g}".format)
    shown = [0.0]
    bets = bets_of(rules)
    names = [name for name in _CHARTED if name in bets]
    for series, name in enumerate(names):
        edges = [edge_at(rules, bets[name], rolls, point_only=point_only) for rolls in _ROLLS_PER_SEVEN]
        plot.line(_ROLLS_PER_SEVEN, edges, title(name), series)
        shown += edges
    plot.reference([_ROLLS_PER_SEVEN[0], _ROLLS_PER_SEVEN[-1]], [0, 0], "Break even")
    plot.span((_ROLLS_PER_SEVEN[0], _ROLLS_PER_SEVEN[-1]), (min(shown), max(shown)))


class OddsDialog(Dialog):
    """A grid of every bet's odds, which can be sorted, and a chart of the edge.

    The last column says at how many rolls per seven the bet breaks even. Those figures take a moment, so
    they are worked out on a thread and filled in afterwards.
    """

    def __init__(self, parent: QWidget, rules: HouseRules, dice: Dice) -> None:
        super().__init__(parent, "House edges", 1040, 580)
        self._odds = odds_sheet(rules, dice)
        self._report_with = partial(report_of, rules, dice)
        self.report = self._report_with({})
        self._descending = False
        self.sheet = Sheet("House edge of every bet", ())
        self.chart = Chart("The edge against rolls per seven")
        point_only = dice.come_out is not None
        caption = summary(rules)
        if point_only:
            caption += "; fair come-out"
        self.chart.present(partial(_draw_edges, rules, point_only), caption)
        columns = [(column.label, at) for at, column in enumerate(self.report.grid("bets").columns)]
        self.order = combo("Sort by", [("As on the felt", _UNSORTED), *columns])
        self.order.currentIndexChanged.connect(self._sort)
        self.sheet.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.tabs = tabs("House edges", {"Every bet": self.sheet, "With fewer sevens": self.chart})
        terms = label(self.report.terms.words, "muted" if dice.fair else "error")
        notes = label(" ".join(self.report.notes), "small", wrap=True)
        foot = (notes, 1), button("Close", self.accept, "primary")
        self.lay_out(self.tabs, *foot, beside_title=[terms, None, label("Sort by", "muted"), self.order])
        self._sort()
        self._job = LatestJob(self)
        self._job.ended.connect(self._take_break_evens)
        self._job.start(break_evens(rules, point_only=point_only))

    def _take_break_evens(self, ending: Ending) -> None:
        if not ending.stopped:
            self.report = self._report_with(ending.value)
            self._sort()

    def _sort_by(self, at: int) -> None:
        """Sort by the column that was clicked. A second click turns the order round."""
        self._descending = at == self.order.currentData() and not self._descending
        self.order.setCurrentIndex(at + 1)
        self._sort()

    def _sort(self) -> None:
        """Fill the grid in the chosen order."""
        grid = self.report.grid("bets")
        table = grid_table(grid)
        at = self.order.currentData()
        if at != _UNSORTED:
            keys = [
                odds.sort_key(grid.columns[at], row[at]) for odds, row in zip(self._odds, grid, strict=True)
            ]
            order = sorted(range(len(keys)), key=keys.__getitem__, reverse=self._descending)
            headings = list(table.headings)
            headings[at] += " ▼" if self._descending else " ▲"
            table = table._replace(headings=headings, rows=[table.rows[row] for row in order])
        self.sheet.show_table(table)
