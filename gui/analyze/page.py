"""Analyze's page asks for a number of games, plays them, and shows what they came to."""

import logging
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.analysis import report
from core.analysis.result import Analysis
from core.analysis.simulator.run import simulate
from core.store.kinds.runs import past_runs
from core.text.parsing import parse_count, parse_seed
from core.work.process_pool import parse_workers
from gui.analyze.results import Results
from gui.analyze.view_row import ViewRow
from gui.analyze.why import Why
from gui.page import Page
from gui.theme import zoomed
from gui.widgets.commands import Command, offer
from gui.widgets.controls import button, invitation, label
from gui.widgets.field import Field, captioned
from gui.widgets.job_view import Job, JobView
from gui.widgets.layout import card, column, frame, row
from gui.worker import message_of
from gui.workspace import Workspace

if TYPE_CHECKING:
    from gui.analyze.check.claim import ClaimView
    from gui.analyze.many_runs.view import ManyRunsView
    from gui.analyze.ruin.view import RuinView

RUN, WHY, MANY_RUNS, RUIN, CHECK = "The run", "Why", "Many runs", "Ruin", "Check a program"
PRESETS = ("1,000", "100,000", "1,000,000", "1,000,000,000")


def _progress(analysis: Analysis) -> tuple[float, str]:
    """Return the share of the run that is done, and words for it."""
    return analysis.games / analysis.asked, f"{analysis.games:,} of {analysis.asked:,} games"


class AnalyzePage(Page, JobView):
    """A row of views. The first is the run: its form, with the results below it."""

    follows_game = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._settings, self._past = workspace.settings, past_runs(workspace.home)
        fields = self._fields()
        self.results = Results(workspace, self._past, self._run_again)
        self._below = QStackedWidget()
        self._invitation = invitation(
            "How does craps come out in the long run?",
            "Choose a number of games and press Run. Every game is played, roll by roll, at $1. "
            "You see the wins, the losses and the money, beside the exact answer.",
        )
        self._below.addWidget(self._invitation)
        self._below.addWidget(self.results)
        self.results.listed.connect(self._show_results_or_invitation)
        self._list_stored_runs()
        self.form = frame(column(fields, (self._below, 1), spacing=6, margin=8))
        self.form.setFocusProxy(self.games)
        self.game_button = button("Change the game", workspace.game_asked.emit, "link")
        self.view_row = self._view_row()
        self.put_above_views(self.view_row)
        offer(self, Command.CHANGE_GAME, workspace.game_asked.emit)
        offer(self, Command.WHY, self._explain)
        offer(self, Command.MANY_RUNS, self._repeat)
        offer(self, Command.RUIN, self._show_ruin)
        offer(self, Command.CHECK, self.check_a_program)
        self.show_first_view()

    def _list_stored_runs(self) -> None:
        """A run that cannot be shown must not keep the page from opening."""
        try:
            self.results.list_runs()
        except Exception as error:
            logging.exception("A stored run could not be shown")
            self.complain(message_of(error))

    def showEvent(self, event: QShowEvent) -> None:
        """Catch up with what other windows have added or deleted while this page was out of view."""
        super().showEvent(event)
        self.results.catch_up()

    def _show_results_or_invitation(self) -> None:
        self._below.setCurrentWidget(self.results if self.results.keys else self._invitation)

    def _fields(self) -> QWidget:
        self.games = Field(
            "How many games?", parse_count, self.error, self._settings.get("games", PRESETS[2])
        )
        self.seed = Field("Seed (optional)", parse_seed, self.error, hint="random")
        self.seed.setToolTip("The same seed gives the same games again.")
        zoomed(self.games.setMaximumWidth, 260)
        zoomed(self.seed.setFixedWidth, 100)
        self.presets = [button(count, partial(self.games.setText, count)) for count in PRESETS]
        self.run_button = self.make_run_button()
        for field in (self.games, self.seed):
            field.returnPressed.connect(self.run)
        presets = column(label("or choose", "muted"), row(*self.presets, spacing=4), spacing=3)
        parts = (captioned(self.games, "strong"), 9), presets, None, captioned(self.seed)
        return card(row(*parts, column(None, self.run_button), spacing=7), self.error, margin=8)

    def _view_row(self) -> ViewRow:
        views = {
            RUN: self.show_first_view,
            WHY: self._explain,
            MANY_RUNS: self._repeat,
            RUIN: self._show_ruin,
            CHECK: self.check_a_program,
        }
        return ViewRow(views, self.game_button)

    def _let_esc_leave(self, view: QWidget) -> None:
        """Make Esc lead back to the run while this is in view. In a job's progress, Esc is Stop."""
        offer(view, Command.BACK, self.show_first_view)
        QShortcut(Command.BACK.keys[0], view, self.show_first_view)

    # Built when first wanted, so that the page opens without waiting for NumPy.
    @cached_property
    def why(self) -> Why:
        view = Why(self._workspace)
        self._let_esc_leave(view)
        return view

    @cached_property
    def many(self) -> "ManyRunsView":
        from gui.analyze.many_runs.view import ManyRunsView

        view = ManyRunsView(self._workspace)
        self._let_esc_leave(view.form)
        return view

    @cached_property
    def ruin(self) -> "RuinView":
        from gui.analyze.ruin.view import RuinView

        view = RuinView(self._workspace)
        self._let_esc_leave(view.form)
        return view

    @cached_property
    def claim(self) -> "ClaimView":
        from gui.analyze.check.claim import ClaimView

        view = ClaimView(self._workspace)
        self._let_esc_leave(view)
        return view

    def show_first_view(self) -> None:
        """Turn to the run, or to its progress while it is played."""
        self.view_row.mark(RUN)
        self.show_form()

    def _explain(self) -> None:
        self.view_row.mark(WHY)
        self.why.present(self.results.chosen)
        self.turn_to(self.why)

    def _repeat(self) -> None:
        self.view_row.mark(MANY_RUNS)
        self.turn_to(self.many)
        self.many.open()

    def _show_ruin(self) -> None:
        self.view_row.mark(RUIN)
        self.turn_to(self.ruin)
        self.ruin.open()

    def check_a_program(self) -> None:
        """Turn to the view that checks a count, a printout or a class."""
        self.view_row.mark(CHECK)
        self.turn_to(self.claim)

    def check_a_class(self, path: Path) -> None:
        """Mark the printouts in a folder or a zip."""
        self.check_a_program()
        self.claim.open_class(path)

    def prepare(self) -> None:
        """Build the first chart ahead of the first result."""
        self.results.prepare()

    def play(self, games: str) -> None:
        """Play this many games, as if the count had been typed and Run pressed."""
        self.show_first_view()
        self.games.setText(games)
        self.run()

    def _run_again(self) -> None:
        self.play(f"{self.results.shown.asked:,}")

    def job(self) -> Job:
        games, seed = self.games.value(), self.seed.value()
        self._settings.set("games", self.games.text())
        steps = simulate(games, seed, parse_workers(None), self._workspace.dice, self._workspace.game)
        return Job("Playing the games", steps, self._present, _progress, lambda so_far: so_far.games > 0)

    def _present(self, analysis: Analysis) -> QWidget:
        """Keep a finished run, and show it at the top of the list."""
        self._past.add(analysis)
        self.results.list_runs()
        logging.info("Analyzed %s", report.heading(analysis))
        return self.form
