"""The builder is a short form that writes a system from its parts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.sessions.worked_stakes import ladder_in_dollars, recipe_in_dollars
from core.strategy.writing.recipes import BASES, PROGRESSIONS, Recipe, dealer_rounds_odds
from core.table.house_rules import HouseRules
from core.text.errors import InputError
from core.text.formatting import DOLLAR
from core.text.parsing import parse_dollars
from gui.systems.code_view import CodeView
from gui.systems.first_bet import FirstBet
from gui.systems.ladder_form import LadderForm
from gui.theme import zoomed
from gui.widgets.controls import button, combo, label, show_text
from gui.widgets.dialogs import Dialog
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import MARGIN, Scroller, column, frame, row

_PROGRESSION = "A bet and a progression"
_LADDER = "A press-and-regress ladder"


def _dollars(what: str, text: str) -> int:
    """Read a limit in whole dollars. An empty text gives 0, which means no limit."""
    return parse_dollars(text, what, 1) // DOLLAR if text.strip() else 0


class Builder(Dialog):
    """A dialog that writes a system's text as the form is filled in, and gives it to `use` at the end.

    It shows the system's bets in dollars, at a table with these `rules`, and with this `unit` in cents.
    """

    def __init__(
        self, parent: QWidget, rules: HouseRules, unit: int | None, use: Callable[[str], object]
    ) -> None:
        super().__init__(parent, "Build a system", 860, 440)
        self._rules = rules
        self._unit = unit
        self.error = error_label()
        self.dollars = label(wrap=True)
        self.source = CodeView("The text that it writes")
        self.source.setReadOnly(True)
        self.base = combo("Bet on", [(name, None) for name in BASES])
        self.progression = combo("After a win or a loss", [(name, None) for name in PROGRESSIONS])
        self.first_bet = FirstBet("The first bet", self.error)
        self.first_bet.changed.connect(self._write)
        self.win = Field("Stop ahead, $", partial(_dollars, "win limit"), self.error, hint="never")
        self.loss = Field("Stop behind, $", partial(_dollars, "loss limit"), self.error, hint="never")
        for choice in (self.base, self.progression):
            choice.currentIndexChanged.connect(self._write)
        for field in (self.win, self.loss):
            field.textChanged.connect(self._write)
        self.ladder = LadderForm(self.error)
        self.ladder.changed.connect(self._write)
        self._progression_form = frame(
            column(captioned(self.base), captioned(self.progression), self.first_bet)
        )
        self.kind = combo("Kind of system", [(kind, None) for kind in (_PROGRESSION, _LADDER)])
        self.kind.currentIndexChanged.connect(self._show_kind)
        # The form scrolls by itself, so that the text stays in view beside a long ladder.
        parts = column(self._progression_form, self.ladder, None)
        parts.setContentsMargins(0, 0, MARGIN, 0)
        form = Scroller(frame(parts))
        zoomed(form.setFixedWidth, 330)
        leaving = row(captioned(self.win), captioned(self.loss))
        text = column(self.dollars, (self.source, 1), leaving, self.error)
        self.use_button = button("Open in the editor", self.accept, "primary")
        self.accepted.connect(lambda: use(self.source.toPlainText()))
        self.lay_out(
            frame(row(form, (text, 1), spacing=4)),
            None,
            button("Cancel", self.reject),
            self.use_button,
            beside_title=[self.kind],
        )
        self._show_kind()

    def _show_kind(self) -> None:
        """Show the form for the kind of system that is chosen."""
        is_ladder = self.kind.currentText() == _LADDER
        self._progression_form.setVisible(not is_ladder)
        self.ladder.setVisible(is_ladder)
        show_text(self.error, "")
        self._write()

    def _described(self) -> tuple[str, str]:
        """Return the system's text and its bets in dollars, or raise InputError if a field is wrong."""
        win, loss = self.win.value(), self.loss.value()
        if self.kind.currentText() == _LADDER:
            ladder = self.ladder.ladder(win, loss)
            return ladder.source, ladder_in_dollars(ladder, self._rules, self._unit)
        recipe = Recipe(
            self.base.currentText(),
            self.progression.currentText(),
            self.first_bet.amount.value(),
            win,
            loss,
            in_dollars=self.first_bet.in_dollars,
            rounds_odds=dealer_rounds_odds(self._rules),
        )
        return recipe.source, recipe_in_dollars(recipe, self._rules, self._unit)

    def _write(self) -> None:
        """Write the system that the form describes. While a field is wrong, it cannot be used."""
        try:
            source, dollars = self._described()
        except InputError:
            self.use_button.setEnabled(False)
        else:
            self.use_button.setEnabled(True)
            self.source.setPlainText(source)
            self.dollars.setText(dollars)
