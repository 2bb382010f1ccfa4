"""The dialog for the house rules, and the button that opens it from a form."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.store.home import Home
from core.store.kinds.house_rules import NamedRules
from core.table.casino import UNNAMED as CUSTOM
from core.table.house_rules import PRESETS, HouseRules
from core.text.errors import InputError
from gui.felt.rules_form import RulesForm
from gui.widgets.controls import button, combo, label, show_text
from gui.widgets.dialogs import Dialog, TextPrompt, confirm, pop_up
from gui.widgets.field import error_label
from gui.widgets.layout import Item


class HouseRulesDialog(Dialog):
    """Sets the house rules, and saves sets of them by name.

    `apply` is given the rules, and may refuse them with an InputError.
    """

    def __init__(self, parent: QWidget, rules: HouseRules, apply: Callable[[HouseRules], None]) -> None:
        super().__init__(parent, "House rules", 820, 400)
        self._apply = apply
        self.error = error_label()
        # Trouble with the data folder is told here, because the dialog covers the window's notices.
        self._named = NamedRules(Home(tell=partial(show_text, self.error)))
        self.form = RulesForm(self.error)
        self.inputs = self.form.inputs
        self.presets = combo("Preset")
        self.presets.setSizeAdjustPolicy(self.presets.SizeAdjustPolicy.AdjustToContents)
        self.save_button = button("Save as…", self._ask_for_name)
        self.delete_button = button("Delete", self._ask_to_delete)
        self.apply_button = button("Apply", self._confirm, "primary")
        self.apply_button.setDefault(True)
        self.lay_out(
            self.form,
            (self.error, 9),
            None,
            button("Cancel", self.reject),
            *self._other_buttons(),
            self.apply_button,
            beside_title=[label("Preset", "muted"), self.presets, self.save_button, self.delete_button],
        )
        self.form.fill(rules)
        self._list_presets()
        self.presets.activated.connect(self._use_preset)
        self.form.edited.connect(self._match_preset)

    def _other_buttons(self) -> list[Item]:
        """Return the buttons that go between Cancel and Apply. A subclass may add some."""
        return []

    def _list_presets(self, chosen: str = CUSTOM) -> None:
        """List the presets and the saved sets, and show `chosen` if the controls match it."""
        self._sets = self._named.all()
        self.presets.clear()
        self.presets.addItems([CUSTOM, *self._sets])
        self.presets.setCurrentText(chosen)
        self._match_preset()

    def _use_preset(self) -> None:
        rules = self._sets.get(self.presets.currentText())
        if rules:
            self.form.fill(rules)
        self._offer_delete()

    def _match_preset(self) -> None:
        """Name the set that the controls now match, or show "Custom" if there is none."""
        typed = self.form.rules_if_sound()
        matches = [name for name, rules in self._sets.items() if rules == typed]
        if self.presets.currentText() not in matches:
            self.presets.setCurrentText(matches[0] if matches else CUSTOM)
        self._offer_delete()

    def _offer_delete(self) -> None:
        self.delete_button.setEnabled(self.presets.currentText() not in (CUSTOM, *PRESETS))

    def _ask_for_name(self) -> None:
        try:
            save = partial(self._save_as, self.rules())
        except InputError as error:
            show_text(self.error, str(error))
            return
        pop_up(TextPrompt(self, "Save house rules", "A name, such as the casino's", "", save))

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
        name = self.presets.currentText()
        delete = partial(self._change_saved, partial(self._named.delete, name), CUSTOM)
        confirm(self, f"Delete the saved house rules “{name}”?", "Delete", delete)

    def _change_saved(self, change: Callable[[], None], chosen: str) -> None:
        """Make a change to the saved sets and list them again, or say why it could not be made."""
        try:
            change()
        except InputError as error:
            show_text(self.error, str(error))
        else:
            show_text(self.error, "")
            self._list_presets(chosen)

    def rules(self) -> HouseRules:
        """Return the rules as they are typed, or raise an InputError."""
        return self.form.rules()

    def _confirm(self) -> None:
        try:
            self._apply(self.rules())
        except InputError as error:
            show_text(self.error, str(error))
        else:
            self.accept()
