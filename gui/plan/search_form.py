"""Search systems: what for, among which, and on what terms."""

import logging
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.planning.candidates import OBJECTIVES, Candidate, Search
from core.planning.recipes import BASES, PROGRESSIONS
from core.planning.search import begin, run_search
from core.planning.search_report import short_value, time_played
from core.planning.sweep import TERMS, varied_setup
from core.store.systems import Shelf
from core.strategy.system import System, system_of
from core.text.errors import InputError
from core.text.formatting import listed
from core.text.parsing import parse_share
from core.work.process_pool import parse_workers
from gui.plan.search_results import SearchResults
from gui.systems.picker import shelf_entries
from gui.systems.terms_form import TermsForm
from gui.theme import zoomed
from gui.widgets.commands import Command
from gui.widgets.controls import button, combo, label, shortened
from gui.widgets.field import Field, captioned
from gui.widgets.layout import MARGIN, card, column, frame, row
from gui.widgets.runbar import RunBar
from gui.widgets.views import Views
from gui.worker import Ending
from gui.workspace import Workspace

_MIXES = (
    f"Bets: {'; '.join(BASES)}.\n\nProgressions: {listed(PROGRESSIONS)}.\n\n"
    "Each pair is tried at twelve sizes and rules for leaving. The leaders are then solved, or meet fresh "
    "dice."
)


def _progress(search: Search) -> tuple[float, str]:
    leaders = [
        f"{shortened(each.name, 40)}: {short_value(search, each)}, plays for {time_played(search, each)}"
        for each in search.leaders[:3]
    ]
    return search.done, "\n".join([f"{search.tried:,} tried. Leading so far:", *leaders])


class SearchView(Views):
    """The form, the run and the results, in turn."""

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self._workspace, self._shelf = workspace, Shelf(workspace.home)
        self._systems: list[System | None] = []
        self.terms = TermsForm(workspace, "search")
        self.terms.entered.connect(self._run)
        self.objective = combo(
            "Make this as large as can be", [(each.words, key) for key, each in OBJECTIVES.items()]
        )
        self.objective.setCurrentIndex(1)
        self.risk = Field(
            "Largest chance of going bust",
            partial(parse_share, what="risk"),
            self.terms.error,
            hint="any, or such as 25%",
        )
        self.among = combo("Among")
        self.among.currentIndexChanged.connect(self._list_numbers)
        self.names = [combo("Vary"), combo("and also vary")]
        self.ranges = [
            Field("from..to:step", str, self.terms.error, text, "such as 1..5") for text in ("1..5", "")
        ]
        self._sweep = frame(
            column(
                *(
                    row((captioned(a), 1), (captioned(b), 1))
                    for a, b in zip(self.names, self.ranges, strict=True)
                )
            )
        )
        self._mixes = label(_MIXES, wrap=True)
        self.run_button = button("Search", self._run, "primary", Command.RUN)
        note = label(
            "With fair dice, every system loses money on average. A search only finds the way that suits "
            "you.",
            "muted",
            wrap=True,
        )
        aims = row((captioned(self.objective, "strong"), 1), (captioned(self.risk, "strong"), 1))
        what = card(aims, captioned(self.among, "strong"), self._mixes, self._sweep, None, note, spacing=10)
        terms = card((self.terms, 1), self.run_button)
        zoomed(terms.setFixedWidth, 290)
        top = row(back, label("Search systems", "title"), None, spacing=MARGIN)
        self.form = frame(column(top, (row((what, 1), terms, spacing=MARGIN), 1), margin=MARGIN))
        self.form.setFocusProxy(self.run_button)
        self.run_bar, self.results = RunBar(), SearchResults(workspace, self._run)
        self.run_bar.ended.connect(self._end)
        self.results.left.connect(lambda: self.turn_to(self.form))
        self.results.opened.connect(self._open)
        self.turn_to(self.form)

    def showEvent(self, event: QShowEvent) -> None:
        systems = [None, *(entry.system for entry in shelf_entries(self._shelf) if entry.system)]
        if systems != self._systems:
            self._systems = systems
            self.among.clear()
            mixes = "Hundreds of mixes of bets, progressions and rules for leaving"
            self.among.addItems([f"The numbers of {shortened(s.name, 40)}" if s else mixes for s in systems])

    def _list_numbers(self, at: int) -> None:
        system = self._systems[at]
        self._sweep.setVisible(system is not None)
        self._mixes.setVisible(system is None)
        for choice, first in zip(self.names, ([], ["nothing else"]), strict=True):
            choice.clear()
            choice.addItems([*first, *(system.settings if system else ()), *TERMS])

    def _run(self) -> None:
        system = self._systems[self.among.currentIndex()]
        count = 1 + bool(self.names[1].currentIndex()) if system else 0
        vary = [
            f"{name.currentText()}={text.text()}" for name, text in zip(self.names, self.ranges, strict=True)
        ][:count]
        try:
            start = begin(self.terms.setup(), self.objective.currentData(), self.risk.text())
            steps = run_search(start, system, vary, parse_workers(None))
        except InputError as error:
            self.terms.complain(str(error))
            return
        self.run_bar.start("Searching", steps, _progress)
        self.turn_to(self.run_bar)

    def _end(self, ending: Ending) -> None:
        self.terms.complain(ending.message)
        if ending.value and ending.value.tried:
            self.results.present(ending.value)
            logging.info("Searched %s systems", ending.value.tried)
        self.turn_to(self.results if ending.value and ending.value.tried else self.form)

    def _open(self, candidate: Candidate) -> None:
        system = system_of(candidate.source, candidate.name)
        setup = varied_setup(self.results.search.setup, candidate.settings, system)
        self._workspace.comparison_asked.emit(system, setup)
