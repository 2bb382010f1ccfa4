"""Practise a system: a coach that shows its bets, and an autopilot that plays them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from core.sessions.coach import STOPS, Coach
from core.store.settings import Settings
from core.store.systems import Shelf
from core.strategy.system import System
from core.table.live_game import LiveGame
from core.table.record import RollRecord, View
from core.table.seat import Seat
from core.text.errors import InputError
from gui.systems.picker import Entry, shelf_entries, ticked_keys, with_repeats
from gui.systems.typed_parameters import TypedParameters
from gui.widgets.controls import button, combo, label, show_text
from gui.widgets.layout import column, row

_PICKER = "compare"  # the key of the one in Strategies, whose parameters are practised
_FIRST_CHOICE = "pass-odds"
_SPEEDS = (
    ("A roll a second", 1000),
    ("A roll in 3 seconds", 3000),
    ("5 rolls a second", 200),
    ("Flat out", 10),
)


class Practice(QWidget):
    """It keeps the `coach`. The page places the bets and throws the dice, when this asks."""

    changed = Signal()
    followed = Signal()
    due = Signal()  # the autopilot's next roll
    tried = Signal()

    def __init__(self, shelf: Shelf, settings: Settings, seat: Callable[[], Seat]) -> None:
        super().__init__()
        self._shelf, self._settings, self._seat = shelf, settings, seat
        self._typed = TypedParameters(settings, _PICKER)
        self._entries: list[Entry] = []
        self._guests: list[Entry] = []
        self.coach: Coach | None = None
        self.choice, self.coaching = combo("System"), QCheckBox("Coach me")
        self.choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.choice.activated.connect(self.restart)
        self.coaching.toggled.connect(self.restart)
        self.parameters, self.advice = label("", "muted", wrap=True), label(wrap=True)
        self.choice.currentIndexChanged.connect(self._show_parameters)
        self.follow_button = button("Place its bets", self.followed.emit)
        self.auto_button = button("Autopilot")
        self.auto_button.setCheckable(True)
        self.auto_button.toggled.connect(self._switch)
        self.speed, self.until = (
            combo("Speed", _SPEEDS),
            combo("When to stop", [(words, None) for words in STOPS]),
        )
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.due)
        self.speed.currentIndexChanged.connect(lambda _: self._timer.setInterval(self.speed.currentData()))
        self.try_button = button("Try it on these rolls", self.tried.emit, "link")
        coaching = row(self.coaching, None, self.follow_button)
        flying = row(self.auto_button, (self.speed, 1), spacing=4)
        self.setLayout(
            column(
                self.choice,
                self.parameters,
                coaching,
                self.advice,
                flying,
                self.until,
                row(self.try_button, None),
                None,
                spacing=5,
            )
        )
        self._list()

    @property
    def system(self) -> System:
        """The chosen one, with the parameters that it has in Strategies, or an InputError."""
        entry = self._entries[self.choice.currentIndex()]
        assert entry.system
        return self._typed.applied(entry.key, entry.system)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()
        # Its parameters or its text may have been changed in another mode.
        with self.reporting():
            if self.coach and self.coach.system != self.system:
                self.restart()

    def _list(self) -> None:
        chosen = self.choice.currentData() or _FIRST_CHOICE
        listed = with_repeats(shelf_entries(self._shelf), ticked_keys(self._settings, _PICKER))
        self._entries = self._guests + [entry for entry in listed if entry.system]
        self.choice.clear()
        for entry in self._entries:
            self.choice.addItem(entry.words, entry.key)
        self.choice.setCurrentIndex(max(0, self.choice.findData(chosen)))

    def _show_parameters(self) -> None:
        if self.choice.currentIndex() < 0:
            return
        try:
            changes = self.system.changes
        except InputError as error:
            show_text(self.parameters, f"{error} Correct it in Strategies.")
        else:
            show_text(self.parameters, f"With {changes}, as set in Strategies." if changes else "")

    def take_up(self, system: System) -> None:
        """Start coaching a system that another mode made."""
        key = f"<{system.name}>"
        self._guests = [Entry(key, system), *(guest for guest in self._guests if guest.key != key)]
        self._list()
        self.choice.setCurrentIndex(0)
        self.coaching.setChecked(True)
        self.restart()

    def restart(self) -> None:
        """Start the system afresh, from the table as it stands."""
        self.coach = None
        self.advice.setText("")
        if self.coaching.isChecked():
            with self.reporting():
                self.coach = Coach(self.system, self._seat())
        else:
            self.auto_button.setChecked(False)
        self.changed.emit()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """A system's own error ends the coaching, and is shown in place of its advice."""
        try:
            yield
        except InputError as error:
            self.coaching.setChecked(False)
            self.advice.setText(str(error))

    def _switch(self, on: bool) -> None:
        self.auto_button.setText("Take over" if on else "Autopilot")
        self._timer.stop()
        if on:
            self._timer.start(self.speed.currentData())
            self.coaching.setChecked(True)

    def hand_back(self) -> None:
        """Stop the autopilot."""
        self.auto_button.setChecked(False)

    def after_roll(self, before: View, record: RollRecord) -> None:
        """Score the roll, and stop the autopilot if it was waiting for this one."""
        if self.coach:
            with self.reporting():
                self.coach.follow(before, record.dice, self._seat())
        if not self.coach or self.coach.has_left or STOPS[self.until.currentText()](record):
            self.hand_back()

    def present(self, game: LiveGame) -> None:
        """Say what the system wants now."""
        self.follow_button.setEnabled(self.coach is not None)
        self.try_button.setEnabled(bool(game.history))
        if self.coach:
            self.advice.setText(self.coach.advice(game.seat.view))
        elif not self.advice.text():
            self.advice.setText("The coach shows its bets as ghost chips, and scores yours.")
