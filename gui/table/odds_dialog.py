"""The odds of every bet, and what fewer sevens would make of them."""

import math
from functools import partial

from PySide6.QtWidgets import QWidget

from core.game.dice import Dice
from core.table.bets import bets_of
from core.table.break_even import break_even_words, break_evens, edge_at
from core.table.definition import title
from core.table.house_rules import HouseRules, summary
from core.table.odds_sheet import HEADERS, NOTE, odds_sheet
from gui.widgets.chart import Chart
from gui.widgets.controls import button, combo, label, tabs
from gui.widgets.dialogs import Dialog
from gui.widgets.plot import Plot
from gui.widgets.sheet import Sheet
from gui.worker import Ending, Worker

_CHARTED = ("pass", "place 6", "place 4", "field", "dont pass")
_SEVENS = [5 + step / 8 for step in range(25)]


def _edges(rules: HouseRules, point_only: bool, plot: Plot) -> None:
    plot.axes("Rolls per seven (fair dice: 6)", "House edge", x_ticks="{:g}".format)
    shown = [0.0]
    for series, name in enumerate(name for name in _CHARTED if name in bets_of(rules)):
        edges = [edge_at(rules, bets_of(rules)[name], rolls, point_only=point_only) for rolls in _SEVENS]
        plot.line(_SEVENS, edges, title(name), series)
        shown += edges
    plot.reference([_SEVENS[0], _SEVENS[-1]], [0, 0], "Break even")
    plot.span((_SEVENS[0], _SEVENS[-1]), (min(shown), max(shown)))


class OddsDialog(Dialog):
    """The break-even figures take a moment, and are filled in as they come."""

    def __init__(self, parent: QWidget, rules: HouseRules, dice: Dice) -> None:
        super().__init__(parent, "Odds", 1040, 580)
        self._rows, self._descending = odds_sheet(rules, dice), False
        self._evens: dict[str, float | None] = {}
        self.sheet, self.chart = (
            Sheet("Odds of every bet", HEADERS, left=2),
            Chart("The edge against rolls per seven"),
        )
        point_only = dice.come_out is not None
        self.chart.present(
            partial(_edges, rules, point_only), summary(rules) + "; fair come-out" * point_only
        )
        self.order = combo(
            "Sort by", [("Table order", -1), *((header, at) for at, header in enumerate(HEADERS))]
        )
        self.order.currentIndexChanged.connect(self._sort)
        self.sheet.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.tabs = tabs("Odds", {"Every bet": self.sheet, "With fewer sevens": self.chart})
        terms = label(dice.warning or summary(rules), "muted" if dice.fair else "error")
        foot = (label(NOTE, "small", wrap=True), 1), button("Close", self.accept, "primary")
        self.lay_out(self.tabs, *foot, beside_title=[terms, None, label("Sort by", "muted"), self.order])
        self._sort()
        worker = Worker(break_evens(rules, point_only=point_only), self)
        worker.ended.connect(self._take_evens)
        worker.start()

    def _take_evens(self, ending: Ending) -> None:
        if not ending.stopped:
            self._evens = ending.value
            self._sort()

    def _sort_by(self, at: int) -> None:
        self._descending = at == self.order.currentData() and not self._descending
        self.order.setCurrentIndex(at + 1)
        self._sort()

    def _sort(self) -> None:
        at, headers, rows, evens = self.order.currentData(), list(HEADERS), self._rows, self._evens
        if at >= 0:
            rows = sorted(
                rows, key=lambda o: (*o.sort_keys, evens.get(o.bet) or math.inf)[at], reverse=self._descending
            )
            headers[at] += " ▼" if self._descending else " ▲"
        self.sheet.fill(
            [(*odds.cells, break_even_words(evens[odds.bet]) if evens else "…") for odds in rows], headers
        )
