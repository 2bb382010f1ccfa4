"""The Practise tab has a coach that shows a system's bets or quizzes on them, and an autopilot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from core.planning.playing.system import PlanSystem
from core.planning.playing.under_way import under_way
from core.practice.coach import STOPS, Coach
from core.store.home import BAD_CONTENT, Home
from core.store.quiz import KeptQuiz, Quizzes
from core.store.settings import Settings
from core.store.systems import Shelf
from core.strategy.system import System
from core.table.live.game import LiveGame
from core.table.record import RollRecord, View
from core.table.seat import Seat
from core.text.errors import InputError
from gui.systems.entries import PICKER, Entry, guest_entry, shelf_entries, ticked_keys, with_repeats
from gui.systems.typed_parameters import TypedParameters
from gui.table.drill import DrillDialog
from gui.table.quiz.marks import Marks
from gui.table.quiz.review import ReviewDialog
from gui.widgets.controls import button, combo, label, show_text
from gui.widgets.dialogs import pop_up
from gui.widgets.layout import column, frame, row

_FIRST_CHOICE = "pass-odds"
# Each speed is given as the milliseconds between rolls.
_SPEEDS = (
    ("A roll a second", 1000),
    ("A roll in 3 seconds", 3000),
    ("5 rolls a second", 200),
    ("As fast as it can", 10),
)


class Practice(QWidget):
    """The tab that chooses a system, and keeps its `coach` and the autopilot's timer.

    It never changes the game. Its signals ask `Moves` to place the bets and to throw the dice.
    """

    changed = Signal()  # the coach's advice must be shown again
    followed = Signal()  # the player wants the system's bets placed
    due = Signal()  # it is time for the autopilot's next roll
    tried = Signal()  # the player wants the system replayed on the rolls so far

    def __init__(self, home: Home, settings: Settings, seat: Callable[[], Seat]) -> None:
        super().__init__()
        self._home = home
        shelf = Shelf(home)
        self._shelf = shelf
        self._settings = settings
        self._seat = seat
        self._typed = TypedParameters(settings, PICKER)
        self._entries: list[Entry] = []
        self._guests: list[Entry] = []  # systems that another mode made, which have no file
        self.coach: Coach | None = None
        self.choice = combo("System")
        self.coaching = QCheckBox("Coach me")
        self.quizzing = QCheckBox("Quiz me")
        self.quizzing.setToolTip("The coach hides its bets, and marks yours after each roll.")
        self._quizzes = Quizzes(home)
        self._last_quiz: KeptQuiz | None = None  # kept for review, until another quiz has had a roll
        self.marks = Marks()
        self.review_button = button("Mistakes", self._review, "link")
        self.choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.choice.activated.connect(self.restart)
        self.coaching.toggled.connect(lambda _: self._switch(self.quizzing))
        self.quizzing.toggled.connect(lambda _: self._switch(self.coaching))
        self.parameters = label("", "muted", wrap=True)
        self.time_left = label("", "strong", wrap=True)
        self.time_left.hide()
        self.advice = label(wrap=True)
        self.choice.currentIndexChanged.connect(self._show_parameters)
        self.follow_button = button("Place its bets", self.followed.emit)
        self.auto_button = button("Autopilot")
        self.auto_button.setCheckable(True)
        self.auto_button.toggled.connect(self._switch_autopilot)
        self.speed = combo("Speed", _SPEEDS)
        self.until = combo("When to stop", [(words, None) for words in STOPS])
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.due)
        self.speed.currentIndexChanged.connect(lambda _: self._timer.setInterval(self.speed.currentData()))
        self.try_button = button("Try it on my rolls", self.tried.emit, "link")
        self.drill_button = button("What does it pay?", self._drill, "link")
        self._lay_out()
        self._list_systems()

    def _lay_out(self) -> None:
        autopilot = row(self.follow_button, self.auto_button, spacing=4)
        # A quiz hides these, since they would give its answers away.
        self._helps = frame(column(autopilot, self.speed, self.until, spacing=5))
        self.setLayout(
            column(
                self.choice,
                self.parameters,
                row(self.coaching, self.quizzing, None, self.review_button, spacing=6),
                self.time_left,
                self.marks,
                self.advice,
                self._helps,
                row(self.try_button, None),
                row(self.drill_button, None),
                None,
                spacing=5,
            )
        )

    @property
    def system(self) -> System:
        """The chosen system, with the parameters that were typed for it in Strategies.

        It raises an `InputError` if one of those is not valid.
        """
        entry = self._entries[self.choice.currentIndex()]
        assert entry.system
        return self._typed.applied(entry.key, entry.system)

    @property
    def ghosts(self) -> View | None:
        """The coach's bets as the felt may show them just now, or None if it may show none."""
        if self.coach and not self.quiz:
            return self.coach.wanted
        return None

    @property
    def quiz(self) -> KeptQuiz | None:
        """The quiz in progress, if there is one."""
        return self.coach if isinstance(self.coach, KeptQuiz) else None

    def showEvent(self, event: QShowEvent) -> None:
        self._list_systems()
        # Its parameters or its text may have been changed in another mode.
        with self.reporting():
            if self.coach and self.coach.system != self.system:
                self.restart()

    def _list_systems(self) -> None:
        """List the systems that have no error, and keep the chosen one chosen."""
        chosen = self.choice.currentData() or _FIRST_CHOICE
        listed = with_repeats(shelf_entries(self._shelf), ticked_keys(self._settings, PICKER))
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
        self._choose_guest(system)
        self.coaching.setChecked(True)
        self.restart()

    def _choose_guest(self, system: System) -> None:
        guest = guest_entry(system)
        self._guests = [guest, *(other for other in self._guests if other.key != guest.key)]
        self._list_systems()
        self.choice.setCurrentIndex(0)

    def kept_quizzes(self) -> dict[str, Any]:
        """Return the quiz in progress, and any earlier one that can still be reviewed, as plain data."""
        ended = None if self._last_quiz is self.quiz else self._last_quiz
        return {
            "choice": self.choice.currentData(),
            "running": self.quiz.state() if self.quiz else None,
            "ended": ended.state() if ended else None,
        }

    def resume(self, kept: dict[str, Any]) -> None:
        """Take up what `kept_quizzes` gave before a restart."""
        try:
            self.choice.setCurrentIndex(max(0, self.choice.findData(kept["choice"])))
            if kept["ended"]:
                self._last_quiz = self._quizzes.resume(kept["ended"])
            if kept["running"]:
                self._carry_on(self._quizzes.resume(kept["running"]))
        except BAD_CONTENT:
            self._home.tell("Your table is as you left it, but its quiz could not be read.")

    def _carry_on(self, quiz: KeptQuiz) -> None:
        """Go on with a quiz. Its system is listed as a guest if the list no longer has it as it was."""
        chosen = None
        with suppress(InputError):
            chosen = self.system
        if chosen != quiz.system:
            self._choose_guest(quiz.system)
        with QSignalBlocker(self.quizzing):
            self.quizzing.setChecked(True)
        self.coach = quiz
        if quiz.marked:
            self._last_quiz = quiz

    def _switch(self, other: QCheckBox) -> None:
        """Start or stop the coach or the quiz. They never run together, so the `other` box is cleared."""
        with QSignalBlocker(other):
            other.setChecked(False)
        # An evening's bets depend on the time left, so its clock runs on from the coach to the quiz.
        if self.coach and isinstance(self.coach.system, PlanSystem) and self.coach.system.moves.rolls:
            self._start(self.coach.system.after(self.coach.rolls))
        else:
            self.restart()

    def restart(self) -> None:
        """Start the system afresh, from the table as it stands."""
        self._start(None)

    def follow_casino(self) -> None:
        """Carry the coach or the quiz, with its score, to the table's new rules."""
        with self.reporting():
            if self.coach:
                self.coach.move_to(under_way(self.coach.system, self.coach.rolls), self._seat())

    def _start(self, begun: System | None) -> None:
        """Start the coach or the quiz on a system that is under way, or else on the chosen one."""
        self.coach = None
        self.advice.setText("")
        if not self.coaching.isChecked():
            self.hand_back()
        with self.reporting():
            if self.coaching.isChecked():
                self.coach = Coach(begun or self.system, self._seat())
            elif self.quizzing.isChecked():
                self.coach = self._quizzes.begin(begun or self.system, self._seat())
        self.changed.emit()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Catch a system's own error, end the coaching, and show the error in place of the advice."""
        try:
            yield
        except InputError as error:
            self.coaching.setChecked(False)
            self.quizzing.setChecked(False)
            self.advice.setText(str(error))

    def _switch_autopilot(self, on: bool) -> None:
        if on and self.quiz:
            self.hand_back()
            return
        self.auto_button.setText("Take over" if on else "Autopilot")
        self._timer.stop()
        if on:
            self._timer.start(self.speed.currentData())
            self.coaching.setChecked(True)

    def hand_back(self) -> None:
        """Stop the autopilot, and so hand the game back to the player."""
        self.auto_button.setChecked(False)

    def after_roll(self, before: Seat, record: RollRecord) -> None:
        """Score the player's bets on this roll, and stop the autopilot if it was waiting for such a roll.

        `before` is the table as it stood when the dice were thrown.
        """
        with self.reporting():
            if quiz := self.quiz:
                quiz.mark_and_log(before, record, self._seat())
                self._last_quiz = quiz
            elif self.coach:
                self.coach.follow(before.view, record.dice, self._seat())
        if not self.coach or self.coach.has_left or STOPS[self.until.currentText()](record):
            self.hand_back()

    def present(self, game: LiveGame) -> None:
        """Say what the system wants now, or in a quiz how the last roll was marked."""
        self.follow_button.setEnabled(self.ghosts is not None)
        self.try_button.setEnabled(bool(game.history))
        self._show_time_left()
        quiz = self.quiz
        self._helps.setVisible(not quiz)
        self.advice.setVisible(not quiz)
        self.marks.setVisible(bool(quiz))
        marked = self._last_quiz.marked if self._last_quiz else []
        self.review_button.setVisible(any(roll.slips for roll in marked))
        if quiz:
            self._show_marks(quiz)
        elif self.coach:
            self.advice.setText(self.coach.advice(game.seat.view))
        elif not self.advice.text():
            self.advice.setText("The coach shows its bets as ghost chips. A quiz hides them until you roll.")

    def _show_time_left(self) -> None:
        words = ""
        if self.coach and isinstance(self.coach.system, PlanSystem):
            words = self.coach.system.time_left(self.coach.rolls)
        show_text(self.time_left, words)

    def _show_marks(self, quiz: KeptQuiz) -> None:
        if not quiz.marked:
            self.marks.ask("Make the bets that this system would, and then roll.")
            return
        slips = quiz.marked[-1].slips
        heading = f"{'Not quite' if slips else 'Right'}. So far, {quiz.score}."
        if quiz.has_just_moved:
            heading += " The system starts afresh at this casino."
        self.marks.tell(heading, slips)

    def _review(self) -> None:
        assert self._last_quiz
        self.hand_back()
        pop_up(ReviewDialog(self, self._last_quiz))

    def _drill(self) -> None:
        self.hand_back()
        pop_up(DrillDialog(self, self._seat().rules, self._home))
