"""This view shows a plan: its chance, its play, what other goals would cost, and familiar systems."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.planning.best.evening.plan import Evening
from core.planning.best.goal.plan import Plan
from core.planning.familiar import familiar_chances
from core.text.formatting import chance_words, money
from gui.plan.goal_chart import GoalChart
from gui.plan.next_bet import NextBet
from gui.plan.play_map import PlayMap
from gui.plan.play_rows import all_rows, ranked_rows
from gui.theme import theme, zoomed
from gui.widgets.controls import Stat, label, restyle, show_text
from gui.widgets.layout import card, column, row
from gui.widgets.report.exports import Printed as Report
from gui.widgets.report.exports import ReportPart, export_button, offer_data, offer_report
from gui.widgets.sheet import Sheet
from gui.worker import Ending, LatestJob

_LOW_WINDOW = 560  # pixels; in a lower window the words give way to the charts


class Answer(QWidget):
    """This view shows the best play for a goal or an evening. `links` are the buttons for its uses.

    `familiar_found` carries the chances of familiar systems, by name, each time that one more is solved.
    """

    familiar_found = Signal(object)

    def __init__(self, *links: QWidget) -> None:
        super().__init__()
        self.plan: Plan | Evening
        self.familiar_chances: Mapping[str, float] = {}
        self._familiar_job = LatestJob(self)
        self._familiar_job.progressed.connect(self._take_chances)
        self._familiar_job.ended.connect(self._take_final_chances)
        self.headline = label("", "title", wrap=True)
        self.proven = label("", "muted", wrap=True)
        self._in_full = ""  # what is said under the figures
        self._in_brief = ""  # and the same for a low window
        self.chance = Stat("Chance")
        self.lasts = Stat("It lasts, on average", "heading")
        self.bust = Stat("Ends bust", "heading")
        self.loss = Stat("Expected loss", "heading")
        self.next_bet = NextBet()
        self.map = PlayMap()
        self.chart = GoalChart()
        self.familiar = Sheet("Familiar systems, for the same goal", ("Same goal", "Chance"), row_height=22)
        zoomed(self.familiar.setMinimumSize, 200, 110)
        offer_data(self, "craps-plan", lambda: all_rows(self.plan), lambda: self.plan.as_json())
        offer_report(self, "craps-plan", self._report)
        self._lay_out(links)

    def _lay_out(self, links: tuple[QWidget, ...]) -> None:
        stats = row(self.chance, self.lasts, self.bust, self.loss, spacing=24)
        figures = row(stats, None, *links, export_button(), spacing=4)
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
        self.headline.setText(plan.headline)
        self.chance.name.setText(f"Exact chance, {'fair' if plan.aim.dice.fair else 'loaded'} dice")
        self.chance.show_value(chance_words(plan.chance))
        self.chance.setToolTip(f"{chance_words(plan.chance, 6)}, with {plan.aim.dice.title}")
        name, amount = plan.expectation
        self.loss.name.setText(name)
        self.loss.show_value(amount)
        if isinstance(plan, Evening):
            self._in_full = f"{plan.other_nights} {plan.proven}"
            self._in_brief = f"{plan.other_nights} It is solved in steps of {money(plan.chip)}."
            self.bust.show_value(chance_words(plan.p_bust))
            self.map.show_evening(plan)
        else:
            self._in_full = self._in_brief = f"{plan.proven} {cost_of_cap}".strip()
            self.lasts.show_value(plan.lasts.replace("about ", ""))
            self.next_bet.present(plan)
        self._fit_words()
        for widget in (self.bust, self.map):
            widget.setVisible(isinstance(plan, Evening))
        for part in (self.lasts, self.next_bet):
            part.setVisible(isinstance(plan, Plan))
        self.chart.show_plan(plan)
        self._list_chances({})
        self._familiar_job.start(familiar_chances(plan.aim))

    def _take_final_chances(self, ending: Ending) -> None:
        self._take_chances(ending.value or {})

    def _take_chances(self, chances: dict[str, float]) -> None:
        if len(chances) > len(self.familiar_chances):
            self._list_chances(chances)

    def _list_chances(self, chances: Mapping[str, float]) -> None:
        self.familiar_chances = chances
        self.familiar.fill(self._ranked())
        self.familiar_found.emit(chances)

    def _ranked(self) -> list[tuple[str, str]]:
        return ranked_rows({self.plan.title: self.plan.chance, **self.familiar_chances})

    def _report(self) -> Report:
        """Return the plan as one page. The systems go across it, where they take the least room."""
        plan = self.plan
        name, amount = plan.expectation
        figures = f"Chance {chance_words(plan.chance, 4)}. {name} {amount}."
        parts: list[ReportPart] = [plan.headline]
        if isinstance(plan, Evening):
            parts += [f"{figures} {plan.other_nights}", plan.proven, self.map]
        else:
            parts += [f"{figures} It lasts {plan.lasts}.", str(plan.first), plan.proven]
        names, chances = zip(*self._ranked(), strict=True)
        systems = [("System", *names), ("Chance", *chances)]
        return Report("Craps: a plan", str(plan.aim), [*parts, self.chart, systems])
