"""Which systems play, and on what terms. Comparing and replaying both start here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from core.errors import InputError
from core.lab import setup as terms
from core.lab.setup import Setup, setup_of
from core.store.settings import Settings
from core.store.systems import Shelf
from core.strategy.system import System
from core.table import rules as house
from core.table.rules import HouseRules
from gui.widgets.basics import MARGIN, Item, button, card, column, label, pop_up, row, show_text
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.picker import Picker
from gui.widgets.rules import HouseRulesDialog

# Each field's label, its first value, and what leaving it empty means.
_FIELDS = {
    "bankroll": ("Bankroll, $", str(terms.BANKROLL), ""),
    "minimum": ("Table minimum, $", "15", ""),
    "rolls": ("Rolls a session", str(terms.ROLLS), ""),
    "sessions": ("Sessions", f"{terms.SESSIONS:,}", ""),
    "stop_win": ("Win goal, $", "", "none"),
    "stop_loss": ("Loss limit, $", "", "none"),
    "unit": ("Unit, $", "", "the minimum"),
    "seed": ("Seed", "", "random"),
}
Start = Callable[[list[System], Setup], None]


class SessionForm(QWidget):
    def __init__(
        self,
        shelf: Shelf,
        settings: Settings,
        key: str,
        top: Item,
        verb: str,
        start: Start,
        without: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self._settings, self._key, self._start = settings, key, start
        self._rules = HouseRules()
        with suppress(InputError, TypeError):
            self._rules = HouseRules(**settings.get(f"{key}.rules", asdict(self._rules)))
        self.picker, self.error = Picker(shelf, settings, key), error_label()
        self.fields: dict[str, Field[Any]] = {}
        grid = QGridLayout()
        grid.setSpacing(10)
        for at, name in enumerate(name for name in _FIELDS if name not in without):
            words, first, hint = _FIELDS[name]
            parse = house.PARSERS[name] if name == "minimum" else terms.PARSERS[name]
            field = self.fields[name] = Field(
                words, parse, self.error, settings.get(f"{key}.{name}", first), hint
            )
            field.returnPressed.connect(self._run)
            field.textChanged.connect(self._summarize)
            grid.addLayout(captioned(field), *divmod(at, 2))
        self.summary = label("", "muted", wrap=True)
        self.rules_button = button("House rules", self._show_rules)
        self.run_button = button(verb, self._run, "primary")
        parts = label("The session", "heading"), grid, self.summary, row(self.rules_button, None), None
        form = card(*parts, self.error, self.run_button, spacing=10)
        form.setFixedWidth(290)
        self.setLayout(column(top, (row((self.picker, 1), form, spacing=MARGIN), 1), margin=MARGIN))
        self.setFocusProxy(self.run_button)
        self._summarize()

    def _summarize(self) -> None:
        lines = []
        with suppress(InputError, KeyError):
            rolls = terms.PARSERS["rolls"](self.fields["rolls"].text())
            lines.append(f"A session is {terms.hours(rolls)}.")
        with suppress(InputError):
            self._rules = replace(self._rules, minimum=self.fields["minimum"].text())  # type: ignore[arg-type]
        self.summary.setText("\n".join([*lines, f"{house.summary(self._rules)}."]))

    def _show_rules(self) -> None:
        pop_up(HouseRulesDialog(self, self._rules, self._use_rules))

    def _use_rules(self, rules: HouseRules) -> None:
        self._rules = rules
        self.fields["minimum"].setText(str(rules.minimum))
        self._settings.set(f"{self._key}.rules", asdict(rules))
        self._settings.set(f"{self._key}.minimum", str(rules.minimum))
        self._summarize()

    def _run(self) -> None:
        try:
            values = {name: field.value() for name, field in self.fields.items()}
            typed = {"rolls": terms.ROLLS, "sessions": terms.SESSIONS} | {
                n: f.text() for n, f in self.fields.items()
            }
            setup = setup_of(replace(self._rules, minimum=values["minimum"]), **typed)
            systems = self.picker.systems()
        except InputError as error:
            self.complain(str(error))
            return
        self.complain("")
        for name, field in self.fields.items():
            if name != "seed":
                self._settings.set(f"{self._key}.{name}", field.text())
        self._start(systems, setup)

    def complain(self, message: str) -> None:
        show_text(self.error, message)
