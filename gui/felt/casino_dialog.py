"""The one dialog that changes the window's casino and bankroll."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.sessions.setup import PARSERS
from core.store.home import Home
from core.store.kinds.house_rules import NamedRules
from core.table.casino import Casino, check_bankroll
from core.table.house_rules import PRESETS, UNNAMED, HouseRules
from core.text.errors import InputError
from core.text.formatting import money
from gui.felt.rules_form import RulesForm
from gui.theme import zoomed
from gui.widgets.controls import button, combo, label, show_text
from gui.widgets.dialogs import Dialog, TextPrompt, confirm, pop_up
from gui.widgets.field import Field, error_label
from gui.widgets.layout import column, frame, row


class CasinoDialog(Dialog):
    """Chooses a casino by name, sets its rules and the bankroll, and saves casinos.

    `apply` is given the casino and the bankroll, in cents.
    """

    def __init__(
        self, parent: QWidget, casino: Casino, bankroll: int, apply: Callable[[Casino, int], None]
    ) -> None:
        super().__init__(parent, "Casino", 820, 430)
        self._apply = apply
        self._last_name = casino.name  # which rules that were changed may well be saved under
        self.error = error_label()
        # Trouble with the data folder is told here, because the dialog covers the window's notices.
        self._named = NamedRules(Home(tell=partial(show_text, self.error)))
        self.form = RulesForm(self.error)
        self.inputs = self.form.inputs
        self.casinos = combo("I play at")
        self.casinos.setSizeAdjustPolicy(self.casinos.SizeAdjustPolicy.AdjustToContents)
        self.bankroll = Field("Bankroll, $", PARSERS["bankroll"], self.error, money(bankroll).lstrip("$"))
        zoomed(self.bankroll.setFixedWidth, 110)
        self.save_button = button("Save as…", self._ask_for_name)
        self.delete_button = button("Delete", self._ask_to_delete)
        self.apply_button = button("Apply", self._confirm, "primary")
        self.apply_button.setDefault(True)
        choices = row(
            label("I play at", "strong"),
            self.casinos,
            self.save_button,
            self.delete_button,
            None,
            row(label("Bankroll, $", "strong"), self.bankroll),
        )
        self.lay_out(
            frame(column(choices, (self.form, 1))),
            (self.error, 9),
            None,
            button("Cancel", self.reject),
            self.apply_button,
            beside_title=[label("For Table, Strategies, Real rolls and Plan", "muted")],
        )
        self.form.fill(casino.rules)
        self._list_casinos(casino.name)
        self.casinos.activated.connect(self._use_chosen)
        self.form.edited.connect(self._match_name)
        self.casinos.setFocus()

    def _list_casinos(self, chosen: str) -> None:
        """List the presets and the saved casinos, and show `chosen` if the controls match it."""
        self._sets = self._named.all()
        self.casinos.clear()
        self.casinos.addItems([UNNAMED, *self._sets])
        self.casinos.setCurrentText(chosen)
        self._match_name()

    def _use_chosen(self) -> None:
        rules = self._sets.get(self.casinos.currentText())
        if rules:
            self._last_name = self.casinos.currentText()
            self.form.fill(rules)
        self._offer_delete()

    def _match_name(self) -> None:
        """Name the casino whose rules the controls now show, if any has them."""
        typed = self.form.rules_if_sound()
        matches = [name for name, rules in self._sets.items() if rules == typed]
        if self._last_name in matches:
            matches.append(self._last_name)
        if self.casinos.currentText() not in matches:
            self.casinos.setCurrentText(matches[-1] if matches else UNNAMED)
        self._offer_delete()

    def _offer_delete(self) -> None:
        self.delete_button.setEnabled(self.casinos.currentText() not in (UNNAMED, *PRESETS))

    def _ask_for_name(self) -> None:
        try:
            save = partial(self._save_as, self.rules())
        except InputError as error:
            show_text(self.error, str(error))
            return
        name = "" if self._last_name in (UNNAMED, *PRESETS) else self._last_name
        pop_up(TextPrompt(self, "Save this casino", "The casino's name", name, save))

    def _save_as(self, rules: HouseRules, typed: str) -> None:
        """Save the rules under this name, asking first if other rules have it."""
        name = self._named.checked_name(typed)
        if self._named.get(name) in (None, rules):
            self._save(name, rules)
        else:
            question = f"Other house rules are saved as “{name}”."
            confirm(self, question, "Replace them", partial(self._save, name, rules))

    def _save(self, name: str, rules: HouseRules) -> None:
        self._change_saved(partial(self._named.save, name, rules), name)

    def _ask_to_delete(self) -> None:
        name = self.casinos.currentText()
        delete = partial(self._change_saved, partial(self._named.delete, name), UNNAMED)
        confirm(self, f"Delete the casino “{name}”?", "Delete", delete)

    def _change_saved(self, change: Callable[[], None], chosen: str) -> None:
        """Make a change to the saved casinos and list them again, or say why it could not be made."""
        try:
            change()
        except InputError as error:
            show_text(self.error, str(error))
        else:
            show_text(self.error, "")
            self._list_casinos(chosen)

    def rules(self) -> HouseRules:
        """Return the rules as they are typed, or raise an InputError."""
        return self.form.rules()

    def _confirm(self) -> None:
        try:
            rules, bankroll = self.rules(), self.bankroll.value()
            check_bankroll(bankroll, rules)
        except InputError as error:
            show_text(self.error, str(error))
        else:
            self._apply(Casino(self.casinos.currentText(), rules), bankroll)
            self.accept()
