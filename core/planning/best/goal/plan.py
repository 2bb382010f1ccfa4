"""The best play for a goal: its moves, its chance, and both in words."""

import textwrap
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from core.planning.aim import Aim
from core.sessions.setup import time_at_table
from core.table.definition import spoken, title
from core.text.formatting import DOLLAR, chance_words, columns, json_dollars, money

PLAN_HEADERS = ("With", "Bet", "Odds", "Chance")
_MOST_PLACES = 6


def chances_told_apart(chances: Sequence[float]) -> list[str]:
    """Write chances as percentages with one decimal, or as many more as it takes to tell them apart."""
    different = len({chance_words(chance, _MOST_PLACES) for chance in chances})
    places = 1
    while len({chance_words(chance, places) for chance in chances}) < different and places < _MOST_PLACES:
        places += 1
    return [chance_words(chance, places) for chance in chances]


class PlanStep(NamedTuple):
    """What to bet with this much money at a come-out, and the chance of the goal from there. Money is in
    cents.
    """

    money: int
    bet: str
    stake: int
    odds: dict[int, int]  # by the point
    chance: float

    @property
    def odds_words(self) -> str:
        """The odds in words, with points that take the same amount together: "$30 on 4/10, $40 on 5/9"."""
        if not any(self.odds.values()):
            return "none"
        points_of = defaultdict(list)
        for point, cents in self.odds.items():
            points_of[cents].append(str(point))
        if len(points_of) == 1:
            (cents,) = points_of
            return money(cents)
        return ", ".join(f"{money(cents)} on {'/'.join(points)}" for cents, points in points_of.items())

    def __str__(self) -> str:
        bet = f"With {money(self.money)}, bet {money(self.stake)} on {spoken(self.bet)}"
        if not any(self.odds.values()):
            return f"{bet}, with no odds."
        return f"{bet}. On a point, {'take' if self.bet == 'pass' else 'lay'} odds of {self.odds_words}."


@dataclass(frozen=True, repr=False)
class Plan:
    """The best line play for a goal: a step for each amount of money, and what following them comes to.

    Scripts may rely on `chance`, `bound`, `mean_rolls`, `expected_loss` and `as_json()`, which give money in
    dollars. `every_move_tried` is False for a plan chosen from a selection of moves, which is not proven
    best.
    """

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
    def bound(self) -> float | None:
        """The bankroll over the goal, a chance that no play can beat. It is None for loaded dice."""
        return self.aim.bound

    @property
    def expected_loss(self) -> float:
        """The dollars that following the plan loses on average."""
        return self.loss_cents / DOLLAR

    @property
    def headline(self) -> str:
        """The answer, as a sentence."""
        amounts = f"{money(self.aim.bankroll)} into {money(self.aim.goal)}"
        play = "the best line play" if self.every_move_tried else "the best line play found"
        if not self.aim.dice.fair:
            play = f"loaded dice and {play}"
        return f"With {play}, the chance of turning {amounts} is {chance_words(self.chance)}."

    @property
    def title(self) -> str:
        """What to call the plan beside other systems."""
        return "Best line play" if self.aim.dice.fair else "Best line play, loaded dice"

    @property
    def expectation(self) -> tuple[str, str]:
        """The name and the amount of the expected loss, which loaded dice can turn into a gain."""
        name = "Expected gain" if round(self.loss_cents) < 0 else "Expected loss"
        return name, money(abs(self.loss_cents), places=2)

    @property
    def lasts(self) -> str:
        """The plan's average length in words, as rolls and as time at the table."""
        return f"{self.mean_rolls:,.1f} rolls, about {time_at_table(self.mean_rolls)}"

    @property
    def proven(self) -> str:
        """A few sentences that say in what sense the plan is the best, and claim no more."""
        in_chips = f", in {money(self.chip)} chips" if self.chip > DOLLAR else ""
        if self.aim.rules.rounding != "dollar" and not in_chips:
            in_chips = ", winning whole dollars"
        best = f"This is the best play with one line bet and its odds at a time{in_chips}."
        if not self.every_move_tried:
            best = "This is the best of a wide choice of plays with one line bet and its odds at a time."
        if self.bound is None:
            return f"{best} It is for {self.aim.dice.title}, and says nothing of a real table."
        bound = chances_told_apart([self.bound, self.chance])[0]
        return (
            f"{best} No play of any kind can do better than {bound}, your money over your goal. "
            "It does not beat the house: it only gives the house the least time to work."
        )

    def rows(self) -> list[tuple[str, ...]]:
        """Return a row for each amount of money, to go under PLAN_HEADERS."""
        rows: list[tuple[str, ...]] = []
        for step in self.steps:
            bet = f"{title(step.bet)} {money(step.stake)}"
            rows.append((money(step.money), bet, step.odds_words, chance_words(step.chance, 2)))
        return rows

    def as_text(self) -> str:
        """Return the plan's figures and its first move, as `craps plan` prints them."""
        figures = [
            ("Chance of the goal", chance_words(self.chance, 4)),
            ("It lasts, on average", self.lasts),
            self.expectation,
        ]
        parts = (
            str(self.aim),
            self.headline,
            columns(figures, 2),
            str(self.first),
            textwrap.fill(self.proven, 100),
        )
        return "\n\n".join(parts)

    def as_json(self) -> dict[str, Any]:
        """Return the plan with all its moves, as `craps plan --json` prints it. Money is in dollars."""
        aim = self.aim
        moves = [
            {
                "money": json_dollars(step.money),
                "bet": step.bet,
                "stake": json_dollars(step.stake),
                "odds": {str(point): json_dollars(cents) for point, cents in step.odds.items()},
            }
            for step in self.steps
        ]
        return {
            "chance": self.chance,
            "bound": self.bound,
            "mean_rolls": self.mean_rolls,
            "expected_loss": self.expected_loss,
            "chip": json_dollars(self.chip),
            "bankroll": json_dollars(aim.bankroll),
            "goal": json_dollars(aim.goal),
            "side": aim.side,
            "most": aim.most and json_dollars(aim.most),
            "rules": asdict(aim.rules),
            **({} if aim.dice.fair else {"dice": aim.dice.as_json()}),
            "plan": moves,
        }

    def __repr__(self) -> str:
        return f"Plan({self.aim}: chance={self.chance:.6f})"
