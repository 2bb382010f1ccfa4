"""What one game can do to a line bet and its odds.

Money is in chips. Payouts and limits are read from the table's own bets, so that no rule is stated again
here.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.game.dice import ROLLS
from core.game.rules import points
from core.planning.aim import Aim
from core.stats.arrays import Array
from core.table.bets import bets_of
from core.table.compiled_bets import compile_bets
from core.table.definition import LOSE, Result, payout
from core.table.edges import fate_of
from core.table.engine import Tables

COME_OUT = 0  # the stage of a game before a point is set; each kind of point has a later one


@dataclass(frozen=True, eq=False)
class PointOdds:
    """The odds bet on one kind of point. Points with the same terms, such as 4 and 10, are of one kind.

    A "step" is the least stake that is paid in full: odds that pay 3 to 2 have the step (2, 3).
    """

    points: tuple[int, ...]
    stage: int
    chance: float  # that a come-out sets one of these points
    decided: float  # the chance that one roll decides the point
    wins: float  # the chance that the odds win, once the point is set
    step: tuple[int, int]  # the least stake that is paid in full, and what it wins
    parts: Array  # what 0, 1, 2 and so on chips win, where less than a step may be bet
    limits: Array  # the most odds that the table allows, indexed by the stake on the line

    def payouts(self, amounts: Array) -> Array:
        """Return what each of these amounts wins. They must be amounts that `whole` leaves as they are."""
        steps = amounts // self.step[0]
        payouts: Array = steps * self.step[1] + self.parts.take(amounts - steps * self.step[0], mode="clip")
        return payouts

    def in_steps(self, amounts: Array) -> Array:
        """Round down to amounts that are paid in full."""
        rounded: Array = amounts // self.step[0] * self.step[0]
        return rounded

    def whole(self, amounts: Array) -> Array:
        """Round down to amounts that win a whole number of chips."""
        return amounts if len(self.parts) == self.step[0] else self.in_steps(amounts)

    def most(self, money: Array, stakes: Array) -> Array:
        """Return the most odds that both the table and the player's money allow."""
        return self.whole(np.minimum(self.limits.take(stakes), money - stakes))

    def enough(self, short: Array) -> Array:
        """Return the least odds that win at least this much, which is none if nothing is short."""
        steps, rest = np.divmod(np.maximum(short, 0), self.step[1])
        part = self.parts.searchsorted(rest)
        amounts: Array = steps * self.step[0] + np.where(part < len(self.parts), part, self.step[0])
        return amounts


class LineBet(NamedTuple):
    """The chances that a come-out roll decides a pass or don't pass bet, and the odds that can follow."""

    bet: str
    wins: float
    loses: float
    pushes: float
    odds: tuple[PointOdds, ...]

    @property
    def gain(self) -> float:
        """What a bet of one chip gains on average, which is under zero with fair dice."""
        return self.wins - self.loses + sum(odds.chance * (2 * odds.wins - 1) for odds in self.odds)

    @property
    def rolls(self) -> float:
        """The average rolls from one come-out to the next."""
        return 1 + sum(odds.chance / odds.decided for odds in self.odds)


def _odds(aim: Aim, bet: str, point: int, chip: int, most_stake: int) -> PointOdds:
    """Ask the table's engine what the odds on this point pay, and how large they may be."""
    name = f"{bet} odds"
    compiled = compile_bets(aim.rules, frozenset({name}))
    row = compiled.rows[name]

    # The engine runs many tables at once: put a line bet of 0 chips on the first, 1 on the next, and so on.
    line_stakes = np.arange(most_stake + 1)
    tables = Tables(compiled, len(line_stakes), 0)
    tables.point[:] = point
    tables.stakes[compiled.rows[bet]] = chip * line_stakes
    limits = tables.most_odds(row, line_stakes) // chip

    definition = compiled.bets[row]
    winner = next(roll for roll in ROLLS if (definition.decide(point, roll) or LOSE).result is Result.WON)
    pays = payout(definition, point)
    outcome = compiled.outcome_of[0, row, point * len(ROLLS) + winner.code]
    gains = tables.gains(outcome, chip * np.arange(pays.denominator))
    if (gains % chip).any():
        gains = gains[:1]  # part of a step would win part of a chip, so only whole steps may be bet

    fate = fate_of(aim.rules, name, point, aim.dice)
    return PointOdds(
        (point,),
        stage=COME_OUT,
        chance=sum(float(aim.dice.chance_of_roll(roll)) for roll in ROLLS if roll.total == point),
        decided=float(1 / fate.rolls),
        wins=float(fate.wins),
        step=(pays.denominator, pays.numerator),
        parts=gains // chip,
        limits=limits,
    )


def _by_kind(each_point: list[PointOdds]) -> tuple[PointOdds, ...]:
    """Join the points that have the same terms. Both sides have the same kinds, in the same order."""
    kinds = defaultdict(list)
    for odds in each_point:
        kinds[odds.step, odds.decided].append(odds)
    return tuple(
        replace(
            alike[0],
            points=tuple(point for odds in alike for point in odds.points),
            stage=stage,
            chance=sum(odds.chance for odds in alike),
        )
        for stage, alike in enumerate(kinds.values(), COME_OUT + 1)
    )


def line_bet(aim: Aim, bet: str, chip: int, most_stake: int) -> LineBet:
    """Work out the chances and the odds of the line bet named `bet`.

    `chip` is in cents, and `most_stake` is the largest stake, in chips, that will be asked about.
    """
    chances: dict[Result, float] = defaultdict(float)
    for roll in ROLLS:
        if outcome := bets_of(aim.rules)[bet].decide(None, roll):
            chances[outcome.result] += float(aim.dice.chance_of_roll(roll))
    each_point = [_odds(aim, bet, point, chip, most_stake) for point in points(crapless=aim.rules.crapless)]
    return LineBet(
        bet, chances[Result.WON], chances[Result.LOST], chances[Result.PUSHED], _by_kind(each_point)
    )
