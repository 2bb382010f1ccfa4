"""What one game can do to a line bet and its odds.

Money is in chips. Payouts and limits are read from the table's own bets, so that no rule is stated again
here.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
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


@dataclass(frozen=True)
class PointOdds:
    """The terms of the odds bet on one point. Points with the same terms, such as 4 and 10, compare equal.

    A "step" is the least stake that is paid in full: odds that pay 3 to 2 have the step (2, 3).
    """

    wins: float  # the chance that the odds win, once the point is set
    step: tuple[int, int]  # the least stake that is paid in full, and what it wins
    parts: tuple[int, ...]  # what 0, 1, 2 and so on chips win, where less than a step may be bet
    most: tuple[int, ...]  # the most odds allowed, indexed by the stake on the line
    decided: float  # the chance that one roll decides the point

    def payouts(self, stakes: Array) -> Array:
        """Return what each of these stakes wins. They must be stakes that `allows` accepts."""
        steps, rest = np.divmod(stakes, self.step[0])
        payouts: Array = steps * self.step[1] + np.take(self.parts, rest, mode="clip")
        return payouts

    def allows(self, stakes: Array) -> Array:
        """Return, for each stake, whether it wins a whole number of chips."""
        allowed: Array = stakes % self.step[0] < len(self.parts)
        return allowed


class LineBet(NamedTuple):
    """The chances of a pass or don't pass bet, and the odds that can go with it.

    `wins` and `loses` are the chances of being decided on the come-out. A push changes nothing, so all the
    chances are those of a come-out that is not a push.
    """

    bet: str
    wins: float
    loses: float
    points: dict[int, tuple[float, PointOdds]]  # for each point, the chance that it is set, and its odds
    rolls: float  # in a game, on average
    pushes: float  # the chance that a come-out is a push


class Move(NamedTuple):
    """One game's betting: a stake on the line, and the odds to add for each point."""

    line: LineBet
    stake: int
    odds: dict[int, int]

    def outcomes(self, money: int) -> Iterator[tuple[int, float]]:
        """Yield each amount of money that this move can leave the player with, and its chance."""
        yield money + self.stake, self.line.wins
        yield money - self.stake, self.line.loses
        for point, (chance, odds) in self.line.points.items():
            yield money + self.stake + int(odds.payouts(np.array(self.odds[point]))), chance * odds.wins
            yield money - self.stake - self.odds[point], chance * (1 - odds.wins)


def _odds(aim: Aim, bet: str, point: int, chip: int, levels: int) -> PointOdds:
    """Ask the table's engine what the odds on this point pay, and how large they may be."""
    name = f"{bet} odds"
    compiled = compile_bets(aim.rules, frozenset({name}))
    row = compiled.rows[name]

    # The engine runs many tables at once: put a line bet of 0 chips on the first, 1 on the next, and so on.
    line_stakes = np.arange(levels + 1)
    tables = Tables(compiled, len(line_stakes), 0)
    tables.point[:] = point
    tables.stakes[compiled.rows[bet]] = chip * line_stakes
    most = tuple((tables.most_odds(row, line_stakes) // chip).tolist())

    definition = compiled.bets[row]
    winner = next(roll for roll in ROLLS if (definition.decide(point, roll) or LOSE).result is Result.WON)
    pays = payout(definition, point)
    outcome = compiled.outcome_of[0, row, point * len(ROLLS) + winner.code]
    gains = tables.gains(outcome, chip * np.arange(pays.denominator))
    # If part of a step would win part of a chip, only whole steps may be bet.
    parts = (0,) if (gains % chip).any() else tuple((gains // chip).tolist())

    fate = fate_of(aim.rules, name, point, aim.dice)
    return PointOdds(float(fate.wins), (pays.denominator, pays.numerator), parts, most, float(1 / fate.rolls))


def line_bet(aim: Aim, bet: str, chip: int, levels: int) -> LineBet:
    """Work out the chances and the odds of the line bet named `bet`.

    `chip` is in cents, and `levels` is the largest stake, in chips, that will be asked about.
    """
    chance_of_result: dict[Result, float] = defaultdict(float)
    chance_of_point: dict[int, float] = defaultdict(float)
    for roll in ROLLS:
        outcome = bets_of(aim.rules)[bet].decide(None, roll)
        chance = float(aim.dice.chance_of_roll(roll))
        if outcome:
            chance_of_result[outcome.result] += chance
        else:
            chance_of_point[roll.total] += chance
    no_push = 1 - chance_of_result[Result.PUSHED]

    # Points with equal odds share one object, which lets the solver treat them as one.
    shared: dict[PointOdds, PointOdds] = {}
    by_point = {}
    for point in points(crapless=aim.rules.crapless):
        odds = _odds(aim, bet, point, chip, levels)
        by_point[point] = chance_of_point[point] / no_push, shared.setdefault(odds, odds)
    return LineBet(
        bet,
        wins=chance_of_result[Result.WON] / no_push,
        loses=chance_of_result[Result.LOST] / no_push,
        points=by_point,
        rolls=float(fate_of(aim.rules, bet, None, aim.dice).rolls) / no_push,
        pushes=chance_of_result[Result.PUSHED],
    )
