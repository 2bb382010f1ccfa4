"""The form for the terms of a session: its length and when to leave."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QWidget

from core.planning.playing.evening_setup import setup_from_terms
from core.sessions.setup import PACE, PARSERS, SESSIONS, USUAL_ROLLS, Setup, time_at_table
from core.sessions.stop_rules import STOP_RULES
from core.table.house_rules import described
from core.text.errors import InputError
from core.text.formatting import dollars, listed, money
from gui.widgets.controls import label, show_text, tabs
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import MARGIN, column, frame, row
from gui.workspace import Workspace

_COLUMNS = 2
# Each field has a label, a first value, and a hint that says what leaving it empty means.
_FIELDS = {
    "rolls": ("Rolls a session", "", str(USUAL_ROLLS)),
    "hours": ("or hours", "", ""),
    **{name: (rule.label, "", "none") for name, rule in STOP_RULES.items()},
    "sessions": ("Sessions", f"{SESSIONS:,}", ""),
    "pace": ("Rolls an hour", "", str(PACE)),
    "unit": ("Unit, $", "", "the minimum"),
    "seed": ("Seed", "", "random"),
}
TABS = {
    "Session": ("rolls", "hours", "unit", "pace"),
    "Leaving": tuple(STOP_RULES),
    "More": ("sessions", "seed"),
}


def setup_in(workspace: Workspace, terms: Mapping[str, object]) -> Setup:
    """Make a setup from these terms and the window's casino, bankroll and dice, or raise an `InputError`."""
    casino = workspace.casino
    ours = {"casino": casino.name, "rules": casino.rules, "bankroll": dollars(workspace.bankroll)}
    return setup_from_terms({**terms, **ours, "dice": workspace.dice})


def _as_typed(setup: Setup) -> dict[str, Any]:
    """Return a setup's terms as the form would hold them, where what was left open is blank."""
    terms = setup.as_json() | {"hours": None}
    if setup.open_ended:
        terms["rolls"] = None
    if not setup.unit:
        terms["unit"] = None
    return terms


def brought_up_to_date(setup: Setup, workspace: Workspace) -> Setup:
    """Return the same sessions with the window's casino, bankroll and dice, or raise an `InputError`."""
    return setup_in(workspace, _as_typed(setup) | {"sessions": setup.sessions})


class TermsForm(QWidget):
    """The terms on three tabs, less those named in `without`. `captions` rewords any of them.

    A form `for_evenings` can judge the goal when the time is up, as an evening's plan does.
    With `sessions_as_needed`, the number of sessions starts empty, which leaves it to Craps.
    The casino and the bankroll are the window's.
    Its fields are kept in the settings, under `key`. `entered` is sent when Enter is pressed in one.
    """

    entered = Signal()
    changed = Signal()

    def __init__(
        self,
        workspace: Workspace,
        key: str,
        without: Sequence[str] = (),
        captions: Mapping[str, str] | None = None,
        *,
        for_evenings: bool = False,
        sessions_as_needed: bool = False,
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._key = key
        self.unit = 0  # in cents, from the last terms that could be read
        self._session_words: list[str] = []
        self.error = error_label()
        self.summary = label("", "muted", wrap=True)
        self._captions = captions or {}
        self.goal_at_end = QCheckBox("Judge the goal when time is up")
        self.goal_at_end.setToolTip("Nobody leaves at the goal. It counts only if it is in hand at the end.")
        self.goal_at_end.setChecked(workspace.settings.get(f"{key}.goal_at_end", False))
        self.goal_at_end.toggled.connect(self._summarize)
        self._for_evenings = for_evenings
        self._sessions_as_needed = sessions_as_needed
        self.fields: dict[str, Field[Any]] = {}
        pages = {}
        for title, names in TABS.items():
            pages[title] = self._page([name for name in names if name not in without])
        self.tabs = tabs("Terms", pages)
        workspace.casino_changed.connect(self._summarize)
        self.setLayout(column(self.tabs, None))
        self._summarize()

    def foot(self, run_button: QWidget) -> QLayout:
        """Lay out the summary, any error and the button that starts, which a form keeps always in view."""
        return row((column(self.summary, self.error, spacing=2), 1), run_button, spacing=MARGIN)

    def _page(self, names: Sequence[str]) -> QWidget:
        """Build one tab, with each of these fields as it was last typed."""
        grid = QGridLayout()
        grid.setContentsMargins(0, 8, 0, 0)
        grid.setSpacing(6)
        for at, name in enumerate(names):
            words, first, hint = _FIELDS[name]
            text = self._workspace.settings.get(f"{self._key}.{name}", first)
            if name == "sessions" and self._sessions_as_needed:
                hint = "as needed"
                # Earlier releases stored their own first value as if it had been typed.
                if text == first and not self._workspace.settings.get(f"{self._key}.sessions_typed", False):
                    text = ""
            field = Field(self._captions.get(name, words), PARSERS[name], self.error, text, hint)
            self.fields[name] = field
            field.returnPressed.connect(self.entered)
            field.textChanged.connect(self._summarize)
            grid_row, grid_column = divmod(at, _COLUMNS)
            grid.addLayout(captioned(field), grid_row, grid_column)
        if self._for_evenings and "goal" in names:
            grid.addWidget(self.goal_at_end, grid.rowCount(), 0, 1, _COLUMNS)
        grid.setRowStretch(grid.rowCount(), 1)
        return frame(grid)

    @property
    def sessions_typed(self) -> bool:
        """Whether the user has said how many sessions to play."""
        return bool(self.fields["sessions"].text().strip())

    def _setup(self) -> Setup:
        texts = {name: field.text() for name, field in self.fields.items()}
        return setup_in(self._workspace, texts | {"goal_at_end": self.goal_at_end.isChecked()})

    def _summarize(self) -> None:
        """Sum the terms up in words, so that none is hidden behind a tab. Bad input keeps the last words."""
        try:
            setup = self._setup()
        except InputError:
            self._show_summary()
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
        if setup.goal and self.goal_at_end.isChecked():
            sentences.append(f"The goal is to have {money(setup.goal)} when the time is up.")
        self._session_words = sentences
        self._show_summary()

    def _show_summary(self) -> None:
        casino = self._workspace.casino
        at = f"{money(self._workspace.bankroll)} bankroll, {described(casino.rules, casino.name)}."
        self.summary.setText(" ".join([*self._session_words, at]))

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
        self._workspace.settings.set(f"{self._key}.goal_at_end", self.goal_at_end.isChecked())
        if self._sessions_as_needed:
            self._workspace.settings.set(f"{self._key}.sessions_typed", self.sessions_typed)
        return setup

    def show_terms(self, setup: Setup) -> None:
        """Fill in the fields from terms that came from elsewhere. The window's casino stays as it is."""
        terms = _as_typed(setup)
        self.goal_at_end.setChecked(self._for_evenings and "goal_at_end" in terms)
        for name, field in self.fields.items():
            if name in terms and name != "seed":
                field.setText(str(terms[name] or ""))

    def complain(self, message: str) -> None:
        """Show an error, or with no message clear it."""
        show_text(self.error, message)
