"""Asks for a trip: the purse, the number of visits, and what is played at each."""

from PySide6.QtWidgets import QWidget

from core.planning.trip.run import check_purse, parse_purse, parse_visits
from core.sessions.setup import Setup
from core.text.formatting import money
from gui.systems.session_form import SessionForm, Start
from gui.theme import zoomed
from gui.widgets.controls import label
from gui.widgets.field import Field
from gui.widgets.layout import MARGIN, row
from gui.workspace import Workspace

_FIRST_SYSTEM = "pass-odds"
_BANKROLLS_IN_A_PURSE = 4  # until the user types a purse
_NOTE = "Each visit starts with your bankroll, taken from what you bring. The trip ends when that runs short."


class TripForm(SessionForm):
    """The ticked systems and one visit's terms, under the purse and the number of visits."""

    def __init__(self, workspace: Workspace, back: QWidget, start: Start) -> None:
        top = row(back, label("Plan a trip", "title"), (label(_NOTE, "small", wrap=True), 1), spacing=MARGIN)
        super().__init__(workspace, "trip", top, "Plan the trip", start, captions={"rolls": "Rolls a visit"})
        self._settings = settings = workspace.settings
        self.purse = Field("I bring, $", parse_purse, self.terms.error, settings.get("trip.purse", ""))
        self._workspace = workspace
        self._is_purse_typed = bool(self.purse.text())
        self.purse.textEdited.connect(self._note_typing)
        workspace.casino_changed.connect(self._suggest_purse)
        self._suggest_purse()
        self.visits = Field("Visits", parse_visits, self.terms.error, settings.get("trip.visits", "6"))
        self.picker.list.go_to(settings.get("trip.system", _FIRST_SYSTEM))
        for field, width in ((self.purse, 90), (self.visits, 56)):
            zoomed(field.setFixedWidth, width)
            field.returnPressed.connect(self.run_button.click)
            caption = label(field.accessibleName(), "strong")
            caption.setBuddy(field)
            top.addWidget(caption)
            top.addWidget(field)

    def _note_typing(self, text: str) -> None:
        self._is_purse_typed = bool(text.strip())

    def _suggest_purse(self) -> None:
        if not self._is_purse_typed:
            self.purse.setText(money(_BANKROLLS_IN_A_PURSE * self._workspace.bankroll).removeprefix("$"))

    def purse_and_visits(self, setup: Setup) -> tuple[int, int]:
        """Return the purse in cents and the number of visits, and remember them, or raise an `InputError`."""
        purse, visits = self.purse.value(), self.visits.value()
        check_purse(purse, setup.bankroll)
        self._settings.set("trip.purse", self.purse.text() if self._is_purse_typed else "")
        self._settings.set("trip.visits", self.visits.text())
        self._settings.set("trip.system", self.picker.entry.key)
        return purse, visits
