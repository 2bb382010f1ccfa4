"""This view answers a player who asks, "How much do I bring for three days?"."""

import logging

from PySide6.QtWidgets import QWidget

from core.planning.trip.run import plan_trip
from core.sessions.setup import Setup
from core.strategy.system import System
from core.text.errors import InputError
from core.work.process_pool import elsewhere
from gui.plan.trip.answer import TripAnswer
from gui.plan.trip.form import TripForm
from gui.widgets.runbar import RunBar
from gui.widgets.views import Views
from gui.worker import Ending, Steps
from gui.workspace import Workspace


class TripView(Views):
    """This shows a trip's form, its progress and its answer, in turn. `back` is the button that leaves."""

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self.form = TripForm(workspace, back, self._run)
        self.run_bar = RunBar()
        self.run_bar.ended.connect(self._end)
        self.answer = TripAnswer(workspace, self._run)
        self.answer.left.connect(lambda: self.turn_to(self.form))
        self.turn_to(self.form)

    def offer(self, system: System, setup: Setup) -> None:
        """Add a plan to the list of systems, and choose it with the terms that it was made for."""
        is_new = self.form.offer(system, setup)
        if is_new and not self.run_bar.running:
            self.turn_to(self.form)

    def _run(self) -> None:
        """Work out the trip that the form asks for, or say what is wrong with the form."""
        try:
            asked = self.form.request()
        except InputError as error:
            self.form.complain(str(error))
            return
        # Solving on a thread would make the window stutter, so the whole trip goes to one worker process.
        workers = 1
        steps: Steps = elsewhere(plan_trip, asked.system, asked.setup, asked.purse, asked.visits, workers)
        self.run_bar.start("Planning the trip", steps)
        self.turn_to(self.run_bar)

    def _end(self, ending: Ending) -> None:
        """Show the answer, or go back to the form if the work failed or was stopped."""
        self.form.complain(ending.message)
        if ending.error or ending.stopped:
            self.turn_to(self.form)
            return
        self.answer.present(ending.value)
        self.turn_to(self.answer)
        logging.info("Planned a trip: %s", ending.value.terms)
