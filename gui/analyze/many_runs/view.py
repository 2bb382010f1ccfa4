"""Play the same number of games many times over, to show why a neighbour got something else."""

from functools import partial

from core.analysis.many_runs.report import report_of, title
from core.analysis.many_runs.result import ManyRuns
from core.analysis.many_runs.run import many_runs, parse_runs
from core.report.parts import Report
from core.store.kinds.many_runs import last_many_runs
from core.text.parsing import parse_count
from core.work.process_pool import parse_workers
from gui.analyze.experiment import Experiment
from gui.analyze.many_runs.drawings import CHARTS
from gui.widgets.field import Field
from gui.widgets.job_view import Job
from gui.workspace import Workspace


class ManyRunsView(Experiment[ManyRuns]):
    """Asks for a count of runs and a count of games, and shows three charts of how the runs differ."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, last_many_runs(workspace.home), CHARTS, "craps-runs")
        self.runs = Field("How many runs?", partial(parse_runs, games=1), self.error, "500")
        self.games = Field("Games in each", parse_count, self.error, "1,000")
        fields = {"many_runs": self.runs, "many_games": self.games, "many_seed": self.seed}
        self.lay_out(fields)

    def job(self) -> Job:
        games, seed = self.games.value(), self.seed.value()
        count = parse_runs(self.runs.value(), games)
        steps = many_runs(games, count, seed, parse_workers(None), self._workspace.dice, self._workspace.game)
        return self.playing("Playing the runs", steps, count)

    def describe(self, result: ManyRuns) -> tuple[str, Report]:
        return title(result), report_of(result)

    def type_terms(self, result: ManyRuns) -> None:
        self.runs.setText(f"{result.asked:,}")
        self.games.setText(f"{result.games:,}")
