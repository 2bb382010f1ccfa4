"""What else the same money could do: other goals, and familiar systems for the same goal."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from core.planning.advice import Advice
from core.planning.familiar import familiar_chances
from core.report.parts import Report
from gui.plan.goal_chart import GoalChart
from gui.widgets.controls import label
from gui.widgets.layout import MARGIN, card, column, row
from gui.widgets.report.exports import export_button
from gui.widgets.sheet import Sheet
from gui.worker import Ending, LatestJob


class Alternatives(QWidget):
    """Works both out in the background as soon as there is a plan, so that they are ready when wanted.

    `back` is the button that leaves.
    """

    def __init__(self, back: QWidget) -> None:
        super().__init__()
        self.advice: Advice
        self._job = LatestJob(self)
        self._job.progressed.connect(self._take_chances)
        self._job.ended.connect(self._take_final_chances)
        self.terms = label("", "muted", wrap=True)
        self.chart = GoalChart()
        self.familiar = Sheet("Familiar systems, for the same goal", ())
        top = row(back, label("Other goals and systems", "title"), None, export_button(), spacing=MARGIN)
        goals = card(label("The best line play for other goals", "heading"), (self.chart, 1), margin=8)
        systems = card(label("Other ways to your goal", "heading"), (self.familiar, 1), margin=8)
        self.setLayout(column(top, self.terms, (row((goals, 2), (systems, 1)), 1), spacing=6, margin=8))
        self.setFocusProxy(self.chart)

    def report(self) -> Report:
        """Return the plan's report, with the familiar systems that have been solved so far."""
        return self.advice.report()

    def present(self, advice: Advice) -> None:
        """Start on the other goals and the familiar systems for this plan."""
        self.terms.setText(advice.plan.aim.as_terms().words)
        self._list_systems(advice)
        self.chart.show_goal(advice.plan.aim, advice.plan.best.chance)
        self._job.start(familiar_chances(advice.plan.aim))

    def _take_final_chances(self, ending: Ending) -> None:
        self._take_chances(ending.value or {})

    def _take_chances(self, chances: dict[str, float]) -> None:
        if len(chances) > len(self.advice.familiar):
            self._list_systems(replace(self.advice, familiar=chances))

    def _list_systems(self, advice: Advice) -> None:
        self.advice = advice
        self.familiar.show_grid(advice.systems)
