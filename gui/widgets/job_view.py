"""The one view that runs a job: its form, Run, progress, Stop, error and answer."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtWidgets import QPushButton, QWidget

from core.text.errors import InputError, RunFailed
from gui.widgets.commands import Command
from gui.widgets.controls import button, show_text
from gui.widgets.dialogs import message_box, pop_up
from gui.widgets.field import error_label
from gui.widgets.runbar import Describe, RunBar, as_share
from gui.widgets.views import Views
from gui.worker import Ending, Steps, message_of

STOPPED = "Stopped before there was anything to show."


def any_step(_step: object) -> bool:
    """For work whose every step is a result as far as it goes."""
    return True


@dataclass(frozen=True)
class Job:
    """Work for a `JobView`, and what to do with what it yields and returns."""

    title: str
    steps: Steps
    present: Callable[[Any], QWidget]  # fills a view with the result, and returns that view
    progress: Describe | None = as_share  # None for work that cannot tell how far it is
    worth_showing: Callable[[Any], bool] = lambda _step: False  # asked of the last step of unfinished work


class JobView(Views):
    """Leads from a form, through a job's progress, to its answer or back to the form with the reason.

    A subclass builds `form`, with `error` in it, and writes `job`.
    """

    form: QWidget

    def __init__(self) -> None:
        super().__init__()
        self.error = error_label()
        self.run_bar = RunBar()
        self.run_bar.ended.connect(self._end)
        self.adopt(self.run_bar)
        self._job: Job
        self._waiting_at: QWidget | None = None
        self._had_focus: QWidget | None = None

    def job(self) -> Job:
        """Return the job that the form asks for, or raise an `InputError`."""
        raise NotImplementedError

    def make_run_button(self, verb: str = "Run") -> QPushButton:
        return button(verb, self.run, "primary", Command.RUN)

    def run(self) -> None:
        """Start the form's job, or say what is wrong with the form."""
        try:
            job = self.job()
        except InputError as error:
            self.complain(str(error))
            if self.current is not self.form:
                self.show_form()
        else:
            self.start(job)

    def start(self, job: Job) -> None:
        """Start a job in place of any other, and show its progress."""
        self._had_focus = self.window().focusWidget()
        self.turn_to(self.run_bar)
        self.start_in_place(job)

    def start_in_place(self, job: Job) -> None:
        """Start a job without showing its progress, which for a short one would only flicker."""
        self.complain("")
        self._job = job
        self._waiting_at = self.current
        self.run_bar.start(job.title, job.steps, job.progress)

    def show_form(self) -> None:
        """Turn to the form, or to the progress while a job runs."""
        self.turn_to(self.run_bar if self.run_bar.running else self.form)

    def complain(self, message: str) -> None:
        """Show a message on the form, or with no message clear it."""
        show_text(self.error, message)

    def give_up(self, error: Exception) -> None:
        """Say why a job has no answer."""
        self.complain(message_of(error))
        self._go_on_to(self.form)

    def _end(self, ending: Ending) -> None:
        finished = not (ending.stopped or ending.error)
        if finished or (ending.value is not None and self._job.worth_showing(ending.value)):
            self._show_answer(ending)
        else:
            self.give_up(ending.error or RunFailed(STOPPED))

    def _show_answer(self, ending: Ending) -> None:
        try:
            answer = self._job.present(ending.value)
        except Exception as error:
            logging.exception("A result could not be shown")
            self.give_up(ending.error or error)
            return
        self._go_on_to(answer)
        if ending.error:
            pop_up(message_box(self, f"{ending.message}\n\nWhat was finished before that is shown."))

    def _go_on_to(self, view: QWidget) -> None:
        """Leave the progress for this view, with the keyboard where it was if that is part of it."""
        if self.current is not self._waiting_at:  # the user has turned to something else
            return
        self.turn_to(view)
        had_focus, self._had_focus = self._had_focus, None
        if had_focus and had_focus in view.findChildren(QWidget) and had_focus.isVisible():
            had_focus.setFocus()
