"""A plan on show: its chance, its play, what other goals would cost, and familiar systems."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.planning.best.evening.plan import Evening
from core.planning.best.goal.plan import Plan
from core.planning.familiar import familiar_chances
from core.report.parts import Report
from gui.plan.goal_chart import GoalChart
from gui.plan.next_bet import NextBet
from gui.plan.play_map import PlayMap
from gui.theme import theme, zoomed
from gui.widgets.controls import label, restyle, show_text
from gui.widgets.layout import card, column, row
from gui.widgets.report.cards import FigureCards
from gui.widgets.report.exports import export_button, offer_exports
from gui.widgets.report.pages import ChartRow, Charts
from gui.widgets.sheet import Sheet
from gui.worker import Ending, LatestJob

_LOW_WINDOW = 560  # pixels; in a lower window the words give way to the charts


class Answer(QWidget):
    """The best play for a goal or an evening. `links` are the buttons for its uses.

    `familiar_found` carries the chances of familiar systems, by name, each time that one more is solved.
    """

    familiar_found = Signal(object)

    def __init__(self, *links: QWidget) -> None:
        super().__init__()
        self.plan: Plan | Evening
        self._cost_of_cap = ""
        self.familiar_chances: Mapping[str, float] = {}
        self._familiar_job = LatestJob(self)
        self._familiar_job.progressed.connect(self._take_chances)
        self._familiar_job.ended.connect(self._take_final_chances)
        self.headline = label("", "title", wrap=True)
        self.proven = label("", "muted", wrap=True)
        self._in_full = ""  # what is said under the figures
        self._in_brief = ""  # and the same for a low window
        self.figures = FigureCards("heading", boxed=False, says_exact=False)
        self.next_bet = NextBet()
        self.map = PlayMap()
        self.chart = GoalChart()
        self.familiar = Sheet("Familiar systems, for the same goal", (), row_height=22)
        zoomed(self.familiar.setMinimumSize, 226, 110)
        offer_exports(self, "craps-plan", self.report, self._charts)
        self._lay_out(links)

    def _lay_out(self, links: tuple[QWidget, ...]) -> None:
        figures = row(self.figures, None, *links, export_button(), spacing=4)
        top = card(self.headline, figures, self.proven, spacing=2, margin=7)
        play = card(self.next_bet, self.map, margin=4)
        below = row((play, 5), (card(self.chart, margin=4), 3), (card(self.familiar, margin=4), 2), spacing=6)
        self.setLayout(column(top, (below, 1), spacing=5))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_words()

    def _fit_words(self) -> None:
        """Make the headline smaller and the note shorter in a low window, so that the play stays in view."""
        is_low = self.window().height() < theme.px(_LOW_WINDOW)
        restyle(self.headline, "role", "heading" if is_low else "title")
        restyle(self.proven, "role", "small" if is_low else "muted")
        show_text(self.proven, self._in_brief if is_low else self._in_full)

    def present(self, plan: Plan | Evening, cost_of_cap: str) -> None:
        """Show a plan, and start working out other goals and the chances of familiar systems.

        `cost_of_cap` is a sentence on what the player's limit on the line bet costs, or is empty.
        """
        self.plan = plan
        self._cost_of_cap = cost_of_cap
        self._list_chances({})
        report = self.report()
        self.headline.setText(report.sentences[0])
        self.figures.show_figures(report.leading)
        self._in_full = self._in_brief = " ".join(report.notes).strip()
        if isinstance(plan, Evening):
            self._in_brief = plan.brief_notes
            self.map.show_evening(plan)
        else:
            self.next_bet.present(plan)
        self._fit_words()
        self.map.setVisible(isinstance(plan, Evening))
        self.next_bet.setVisible(isinstance(plan, Plan))
        self.chart.show_plan(plan)
        self._familiar_job.start(familiar_chances(plan.aim))

    def _take_final_chances(self, ending: Ending) -> None:
        self._take_chances(ending.value or {})

    def _take_chances(self, chances: dict[str, float]) -> None:
        if len(chances) > len(self.familiar_chances):
            self._list_chances(chances)

    def _list_chances(self, chances: Mapping[str, float]) -> None:
        self.familiar_chances = chances
        self.familiar.show_grid(self.report().grid("systems"))
        self.familiar_found.emit(chances)

    def report(self) -> Report:
        """Return the plan's report, with the familiar systems that have been solved so far."""
        return self.plan.report(self._cost_of_cap, self.familiar_chances)

    def _charts(self) -> Charts:
        return [ChartRow([self.map, self.chart]) if isinstance(self.plan, Evening) else self.chart]
