"""The dialogs that change the table's house rules, or start a new game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.table.house_rules import TABLE, HouseRules
from core.table.live.chips import parse_buy_in
from core.table.live.game import LiveGame
from core.text.errors import InputError
from core.text.formatting import counted, money
from gui.felt.house_rules import HouseRulesDialog
from gui.widgets.controls import button, show_text
from gui.widgets.dialogs import confirm
from gui.widgets.field import Field
from gui.widgets.layout import Item


def discarding(parent: QWidget, game: LiveGame, start: Callable[[], object]) -> None:
    """Call `start` to begin a new game, asking first if this game has any rolls or bets to lose."""
    view = game.seat.view
    if game.history or view.stakes:
        question = (
            f"A new game discards this one: {counted(len(game.history), 'roll')}, "
            f"{money(view.on_table)} on the table and a net of {money(view.net, sign=True)}."
        )
        confirm(parent, question, "Discard and start anew", start)
    else:
        start()


class TermsDialog(HouseRulesDialog):
    """Sets the house rules, for this game or for a new one with its own buy-in.

    `apply` is given the rules for this game. `start` is given the rules and the buy-in, in cents, for a new
    one.
    """

    def __init__(
        self,
        parent: QWidget,
        game: LiveGame,
        buy_in: int,
        apply: Callable[[HouseRules], None],
        start: Callable[[HouseRules, int], None],
    ) -> None:
        self._game = game
        self._start = start
        super().__init__(parent, game.seat.rules, apply)
        self.buy_in = Field("Buy-in for a new game, $", parse_buy_in, self.error, money(buy_in).lstrip("$"))
        self.form.add(TABLE, self.buy_in, "strong")
        self._buy_in = buy_in
        self.apply_button.setText("Apply to this game")

    def _other_buttons(self) -> list[Item]:
        self.new_button = button("Start a new game", self._new_game)
        return [self.new_button]

    def _confirm(self) -> None:
        """Apply the rules to this game, or start a new game if the buy-in was changed."""
        try:
            changed = self.form.value_of(self.buy_in) != self._buy_in
        except InputError:
            return
        # Another buy-in can only mean a new game.
        if changed:
            self._new_game()
        else:
            super()._confirm()

    def _new_game(self) -> None:
        try:
            start = partial(self._begin, self.rules(), self.form.value_of(self.buy_in))
        except InputError as error:
            show_text(self.error, str(error))
            return
        discarding(self, self._game, start)

    def _begin(self, rules: HouseRules, buy_in: int) -> None:
        self._start(rules, buy_in)
        self.accept()
