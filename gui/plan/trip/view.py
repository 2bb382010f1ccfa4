"""Answers a player who asks, "How much do I bring for three days?"."""

import logging

from PySide6.QtWidgets import QWidget

from core.planning.trip.result import Trip
from core.planning.trip.run import plan_trip
from core.sessions.setup import Setup
from core.strategy.system import System
from core.work.process_pool import elsewhere
from gui.plan.trip.answer import TripAnswer
from gui.plan.trip.form import TripForm
from gui.widgets.job_view import Job, JobView
from gui.worker import Steps
from gui.workspace import Workspace


class TripView(JobView):
    """A trip's form, its progress and its answer, in turn. `back` is the button that leaves."""

    form: TripForm

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self.form = TripForm(workspace, back, self.make_run_button("Plan the trip"), self.error)
        self.answer = TripAnswer(workspace, self.run)
        self.answer.left.connect(self.show_form)
        self.show_form()

    def offer(self, system: System, setup: Setup) -> None:
        """Add a plan to the list of systems, and choose it with the terms that it was made for."""
        is_new = self.form.offer(system, setup)
        if is_new:
            self.show_form()

    def job(self) -> Job:
        asked = self.form.request()
        # Solving on a thread would make the window stutter, so the whole trip goes to one worker process.
        workers = 1
        steps: Steps = elsewhere(plan_trip, asked.system, asked.setup, asked.purse, asked.visits, workers)
        return Job("Planning the trip", steps, self._present)

    def complain(self, message: str) -> None:
        self.form.terms.complain("")  # or a wrong term would be named twice
        super().complain(message)

    def _present(self, trip: Trip) -> QWidget:
        self.answer.present(trip)
        logging.info("Planned a trip: %s", trip.terms)
        return self.answer
