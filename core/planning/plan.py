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
    """Percentages with one decimal, or with as many more as it takes for different ones to differ."""
    different = len({chance_words(chance, _MOST_PLACES) for chance in chances})
    places = 1
    while len({chance_words(chance, places) for chance in chances}) < different and places < _MOST_PLACES:
        places += 1
    return [chance_words(chance, places) for chance in chances]


class PlanStep(NamedTuple):
    """What to do with this much money at a come-out. Money is cents."""

    money: int
    bet: str
    stake: int
    odds: dict[int, int]  # by the point
    chance: float

    @property
    def odds_words(self) -> str:
        """The odds, with the points that take the same amount together."""
        points_of = defaultdict(list)
        for point, cents in self.odds.items():
            points_of[cents].append(point)
        if len(points_of) == 1:
            return money(*points_of) if any(points_of) else "none"
        return ", ".join(
            f"{money(cents)} on {'/'.join(map(str, points))}" for cents, points in points_of.items()
        )

    def __str__(self) -> str:
        bet = f"With {money(self.money)}, bet {money(self.stake)} on {spoken(self.bet)}"
        if not any(self.odds.values()):
            return f"{bet}, with no odds."
        return f"{bet}. On a point, {'take' if self.bet == 'pass' else 'lay'} odds of {self.odds_words}."


@dataclass(frozen=True, repr=False)
class Plan:
    """`chance`, `bound`, `mean_rolls`, `expected_loss` and `as_json()` are for scripts, in dollars."""

    aim: Aim
    chip: int  # cents
    steps: tuple[PlanStep, ...]
    mean_rolls: float
    loss_cents: float
    every_move_tried: bool = True

    def step_at(self, cents: int) -> PlanStep | None:
        """The move with this much money. None at the goal, or with too little to bet."""
        at = bisect_right(self.steps, cents, key=lambda step: step.money) - 1
        return self.steps[at] if at >= 0 and cents < self.aim.goal else None

    @property
    def first(self) -> PlanStep:
        """The move with the bankroll."""
        step = self.step_at(self.aim.bankroll)
        assert step
        return step

    @property
    def chance(self) -> float:
        """Of reaching the goal."""
        return self.first.chance

    @property
    def bound(self) -> float | None:
        """Bankroll over goal, which no play can beat with fair dice. None with others."""
        return self.aim.bound

    @property
    def expected_loss(self) -> float:
        """In dollars."""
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
        """How long it takes, on average."""
        return f"{self.mean_rolls:,.1f} rolls, about {time_at_table(self.mean_rolls)}"

    @property
    def proven(self) -> str:
        """What is known of it, and no more."""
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
        """A line for each amount of money, under PLAN_HEADERS."""
        return [
            (money(s.money), f"{title(s.bet)} {money(s.stake)}", s.odds_words, chance_words(s.chance, 2))
            for s in self.steps
        ]

    def as_text(self) -> str:
        """As the command prints it."""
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
        """In dollars."""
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
