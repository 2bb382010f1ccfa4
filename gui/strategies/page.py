"""Strategies: the form, and the ways from it to the results, a session, the search and the editor."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.comparison.result import Comparison
from core.comparison.run import simulate
from core.sessions.setup import SESSIONS, Setup
from core.store.kinds.comparisons import PastComparison, past_comparisons
from core.store.systems import Draft, SavedDraft, Shelf
from core.strategy.system import System
from core.strategy.writing.editor_support import NEW_SYSTEM, copy_of
from core.table.seat import Seat
from core.text.errors import InputError
from core.work.process_pool import parse_workers
from gui.page import Page
from gui.strategies.card_job import card_job
from gui.strategies.past import PastDialog
from gui.strategies.results import Results
from gui.strategies.search.form import SearchView
from gui.strategies.session_viewer import SessionViewer
from gui.systems.editor import Editor
from gui.systems.session_form import SessionForm
from gui.systems.terms_form import brought_up_to_date
from gui.widgets.controls import back_button, button, label
from gui.widgets.dialogs import pop_up
from gui.widgets.job_view import Job, JobView
from gui.widgets.layout import row
from gui.workspace import Workspace


def _progress(comparison: Comparison) -> tuple[float, str]:
    """Return the share of the comparison that is done, and words for it."""
    asked = comparison.setup.sessions
    return comparison.done, f"About {int(comparison.done * asked):,} of {asked:,} sessions"


class StrategiesPage(Page, JobView):
    """Leads from the form to the results, a session and the editor, each built when first wanted."""

    form: SessionForm

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        home = self._home = workspace.home
        self._shelf = Shelf(home)
        self._draft = SavedDraft(home)
        self._past = past_comparisons(home)
        self.past_button = button("Past comparisons", self._list_past)
        self.search_button = button("Search systems ›", lambda: self.turn_to(self.search))
        self.results_button = button("Last results ›", lambda: self.turn_to(self.results))
        self.results_button.hide()
        words = label("All meet the same dice.", "muted", wrap=True)
        top = row(
            label("Test betting systems", "title"),
            (words, 1),
            self.past_button,
            self.search_button,
            self.results_button,
            spacing=12,
        )
        self.form = SessionForm(
            workspace, "compare", top, "Compare", self._compare, for_evenings=True, sessions_as_needed=True
        )
        self.error = self.form.terms.error
        self.write_button, self.copy_button = button("", self._write), button("", self._copy)
        self.card_button = button("Pocket card", self._make_card)
        picker = self.form.picker
        picker.list_buttons.addWidget(self.write_button)
        picker.details.buttons.addWidget(self.copy_button)
        picker.details.buttons.addWidget(self.card_button)
        picker.list.currentRowChanged.connect(self._name_buttons)
        self._reopened: PastComparison | None = None  # the entry that the latest run plays again
        self._as_needed = False  # whether the latest run may go on to more sessions
        self._entry: PastComparison | None = None  # the entry that follows the results on show
        self.show_form()

    @cached_property
    def results(self) -> Results:
        results = Results(self._workspace)
        self.adopt(results)
        results.left.connect(self.show_form)
        results.watched.connect(self._watch)
        results.asked_again.connect(self._compare_again)
        results.refined.connect(self._revise_entry)
        results.failed.connect(self._give_up_results)
        return results

    @cached_property
    def editor(self) -> Editor:
        terms = self.form.terms
        editor = Editor(self._shelf, self._draft, lambda: self._workspace.casino.rules, lambda: terms.unit)
        self.adopt(editor)
        editor.left.connect(self.show_form)
        editor.saved.connect(self._use)
        return editor

    @cached_property
    def search(self) -> SearchView:
        return SearchView(self._workspace, back_button("Strategies", self.show_form))

    @cached_property
    def viewer(self) -> SessionViewer:
        viewer = SessionViewer(self._workspace)
        viewer.left.connect(self._leave_viewer)
        return viewer

    def turn_to(self, view: QWidget) -> None:
        if view is self.form:
            self._name_buttons()
            self._offer_past()
        super().turn_to(view)

    def _offer_past(self) -> None:
        """Show the button for Past comparisons only while there are some."""
        self.past_button.setVisible(bool(self._past.keys()))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._offer_past()  # another window may have made the first comparison

    def _name_buttons(self) -> None:
        """Suit the picker's buttons to the draft and the chosen system."""
        self.write_button.setText(
            "Continue your draft" if self._draft.draft.unsaved else "Write or build your own"
        )
        entry = self.form.picker.entry
        self.copy_button.setText("Edit" if entry.path else "Copy and edit")
        self.copy_button.setEnabled(not entry.system or entry.system.in_the_language)
        self.card_button.setEnabled(entry.system is not None)

    def _make_card(self) -> None:
        try:
            job = card_job(self.form, self.form.picker.current_system(), self.form.terms.setup())
        except InputError as error:
            self.complain(str(error))
        else:
            self.start(job)

    def _show_editor(self) -> Editor:
        """Return the editor, and turn to it unless a comparison is being played."""
        if not self.run_bar.running:
            self.turn_to(self.editor)
        return self.editor

    def new_system(self) -> None:
        """Start a new system in the editor."""
        self._show_editor().edit(Draft(NEW_SYSTEM, "", NEW_SYSTEM))

    def build_system(self, seat: Seat) -> None:
        """Open the builder with the bets of this seat."""
        self._show_editor().build(seat)

    def open_file(self, path: Path) -> None:
        """Open a system's file in the editor."""
        self._show_editor().open_file(path)

    def open_system(self, system: System, setup: Setup) -> None:
        """Tick a system that a plan or a search made, with the terms that it was made for.

        The form cannot hold another casino or bankroll than the window's, so with those it plays at once.
        """
        self.form.picker.welcome(system)
        self.form.terms.show_terms(setup)
        self.show_form()
        if not self._workspace.has_casino_of(setup):
            self._compare([system], setup)

    def _write(self) -> None:
        """Go on with an unsaved draft, or else start a new system."""
        if self._draft.draft.unsaved:
            self._show_editor()
        else:
            self.new_system()

    def _copy(self) -> None:
        """Edit the chosen system if it is the user's own, or else a copy of it."""
        entry = self.form.picker.entry
        if entry.path:
            self.open_file(entry.path)
        elif entry.system:
            text = copy_of(entry.system.source)
            self._show_editor().edit(Draft(text, "", text))

    def _use(self, file: str) -> None:
        """Go back to the form, with the system that the editor has just saved chosen."""
        self.form.picker.choose(file)
        self.show_form()

    def _list_past(self) -> None:
        dialog = PastDialog(self, self._workspace, self._past, self._reopen)
        dialog.finished.connect(self._offer_past)
        pop_up(dialog)

    def _reopen(self, past: PastComparison) -> None:
        self._play(past.systems, past.as_played, as_needed=False, reopened=past)

    def _compare_again(self) -> None:
        """Play the comparison on show with the window's dice, casino and bankroll."""
        shown, as_needed = self.results.comparison, self.results.as_needed
        asked = replace(shown.setup, sessions=SESSIONS) if as_needed else shown.setup
        try:
            setup = brought_up_to_date(asked, self._workspace)
        except InputError as error:
            self.form.terms.show_terms(shown.setup)
            self.complain(str(error))
            self.show_form()
        else:
            self._play([result.system for result in shown.strategies], setup, as_needed=as_needed)

    def _compare(self, systems: Sequence[System], setup: Setup) -> None:
        self._play(systems, setup, as_needed=not self.form.terms.sessions_typed)

    def _play(
        self,
        systems: Sequence[System],
        setup: Setup,
        *,
        as_needed: bool,
        reopened: PastComparison | None = None,
    ) -> None:
        """Start to play the sessions. `reopened` is the past comparison that this repeats, if any."""
        self._reopened, self._as_needed = reopened, as_needed
        if self.results_button.isVisibleTo(self.form):
            self.results.stop_solving()
        steps = simulate(systems, setup, parse_workers(None))
        self.start(
            Job("Playing the sessions", steps, self._present, _progress, lambda so_far: so_far.sessions > 0)
        )

    def _present(self, comparison: Comparison) -> QWidget:
        """Show a comparison, and add it to the past ones unless it came from there."""
        self._entry = self._reopened or PastComparison.of(comparison)
        self.results_button.hide()  # until the results are whole
        self.results.present(comparison, solve=not comparison.stopped, as_needed=self._as_needed)
        if not self._reopened:
            self._past.add(self._entry)
        self.results_button.show()
        logging.info("Compared %s", comparison.heading)
        return self.results

    def _give_up_results(self, failure: str) -> None:
        """Go back to the form with a message, because an exact answer could not be shown."""
        self.results_button.hide()
        self.complain(failure)
        self.show_form()

    def _revise_entry(self) -> None:
        """Keep the list of past comparisons saying what the results say."""
        # A reopened entry may hold exact figures that the solver has yet to find again.
        if self._entry is None or (self._reopened and self.results.solving):
            return
        self._entry = self._entry.with_figures_of(self.results.comparison)
        self._past.revise(self._entry)

    def _watch(self, at: int) -> None:
        self.viewer.watch(self.results.comparison.strategies[at])
        self.turn_to(self.viewer)

    def _leave_viewer(self, problem: str) -> None:
        if problem:
            self._home.tell(problem)
        self.turn_to(self.results)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._draft.close()
