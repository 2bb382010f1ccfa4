"""The Real rolls page shows a log, what it says about the dice, and systems replayed on it."""

import logging
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from core.game.dice import FAIR
from core.rolls.check import Check, examine
from core.rolls.reader.questions import Question
from core.rolls.replay import Replays, replay
from core.sessions.playback import Playback
from core.sessions.setup import Setup
from core.strategy.system import System
from core.text.errors import InputError
from core.text.formatting import counted
from core.work.jobs import at_once
from core.work.process_pool import elsewhere
from gui.page import Page
from gui.rolls.findings import Findings
from gui.rolls.log_note import LogNote
from gui.rolls.question import QuestionCard
from gui.rolls.reader import MOST_SHOWN, Reader
from gui.systems.playback import PlaybackView
from gui.systems.presenting import failure_of
from gui.systems.replays import ReplaysView
from gui.systems.session_form import SessionForm
from gui.widgets.controls import back_button, invitation, label
from gui.widgets.layout import MARGIN, column, frame, row
from gui.widgets.runbar import RunBar, as_share
from gui.worker import Ending
from gui.workspace import Workspace


class RollsPage(Page):
    """This page has the reader beside its findings, and leads from there to the replays."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings = workspace.settings
        self._logs = workspace.logs
        self.check: Check
        self.reader = Reader()
        self.findings = Findings(self._show_form)
        self.reader.changed.connect(self._read)
        self.question = QuestionCard(self.reader.answer)
        self._invitation = invitation(
            "Were those dice fair?",
            "Open, drop or paste the rolls that you wrote down at a table or in class: text, CSV, JSON or "
            "an Excel workbook. Then see what any betting system would have done that night.",
        )
        self.reading = RunBar()
        self.run_bar = RunBar()
        self.reading.ended.connect(self._checked)
        self.run_bar.ended.connect(self._replayed)
        self._answer = QStackedWidget()
        for view in (self._invitation, self.reading, self.question, self.findings):
            self._answer.addWidget(view)
        self.front = frame(row(self.reader, (self._answer, 1), spacing=MARGIN, margin=MARGIN))
        self.front.setFocusProxy(self.reader)
        self.turn_to(self.front)
        if typed := self._settings.get("rolls.text", ""):
            self.reader.box.setPlainText(typed)

    # The other views are built when first wanted.
    @cached_property
    def form(self) -> SessionForm:
        """This form asks which systems to replay. The log fixes the length, so it does not ask for that."""
        self._about = label("", "muted")
        back = back_button("Your rolls", lambda: self.turn_to(self.front))
        top = row(back, label("Replay systems", "title"), self._about, None, spacing=14)
        return SessionForm(
            self._workspace, "replay", top, "Replay", self._replay, ("rolls", "hours", "pace", "sessions")
        )

    @cached_property
    def replays(self) -> ReplaysView:
        replays = ReplaysView()
        replays.left.connect(self._show_form)
        replays.watched.connect(self._watch)
        return replays

    @cached_property
    def _noted_replays(self) -> QWidget:
        """This is the view of the replays, under a note about loaded dice."""
        note = LogNote(self._workspace, "These are your own rolls, ranked among sessions with fair dice.")
        view = frame(column(note, (self.replays, 1), spacing=0))
        view.setFocusProxy(self.replays)
        return view

    @cached_property
    def watch(self) -> PlaybackView:
        watch = PlaybackView(note=LogNote(self._workspace, "These are your own rolls."))
        watch.left.connect(lambda: self.turn_to(self._noted_replays))
        return watch

    def open_file(self, path: Path) -> None:
        """Read a log."""
        self.run_bar.stop()
        self.turn_to(self.front)
        self.reader.give(path)

    def _show(self, view: QWidget) -> None:
        """Put this view beside the reader."""
        # The findings are tall, and must not make the page scroll while they are hidden.
        policy = QSizePolicy.Policy.Preferred if view is self.findings else QSizePolicy.Policy.Ignored
        self.findings.setSizePolicy(QSizePolicy.Policy.Preferred, policy)
        self._answer.setCurrentWidget(view)

    def _read(self) -> None:
        """Start checking the reader's log. A file or a long text is read in another process."""
        source = self.reader.source
        answers = self.reader.answers
        if isinstance(source, Path):
            self._logs.add(source)
        is_short_text = isinstance(source, str) and len(source) <= MOST_SHOWN
        self._settings.set("rolls.text", source if is_short_text else "")
        if isinstance(source, str) and not source.strip():
            self.reading.stop()
            self.reader.say("", "")
            self._show(self._invitation)
        elif is_short_text:
            self.reading.start("Reading", at_once(examine, source, answers))
        else:
            self.reader.say("", "")
            self.reading.start("Reading the log", elsewhere(examine, source, answers), None)
            self._show(self.reading)

    def _checked(self, ending: Ending) -> None:
        """Show how the reading ended: with a question, an error or the findings."""
        error = ending.error
        source = self.reader.source
        self._show(self._invitation)
        if isinstance(error, Question):
            self.reader.say("Not read yet", "There is a question for you.")
            self.question.ask(error)
            self._show(self.question)
        elif error:
            self.reader.say("Not read" if isinstance(error, InputError) else "", ending.message)
        elif not ending.stopped and source:
            name = source.name if isinstance(source, Path) else "Typed or pasted rolls"
            if failure := failure_of(partial(self._present_check, ending.value, name)):
                self.reader.say("", failure)

    def _present_check(self, check: Check, source: str) -> None:
        self.check = check
        self.reader.show_log(check.log)
        self.findings.present(check, source)
        self._show(self.findings)
        logging.info("Read %s", counted(check.rolls, "roll"))

    def _show_form(self) -> None:
        self.turn_to(self.form)
        self._about.setText(f"Tick the systems to play on your {counted(self.check.rolls, 'roll')}.")

    def _replay(self, systems: list[System], setup: Setup) -> None:
        self.run_bar.start(
            "Replaying the rolls",
            replay(systems, self.check.log, replace(setup, dice=FAIR)),
            lambda so_far: as_share(so_far.done),
        )
        self.turn_to(self.run_bar)

    def _replayed(self, ending: Ending) -> None:
        """Show the replays or their error, unless the user has since opened another log."""
        if self.current is not self.run_bar:
            return
        self._show_form()
        if ending.error:
            self.form.terms.complain(ending.message)
        elif failure := failure_of(partial(self._present_replays, ending.value, ranked=not ending.stopped)):
            self.form.terms.complain(failure)

    def _present_replays(self, replays: Replays, *, ranked: bool) -> None:
        self.replays.present(replays.playbacks, ranked=ranked)
        self.turn_to(self._noted_replays)

    def _watch(self, playback: Playback) -> None:
        self.watch.present(playback, f"{playback.system.name} on your rolls")
        self.turn_to(self.watch)
