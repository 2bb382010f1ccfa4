"""Play the same number of games many times over, to show why a neighbour got something else."""

from functools import cached_property, partial

from PySide6.QtWidgets import QWidget

from core.analysis.many_runs import report as many_report
from core.analysis.many_runs.result import ManyRuns
from core.analysis.many_runs.run import many_runs, parse_runs
from core.store.kinds.many_runs import last_many_runs
from core.text.errors import InputError
from core.text.parsing import parse_count, parse_seed
from core.work.process_pool import parse_workers
from gui.analyze.many_runs.drawings import CHARTS
from gui.analyze.ruin.view import RuinView
from gui.analyze.seed_label import seed_label
from gui.felt.dice_note import DiceNote
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.commands import Command
from gui.widgets.controls import back_button, button, label, show_text, tabs
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import MARGIN, card, column, frame, row
from gui.widgets.report.exports import Printed as Report
from gui.widgets.report.exports import export_button, offer_data, offer_report
from gui.widgets.runbar import RunBar, as_share
from gui.widgets.views import Views
from gui.worker import Ending
from gui.workspace import Workspace


class ManyRunsView(Views):
    """This asks for a count of runs and a count of games, and shows three charts of how the runs differ."""

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._kept = last_many_runs(workspace.home)
        self._opened = False
        self.result: ManyRuns
        self.error = error_label()
        self.dice_note = DiceNote(workspace, self._run_again)
        form = self._form(back)
        self._shown = self._result_card()
        self._front = frame(
            column(form, self.error, self.dice_note, (self._shown, 99), None, spacing=6, margin=10)
        )
        self._front.setFocusProxy(self.runs)
        self.run_bar = RunBar()
        self.run_bar.ended.connect(self._end)
        self.turn_to(self._front)

    def _form(self, back: QWidget) -> QWidget:
        self.runs = Field("How many runs?", partial(parse_runs, games=1), self.error, "500")
        self.games = Field("Games in each", parse_count, self.error, "1,000")
        self.seed = Field("Seed (optional)", parse_seed, self.error, hint="random")
        self.run_button = button("Run", self.run, "primary", Command.RUN)
        self._fields_by_setting = {"many_runs": self.runs, "many_games": self.games, "many_seed": self.seed}
        for setting, field in self._fields_by_setting.items():
            field.setText(self._workspace.settings.get(setting, field.text()))
            zoomed(field.setMaximumWidth, 130)
            field.returnPressed.connect(self.run)
        fields = [captioned(field) for field in self._fields_by_setting.values()]
        title = label("Many runs", "title")
        self.ruin_button = button("Gambler's ruin", self._show_ruin, "link")
        self.ruin_button.setToolTip("Start with so many dollars, and stop at so many.")
        return frame(
            row(back, title, self.ruin_button, None, *fields, column(None, self.run_button), spacing=MARGIN)
        )

    def _result_card(self) -> QWidget:
        self.heading, self.summary = label("", "strong", wrap=True), label(wrap=True)
        self.charts = {name: Chart(name, least_height=130) for name in CHARTS}
        self.tabs = tabs("Charts", self.charts)
        self.seed_used = seed_label(self.tabs)
        top = row((self.heading, 1), export_button())
        shown = card(top, self.summary, (self.tabs, 1), spacing=2, margin=8)
        shown.hide()
        offer_data(
            shown,
            "craps-runs",
            lambda: many_report.as_rows(self.result),
            lambda: many_report.as_document(self.result),
        )
        offer_report(shown, "craps-runs", self._report)
        return shown

    @cached_property
    def ruin(self) -> RuinView:
        return RuinView(self._workspace, back_button("Many runs", self._show_runs))

    def _show_ruin(self) -> None:
        self.turn_to(self.ruin)
        self.ruin.open()

    def _show_runs(self) -> None:
        self.turn_to(self.run_bar if self.run_bar.running else self._front)

    def open(self) -> None:
        """The first time, show the runs that were kept, or play some if there are none."""
        self._show_runs()
        if self._opened:
            return
        self._opened = True
        if kept := self._kept.entries:
            self._present(kept[0])
        else:
            self.run()

    def run(self) -> None:
        """Play what the fields ask for."""
        try:
            games, seed = self.games.value(), self.seed.value()
            count = parse_runs(self.runs.value(), games)
        except InputError as error:
            show_text(self.error, str(error))
            return
        for setting, field in self._fields_by_setting.items():
            self._workspace.settings.set(setting, field.text())
        steps = many_runs(games, count, seed, parse_workers(None), self._workspace.dice, self._workspace.game)
        self.run_bar.start("Playing the runs", steps, lambda so_far: as_share(so_far.count / count))
        self.turn_to(self.run_bar)

    def _run_again(self) -> None:
        """Play as many runs and games as are on show, with the window's present dice and game."""
        self.runs.setText(f"{self.result.asked:,}")
        self.games.setText(f"{self.result.games:,}")
        self.run()

    def _end(self, ending: Ending) -> None:
        # The form comes back first, so that no error below can leave the progress page in view.
        self.turn_to(self._front)
        show_text(self.error, ending.message)
        if ending.value and ending.value.count:
            self._kept.add(ending.value)
            self._present(ending.value)
        elif not ending.error:
            show_text(self.error, "Stopped before the first run was finished.")

    def _present(self, result: ManyRuns) -> None:
        # Hidden until it is whole, so that an error cannot leave parts of two results on show.
        self._shown.hide()
        self.result = result
        self.heading.setText(many_report.title(result))
        self.summary.setText(many_report.summary(result))
        self.seed_used.setText(f"Seed {result.seed}")
        self.dice_note.show_for(result.dice, result.game)
        for name, draw in CHARTS.items():
            self.charts[name].present(partial(draw, result), many_report.heading(result))
        self._shown.show()

    def _report(self) -> Report:
        summary = many_report.summary(self.result)
        return Report("Craps: many runs", many_report.heading(self.result), [summary, *self.charts.values()])
