"""These views show a plan: its chance, its next bet, and how familiar systems compare."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from core.planning.familiar import familiar_chances
from core.planning.plan import PLAN_HEADERS, Plan, chances_told_apart
from core.table.record import View
from core.text.errors import InputError
from core.text.formatting import chance_words, json_dollars, money
from core.text.parsing import parse_money
from gui.felt import places
from gui.felt.felt import Felt
from gui.theme import zoomed
from gui.widgets.chart import Chart
from gui.widgets.commands import Command, action_for
from gui.widgets.controls import Stat, button, combo, label
from gui.widgets.dialogs import Dialog
from gui.widgets.field import Field, error_label
from gui.widgets.layout import card, column, row
from gui.widgets.plot import Plot, money_ticks
from gui.widgets.report import Report, ReportPart, export_button, offer_data, offer_report
from gui.widgets.sheet import Sheet
from gui.worker import Ending, LatestJob

_MOST_POINTS = 250


def _draw_chances(plan: Plan, plot: Plot) -> None:
    """Draw the chance of reaching the goal against the money in hand, and mark where the player starts."""
    stride = len(plan.steps) // _MOST_POINTS + 1
    steps = plan.steps[::stride]
    goal = plan.aim.goal
    plot.axes("Money in hand", "Chance", x_ticks=money_ticks)
    words = [f"{step} Chance: {chance_words(step.chance)}" for step in steps]
    plot.line(
        [*(s.money for s in steps), goal],
        [*(s.chance for s in steps), 1],
        plan.title,
        words=[*words, "The goal"],
    )
    if plan.bound is not None:
        plot.reference([0, goal], [0, 1], "What no play can beat")
    plot.dots([plan.first.money], [plan.chance], plot.colors.gold, 12, rim=plot.colors.text)
    plot.key("●", plot.colors.gold, "You")
    plot.span((0, goal), (0, 1.02))


class Answer(QWidget):
    """This view shows the best play for a goal. `links` are the buttons for what can be done with it."""

    def __init__(self, *links: QWidget) -> None:
        super().__init__()
        self.plan: Plan
        self._rows: list[tuple[str, str]] = []  # the name and the chance of each system, best first
        self._familiar_job = LatestJob(self)
        self._familiar_job.progressed.connect(self._take_chances)
        self._familiar_job.ended.connect(self._take_final_chances)
        self.headline = label("", "title", wrap=True)
        self.proven = label("", "muted", wrap=True)
        self.chance = Stat("Chance")
        self.lasts = Stat("It lasts, on average", "heading")
        self.loss = Stat("Expected loss", "heading")
        self.felt = Felt(playable=False, layout=places.LINE)
        self.move_words = label(wrap=True)
        zoomed(self.felt.setMaximumHeight, 170)
        self.error = error_label()
        self.in_hand = Field("Money in hand, $", partial(parse_money, what="money in hand"), self.error)
        zoomed(self.in_hand.setFixedWidth, 84)
        self.point = combo("The point")
        self.in_hand.textChanged.connect(self._show_move)
        self.point.currentIndexChanged.connect(self._show_move)
        self.chart = Chart("Chance against the money in hand", 130)
        self.familiar = Sheet("Familiar systems, for the same goal", ("Same goal", "Chance"), row_height=22)
        zoomed(self.familiar.setMinimumSize, 200, 130)
        offer_data(
            self,
            "craps-plan",
            lambda: [(str(self.plan.aim), "", "", ""), PLAN_HEADERS, *self.plan.rows()],
            lambda: self.plan.as_json(),
        )
        offer_report(self, "craps-plan", self._report)
        self._lay_out(links)

    def _lay_out(self, links: tuple[QWidget, ...]) -> None:
        figures = row(row(self.chance, self.lasts, self.loss, spacing=24), None, *links, spacing=4)
        top = row((self.headline, 1), export_button())
        choosers = row(label("With $", "strong"), self.in_hand, self.point, None, spacing=4)
        move = card(choosers, (self.felt, 9), self.move_words, self.error, None, margin=8)
        below = row((move, 4), (card(self.chart, margin=4), 4), (card(self.familiar, margin=4), 2), spacing=6)
        self.setLayout(column(card(top, figures, self.proven, spacing=4, margin=10), (below, 1), spacing=6))

    def present(self, plan: Plan, cost_of_cap: str) -> None:
        """Show a plan, and start working out the chances of familiar systems for the same goal.

        `cost_of_cap` is a sentence on what the player's limit on the line bet costs, or is empty.
        """
        self.plan = plan
        self.headline.setText(plan.headline)
        self.proven.setText(f"{plan.proven} {cost_of_cap}".strip())
        self.chance.name.setText(f"Exact chance, {'fair' if plan.aim.dice.fair else 'loaded'} dice")
        self.chance.show_value(chance_words(plan.chance))
        self.chance.setToolTip(f"{chance_words(plan.chance, 6)}, with {plan.aim.dice.title}")
        self.lasts.show_value(plan.lasts.replace("about ", ""))
        name, amount = plan.expectation
        self.loss.name.setText(name)
        self.loss.show_value(amount)
        self.felt.set_rules(plan.aim.rules)
        with QSignalBlocker(self.point):
            self.point.clear()
            for point in plan.first.odds:
                self.point.addItem(f"and a point of {point}", point)
        self.in_hand.setText(str(json_dollars(plan.aim.bankroll)))
        self._show_move()
        self.chart.present(partial(_draw_chances, plan), str(plan.aim))
        self._list_chances({})
        self._familiar_job.start(familiar_chances(plan.aim))

    def _take_final_chances(self, ending: Ending) -> None:
        self._take_chances(ending.value or {})

    def _take_chances(self, chances: dict[str, float]) -> None:
        already_listed = len(self._rows) - 1  # one row is the plan's own
        if len(chances) > already_listed:
            self._list_chances(chances)

    def _list_chances(self, chances: Mapping[str, float]) -> None:
        """List the plan among these systems, with the best chance first."""
        everyone = {self.plan.title: self.plan.chance, **chances}
        names = sorted(everyone, key=lambda name: -everyone[name])
        self._rows = list(zip(names, chances_told_apart([everyone[name] for name in names]), strict=True))
        self.familiar.fill(self._rows)

    def _show_move(self) -> None:
        """Show what the plan bets with the money in hand and the point that the user has entered."""
        try:
            cents = parse_money(self.in_hand.text(), "money in hand")
        except InputError:
            return
        step = self.plan.step_at(cents)
        point = self.point.currentData()
        stakes = {}
        if step:
            stakes = {step.bet: step.stake, f"{step.bet} odds": step.odds[point]}
            words = str(step)
        elif cents >= self.plan.aim.goal:
            words = "That is the goal: leave."
        else:
            words = "That is too little to bet."
        self.felt.present(View(point, stakes, frozenset(), {}, 0, 0, 0))
        self.move_words.setText(words)

    def _report(self) -> Report:
        plan = self.plan
        name, amount = plan.expectation
        figures = f"Chance {chance_words(plan.chance, 4)}. It lasts {plan.lasts}. {name} {amount}."
        parts: list[ReportPart] = [plan.headline, figures, str(plan.first), plan.proven, self.chart]
        return Report(
            "Craps: a plan", str(plan.aim), [*parts, [("System", "Chance of the goal"), *self._rows]]
        )


class CardDialog(Dialog):
    """This dialog shows a pocket card: a plan in $5 chips, to print and carry."""

    def __init__(self, parent: QWidget, plan: Plan) -> None:
        super().__init__(parent, "Pocket card", 780, 560)
        self._plan = plan
        self.sheet = Sheet("The moves", PLAN_HEADERS, left=3)
        self.sheet.fill(plan.rows())
        self.words = label(
            f"In {money(plan.chip)} chips, with {plan.aim.dice.title}, "
            f"the chance of {money(plan.aim.goal)} is {chance_words(plan.chance)}. "
            "Many bets nearly tie, so these can differ from the plan's.",
            "strong",
            wrap=True,
        )
        offer_report(self, "craps-card", self._report)
        # The window's menus do not hear keys while a dialog is open.
        for key in Command.PRINT.keys:
            QShortcut(key, self, partial(self._carry_out, Command.PRINT))
        self.save_button = button("Save as PDF", partial(self._carry_out, Command.SAVE_REPORT))
        buttons = (
            self.save_button,
            button("Print", partial(self._carry_out, Command.PRINT)),
            button("Close", self.accept, "primary"),
        )
        self.lay_out(self.sheet, (self.words, 1), *buttons)

    def _carry_out(self, command: Command) -> None:
        if action := action_for(self, command):
            action()

    def _report(self) -> Report:
        plan = self._plan
        return Report(
            "Craps: a pocket card",
            str(plan.aim),
            [self.words.text(), plan.proven, [PLAN_HEADERS, *plan.rows()]],
        )
