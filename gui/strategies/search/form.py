"""Asks what a search should look for, among which systems, and on what terms."""

import logging
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.comparison.search.candidates import OBJECTIVES, Candidate
from core.comparison.search.result import Search
from core.comparison.search.run import begin, run_search
from core.comparison.search.sweep import TERMS, varied_setup
from core.store.systems import Shelf
from core.strategy.system import System, system_of
from core.strategy.writing.recipes import BASES, PROGRESSIONS
from core.text.formatting import listed
from core.text.parsing import parse_share
from core.work.process_pool import parse_workers
from gui.strategies.search.results import SearchResults
from gui.systems.entries import shelf_entries
from gui.systems.terms_form import TermsForm
from gui.theme import zoomed
from gui.widgets.controls import combo, label, shortened
from gui.widgets.field import Field, captioned
from gui.widgets.job_view import Job, JobView
from gui.widgets.layout import MARGIN, Scroller, card, column, frame, row
from gui.workspace import Workspace

_MIXES = (
    f"Bets: {'; '.join(BASES)}.\nProgressions: {listed(PROGRESSIONS)}.\n\n"
    "Each pair is tried at twelve sizes and rules for leaving. The leaders are then solved, or meet fresh "
    "dice."
)


def _progress(search: Search) -> tuple[float, str]:
    """Return the share of the search that is done, and words that name the three best systems so far."""
    leaders = [
        f"{shortened(search.label(each), 80)}: {search.figures(each)['value'].words}, "
        f"plays for {search.time_played(each)}"
        for each in search.leaders[:3]
    ]
    return search.done, "\n".join([f"{search.tried:,} tried. Leading so far:", *leaders])


class SearchView(JobView):
    """A search's form, its progress and its results, in turn.

    A search either tries ready-made mixes of bets and progressions, or sweeps one or two numbers of a
    single system through a range.
    """

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._shelf = Shelf(workspace.home)
        # There is one for each choice under "Among". None stands for the ready-made mixes.
        self._systems: list[System | None] = []
        self.terms = TermsForm(workspace, "search")
        self.error = self.terms.error
        self.terms.entered.connect(self.run)
        self.objective = combo("Look for the best", [(each.words, key) for key, each in OBJECTIVES.items()])
        self.objective.setCurrentIndex(1)
        self.risk = Field(
            "Largest chance of going bust",
            partial(parse_share, what="risk"),
            self.error,
            hint="any, or such as 25%",
        )
        self.among = combo("Among")
        self.among.currentIndexChanged.connect(self._list_numbers)
        self.names = [combo("Vary"), combo("and also vary")]
        self.ranges = [Field("from..to:step", str, self.error, text, "such as 1..5") for text in ("1..5", "")]
        sweep_rows = [
            row((captioned(name), 1), (captioned(values), 1))
            for name, values in zip(self.names, self.ranges, strict=True)
        ]
        self._sweep = frame(column(*sweep_rows))
        self._mixes = label(_MIXES, wrap=True)
        self.run_button = self.make_run_button("Search")
        self.form = self._lay_out_form(back)
        self.form.setFocusProxy(self.run_button)
        self.results = SearchResults(workspace, self.run)
        self.results.left.connect(self.show_form)
        self.results.opened.connect(self._open)
        self.show_form()

    def _lay_out_form(self, back: QWidget) -> QWidget:
        note = label(
            "With fair dice, every system loses money on average. A search only finds the way that suits "
            "you.",
            "muted",
            wrap=True,
        )
        aims = row((captioned(self.objective, "strong"), 1), (captioned(self.risk, "strong"), 1))
        what = card(aims, captioned(self.among, "strong"), self._mixes, self._sweep, None, note, spacing=8)
        terms = card((self.terms, 1))
        zoomed(terms.setFixedWidth, 290)
        top = row(back, label("Search systems", "title"), None, spacing=MARGIN)
        body = Scroller(frame(row((what, 1), terms, spacing=MARGIN)))
        return frame(column(top, (body, 1), self.terms.foot(self.run_button), spacing=6, margin=8))

    def showEvent(self, event: QShowEvent) -> None:
        """List the systems again, since the user may have saved one meanwhile."""
        systems = [None, *(entry.system for entry in shelf_entries(self._shelf) if entry.system)]
        if systems != self._systems:
            self._systems = systems
            self.among.clear()
            mixes = "Hundreds of mixes of bets, progressions and rules for leaving"
            self.among.addItems([f"The numbers of {shortened(s.name, 40)}" if s else mixes for s in systems])

    def _list_numbers(self, at: int) -> None:
        """Offer the numbers that can be varied for the system at this place in the list."""
        system = self._systems[at]
        self._sweep.setVisible(system is not None)
        self._mixes.setVisible(system is None)
        numbers = [*system.settings, *TERMS] if system else list(TERMS)
        first, second = self.names
        first.clear()
        first.addItems(numbers)
        second.clear()
        second.addItems(["nothing else", *numbers])

    def _ranges_to_vary(self) -> list[str]:
        """Return the one or two ranges that were asked for, each in the form "name=1..5"."""
        first, second = [
            f"{name.currentText()}={values.text()}"
            for name, values in zip(self.names, self.ranges, strict=True)
        ]
        varies_two = self.names[1].currentIndex() != 0
        return [first, second] if varies_two else [first]

    def job(self) -> Job:
        system = self._systems[self.among.currentIndex()]
        vary = self._ranges_to_vary() if system else []
        start = begin(self.terms.setup(), self.objective.currentData(), self.risk.text())
        steps = run_search(start, system, vary, parse_workers(None))
        return Job("Searching", steps, self._present, _progress, lambda so_far: so_far.tried > 0)

    def _present(self, search: Search) -> QWidget:
        self.results.present(search)
        logging.info("Searched %s systems", search.tried)
        return self.results

    def _open(self, candidate: Candidate) -> None:
        """Ask to compare this candidate, on the terms under which it was tried."""
        system = replace(
            system_of(candidate.source, candidate.name), name=self.results.search.label(candidate)
        )
        setup = varied_setup(self.results.search.setup, candidate.settings, system)
        self._workspace.comparison_asked.emit(system, setup)
