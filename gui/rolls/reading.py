"""What stands beside the reader: an invitation, the progress, the findings, or why there are none."""

import logging
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.rolls.book.pages import BookPage, check_page, check_together
from core.rolls.check import Check, examine
from core.rolls.reader.questions import Question
from core.text.errors import InputError
from core.text.formatting import counted
from core.work.jobs import at_once
from core.work.process_pool import elsewhere
from gui.rolls.findings import Findings
from gui.rolls.reader import Reader
from gui.rolls.rolls_box import MOST_SHOWN
from gui.widgets.controls import button, invitation, label
from gui.widgets.job_view import Job, JobView
from gui.widgets.layout import card, row
from gui.worker import message_of
from resources import FOLDER

_SAMPLE = Path(str(FOLDER)) / "sample-log.txt"


class Reading(JobView):
    """Checks the reader's rolls whenever they change. `ask` lets the user say how they are to be read."""

    def __init__(self, reader: Reader, findings: Findings, ask: Callable[[], None]) -> None:
        super().__init__()
        self._reader, self._findings, self._ask = reader, findings, ask
        self.check: Check
        self.question: Question | None = None
        self._asks_at_once = False
        self.sample_button = button("Try a sample", lambda: reader.show_file(_SAMPLE), "link")
        self._invitation = invitation(
            "Were those dice fair?",
            "Tap each throw on the pad, type or paste your rolls, or open a file: text, CSV, JSON or "
            "an Excel workbook. What you enter is kept in your practice book.",
            row(None, self.sample_button, None),
        )
        self.cause = label("", "lead", wrap=True, center=True)
        self.ask_button = button("Choose how to read it", ask, "primary")
        title = label("Not read yet", "title", center=True)
        self._unread = card(None, title, self.cause, row(None, self.ask_button, None), None, spacing=14)
        self.adopt(findings)
        self.turn_to(self._invitation)
        reader.changed.connect(self._read)

    def turn_to(self, view: QWidget) -> None:
        """Leave the keyboard with the reader, where the user may still be typing."""
        self.bring_forward(view)

    def _read(self, asks_at_once: bool) -> None:
        self._asks_at_once = asks_at_once
        self.question = None
        source = self._reader.source
        if isinstance(source, BookPage) and not source.text.strip():
            self.run_bar.cancel()
            self._reader.say("")
            self.turn_to(self._invitation)
        elif isinstance(source, BookPage) and len(source.text) <= MOST_SHOWN:
            self.start_in_place(Job("Reading", at_once(check_page, source), self._present))
        else:
            self._reader.say("Reading the log…")
            self.run()

    def job(self) -> Job:
        """Read a long page, a file or several pages, in another process."""
        source = self._reader.source
        if isinstance(source, BookPage):
            steps = elsewhere(check_page, source)
        elif isinstance(source, Path):
            steps = elsewhere(examine, source, self._reader.recipe)
        else:
            steps = elsewhere(check_together, source)
        return Job("Reading the log", steps, self._present, progress=None)

    def _present(self, check: Check) -> QWidget:
        self.check = check
        self._reader.show_check(check)
        self._findings.present(check, self._reader.source_name)
        logging.info("Read %s", counted(check.rolls, "roll"))
        return self._findings

    def give_up(self, error: Exception) -> None:
        """Say why there are no findings. A question fills the page, unless the user is still typing."""
        self.question = error if isinstance(error, Question) else None
        self.cause.setText(self.question.cause if self.question else message_of(error))
        self.ask_button.setVisible(isinstance(error, InputError) and self._reader.to_read is not None)
        self._reader.say(self.cause.text())
        self.turn_to(self._unread)
        if self.question and self._asks_at_once:
            self._ask()
