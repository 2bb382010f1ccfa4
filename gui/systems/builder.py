"""The builder is a short form that writes a system from its parts."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.sessions.worked_stakes import ladder_in_dollars, recipe_in_dollars
from core.strategy.errors import ScriptError
from core.strategy.playing.program import LONGEST_TITLE
from core.strategy.system import system_of
from core.strategy.writing.editor_support import renamed, with_description
from core.strategy.writing.felt_bets import from_the_felt
from core.strategy.writing.recipes import BASES, PROGRESSIONS, Recipe, dealer_rounds_odds
from core.table.house_rules import HouseRules
from core.table.seat import Seat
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
_LADDER = "A line bet and place bets"


def _dollars(what: str, text: str) -> int:
    """Read a limit in whole dollars. An empty text gives 0, which means no limit."""
    return parse_dollars(text, what, 1) // DOLLAR if text.strip() else 0


class Builder(Dialog):
    """A dialog that writes a system's text as the form is filled in.

    It shows the system's bets in dollars, at a table with these `rules`, and with this `unit` in cents.
    It stays open until whoever takes the text accepts it.
    """

    edit_asked = Signal(str)  # with the text
    save_asked = Signal(str)

    def __init__(self, parent: QWidget, rules: HouseRules, unit: int | None) -> None:
        super().__init__(parent, "Build a system", 900, 560)
        self._rules = rules
        self._unit = unit
        self.error = error_label()
        self.dollars = label(wrap=True)
        self.also = label("", "muted", wrap=True)
        self.left_out = label("", "caution", wrap=True)
        self.name = Field("Name", str.strip, self.error)
        self.name.setMaxLength(LONGEST_TITLE["name"])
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
        for field in (self.name, self.win, self.loss):
            field.textChanged.connect(self._write)
        self.ladder = LadderForm(rules, self.error)
        self.ladder.changed.connect(self._write)
        self._progression_form = frame(
            column(captioned(self.base), captioned(self.progression), self.first_bet)
        )
        self.kind = combo("Kind of system", [(kind, None) for kind in (_PROGRESSION, _LADDER)])
        self.kind.currentIndexChanged.connect(self._show_kind)
        # The form scrolls by itself, so that the text stays in view beside a long ladder.
        parts = column(self._progression_form, self.ladder, self.also, None)
        parts.setContentsMargins(0, 0, MARGIN, 0)
        form = Scroller(frame(parts))
        zoomed(form.setFixedWidth, 330)
        leaving = row((captioned(self.name), 2), (captioned(self.win), 1), (captioned(self.loss), 1))
        text = column(self.left_out, self.dollars, (self.source, 1), leaving, self.error)
        self.edit_button = button("Open in the editor", lambda: self.edit_asked.emit(self._text))
        self.save_button = button("Save and use", lambda: self.save_asked.emit(self._text), "primary")
        self.lay_out(
            frame(row(form, (text, 1), spacing=4)),
            None,
            button("Cancel", self.reject),
            self.edit_button,
            self.save_button,
            beside_title=[self.kind],
        )
        self.also.hide()
        self.left_out.hide()
        self._show_kind()

    @property
    def _text(self) -> str:
        return self.source.toPlainText()

    def start_from(self, seat: Seat) -> None:
        """Fill in the form with the bets of this seat."""
        felt = from_the_felt(seat.view.stakes, self._rules, seat.calls)
        show_text(self.also, felt.also)
        self.ladder.fill(felt.ladder)
        show_text(self.left_out, "\n".join(felt.left_out))
        self.kind.setCurrentText(_LADDER)
        self.kind.hide()  # the other kind would drop these bets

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
            source = with_description(ladder.source, f"{ladder.description} {self.also.text()}")
            return source, ladder_in_dollars(ladder, self._rules, self._unit)
        recipe = Recipe(
            self.base.currentText(),
            self.progression.currentText(),
            self.first_bet.amount.value(),
            win,
            loss,
            in_dollars=self.first_bet.in_dollars,
            rounds_odds=dealer_rounds_odds(self._rules),
        )
        source = with_description(recipe.source, recipe.description)
        return source, recipe_in_dollars(recipe, self._rules, self._unit)

    def _write(self) -> None:
        """Write the system that the form describes. While a field is wrong, it cannot be used."""
        self._allow(usable=False)
        try:
            source, dollars = self._described()
        except InputError:
            return
        try:
            self.name.setPlaceholderText(system_of(source, "").name)
        except ScriptError:  # all that a form can get wrong is to have no rule
            dollars = "Choose a line bet, or a number to place."
        else:
            self._allow(usable=True)
        self.source.setPlainText(renamed(source, self.name.value()) if self.name.value() else source)
        self.dollars.setText(dollars)

    def _allow(self, *, usable: bool) -> None:
        self.edit_button.setEnabled(usable)
        self.save_button.setEnabled(usable)
