"""The table's dialogs: its terms, and the odds of every bet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from core.errors import InputError
from core.table.reference import HEADERS, NOTE, reference
from core.table.rules import HouseRules, summary
from core.table.visit import Visit, parse_buy_in
from core.text import counted, money
from gui.widgets.basics import Item, button, column, combo, confirm, label, row, show_text
from gui.widgets.field import Field, captioned
from gui.widgets.rules import HouseRulesDialog
from gui.widgets.sheet import Sheet


class TermsDialog(HouseRulesDialog):
    """The house rules, for this game or for a new one with its own buy-in."""

    def __init__(
        self,
        parent: QWidget,
        visit: Visit,
        buy_in: int,
        apply: Callable[[HouseRules], None],
        start: Callable[[HouseRules, int], None],
    ) -> None:
        self._visit, self._start = visit, start
        super().__init__(parent, visit.seat.rules, apply)
        self.buy_in = Field("Buy-in for a new game, $", parse_buy_in, self.error, money(buy_in).lstrip("$"))
        self.grid.addLayout(captioned(self.buy_in, "strong"), 4, 2)
        QWidget.setTabOrder(self.inputs["rounding"], self.buy_in)
        self._buy_in = buy_in
        self.apply_button.setText("Apply to this game")

    def _other_buttons(self) -> list[Item]:
        self.new_button = button("Start a new game", self._new_game)
        return [self.new_button]

    def _confirm(self) -> None:
        try:
            changed = self.buy_in.value() != self._buy_in
        except InputError:
            return
        # Another buy-in can only mean a new game.
        (self._new_game if changed else super()._confirm)()

    def _new_game(self) -> None:
        try:
            start = partial(self._begin, self.rules(), self.buy_in.value())
        except InputError as error:
            show_text(self.error, str(error))
            return
        view = self._visit.seat.view
        if self._visit.history or view.stakes:
            question = (
                f"A new game discards this one: {counted(len(self._visit.history), 'roll')}, "
                f"{money(view.on_table)} on the table and a net of {money(view.net, sign=True)}."
            )
            confirm(self, question, "Discard and start anew", start)
        else:
            start()

    def _begin(self, rules: HouseRules, buy_in: int) -> None:
        self._start(rules, buy_in)
        self.accept()


class OddsDialog(QDialog):
    def __init__(self, parent: QWidget, rules: HouseRules) -> None:
        super().__init__(parent)
        self.setWindowTitle("Odds")
        self.resize(940, 580)
        self._rows = reference(rules)
        self._descending = False
        self.sheet = Sheet("Odds of every bet", HEADERS, left=2)
        self.order = combo(
            "Sort by", [("Table order", -1), *((header, at) for at, header in enumerate(HEADERS))]
        )
        self.order.currentIndexChanged.connect(self._sort)
        self.sheet.horizontalHeader().sectionClicked.connect(self._sort_by)
        heading = row(
            label("Odds", "title"),
            label(summary(rules), "muted"),
            None,
            label("Sort by", "muted"),
            self.order,
        )
        foot = row((label(NOTE, "muted", wrap=True), 1), button("Close", self.accept, "primary"), spacing=20)
        self.setLayout(column(heading, self.sheet, foot, spacing=12, margin=18))
        self._sort()

    def _sort_by(self, at: int) -> None:
        self._descending = at == self.order.currentData() and not self._descending
        self.order.setCurrentIndex(at + 1)
        self._sort()

    def _sort(self) -> None:
        at, headers = self.order.currentData(), list(HEADERS)
        rows = self._rows
        if at >= 0:
            rows = sorted(rows, key=lambda odds: odds.sort_keys[at], reverse=self._descending)
            headers[at] += " ▼" if self._descending else " ▲"
        self.sheet.fill([odds.cells for odds in rows], headers)
