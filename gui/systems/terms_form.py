"""The terms of a session, as fields: the money, the length, when to leave, and the house."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from core.sessions.setup import BANKROLL, PACE, PARSERS, SESSIONS, USUAL_ROLLS, Setup, setup_of, time_at_table
from core.sessions.stop_rules import STOP_RULES
from core.table.house_rules import HOUSE_RULES, summary
from core.text.errors import InputError
from core.text.formatting import listed
from gui.felt.house_rules import HouseRulesButton
from gui.widgets.controls import label, show_text, tabs
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import column, frame, row
from gui.workspace import Workspace

# Each field's label, its first value, and what leaving it empty means.
_FIELDS = {
    "bankroll": ("Bankroll, $", str(BANKROLL), ""),
    "minimum": ("Table minimum, $", "15", ""),
    "rolls": ("Rolls a session", "", str(USUAL_ROLLS)),
    "hours": ("or hours", "", ""),
    **{name: (rule.label, "", "none") for name, rule in STOP_RULES.items()},
    "sessions": ("Sessions", f"{SESSIONS:,}", ""),
    "pace": ("Rolls an hour", "", str(PACE)),
    "unit": ("Unit, $", "", "the minimum"),
    "seed": ("Seed", "", "random"),
}
TABS = {
    "Session": ("bankroll", "minimum", "rolls", "hours"),
    "Leaving": tuple(STOP_RULES),
    "More": ("sessions", "pace", "unit", "seed"),
}


class TermsForm(QWidget):
    """Its fields are kept in the settings, under `key`. It has none of those named in `without`."""

    entered = Signal()

    def __init__(self, workspace: Workspace, key: str, without: Sequence[str] = ()) -> None:
        super().__init__()
        self._workspace, self._key = workspace, key
        self.error, self.summary = error_label(), label("", "muted", wrap=True)
        self.house = HouseRulesButton(workspace.settings, key)
        self.fields: dict[str, Field[Any]] = {}
        pages = {title: self._page([n for n in names if n not in without]) for title, names in TABS.items()}
        self.tabs = tabs("Terms", pages)
        self.house.follow(self.fields["minimum"])
        self.house.changed.connect(self._summarize)
        self.setLayout(column(self.tabs, self.summary, row(self.house, None), None, self.error))
        self._summarize()

    def _page(self, names: Sequence[str]) -> QWidget:
        grid = QGridLayout()
        grid.setContentsMargins(0, 8, 0, 0)
        grid.setSpacing(6)
        for at, name in enumerate(names):
            words, first, hint = _FIELDS[name]
            parse = HOUSE_RULES[name].parse if name == "minimum" else PARSERS[name]
            text = self._workspace.settings.get(f"{self._key}.{name}", first)
            field = self.fields[name] = Field(words, parse, self.error, text, hint)
            field.returnPressed.connect(self.entered)
            field.textChanged.connect(self._summarize)
            grid.addLayout(captioned(field), *divmod(at, 2))
        grid.setRowStretch(grid.rowCount(), 1)
        return frame(grid)

    def _setup(self) -> Setup:
        texts = {name: field.text() for name, field in self.fields.items()}
        return setup_of(self.house.checked(), self._workspace.dice, **texts)

    def _summarize(self) -> None:
        """So that no term is hidden behind a tab."""
        with suppress(InputError):
            setup = self._setup()
            lines = (
                [f"Leaving: {listed(STOP_RULES[n].words(v) for n, v in setup.stops)}."] if setup.stops else []
            )
            if "rolls" in self.fields:
                self.fields["rolls"].setPlaceholderText(
                    "no limit" if setup.open_ended else f"{setup.rolls:,}"
                )
                if not setup.open_ended:
                    lines.insert(0, f"A session is about {time_at_table(setup.rolls, setup.pace)}.")
            self.summary.setText(" ".join([*lines, f"{summary(setup.rules)}."]))

    def setup(self) -> Setup:
        """The terms as typed, or an InputError once the field at fault is in view."""
        for name, field in self.fields.items():
            try:
                field.value()
            except InputError:
                self.tabs.setCurrentIndex(next(at for at, tab in enumerate(TABS.values()) if name in tab))
                field.setFocus()
                raise
        setup = self._setup()
        for name, field in self.fields.items():
            if name != "seed":
                self._workspace.settings.set(f"{self._key}.{name}", field.text())
        return setup

    def show_terms(self, setup: Setup) -> None:
        """Fill in the fields from terms that came from elsewhere."""
        self.house.use(setup.rules)
        terms = setup.as_json() | {"rolls": None if setup.open_ended else setup.rolls}
        terms |= {"unit": terms["unit"] if setup.unit else None, "hours": None}
        for name in self.fields.keys() & terms.keys() - {"seed"}:
            self.fields[name].setText(str(terms[name] or ""))

    def complain(self, message: str) -> None:
        """Show an error, or with no message clear it."""
        show_text(self.error, message)
