"""What a plan with no time limit bets next, on a piece of the felt."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from core.planning.best.goal.plan import Plan
from core.table.record import View
from core.text.errors import InputError
from core.text.formatting import json_dollars
from core.text.parsing import parse_money
from gui.felt import places
from gui.felt.felt import Felt
from gui.theme import zoomed
from gui.widgets.controls import combo, label
from gui.widgets.field import Field, error_label
from gui.widgets.layout import column, row


class NextBet(QWidget):
    """Asks for the money in hand and a point, and shows the plan's bet for them."""

    def __init__(self) -> None:
        super().__init__()
        self._plan: Plan
        self.felt = Felt(playable=False, layout=places.LINE)
        zoomed(self.felt.setMaximumHeight, 170)
        self.words = label("", "small", wrap=True)
        self.error = error_label()
        self.in_hand = Field("Money in hand, $", partial(parse_money, what="money in hand"), self.error)
        zoomed(self.in_hand.setFixedWidth, 84)
        self.point = combo("The point")
        self.in_hand.textChanged.connect(self._show_move)
        self.point.currentIndexChanged.connect(self._show_move)
        choosers = row(label("With $", "strong"), self.in_hand, self.point, None, spacing=4)
        self.setLayout(column(choosers, (self.felt, 9), self.words, self.error, None, spacing=2))

    def present(self, plan: Plan) -> None:
        """Show this plan's first bet."""
        self._plan = plan
        self.felt.set_rules(plan.aim.rules)
        with QSignalBlocker(self.point):
            self.point.clear()
            for point in plan.first.odds:
                self.point.addItem(f"and a point of {point}", point)
        self.in_hand.setText(str(json_dollars(plan.aim.bankroll)))
        self._show_move()

    def _show_move(self) -> None:
        """Show what the plan bets with the money in hand and the point that the user has entered."""
        try:
            cents = parse_money(self.in_hand.text(), "money in hand")
        except InputError:
            return
        step = self._plan.step_at(cents)
        point = self.point.currentData()
        stakes = {}
        if step:
            stakes = {step.bet: step.stake, f"{step.bet} odds": step.odds[point]}
            words = str(step)
        elif cents >= self._plan.aim.goal:
            words = "That is the goal: leave."
        else:
            words = "That is too little to bet."
        self.felt.present(View(point, stakes, frozenset(), {}, 0, 0, 0))
        self.words.setText(words)
