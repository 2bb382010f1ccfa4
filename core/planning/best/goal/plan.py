"""The best play for a goal: its moves, its chance, and both in words."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Any

from core.planning.aim import Aim
from core.planning.best.play import BestPlay
from core.planning.best.step import PlanStep
from core.report.kinds import MEAN_COUNT
from core.report.parts import Figure, Grid, Report
from core.sessions.setup import time_at_table
from core.text.formatting import DOLLAR, json_dollars, money


@dataclass(frozen=True, repr=False)
class Plan(BestPlay):
    """The best line play for a goal: a step for each amount of money, and what following them comes to."""

    aim: Aim
    chip: int  # cents
    steps: tuple[PlanStep, ...]
    mean_rolls: float
    loss_cents: float
    every_move_tried: bool = True

    def step_at(self, cents: int) -> PlanStep | None:
        """Return the step for this much money, or None at the goal or with too little to bet."""
        at = bisect_right(self.steps, cents, key=lambda step: step.money) - 1
        return self.steps[at] if at >= 0 and cents < self.aim.goal else None

    @property
    def first(self) -> PlanStep:
        """The step with which the player starts."""
        step = self.step_at(self.aim.bankroll)
        assert step
        return step

    @property
    def chance(self) -> float:
        """The chance of reaching the goal from the bankroll, from 0 to 1."""
        return self.first.chance

    @property
    def wish(self) -> str:
        return f"of turning {money(self.aim.bankroll)} into {money(self.aim.goal)}"

    @property
    def lasts(self) -> str:
        """The plan's average length in words, as rolls and as time at the table."""
        time = time_at_table(self.mean_rolls, self.aim.pace)
        return f"{MEAN_COUNT.write(self.mean_rolls)} rolls, about {time}"

    @property
    def proven(self) -> str:
        """A few sentences that say in what sense the plan is the best, and claim no more."""
        in_chips = f", in {money(self.chip)} chips" if self.chip > DOLLAR else ""
        if self.aim.rules.rounding != "dollar" and not in_chips:
            in_chips = ", winning whole dollars"
        best = f"This is the best play with one line bet and its odds at a time{in_chips}."
        if not self.every_move_tried:
            best = "This is the best of a wide choice of plays with one line bet and its odds at a time."
        return f"{best} {self._limits('it only gives the house the least time to work')}"

    @property
    def notes(self) -> list[str]:
        return [self.proven]

    def _own_figures(self) -> list[Figure]:
        return self._length_figures(leads=True)

    def _moves(self) -> Grid:
        return Grid(
            "plan", self.first.columns, lambda: (step.row for step in self.steps), shown=False, in_json=False
        )

    def _moves_json(self) -> dict[str, Any]:
        return {"plan": [{"money": json_dollars(step.money), **step.move_json()} for step in self.steps]}

    def full_table(self) -> Report:
        """Return the bet for each amount of money."""
        words = "The best play. Many bets nearly tie, so it often changes sides."
        moves = replace(self._moves(), shown=True)
        return Report("the full table", self.aim.as_terms(), [words], grids=[moves])
