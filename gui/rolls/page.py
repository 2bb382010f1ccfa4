import logging
from functools import cached_property
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from core.errors import InputError
from core.lab.setup import Setup
from core.lab.watch import Story
from core.rolls.check import Check, examine
from core.rolls.log import Question
from core.rolls.replay import replay
from core.store.files import Home
from core.store.settings import Settings
from core.store.systems import Shelf
from core.strategy.system import System
from core.text import counted
from core.workers import at_once, elsewhere
from gui.rolls.findings import Findings
from gui.rolls.nights import Nights
from gui.rolls.reader import MOST_SHOWN, Reader
from gui.widgets.basics import MARGIN, button, frame, invitation, label, row
from gui.widgets.runbar import RunBar
from gui.widgets.session import SessionForm
from gui.widgets.views import Views
from gui.widgets.watch import Watch
from gui.worker import Outcome


class RollsPage(Views):
    def __init__(self, home: Home, settings: Settings) -> None:
        super().__init__()
        self._home, self._settings = home, settings
        self.check: Check
        self.reader, self.findings = Reader(), Findings(self._show_form)
        self.reader.changed.connect(self._read)
        self._invitation = invitation(
            "Were those dice fair?",
            "Open, drop or paste the rolls that you wrote down at a table or in class: text, CSV, JSON or "
            "an Excel workbook. Then see what any betting system would have done that night.",
        )
        self.reading, self.run_bar = RunBar(), RunBar()
        self.reading.ended.connect(self._checked)
        self.run_bar.ended.connect(self._replayed)
        self._answer = QStackedWidget()
        for view in (self._invitation, self.reading, self.findings):
            self._answer.addWidget(view)
        self.front = frame(row(self.reader, (self._answer, 1), spacing=MARGIN, margin=MARGIN))
        self.front.setFocusProxy(self.reader)
        self.turn_to(self.front)

    # The other views are built when first wanted.
    @cached_property
    def form(self) -> SessionForm:
        self._about = label("", "muted")
        back = button("‹ Your rolls", lambda: self.turn_to(self.front))
        top = row(back, label("Replay systems", "title"), self._about, None, spacing=14)
        return SessionForm(
            Shelf(self._home), self._settings, "replay", top, "Replay", self._replay, ("rolls", "sessions")
        )

    @cached_property
    def nights(self) -> Nights:
        nights = Nights()
        nights.left.connect(self._show_form)
        nights.watched.connect(self._watch)
        return nights

    @cached_property
    def watch(self) -> Watch:
        watch = Watch()
        watch.left.connect(lambda: self.turn_to(self.nights))
        return watch

    def open_file(self, path: Path) -> None:
        self.run_bar.stop()
        self.turn_to(self.front)
        self.reader.give(path)

    def _read(self) -> None:
        source, hints = self.reader.source, self.reader.hints
        if isinstance(source, str) and not source.strip():
            self.reading.stop()
            self.reader.say("", "")
            self._answer.setCurrentWidget(self._invitation)
        elif isinstance(source, str) and len(source) <= MOST_SHOWN:
            self.reading.start("Reading", at_once(examine, source, hints))
        else:
            self.reader.say("", "")
            self.reading.start("Reading the log", elsewhere(examine, source, hints), None)
            self._answer.setCurrentWidget(self.reading)

    def _checked(self, outcome: Outcome) -> None:
        error = outcome.error
        view: QWidget = self._invitation
        if isinstance(error, Question):
            self.reader.say("Your call", f"{error.cause} Correct the log, or choose:", error.choices)
        elif error:
            self.reader.say("Not read" if isinstance(error, InputError) else "", outcome.message)
        elif not outcome.stopped and self.reader.source:
            self.check = outcome.value
            self.reader.show_log(self.check.log)
            self.findings.present(self.check)
            view = self.findings
            logging.info("Read %s", counted(self.check.rolls, "roll"))
        self._answer.setCurrentWidget(view)

    def _show_form(self) -> None:
        self.turn_to(self.form)
        self._about.setText(f"Tick the systems to play on your {counted(self.check.rolls, 'roll')}.")

    def _replay(self, systems: list[System], setup: Setup) -> None:
        self.run_bar.start("Replaying the rolls", elsewhere(replay, systems, self.check.log, setup))
        self.turn_to(self.run_bar)

    def _replayed(self, outcome: Outcome) -> None:
        if self.current is not self.run_bar:
            return
        if outcome.error or outcome.stopped:
            self.form.complain(outcome.message if outcome.error else "")
            self._show_form()
        else:
            self.nights.present(outcome.value)
            self.turn_to(self.nights)

    def _watch(self, story: Story) -> None:
        self.watch.present(story, f"{story.system.name} on your rolls")
        self.turn_to(self.watch)
