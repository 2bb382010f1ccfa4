"""What Many runs and the gambler's ruin share: a row of fields, and the figures and charts under it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtWidgets import QWidget

from core.game.dice import Dice
from core.game.game_rules import GameRules
from core.report.parts import Report
from core.store.recent import Recent
from core.text.parsing import parse_seed
from gui.analyze.seed_label import seed_label, show_seed
from gui.felt.dice_note import DiceNote
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.controls import label, tabs
from gui.widgets.field import Field, captioned
from gui.widgets.job_view import Job, JobView
from gui.widgets.layout import MARGIN, card, column, frame, row
from gui.widgets.plot import Plot
from gui.widgets.report.cards import FigureCards
from gui.widgets.report.exports import export_button, offer_exports
from gui.widgets.runbar import as_share
from gui.worker import Steps
from gui.workspace import Workspace


class Trials(Protocol):
    """The `count` of runs or gamblers that are finished, and what made them."""

    @property
    def count(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def dice(self) -> Dice: ...
    @property
    def game(self) -> GameRules: ...


Result = TypeVar("Result", bound=Trials)


class Experiment(JobView, Generic[Result]):
    """Plays the window's game many times over. Its fields and its last result are kept for the next start.

    A subclass makes its fields, calls `lay_out`, and writes `job`, `describe` and `type_terms`.
    """

    def __init__(
        self,
        workspace: Workspace,
        kept: Recent[Result],
        drawings: Mapping[str, Callable[[Result, Plot], None]],
        file_stem: str,
    ) -> None:
        super().__init__()
        self._workspace, self._kept, self._drawings = workspace, kept, drawings
        self._opened = False
        self.result: Result
        self._report: Report
        self.seed = Field("Seed (optional)", parse_seed, self.error, hint="random")
        self.run_button = self.make_run_button()
        self.dice_note = DiceNote(workspace, self._run_again)
        self._answer = self._answer_card()
        offer_exports(self._answer, file_stem, lambda: self._report, lambda: list(self.charts.values()))

    def describe(self, result: Result) -> tuple[str, Report]:
        """Return a result's heading and its report."""
        raise NotImplementedError

    def type_terms(self, result: Result) -> None:
        """Fill the fields with what a result was asked for."""
        raise NotImplementedError

    def _answer_card(self) -> QWidget:
        self.heading, self.summary = label("", "strong", wrap=True), label(wrap=True)
        self.figures = FigureCards(boxed=False, stacked=True)
        zoomed(self.figures.setFixedWidth, 190)
        self.charts = {name: Chart(name, least_height=110) for name in self._drawings}
        self.tabs = tabs("Charts", self.charts)
        self.seed_used = seed_label(self.tabs)
        top = row((self.heading, 1), export_button())
        below = row(column(self.figures, None), (self.tabs, 1))
        answer = card(top, self.summary, (below, 1), spacing=7, margin=8)
        answer.hide()
        return answer

    def lay_out(self, fields: Mapping[str, Field[Any]]) -> None:
        """Set the fields in a row. Each field is kept in the settings under its key."""
        self._fields = fields
        for setting, field in fields.items():
            field.setText(self._workspace.settings.get(setting, field.text()))
            zoomed(field.setMaximumWidth, 120)
            field.returnPressed.connect(self.run)
        top = row(*map(captioned, fields.values()), column(None, self.run_button), None, spacing=MARGIN)
        self.form = frame(
            column(top, self.error, self.dice_note, (self._answer, 99), None, spacing=6, margin=8)
        )
        self.form.setFocusProxy(next(iter(fields.values())))
        self.show_form()

    def open(self) -> None:
        """The first time, show the result that was kept, or play one if there is none."""
        self.show_form()
        if self._opened:
            return
        self._opened = True
        if kept := self._kept.entries:
            self._present(kept[0])
        else:
            self.run()

    def playing(self, title: str, steps: Steps, asked: int) -> Job:
        """Remember the fields, and return the job of playing `asked` runs or gamblers."""
        for setting, field in self._fields.items():
            self._workspace.settings.set(setting, field.text())
        return Job(
            title,
            steps,
            self._keep_and_present,
            progress=lambda so_far: as_share(so_far.count / asked),
            worth_showing=lambda so_far: so_far.count > 0,
        )

    def _run_again(self) -> None:
        """Play the terms that are on show, with the window's present dice and game."""
        self.type_terms(self.result)
        self.run()

    def _keep_and_present(self, result: Result) -> QWidget:
        self._kept.add(result)
        self._present(result)
        return self.form

    def _present(self, result: Result) -> None:
        # Hidden until it is whole, so that an error cannot leave parts of two results on show.
        self._answer.hide()
        self.result = result
        heading, self._report = self.describe(result)
        self.heading.setText(heading)
        self.summary.setText(" ".join(self._report.sentences))
        self.figures.show_figures(self._report.leading)
        show_seed(self.seed_used, result.seed)
        self.dice_note.show_for(result.dice, result.game)
        for name, draw in self._drawings.items():
            self.charts[name].present(partial(draw, result), self._report.terms.words)
        self._answer.show()
