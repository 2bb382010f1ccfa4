"""Asks for a trip: the purse, the number of visits, and what is played at each."""

from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QWidget

from core.planning.trip.run import check_purse, parse_purse, parse_visits
from core.sessions.setup import Setup
from core.store.systems import Shelf
from core.strategy.system import System
from gui.systems.entries import Entry, guest_entry, shelf_entries
from gui.systems.system_details import SystemDetails
from gui.systems.terms_form import TermsForm
from gui.systems.typed_parameters import TypedParameters
from gui.theme import zoomed
from gui.widgets.controls import combo, label, shortened
from gui.widgets.field import Field, captioned
from gui.widgets.layout import MARGIN, card, column, row
from gui.workspace import Workspace

_FIRST_SYSTEM = "pass-odds"
_LONGEST_NAME = 48
# On a trip, a session is a visit and its bankroll is the buy-in.
_CAPTIONS = {"bankroll": "Buy-in, $", "rolls": "Rolls a visit"}


class TripRequest(NamedTuple):
    """The trip that the form asks for. The purse is in cents, and `setup` is one visit's terms."""

    system: System
    setup: Setup
    purse: int
    visits: int


class _OfferedPlan(NamedTuple):
    """A plan's line in the list of systems, with the terms that the plan was made for."""

    entry: Entry
    setup: Setup


class TripForm(QWidget):
    """Keeps what is typed in the settings. Enter in a field presses `run_button`."""

    def __init__(self, workspace: Workspace, back: QWidget, run_button: QPushButton, error: QLabel) -> None:
        super().__init__()
        self._settings = workspace.settings
        self._shelf = Shelf(workspace.home)
        self._parameters = TypedParameters(self._settings, "trip")
        self._entries: list[Entry] = []  # one for each line of `system`
        self._plan: _OfferedPlan | None = None
        self.run_button = run_button
        self.error = error
        self.purse = Field("I bring, $", parse_purse, self.error, self._settings.get("trip.purse", "1,200"))
        self.visits = Field("Visits", parse_visits, self.error, self._settings.get("trip.visits", "6"))
        self.purse.returnPressed.connect(run_button.click)
        self.visits.returnPressed.connect(run_button.click)
        self.system = combo("At each visit I play")
        self.system.currentIndexChanged.connect(self._choose_system)
        self.details = SystemDetails()
        self.details.typed.connect(self._keep_parameter)
        self.terms = TermsForm(workspace, "trip")
        self.terms.entered.connect(run_button.click)
        self.terms.changed.connect(self._show_unit)
        self._show_unit()
        self._reword_terms()
        self.setFocusProxy(self.run_button)
        self._lay_out(back)
        self._list_systems(self._settings.get("trip.system", _FIRST_SYSTEM))

    def _show_unit(self) -> None:
        self.details.use_unit(self.terms.unit)

    def _reword_terms(self) -> None:
        """Caption the terms of a session in the words of a trip."""
        for name, words in _CAPTIONS.items():
            field = self.terms.fields[name]
            field.setAccessibleName(words)
            for caption in self.terms.findChildren(QLabel):
                if caption.buddy() is field:
                    caption.setText(words)

    def _lay_out(self, back: QWidget) -> None:
        zoomed(self.purse.setFixedWidth, 110)
        zoomed(self.visits.setFixedWidth, 70)
        self.system.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        questions = row(
            captioned(self.purse, "strong"),
            captioned(self.visits, "strong"),
            (captioned(self.system, "strong"), 1),
        )
        note = label(
            "Each visit starts with the buy-in, and what it wins or loses goes into your purse. "
            "You make a visit only while the purse covers the buy-in.",
            "muted",
            wrap=True,
        )
        trip = column(card(questions, self.error, note), (self.details, 1))
        terms = card((self.terms, 1), self.run_button)
        zoomed(terms.setFixedWidth, 290)
        top = row(back, label("Plan a trip", "title"), None, spacing=MARGIN)
        self.setLayout(column(top, (row((trip, 1), terms, spacing=MARGIN), 1), margin=MARGIN))

    def showEvent(self, event: QShowEvent) -> None:
        """List the systems again, since the user may have saved one in another mode."""
        self._list_systems(self._chosen.key)

    def offer(self, system: System, setup: Setup) -> bool:
        """Put a plan first in the list and choose it, with its terms. Return whether the plan is new.

        The same plan offered again changes nothing, so that what was typed since is kept.
        """
        plan = _OfferedPlan(guest_entry(system), setup)
        if self._plan and self._plan.entry == plan.entry:
            return False
        self._plan = plan
        self._list_systems(plan.entry.key)
        self.system.setCurrentIndex(0)
        self._choose_system()
        return True

    @property
    def _chosen(self) -> Entry:
        return self._entries[self.system.currentIndex()]

    def _is_plan(self, entry: Entry) -> bool:
        return self._plan is not None and entry.key == self._plan.entry.key

    def _list_systems(self, wanted_key: str) -> None:
        """List the plan and the shelf's systems, and choose the wanted one if it is still there."""
        entries = [entry for entry in shelf_entries(self._shelf) if entry.system]
        if self._plan:
            entries.insert(0, self._plan.entry)
        if entries == self._entries:
            return
        self._entries = entries
        keys = [entry.key for entry in entries]
        if wanted_key not in keys:
            wanted_key = _FIRST_SYSTEM
        with QSignalBlocker(self.system):
            self.system.clear()
            self.system.addItems([shortened(entry.words, _LONGEST_NAME) for entry in entries])
            self.system.setCurrentIndex(keys.index(wanted_key))
        self._describe_system()

    def _choose_system(self) -> None:
        """Describe the chosen system. A plan is best only on its own terms, so it brings them along."""
        self._describe_system()
        if self._plan and self._is_plan(self._chosen):
            self.terms.show_terms(self._plan.setup)

    def _describe_system(self) -> None:
        entry = self._chosen
        assert entry.system
        self.details.show_system(entry.system, self._parameters.texts(entry.key, entry.system))

    def _keep_parameter(self, name: str, text: str) -> None:
        self._parameters.keep(self._chosen.key, name, text)

    def request(self) -> TripRequest:
        """Return the trip as typed, and remember it for next time, or raise an `InputError`."""
        entry = self._chosen
        assert entry.system
        purse = self.purse.value()
        visits = self.visits.value()
        system = self._parameters.applied(entry.key, entry.system)
        setup = self.terms.setup()
        check_purse(purse, setup.bankroll)
        self._settings.set("trip.purse", self.purse.text())
        self._settings.set("trip.visits", self.visits.text())
        if not self._is_plan(entry):  # a plan is gone at the next start
            self._settings.set("trip.system", entry.key)
        return TripRequest(system, setup, purse, visits)
