"""A simple way of betting, and the exact result of following it.

The player bets a fixed stake with no odds, except when "chasing": betting so that a win brings the money up
to a target. Money is in cents. A "level" is one of the amounts that the player can come to hold, which are a
chip apart.
"""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from core.planning.aim import Aim
from core.planning.best.games import PointOdds, line_bet
from core.stats.arithmetic import divide_up
from core.stats.arrays import Array
from core.table.edges import fate_of
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_ROLLS_BETWEEN_REPORTS = 50
_COME_OUT = 0  # the stage of play before a point is set; each kind of point has a later one


class Chase(NamedTuple):
    """When and how a player with less than `target` bets to reach it.

    The odds are the least that would reach the target. The line bet is one of `parts` equal parts of the
    shortfall, or of the player's money if that is less. With no `parts`, it stays at the usual stake.
    """

    target: int
    parts: int | None = None
    last_rolls: int | None = None  # only in games that start within this many rolls of the end


class Figures(NamedTuple):
    """What following a rule comes to."""

    chance: float
    p_bust: float
    loss_cents: float


class _Game(NamedTuple):
    """Where one game's bets lead from each level."""

    weights: Array  # the chance of each way that the game can go
    stages: Array  # for each way, the stage of play after the come-out roll
    ends: Array  # for each way and level, the level once the bets are settled
    losses: Array  # for each level, the cents that the game loses on average


def usual_stake(aim: Aim, chip: int) -> int:
    """Return the least line bet that can be made in these chips."""
    return divide_up(DOLLAR * aim.rules.minimum, chip) * chip


def money_range(aim: Aim, chip: int, chases: bool) -> range:
    """Return the amounts of money that a rule must be worked out for."""
    spare = aim.bankroll % chip
    if aim.rolls is None:
        return range(spare, aim.goal + chip, chip)
    stake = usual_stake(aim, chip)
    if not chases:
        reach = aim.rolls * stake
        return range(max(spare, aim.bankroll - reach), aim.bankroll + reach + chip, chip)
    # Level stakes climb this far and fall all the way back less than once in 10**20 evenings.
    headroom = (3 * math.isqrt(aim.rolls) + 12) * stake
    return range(spare, max(aim.bankroll, aim.goal) + headroom, chip)


class RulePlayer:
    """Works out exactly what comes of rules on one line bet, in chips of one size.

    A player made with `chases` false covers only the money that level stakes can reach.
    """

    def __init__(self, aim: Aim, bet: str, chip: int, *, chases: bool) -> None:
        self.aim = aim
        self.bet = bet
        self.chip = chip
        self.stake = usual_stake(aim, chip)
        amounts = money_range(aim, chip, chases)
        self.money = np.arange(amounts.start, amounts.stop, chip, dtype=np.int64)
        self._start = amounts.index(aim.bankroll)
        self._cannot_bet = self.money < self.stake
        self._most = aim.largest_stake // chip * chip
        self._line = line_bet(aim, bet, chip, min(self._most, amounts.stop) // chip)
        self._no_push = float(fate_of(aim.rules, bet, None, aim.dice).rolls) / self._line.rolls

        # Points are of one kind if they have the same odds and the same chance of being decided on a roll.
        self._kinds: dict[tuple[PointOdds, float], float] = defaultdict(float)
        for point, (chance, odds) in self._line.points.items():
            if chance:
                decided = 1 / float(fate_of(aim.rules, f"{bet} odds", point, aim.dice).rolls)
                self._kinds[odds, decided] += chance

    def figures(self, chase: Chase | None) -> Job[Figures]:
        """Work out the chance of the goal, the chance of going bust, and the expected loss."""
        if self.aim.rolls is None:
            return self._until_the_goal(chase)
        reached = self.money >= self.aim.goal
        nothing = np.zeros(len(self.money))
        chance = yield from self._evening(chase, at_end=reached, if_broke=0)
        p_bust = yield from self._evening(chase, at_end=self._cannot_bet & ~reached, if_broke=1)
        loss = yield from self._evening(chase, at_end=nothing, if_broke=0, adds_losses=True)
        return Figures(min(chance, 1.0), min(p_bust, 1.0), loss)

    def chance(self, chase: Chase | None) -> Job[float]:
        """Work out only the chance of the goal."""
        if self.aim.rolls is None:
            yield 0
            return self._until_the_goal(chase).chance
        return (yield from self._evening(chase, at_end=self.money >= self.aim.goal, if_broke=0))

    def _stakes(self, chase: Chase | None) -> Array:
        """Return the line bet at each level, which is 0 where the player cannot make one."""
        stakes = np.full(len(self.money), self.stake)
        if chase and chase.parts:
            whole = np.minimum(chase.target - self.money, self.money)
            wanted = divide_up(whole, chase.parts * self.chip) * self.chip
            affordable = self.money // self.chip * self.chip
            stakes = np.maximum(stakes, np.minimum(wanted, np.minimum(affordable, self._most)))
        return np.where(self._cannot_bet, 0, stakes)

    def _odds_steps(self, chase: Chase | None, odds: PointOdds, stakes: Array) -> Array:
        """Return the odds at each level, as a number of the least amount that is paid in whole chips."""
        if not chase:
            return np.zeros_like(stakes)
        costs, wins = odds.step
        wanted = divide_up(np.maximum(chase.target - self.money - stakes, 0), wins * self.chip)
        most_chips = np.minimum(np.take(odds.most, stakes // self.chip), (self.money - stakes) // self.chip)
        steps: Array = np.minimum(wanted, most_chips // costs)
        return steps

    def _game(self, chase: Chase | None) -> _Game:
        """List the ways that one game can go, from every level at once."""
        stakes = self._stakes(chase)
        chips = stakes // self.chip
        # Each way is its chance if the come-out is no push, its stage, and the chips that it gains.
        ways = [(self._line.wins, _COME_OUT, chips), (self._line.loses, _COME_OUT, -chips)]
        for stage, ((odds, _), chance) in enumerate(self._kinds.items(), _COME_OUT + 1):
            steps = self._odds_steps(chase, odds, stakes)
            costs, wins = odds.step
            ways.append((chance * odds.wins, stage, chips + steps * wins))
            ways.append((chance * (1 - odds.wins), stage, -chips - steps * costs))
        ways = [(chance * self._no_push, stage, gain) for chance, stage, gain in ways]
        ways.append((max(0.0, 1 - self._no_push), _COME_OUT, np.zeros_like(chips)))

        weights, stages, gains = (np.array(column) for column in zip(*ways, strict=True))
        levels = np.arange(len(self.money))
        ends = np.clip(levels + gains, 0, levels[-1])
        return _Game(weights, stages, ends, -self.chip * (weights @ gains))

    def _until_the_goal(self, chase: Chase | None) -> Figures:
        """Solve the Markov chain of a play that goes on until the goal is reached or no bet can be made."""
        game = self._game(chase)
        reached = self.money >= self.aim.goal
        playing = np.flatnonzero(~reached & ~self._cannot_bet)
        equations = np.eye(len(self.money))
        for weight, ends in zip(game.weights, game.ends, strict=True):
            equations[playing, ends[playing]] -= weight
        known = np.column_stack([reached, np.where(reached, 0, game.losses)])
        chance, loss = np.linalg.solve(equations, known)[self._start]
        chance = float(np.clip(chance, 0, 1))
        return Figures(chance, 1 - chance, float(loss))

    def _evening(
        self, chase: Chase | None, *, at_end: Array, if_broke: float, adds_losses: bool = False
    ) -> Job[float]:
        """Return the mean of a score, by working back from the end of the evening a roll at a time.

        The score is `at_end` for the level that the evening ends on, or `if_broke` if a game is missed for
        want of money. With `adds_losses`, each game's loss is added to it.
        """
        assert self.aim.rolls
        decided = np.array([chance for _, chance in self._kinds])[:, None]
        broke = np.flatnonzero(self._cannot_bet)
        # There is a row for each stage. A point's row is indexed by the level once that point is settled.
        scores = np.tile(at_end.astype(float), (1 + len(decided), 1))
        on_points = scores[_COME_OUT + 1 :]

        chasing = min(chase.last_rolls or self.aim.rolls, self.aim.rolls) if chase else 0
        for betting, rolls in ((chase, chasing), (None, self.aim.rolls - chasing)):
            game = self._game(betting)
            places = game.stages[:, None] * len(self.money) + game.ends
            for roll in range(rolls):
                if roll % _ROLLS_BETWEEN_REPORTS == 0:
                    yield 0
                at_come_out = game.weights @ scores.take(places)
                if adds_losses:
                    at_come_out += game.losses
                at_come_out[broke] = if_broke
                on_points += decided * (scores[_COME_OUT] - on_points)
                scores[_COME_OUT] = at_come_out
        return float(scores[_COME_OUT, self._start])
