"""Show the gambler's ruin: start with so many dollars, and stop at so many or at nothing."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.analysis.ruin import report as ruin_report
from core.analysis.ruin.report import Figure
from core.analysis.ruin.result import (
    HIGHEST_GOAL,
    MOST_GAMBLERS,
    Ruin,
    RuinTerms,
    parse_gamblers,
    parse_goal,
    parse_start,
)
from core.analysis.ruin.run import gamblers_ruin
from core.store.kinds.ruin import last_ruin
from core.text.errors import InputError
from core.text.formatting import money
from core.text.parsing import parse_seed
from gui.analyze.ruin.drawings import draw_paths
from gui.felt.dice_note import DiceNote
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.commands import Command
from gui.widgets.controls import Stat, button, label, show_text
from gui.widgets.field import Field, captioned, error_label
from gui.widgets.layout import MARGIN, card, column, frame, row
from gui.widgets.report.exports import Printed as Report
from gui.widgets.report.exports import export_button, offer_data, offer_report
from gui.widgets.runbar import RunBar, as_share
from gui.widgets.views import Views
from gui.worker import Ending
from gui.workspace import Workspace


class _FigurePanel(QWidget):
    """This shows an exact figure, with the simulated one under it."""

    def __init__(self) -> None:
        super().__init__()
        self.exact = Stat("")
        self.simulated = label(wrap=True)
        self.interval = label("", "muted", wrap=True)
        self.setLayout(column(self.exact, self.simulated, self.interval, spacing=1))

    def present(self, figure: Figure) -> None:
        self.exact.name.setText(figure.name)
        self.exact.show_value(figure.exact)
        self.simulated.setText(figure.simulated)
        self.interval.setText(figure.interval)


class RuinView(Views):
    """This asks for a start and a goal, and shows the gamblers' paths beside the exact chance."""

    def __init__(self, workspace: Workspace, back: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._kept = last_ruin(workspace.home)
        self._opened = False
        self.result: Ruin
        self.error = error_label()
        self.dice_note = DiceNote(workspace, self._run_again)
        form = self._form(back)
        self._shown = self._result_card()
        self._front = frame(
            column(form, self.error, self.dice_note, (self._shown, 99), None, spacing=6, margin=10)
        )
        self._front.setFocusProxy(self.start)
        self.run_bar = RunBar()
        self.run_bar.ended.connect(self._end)
        self.turn_to(self._front)

    def _form(self, back: QWidget) -> QWidget:
        self.start = Field("Start with", parse_start, self.error, "$10")
        self.goal = Field("Stop at", parse_goal, self.error, "$20")
        self.goal.setToolTip(f"Whole dollars, up to ${HIGHEST_GOAL:,}.")
        self.gamblers = Field("Gamblers", parse_gamblers, self.error, "1,000")
        self.gamblers.setToolTip(f"Up to {MOST_GAMBLERS:,}.")
        self.seed = Field("Seed (optional)", parse_seed, self.error, hint="random")
        self.run_button = button("Run", self.run, "primary", Command.RUN)
        self._fields_by_setting = {
            "ruin_start": self.start,
            "ruin_goal": self.goal,
            "ruin_gamblers": self.gamblers,
            "ruin_seed": self.seed,
        }
        for setting, field in self._fields_by_setting.items():
            field.setText(self._workspace.settings.get(setting, field.text()))
            zoomed(field.setMaximumWidth, 110)
            field.returnPressed.connect(self.run)
        fields = [captioned(field) for field in self._fields_by_setting.values()]
        title = label("Gambler's ruin", "title")
        return frame(row(back, title, None, *fields, column(None, self.run_button), spacing=MARGIN))

    def _result_card(self) -> QWidget:
        self.heading = label("", "strong", wrap=True)
        self.chance = _FigurePanel()
        self.length = _FigurePanel()
        self.seed_used = label("", "small")
        self.seed_used.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.chart = Chart("The gamblers' money")
        figures = frame(column(self.chance, self.length, None, spacing=MARGIN))
        zoomed(figures.setFixedWidth, 270)
        top = row((self.heading, 1), self.seed_used, export_button())
        shown = card(top, (row(figures, (self.chart, 1), spacing=MARGIN), 1), spacing=4, margin=10)
        shown.hide()
        offer_data(
            shown,
            "craps-ruin",
            lambda: ruin_report.as_rows(self.result),
            lambda: ruin_report.as_document(self.result),
        )
        offer_report(shown, "craps-ruin", self._report)
        return shown

    def open(self) -> None:
        """The first time, show the gamblers that were kept, or play some if there are none."""
        if self._opened:
            return
        self._opened = True
        if kept := self._kept.entries:
            self._present(kept[0])
        else:
            self.run()

    def run(self) -> None:
        """Play what the fields ask for, with the window's dice and game."""
        try:
            terms = RuinTerms(
                self.start.value(),
                self.goal.value(),
                self.gamblers.value(),
                self.seed.value(),
                self._workspace.dice,
                self._workspace.game,
            )
        except InputError as error:
            show_text(self.error, str(error))
            return
        for setting, field in self._fields_by_setting.items():
            self._workspace.settings.set(setting, field.text())
        steps = gamblers_ruin(terms)
        self.run_bar.start("Playing the games", steps, lambda so_far: as_share(so_far.count / terms.gamblers))
        self.turn_to(self.run_bar)

    def _run_again(self) -> None:
        """Play the terms that are on show, with the window's present dice and game."""
        terms = self.result.terms
        self.start.setText(money(terms.start))
        self.goal.setText(money(terms.goal))
        self.gamblers.setText(f"{terms.gamblers:,}")
        self.run()

    def _end(self, ending: Ending) -> None:
        # The form comes back first, so that no error below can leave the progress page in view.
        self.turn_to(self._front)
        show_text(self.error, ending.message)
        if ending.value and ending.value.count:
            self._kept.add(ending.value)
            self._present(ending.value)
        elif not ending.error:
            show_text(self.error, "Stopped before the first gambler had finished.")

    def _present(self, result: Ruin) -> None:
        # Hidden until it is whole, so that an error cannot leave parts of two results on show.
        self._shown.hide()
        self.result = result
        self.heading.setText(ruin_report.title(result))
        self.chance.present(ruin_report.chance_figure(result))
        self.length.present(ruin_report.length_figure(result))
        self.seed_used.setText(f"Seed {result.terms.seed}")
        self.dice_note.show_for(result.terms.dice, result.terms.game)
        self.chart.present(partial(draw_paths, result), ruin_report.heading(result))
        self._shown.show()

    def _report(self) -> Report:
        parts = ruin_report.summary(self.result)
        return Report("Craps: the gambler's ruin", ruin_report.heading(self.result), [*parts, self.chart])
