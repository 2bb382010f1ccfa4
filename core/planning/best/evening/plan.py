"""The best play for an evening: its moves by time and money, what they come to, and both in words."""

import textwrap
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.planning.aim import Aim
from core.planning.best.goal.plan import PlanStep, chances_told_apart
from core.sessions.setup import time_at_table
from core.stats.arrays import Array
from core.text.formatting import DOLLAR, chance_words, columns, json_dollars, money

KINDS = ("the minimum", "add odds", "bet bigger")
NO_BET = -1  # in place of a kind
_TOO_RARE = 1e-12  # a chance that is not worth describing


@dataclass(frozen=True, repr=False, eq=False)
class Evening:
    """The best line play for a set time: a move for each roll and amount of money, and what they come to.

    `is_dont`, `stakes`, `odds`, `chances` and `kinds` are indexed by the rolls played and the level, which is
    `cents // chip`. Higher levels use the last. `odds` has a third axis for `points`. Stakes and odds are in
    cents, and are 0 where there is too little to bet.

    Scripts may rely on `chance`, `p_bust`, `bound`, `mean_rolls`, `expected_loss` and `as_json()`, which give
    money in dollars. `every_move_tried` is False for a play chosen from a selection of moves.
    """

    aim: Aim
    chip: int  # cents
    points: tuple[int, ...]
    is_dont: Array
    stakes: Array
    odds: Array
    chances: Array
    chance: float  # of lasting, and ending with at least the goal
    p_bust: float
    mean_rolls: float
    distribution: tuple[Array, Array]  # each net result in cents, from the worst up, and its chance
    every_move_tried: bool = True

    @cached_property
    def kinds(self) -> Array:
        """Each move's index in KINDS, or NO_BET."""
        kinds = np.full(self.stakes.shape, KINDS.index("the minimum"), np.int8)
        kinds[self.odds.any(axis=-1)] = KINDS.index("add odds")
        kinds[self.stakes > self.least_stake] = KINDS.index("bet bigger")
        kinds[self.stakes == 0] = NO_BET
        return kinds

    @property
    def least_stake(self) -> int:
        """The smallest line bet in cents, which is the table minimum rounded up to whole chips."""
        return int(self.stakes[0, -1])

    def step_at(self, rolls_played: int, cents: int) -> PlanStep | None:
        """Return the move for a game that starts now, or None if time is up or there is too little to bet."""
        rolls, levels = self.stakes.shape
        if rolls_played >= rolls or cents < self.least_stake:
            return None
        at = rolls_played, min(cents // self.chip, levels - 1)
        bet = "dont pass" if self.is_dont[at] else "pass"
        odds = dict(zip(self.points, self.odds[at].tolist(), strict=True))
        return PlanStep(cents, bet, int(self.stakes[at]), odds, float(self.chances[at]))

    @property
    def first(self) -> PlanStep:
        """The step with which the player starts."""
        step = self.step_at(0, self.aim.bankroll)
        assert step
        return step

    @property
    def bound(self) -> float | None:
        """A chance that no play can beat: the bankroll over the goal, up to 1. It is None for loaded dice."""
        return self.aim.bound

    @property
    def loss_cents(self) -> float:
        """The cents that the evening loses on average."""
        nets, chances = self.distribution
        return -float(nets @ chances)

    @property
    def expected_loss(self) -> float:
        """The dollars that the evening loses on average."""
        return self.loss_cents / DOLLAR

    @property
    def expectation(self) -> tuple[str, str]:
        """The name and the amount of the expected loss, which loaded dice can turn into a gain."""
        name = "Expected gain" if round(self.loss_cents) < 0 else "Expected loss"
        return name, money(abs(self.loss_cents), places=2)

    @property
    def lasts(self) -> str:
        """The evening's average length in words, as rolls and as time at the table."""
        return f"{self.mean_rolls:,.1f} rolls, about {time_at_table(self.mean_rolls, self.aim.pace)}"

    @property
    def headline(self) -> str:
        """The answer, as a sentence."""
        aim = self.aim
        play = "the best line play" if self.every_move_tried else "the best line play found"
        if not aim.dice.fair:
            play = f"loaded dice and {play}"
        wish = f"{money(aim.bankroll)} lasts {aim.length}"
        if not aim.only_to_last:
            wish += f" and you leave with at least {money(aim.goal)}"
        return f"With {play}, the chance that {wish} is {chance_words(self.chance)}."

    @property
    def title(self) -> str:
        """What to call the plan beside other systems."""
        return "Best line play" if self.aim.dice.fair else "Best line play, loaded dice"

    @property
    def other_nights(self) -> str:
        """A sentence on the nights when the play fails, which are what pays for the good ones."""
        failing = 1 - self.chance
        if failing < _TOO_RARE:
            return "There is next to no chance of falling short."
        # The nights that fail are the ones that end with least, so they fill the low end of the distribution.
        nets, chances = self.distribution
        below = np.cumsum(chances) - chances
        shares = np.clip(failing - below, 0, chances)
        mean_net = round(float(nets @ shares / shares.sum()) / DOLLAR) * DOLLAR
        result = f"{'win' if mean_net > 0 else 'lose'} {money(abs(mean_net))} on average"
        others = f"On the other {chance_words(failing)} of nights"
        if self.p_bust < _TOO_RARE:
            return f"{others} you {result}."
        if chance_words(self.p_bust) == chance_words(failing):
            return f"{others} you go bust, and {result}."
        return f"{others} you {result}; {chance_words(self.p_bust)} of all nights end bust."

    @property
    def proven(self) -> str:
        """A few sentences that say in what sense the play is the best, and claim no more."""
        play = "the best play" if self.every_move_tried else "the best of a wide choice of plays"
        said = [f"This is {play} with one line bet and its odds at a time, in steps of {money(self.chip)}."]
        if self.least_stake > DOLLAR * self.aim.rules.minimum:
            said.append(f"Its smallest bet is therefore {money(self.least_stake)}.")
        said.append("The chance is exact for this play; finer steps may give more.")
        if self.bound is None:
            said.append(f"It is for {self.aim.dice.title}, and says nothing of a real table.")
            return " ".join(said)
        if self.bound < 1:
            bound = chances_told_apart([self.bound, self.chance])[0]
            said.append(f"No play of any kind can do better than {bound}, your money over your goal.")
        said.append("It does not beat the house: the good nights are paid for by the bad ones.")
        return " ".join(said)

    def as_text(self) -> str:
        """Return the evening's figures and its first move, as `craps plan` prints them."""
        wish = "Chance of lasting" if self.aim.only_to_last else "Chance of the goal"
        figures = [
            (wish, chance_words(self.chance, 4)),
            ("Chance of going bust", chance_words(self.p_bust, 4)),
            ("It lasts, on average", self.lasts),
            self.expectation,
        ]
        parts = (
            str(self.aim),
            f"{self.headline}\n{self.other_nights}",
            columns(figures, 2),
            f"The first game: {self.first}",
            textwrap.fill(self.proven, 100),
        )
        return "\n\n".join(parts)

    def as_json(self) -> dict[str, Any]:
        """Return the figures and the first move, as `craps plan --json` prints them. Money is in dollars."""
        aim = self.aim
        return {
            "chance": self.chance,
            "p_bust": self.p_bust,
            "bound": self.bound,
            "mean_rolls": self.mean_rolls,
            "expected_loss": self.expected_loss,
            "chip": json_dollars(self.chip),
            "bankroll": json_dollars(aim.bankroll),
            "goal": json_dollars(aim.goal),
            "rolls": aim.rolls,
            "pace": aim.pace,
            "side": aim.side,
            "most": aim.most and json_dollars(aim.most),
            "rules": asdict(aim.rules),
            **({} if aim.dice.fair else {"dice": aim.dice.as_json()}),
            "first_move": {
                "bet": self.first.bet,
                "stake": json_dollars(self.first.stake),
                "odds": {str(point): json_dollars(cents) for point, cents in self.first.odds.items()},
            },
        }

    def __repr__(self) -> str:
        return f"Evening({self.aim}: chance={self.chance:.6f})"
