"""The table's dialogs: its terms, and the odds of every bet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.errors import InputError
from core.formatting import counted, money
from core.table.live_game import LiveGame, parse_buy_in
from core.table.odds_sheet import HEADERS, NOTE, odds_sheet
from core.table.rules import HouseRules, summary
from gui.felt.house_rules import HouseRulesDialog
from gui.widgets.controls import button, combo, label, show_text
from gui.widgets.dialogs import Dialog, confirm
from gui.widgets.field import Field, captioned
from gui.widgets.layout import Item
from gui.widgets.sheet import Sheet


class TermsDialog(HouseRulesDialog):
    """The house rules, for this game or for a new one with its own buy-in."""

    def __init__(
        self,
        parent: QWidget,
        game: LiveGame,
        buy_in: int,
        apply: Callable[[HouseRules], None],
        start: Callable[[HouseRules, int], None],
    ) -> None:
        self._game, self._start = game, start
        super().__init__(parent, game.seat.rules, apply)
        self.buy_in = Field("Buy-in for a new game, $", parse_buy_in, self.error, money(buy_in).lstrip("$"))
        self.grid.addLayout(captioned(self.buy_in, "strong"), *divmod(len(self.inputs), 3))
        QWidget.setTabOrder(list(self.inputs.values())[-1], self.buy_in)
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
        if changed:
            self._new_game()
        else:
            super()._confirm()

    def _new_game(self) -> None:
        try:
            start = partial(self._begin, self.rules(), self.buy_in.value())
        except InputError as error:
            show_text(self.error, str(error))
            return
        view = self._game.seat.view
        if self._game.history or view.stakes:
            question = (
                f"A new game discards this one: {counted(len(self._game.history), 'roll')}, "
                f"{money(view.on_table)} on the table and a net of {money(view.net, sign=True)}."
            )
            confirm(self, question, "Discard and start anew", start)
        else:
            start()

    def _begin(self, rules: HouseRules, buy_in: int) -> None:
        self._start(rules, buy_in)
        self.accept()


class OddsDialog(Dialog):
    """Every bet, with what it pays and costs."""

    def __init__(self, parent: QWidget, rules: HouseRules) -> None:
        super().__init__(parent, "Odds", 940, 580)
        self._rows = odds_sheet(rules)
        self._descending = False
        self.sheet = Sheet("Odds of every bet", HEADERS, left=2)
        self.order = combo(
            "Sort by", [("Table order", -1), *((header, at) for at, header in enumerate(HEADERS))]
        )
        self.order.currentIndexChanged.connect(self._sort)
        self.sheet.horizontalHeader().sectionClicked.connect(self._sort_by)
        foot = (label(NOTE, "muted", wrap=True), 1), button("Close", self.accept, "primary")
        self.lay_out(
            self.sheet,
            *foot,
            beside_title=[label(summary(rules), "muted"), None, label("Sort by", "muted"), self.order],
        )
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
