"""What one game can do to a line bet and its odds, read off the table's own bets. Money is in chips."""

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
    """The odds on one point. Points that are alike have equal ones."""

    wins: float  # the chance, once the point is set
    step: tuple[int, int]  # the least stake that is paid in full, and what it wins
    parts: tuple[int, ...]  # what 0, 1, 2 and so on chips win, where less than a step may be bet
    most: tuple[int, ...]  # by the stake on the line

    def payouts(self, stakes: Array) -> Array:
        """For stakes that `allows`."""
        steps, rest = np.divmod(stakes, self.step[0])
        payouts: Array = steps * self.step[1] + np.take(self.parts, rest, mode="clip")
        return payouts

    def allows(self, stakes: Array) -> Array:
        """Whether each wins a whole number of chips."""
        allowed: Array = stakes % self.step[0] < len(self.parts)
        return allowed


class LineBet(NamedTuple):
    """A line bet. A push changes nothing, so the chances are those of a come-out that is not one."""

    bet: str
    wins: float
    loses: float
    points: dict[int, tuple[float, PointOdds]]  # the chance that each is set
    rolls: float  # in a game, on average


class Move(NamedTuple):
    """A stake on the line, and the odds for each point."""

    line: LineBet
    stake: int
    odds: dict[int, int]

    def outcomes(self, money: int) -> Iterator[tuple[int, float]]:
        """Where it can end, with the chance of each."""
        yield money + self.stake, self.line.wins
        yield money - self.stake, self.line.loses
        for point, (chance, odds) in self.line.points.items():
            yield money + self.stake + int(odds.payouts(np.array(self.odds[point]))), chance * odds.wins
            yield money - self.stake - self.odds[point], chance * (1 - odds.wins)


def _odds(aim: Aim, bet: str, point: int, chip: int, levels: int) -> PointOdds:
    compiled, name = compile_bets(aim.rules, frozenset({f"{bet} odds"})), f"{bet} odds"
    row, lanes = compiled.rows[name], np.arange(levels + 1)
    tables = Tables(compiled, len(lanes), 0)
    tables.point[:], tables.stakes[compiled.rows[bet]] = point, chip * lanes
    definition = compiled.bets[row]
    winner = next(roll for roll in ROLLS if (definition.decide(point, roll) or LOSE).result is Result.WON)
    pays = payout(definition, point)
    outcome = compiled.outcome_of[0, row, point * len(ROLLS) + winner.code]
    gains = tables.gains(outcome, chip * np.arange(pays.denominator))
    parts = (0,) if (gains % chip).any() else tuple((gains // chip).tolist())
    most = tuple((tables.most_odds(row, lanes) // chip).tolist())
    wins = float(fate_of(aim.rules, name, point, aim.dice).wins)
    return PointOdds(wins, (pays.denominator, pays.numerator), parts, most)


def line_bet(aim: Aim, bet: str, chip: int, levels: int) -> LineBet:
    """`chip` is in cents, and `levels` is the largest stake that will be asked about."""
    chances: dict[object, float] = defaultdict(float)  # by the result, or by the point that is set
    for roll in ROLLS:
        outcome = bets_of(aim.rules)[bet].decide(None, roll)
        chances[outcome.result if outcome else str(roll.total)] += float(aim.dice.chance_of_roll(roll))
    decided = 1 - chances[Result.PUSHED]
    numbers = points(crapless=aim.rules.crapless)
    alike: dict[PointOdds, PointOdds] = {}
    by_point = {}
    for n in numbers:
        odds = _odds(aim, bet, n, chip, levels)
        by_point[n] = chances[str(n)] / decided, alike.setdefault(odds, odds)
    rolls = float(fate_of(aim.rules, bet, None, aim.dice).rolls) / decided
    return LineBet(bet, chances[Result.WON] / decided, chances[Result.LOST] / decided, by_point, rolls)
