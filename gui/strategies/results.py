"""Show a finished comparison: the ranking, all the figures, and charts over time."""

import logging
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.comparison.more_sessions import play_on, sessions_needed
from core.comparison.ranking import ranked
from core.comparison.result import Comparison
from core.comparison.run import add_solutions
from core.comparison.sentences import CERTAINTY
from core.report.parts import Report
from core.report.tables import grid_table, side_by_side
from core.sessions.throws import LANES
from core.text.formatting import counted
from core.work.process_pool import parse_workers
from gui.felt.dice_note import DiceNote
from gui.strategies import drawings
from gui.strategies.ranking import Ranking
from gui.widgets.chart import Chart
from gui.widgets.controls import back_button, combo, label, shortened, stop_button, tabs
from gui.widgets.layout import MARGIN, card, column, row
from gui.widgets.report.exports import export_button, offer_data, offer_paper
from gui.widgets.sheet import TWO_LINES, Sheet
from gui.worker import Ending, LatestJob, Steps, message_of
from gui.workspace import Workspace

_FILE_STEM = "craps-comparison"
_ALONE = "Tick two or more systems to compare them."


class Results(QWidget):
    """The sampled sessions at once, then each exact answer, and then more sessions if they are needed."""

    left = Signal()
    watched = Signal(int)  # which system
    asked_again = Signal()  # with the window's dice, casino and bankroll
    refined = Signal()  # an exact answer or more sessions have come, or the work has finished
    failed = Signal(str)  # an exact answer could not be shown, and the page is no longer whole

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._home = workspace.home
        self.dice_note = DiceNote(workspace, self.asked_again.emit)
        self.comparison: Comparison
        self.report: Report
        self.as_needed = False  # whether the number of sessions was left to Craps
        self._may_play_on = False
        self.solving = False  # whether exact answers or more sessions may still come
        self._work_words = ""  # what the heading says of that work
        self._words_if_stopped = ""
        self._solver = LatestJob(self)
        self._solver.progressed.connect(self._take)
        self._solver.ended.connect(self._solved)
        self.back_button, self.export_button = back_button("Change", self.left.emit), export_button()
        self.stop_button = stop_button(self.stop_solving)
        self.stop_button.setToolTip("Keep the figures as they stand (Esc)")
        self.heading, self.terms = label("", "heading", wrap=True), label("", "muted", wrap=True)
        offer_data(self, _FILE_STEM, lambda: self.report)
        offer_paper(self, _FILE_STEM, lambda: self.comparison.printout(), self._printed_charts)
        self.ranking = Ranking()
        self.ranking.watched.connect(self.watched)
        self.bands, self.survival = Chart("Bankroll over time"), Chart("Who is still playing")
        self.banded, self._sample = combo("System"), label("", "muted")
        self.banded.setSizeAdjustPolicy(self.banded.SizeAdjustPolicy.AdjustToContents)
        self.banded.currentIndexChanged.connect(self._show_bands)
        self.figures = Sheet("All figures", (), left=0, row_height=TWO_LINES)
        self.differences = Sheet("Differences", (), row_height=TWO_LINES)
        self.figures_note, self._gap_note = label("", "muted", wrap=True), label("", "muted", wrap=True)
        pages = {
            "Ranking": self.ranking,
            "All figures": card(self.figures_note, self.figures),
            "Differences": card(self._gap_note, self.differences),
            "Bankroll over time": card(row(self.banded, None, self._sample), (self.bands, 1)),
            "Who is still playing": card(self.survival),
        }
        self.tabs = tabs("Results", pages, gap=8)
        top = row(
            self.back_button,
            (column(self.heading, self.terms, spacing=0), 1),
            self.stop_button,
            self.export_button,
            spacing=MARGIN,
        )
        self.setLayout(column(top, self.dice_note, (self.tabs, 1), spacing=4, margin=MARGIN))
        self.setFocusProxy(self.back_button)

    def present(self, comparison: Comparison, *, solve: bool, as_needed: bool = False) -> None:
        """Show a new comparison. With `solve`, start to look for its exact answers too.

        With `as_needed`, go on from there to more sessions if a system is not solved.
        """
        self._end_work()
        self.as_needed = self._may_play_on = as_needed
        self.comparison = comparison
        self.dice_note.show_for_terms(comparison.setup)
        self.ranking.begin(comparison.report())
        self.tabs.setCurrentIndex(0)
        self.banded.clear()
        self._fill()
        self.banded.addItems([shortened(result.name, 50) for result in comparison.strategies])
        if solve:
            steps = add_solutions(comparison, parse_workers(None))
            self._start(steps, "Solving exactly…", if_stopped="Solving was stopped")

    def _start(self, steps: Steps, words: str, *, if_stopped: str) -> None:
        self.solving = True
        self._work_words, self._words_if_stopped = words, if_stopped
        self._solver.start(steps)
        self._fill_heading()

    def _play_on_if_needed(self) -> None:
        self._may_play_on = False
        sessions = sessions_needed(self.comparison)
        if sessions > self.comparison.sessions:
            steps = play_on(self.comparison, sessions, parse_workers(None))
            self._start(steps, f"Playing on to {sessions:,}…", if_stopped="Playing on was stopped")

    def stop_solving(self) -> None:
        """Stop solving or playing on, and leave the figures as they stand."""
        if self.solving:
            self._end_work(self._words_if_stopped)

    def _end_work(self, words: str = "") -> None:
        self._solver.cancel()
        self.solving, self._work_words = False, words
        if self.stop_button.hasFocus():
            self.back_button.setFocus()
        if self.ranking.rows:
            self._fill_heading()

    def _take(self, comparison: Comparison) -> None:
        """Show the comparison as it now stands."""
        if comparison is self.comparison:
            return
        self.comparison = comparison
        try:
            self._fill()
        except Exception as error:
            logging.exception("An exact answer could not be shown")
            self._end_work()
            self.failed.emit(message_of(error))
        else:
            self.refined.emit()

    def _solved(self, ending: Ending) -> None:
        """Show the work's last answer, and say so if it failed or else go on to any more sessions."""
        self._take(ending.value or self.comparison)
        if not self.solving:  # that answer could not be shown
            return
        self._end_work()
        if ending.error:
            self._home.tell(f"{ending.message} What was not solved is shown from its sampled sessions.")
        elif not ending.stopped:
            self.refined.emit()
            if self._may_play_on:
                self._play_on_if_needed()

    def _fill_heading(self) -> None:
        self.heading.setText(". ".join(filter(None, [self.comparison.heading, self._work_words])))
        self.stop_button.setVisible(self.solving)
        self.terms.setText(self.comparison.setup.as_terms(seeded=False).words)

    def _fill(self) -> None:
        comparison = self.comparison
        self.report = report = comparison.report()
        self._fill_heading()
        self.ranking.present(comparison, report)
        self._sample.setText(f"Sampled: {counted(min(LANES, comparison.sessions), 'session')}")
        self.figures_note.setText(f"{CERTAINTY} The seed is {comparison.seed}.")
        sections = [report.all_sections[at] for at in ranked(comparison.strategies)]
        (_, *names), rows, _ = grid_table(side_by_side(sections))
        self.figures.name_rows([cells[0] for cells in rows])
        self.figures.fill([cells[1:] for cells in rows], [shortened(name) for name in names])
        differences = report.grid("differences")
        self._gap_note.setText(" ".join(report.notes) if differences.rows else _ALONE)
        self.differences.show_grid(differences)
        self.survival.present(partial(drawings.survival, comparison), report.terms.words)
        self._show_bands(self.banded.currentIndex())

    def _show_bands(self, at: int) -> None:
        """Chart the bankroll of the system at this place. It is -1 while the list of systems is empty."""
        if at >= 0:
            self.bands.present(partial(drawings.bankroll, self.comparison, at), self.report.terms.words)

    def _printed_charts(self) -> list[Chart]:
        return [*self.ranking.charts(), self.survival]
