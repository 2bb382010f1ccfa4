"""The Real rolls page shows a log, what it says about the dice, and systems replayed on it."""

import logging
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from core.game.dice import FAIR
from core.rolls.book.pages import BookPage, check_page, check_together
from core.rolls.check import Check, examine
from core.rolls.reader.questions import Question
from core.rolls.reader.recipe import Recipe
from core.rolls.replay.run import Replays, replay
from core.sessions.playback import Playback
from core.sessions.setup import Setup
from core.store.kinds.book import Book
from core.strategy.system import System
from core.text.errors import InputError
from core.text.formatting import counted
from core.work.jobs import at_once
from core.work.process_pool import elsewhere
from gui.page import Page
from gui.rolls.asking.view import AskingView
from gui.rolls.findings import Findings
from gui.rolls.log_note import LogNote
from gui.rolls.reader import Reader
from gui.rolls.rolls_box import MOST_SHOWN
from gui.systems.playback import PlaybackView
from gui.systems.presenting import failure_of
from gui.systems.replays import ReplaysView
from gui.systems.session_form import SessionForm
from gui.widgets.controls import back_button, button, invitation, label
from gui.widgets.layout import MARGIN, Scroller, card, column, frame, row
from gui.widgets.runbar import RunBar, as_share
from gui.worker import Ending
from gui.workspace import Workspace
from resources import FOLDER

_SAMPLE = Path(str(FOLDER)) / "sample-log.txt"


class NotedReplays(QWidget):
    """This view shows the replays under a note about loaded dice."""

    def __init__(self, workspace: Workspace, replays: ReplaysView) -> None:
        super().__init__()
        note = LogNote(workspace, "These are your own rolls, ranked among sessions with fair dice.")
        self.setLayout(column(note, (replays, 1), spacing=0))
        self.setFocusProxy(replays)


class RollsPage(Page):
    """This page has the reader beside its findings, and leads from there to the replays."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._logs = workspace.logs
        self.check: Check
        self._question: Question | None = None
        self._asks_at_once = False
        book = Book(workspace.home)
        book.take_in_typed_rolls(workspace.settings)
        self.reader = Reader(book)
        self.reader.changed.connect(self._read)
        self.reader.file_chosen.connect(self.open_file)
        self.reader.account.another_way.connect(self._ask)
        self.findings = Findings(self._show_form)
        self.sample_button = button("Try a sample", lambda: self.reader.show_file(_SAMPLE), "link")
        self._invitation = invitation(
            "Were those dice fair?",
            "Tap each throw on the pad, type or paste your rolls, or open a file: text, CSV, JSON or "
            "an Excel workbook. What you enter is kept in your practice book.",
            row(None, self.sample_button, None),
        )
        self.cause = label("", "lead", wrap=True, center=True)
        self.ask_button = button("Choose how to read it", self._ask, "primary")
        title = label("Not read yet", "title", center=True)
        self._unread = card(None, title, self.cause, row(None, self.ask_button, None), None, spacing=14)
        self.reading = RunBar()
        self.run_bar = RunBar()
        self.reading.ended.connect(self._checked)
        self.run_bar.ended.connect(self._replayed)
        # The findings scroll by themselves, so that the pad stays where it is under the user's finger.
        self._scrolled_findings = Scroller(self.findings)
        self._answer = QStackedWidget()
        for view in (self._invitation, self.reading, self._unread, self._scrolled_findings):
            self._answer.addWidget(view)
        self.front = frame(row(self.reader, (self._answer, 1), spacing=MARGIN, margin=MARGIN))
        self.front.setFocusProxy(self.reader)
        self.turn_to(self.front)
        self.reader.open_latest_page()

    # The other views are built when first wanted.
    @cached_property
    def asking(self) -> AskingView:
        asking = AskingView(self._workspace)
        asking.chosen.connect(self._use_recipe)
        asking.left.connect(lambda: self.turn_to(self.front))
        return asking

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
    def _noted_replays(self) -> NotedReplays:
        return NotedReplays(self._workspace, self.replays)

    @cached_property
    def watch(self) -> PlaybackView:
        watch = PlaybackView(note=LogNote(self._workspace, "These are your own rolls."))
        watch.left.connect(lambda: self.turn_to(self._noted_replays))
        return watch

    def open_file(self, path: Path) -> None:
        """Read a log. The page of the book that was open stays in the book."""
        self.run_bar.stop()
        self.turn_to(self.front)
        self._logs.add(path)
        self.reader.show_file(path)

    def _show(self, view: QWidget) -> None:
        """Put this view beside the reader."""
        self._answer.setCurrentWidget(view)

    def _read(self, asks_at_once: bool) -> None:
        """Start checking the reader's rolls. All but a short page are read in another process."""
        self._asks_at_once = asks_at_once
        self._question = None
        source = self.reader.source
        if isinstance(source, BookPage) and not source.text.strip():
            self.reading.stop()
            self.reader.say("")
            self._show(self._invitation)
            return
        if isinstance(source, BookPage) and len(source.text) <= MOST_SHOWN:
            self.reading.start("Reading", at_once(check_page, source))
            return
        if isinstance(source, BookPage):
            job = elsewhere(check_page, source)
        elif isinstance(source, Path):
            job = elsewhere(examine, source, self.reader.recipe)
        else:
            job = elsewhere(check_together, source)
        self.reader.say("Reading the log…")
        self.reading.start("Reading the log", job, None)
        self._show(self.reading)

    def _checked(self, ending: Ending) -> None:
        """Show how the reading ended: with a question, an error or the findings."""
        source = self.reader.source
        if isinstance(source, BookPage) and not source.text.strip():
            return  # the page was emptied while it was being read
        if ending.error:
            self._show_unread(ending.error, ending.message)
        elif ending.stopped:
            self.reader.say("The reading was stopped.")
            self._show(self._invitation)
        elif failure := failure_of(partial(self._present_check, ending.value)):
            self.reader.say(failure)
            self._show(self._invitation)

    def _show_unread(self, error: BaseException, message: str) -> None:
        """Say why there are no findings. A question fills the page, unless the user is still typing."""
        self._question = error if isinstance(error, Question) else None
        self.cause.setText(self._question.cause if self._question else message)
        self.ask_button.setVisible(isinstance(error, InputError) and self.reader.to_read is not None)
        self.reader.say(self.cause.text())
        self._show(self._unread)
        if self._question and self._asks_at_once:
            self._ask()

    def _ask(self) -> None:
        """Let the user say how the file or the page is to be read."""
        if (source := self.reader.to_read) is not None:
            self.asking.ask(source, self.reader.recipe, self._question)
            self.turn_to(self.asking)

    def _use_recipe(self, recipe: Recipe) -> None:
        self.turn_to(self.front)
        self.reader.use_recipe(recipe)

    def _present_check(self, check: Check) -> None:
        self.check = check
        self.reader.show_check(check)
        self.findings.present(check, self.reader.source_name)
        self._show(self._scrolled_findings)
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
