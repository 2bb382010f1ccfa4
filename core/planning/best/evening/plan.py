"""The best play for an evening: its moves by time and money, what they come to, and both in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from core.planning.aim import Aim
from core.planning.best.play import BestPlay
from core.planning.best.step import PlanStep
from core.report.kinds import CHANCE, COUNT
from core.report.parts import Column, Figure, Grid, Report, Row
from core.sessions.setup import time_at_table
from core.stats.arrays import Array
from core.text.formatting import DOLLAR, chance_words, counted, money

KINDS = ("the minimum", "add odds", "bet bigger")
NO_BET = -1  # in place of a kind
_TOO_RARE = 1e-12  # a chance that is not worth describing
_TIMES_LISTED = 12


@dataclass(frozen=True, repr=False, eq=False)
class Evening(BestPlay):
    """The best line play for a set time: a move for each roll and amount of money, and what they come to.

    `is_dont`, `stakes`, `odds`, `chances` and `kinds` are indexed by the rolls played and the level, which is
    `cents // chip`. Higher levels use the last. `odds` has a third axis for `points`. Stakes and odds are in
    cents, and are 0 where there is too little to bet.

    Scripts may also rely on `p_bust`.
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
    def loss_cents(self) -> float:
        """The cents that the evening loses on average."""
        nets, chances = self.distribution
        return -float(nets @ chances)

    @property
    def wish(self) -> str:
        lasts = f"that {money(self.aim.bankroll)} lasts {self.aim.length}"
        if self.aim.only_to_last:
            return lasts
        return f"{lasts} and you leave with at least {money(self.aim.goal)}"

    def time_left(self, rolls_played: int) -> str:
        """Say how much of the evening is left, as "1.5 hours left (150 rolls)"."""
        rolls = len(self.stakes) - rolls_played
        return f"{time_at_table(rolls, self.aim.pace)} left ({counted(rolls, 'roll')})"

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
        said.append(self._limits("the good nights are paid for by the bad ones"))
        return " ".join(said)

    @property
    def notes(self) -> list[str]:
        return [self.other_nights, self.proven]

    @property
    def brief_notes(self) -> str:
        """The notes, for where there is room for only a line."""
        return f"{self.other_nights} It is solved in steps of {money(self.chip)}."

    def _own_figures(self) -> list[Figure]:
        bust = Figure("p_bust", "Ends bust", CHANCE, self.p_bust, exact=True, leads=True)
        # A session's length, and so a trip's, leaves out the rolls that finish the last game.
        lengths = self._length_figures(leads=False)
        return [bust, *(replace(each, label=f"{each.label}, last game played out") for each in lengths)]

    def _steps(self, rolls_played: int) -> list[PlanStep]:
        """Return the step for each amount of money at this time. The last serves for any more money."""
        _, levels = self.stakes.shape
        steps = (self.step_at(rolls_played, level * self.chip) for level in range(levels))
        return [step for step in steps if step]

    def _listed_rows(self) -> Iterator[Row]:
        """Yield the steps at about a dozen times, evenly spaced."""
        rolls = len(self.stakes)
        for played in range(0, rolls, max(1, rolls // _TIMES_LISTED)):
            steps = self._steps(played)
            for step in steps:
                yield rolls - played, *step.row, step is steps[-1]

    def _moves(self) -> Grid:
        time, or_more = Column("rolls_left", "Rolls left", COUNT), Column("or_more", "Or more")
        columns = [time, *self.first.columns, or_more]
        return Grid("plan", columns, self._listed_rows, shown=False, in_json=False)

    def _moves_json(self) -> dict[str, Any]:
        return {"first_move": self.first.move_json()}

    def full_table(self, rolls_played: int = 0) -> Report:
        """Return the bet for each amount of money at this time."""
        steps = self._steps(rolls_played)
        words = (
            f"The best play with {self.time_left(rolls_played)}. "
            f"The last row is for {money(steps[-1].money)} or more."
        )
        moves = Grid("plan", self.first.columns, [step.row for step in steps])
        return Report("the full table", self.aim.as_terms(), [words], grids=[moves])
