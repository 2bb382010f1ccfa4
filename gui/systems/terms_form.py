"""The form for the terms of a session: the money, the length, when to leave, and the house rules."""

from collections.abc import Sequence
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

_COLUMNS = 2
# Each field has a label, a first value, and a hint that says what leaving it empty means.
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
    """The terms on three tabs, less those named in `without`.

    Its fields are kept in the settings, under `key`. `entered` is sent when Enter is pressed in one.
    """

    entered = Signal()
    changed = Signal()

    def __init__(self, workspace: Workspace, key: str, without: Sequence[str] = ()) -> None:
        super().__init__()
        self._workspace = workspace
        self._key = key
        self.unit = 0  # in cents, from the last terms that could be read
        self.error = error_label()
        self.summary = label("", "muted", wrap=True)
        self.house = HouseRulesButton(workspace.settings, key)
        self.fields: dict[str, Field[Any]] = {}
        pages = {}
        for title, names in TABS.items():
            pages[title] = self._page([name for name in names if name not in without])
        self.tabs = tabs("Terms", pages)
        self.house.follow(self.fields["minimum"])
        self.house.changed.connect(self._summarize)
        self.setLayout(column(self.tabs, self.summary, row(self.house, None), None, self.error))
        self._summarize()

    def _page(self, names: Sequence[str]) -> QWidget:
        """Build one tab, with each of these fields as it was last typed."""
        grid = QGridLayout()
        grid.setContentsMargins(0, 8, 0, 0)
        grid.setSpacing(6)
        for at, name in enumerate(names):
            words, first, hint = _FIELDS[name]
            parse = HOUSE_RULES[name].parse if name == "minimum" else PARSERS[name]
            text = self._workspace.settings.get(f"{self._key}.{name}", first)
            field = Field(words, parse, self.error, text, hint)
            self.fields[name] = field
            field.returnPressed.connect(self.entered)
            field.textChanged.connect(self._summarize)
            grid_row, grid_column = divmod(at, _COLUMNS)
            grid.addLayout(captioned(field), grid_row, grid_column)
        grid.setRowStretch(grid.rowCount(), 1)
        return frame(grid)

    def _setup(self) -> Setup:
        texts = {name: field.text() for name, field in self.fields.items()}
        return setup_of(self.house.checked(), self._workspace.dice, **texts)

    def _summarize(self) -> None:
        """Sum the terms up in words, so that none is hidden behind a tab. Bad input keeps the last words."""
        try:
            setup = self._setup()
        except InputError:
            return
        self.unit = setup.unit or setup.minimum
        self.changed.emit()
        sentences = []
        if "rolls" in self.fields:
            if setup.open_ended:
                self.fields["rolls"].setPlaceholderText("no limit")
            else:
                self.fields["rolls"].setPlaceholderText(f"{setup.rolls:,}")
                sentences.append(f"A session is about {time_at_table(setup.rolls, setup.pace)}.")
        if setup.stops:
            stops = listed(STOP_RULES[name].words(value) for name, value in setup.stops)
            sentences.append(f"Leaving: {stops}.")
        sentences.append(f"{summary(setup.rules)}.")
        self.summary.setText(" ".join(sentences))

    def _open_tab_of(self, field_name: str) -> None:
        for at, names in enumerate(TABS.values()):
            if field_name in names:
                self.tabs.setCurrentIndex(at)

    def setup(self) -> Setup:
        """Return the terms as typed, and remember all but the seed for next time.

        If a field is wrong, bring it into view and raise its `InputError`.
        """
        for name, field in self.fields.items():
            try:
                field.value()
            except InputError:
                self._open_tab_of(name)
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
        terms = setup.as_json()
        terms["rolls"] = None if setup.open_ended else setup.rolls
        terms["hours"] = None
        if not setup.unit:
            terms["unit"] = None
        for name, field in self.fields.items():
            if name in terms and name != "seed":
                field.setText(str(terms[name] or ""))

    def complain(self, message: str) -> None:
        """Show an error, or with no message clear it."""
        show_text(self.error, message)
