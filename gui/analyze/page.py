import logging
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from core.analysis import report
from core.analysis.result import Analysis
from core.analysis.run import simulate
from core.errors import InputError
from core.store.settings import Settings
from core.typed import parse_count, parse_seed
from core.workers import parse_workers
from gui.analyze.results import Results
from gui.widgets.basics import MARGIN, button, card, column, frame, invitation, label, row, show_text
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.runbar import RunBar
from gui.widgets.views import Views
from gui.worker import Outcome

PRESETS = ("1,000", "100,000", "1,000,000", "1,000,000,000")


def _progress(analysis: Analysis) -> tuple[float, str]:
    return analysis.games / analysis.asked, f"{analysis.games:,} of {analysis.asked:,} games"


class AnalyzePage(Views):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        form = self._form()
        self.results = Results()
        self._below = QStackedWidget()
        self._below.addWidget(
            invitation(
                "How does craps come out in the long run?",
                "Choose a number of games and press Run. Every game is played, roll by roll, at $1. "
                "You see the wins, the losses and the money, beside the exact answer.",
            )
        )
        self._below.addWidget(self.results)
        self.run_bar = RunBar()
        self.run_bar.ended.connect(self._end)
        self._front = frame(column(form, (self._below, 1), margin=MARGIN))
        self._front.setFocusProxy(self.games)
        self.turn_to(self._front)

    def _form(self) -> QWidget:
        self.error = error_label()
        self.games = Field(
            "How many games?", parse_count, self.error, self._settings.get("games", PRESETS[2])
        )
        self.seed = Field("Seed (optional)", parse_seed, self.error, hint="random")
        self.seed.setToolTip("The same seed gives the same games again.")
        self.games.setMaximumWidth(260)
        self.seed.setFixedWidth(130)
        self.presets = [button(count, partial(self.games.setText, count)) for count in PRESETS]
        self.run_button = button("Run", self._run, "primary")
        for field in (self.games, self.seed):
            field.returnPressed.connect(self._run)
        presets = column(label("or choose", "muted"), row(*self.presets, spacing=6), spacing=3)
        parts = (captioned(self.games, "strong"), 9), presets, None, captioned(self.seed)
        return card(row(*parts, column(None, self.run_button), spacing=12), self.error, margin=10)

    def _run(self) -> None:
        try:
            games, seed = self.games.value(), self.seed.value()
        except InputError:
            return
        show_text(self.error, "")
        self._settings.set("games", self.games.text())
        self.run_bar.start("Playing the games", simulate(games, seed, parse_workers(None)), _progress)
        self.turn_to(self.run_bar)

    def _end(self, outcome: Outcome) -> None:
        if outcome.error:
            show_text(self.error, outcome.message)
        elif outcome.value.games:
            self.results.add(outcome.value)
            self._below.setCurrentWidget(self.results)
            logging.info("Analyzed %s", report.heading(outcome.value))
        else:
            show_text(self.error, "Stopped before the first game was finished.")
        self.turn_to(self._front)
