"""Show the gambler's ruin: start with so many dollars, and stop at so many or at nothing."""

from core.analysis.ruin.report import report_of, title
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
from core.report.parts import Report
from core.store.kinds.ruin import last_ruin
from core.text.formatting import money
from gui.analyze.experiment import Experiment
from gui.analyze.ruin.drawings import draw_paths
from gui.widgets.field import Field
from gui.widgets.job_view import Job
from gui.workspace import Workspace


class RuinView(Experiment[Ruin]):
    """Asks for a start and a goal, and shows the gamblers' paths beside the exact chance."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace, last_ruin(workspace.home), {"The gamblers' money": draw_paths}, "craps-ruin"
        )
        self.money = Field("Start with", parse_start, self.error, "$10")
        self.goal = Field("Stop at", parse_goal, self.error, "$20")
        self.goal.setToolTip(f"Whole dollars, up to ${HIGHEST_GOAL:,}.")
        self.gamblers = Field("Gamblers", parse_gamblers, self.error, "1,000")
        self.gamblers.setToolTip(f"Up to {MOST_GAMBLERS:,}.")
        fields = {
            "ruin_start": self.money,
            "ruin_goal": self.goal,
            "ruin_gamblers": self.gamblers,
            "ruin_seed": self.seed,
        }
        self.lay_out(fields)

    def job(self) -> Job:
        terms = RuinTerms(
            self.money.value(),
            self.goal.value(),
            self.gamblers.value(),
            self.seed.value(),
            self._workspace.dice,
            self._workspace.game,
        )
        return self.playing("Playing the games", gamblers_ruin(terms), terms.gamblers)

    def describe(self, result: Ruin) -> tuple[str, Report]:
        return title(result), report_of(result)

    def type_terms(self, result: Ruin) -> None:
        self.money.setText(money(result.terms.start))
        self.goal.setText(money(result.terms.goal))
        self.gamblers.setText(f"{result.terms.gamblers:,}")
