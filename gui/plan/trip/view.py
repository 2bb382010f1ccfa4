"""Answers a player who asks, "How much do I bring for three days?"."""

import logging
from functools import partial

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
    """A trip's form, its progress and its answer, in turn. `back` is the button that leaves.

    A trip plays one system. The answer starts with one of those that are ticked, and offers the others.
    """

    form: TripForm

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self._offered: System | None = None
        self._systems: list[System] = []  # those that were ticked for the trip on show
        self.form = TripForm(workspace, back, self._plan_as_typed)
        self.error = self.form.terms.error
        self.answer = TripAnswer(workspace, self._plan_again)
        self.answer.left.connect(self.show_form)
        self.answer.system.activated.connect(self._plan_for_another)
        self.show_form()

    def offer(self, system: System, setup: Setup) -> None:
        """Tick a plan, with the length and the goal that it was made for.

        The same plan offered again changes nothing, so that what was typed since is kept.
        """
        if system != self._offered:
            self._offered = system
            self.form.picker.welcome(system)
            self.form.terms.show_terms(setup)
            self.show_form()

    def _plan_as_typed(self, systems: list[System], setup: Setup) -> None:
        purse, visits = self.form.purse_and_visits(setup)
        self._plan(systems, self.form.picker.place_among_ticked(), setup, purse, visits)

    def _plan_again(self) -> None:
        self.show_form()
        self.form.run()

    def _plan_for_another(self, at: int) -> None:
        shown = self.answer.trip
        self._plan(self._systems, at, shown.setup, shown.purse, shown.visits)

    def _plan(self, systems: list[System], at: int, setup: Setup, purse: int, visits: int) -> None:
        # Solving on a thread would make the window stutter, so the whole trip goes to one worker process.
        workers = 1
        steps: Steps = elsewhere(plan_trip, systems[at], setup, purse, visits, workers)
        self.start(Job("Planning the trip", steps, partial(self._present, systems, at)))

    def _present(self, systems: list[System], at: int, trip: Trip) -> QWidget:
        self._systems = systems
        self.answer.present(trip)
        self.answer.offer_systems([system.name for system in systems], at)
        logging.info("Planned a trip: %s", trip.terms)
        return self.answer
