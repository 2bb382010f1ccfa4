"""Refine a plan for a near goal, which the large chips that a large bankroll needs would overshoot.

Money is in dollars. A "level" is an amount of money that has a move of its own, and money between two levels
makes the move of the lower one. The levels are those of the coarse plan (the one in large chips), and others
that stand ever closer together toward the goal. Each level tries a selection of moves, the coarse plan's
among them, so the result is not proven to be the best.
"""

from dataclasses import replace

import numpy as np

from core.planning.aim import Aim
from core.planning.best.games import LineBet, Move, PointOdds, line_bet
from core.planning.best.goal.chain import Chain
from core.planning.best.goal.plan import Plan
from core.planning.best.step import PlanStep
from core.stats.arithmetic import divide_up
from core.stats.arrays import Array
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_NEAR = 100  # chips; a goal further off is overshot by under 1%
_BITS = 7  # leading bits kept of a distance to the goal, so that doubling a kept distance gives another
_SHARES = np.arange(1, 13)  # stakes that are a half, a third and so on leave the rest to the odds
_SPREAD = np.linspace(0, 1, 16)  # spaces stakes by equal ratios from the least to the most
_MOST_TURNS = 12
_FIGURES = 3  # the chance, the rolls and the loss, each of which counts as a turn in the progress
_WORTH_A_CHANGE = 1e-11


def is_too_coarse(aim: Aim, chip: int) -> bool:
    """Return whether chips of this many cents are large beside the distance to the goal."""
    return chip > DOLLAR and aim.goal - aim.bankroll < _NEAR * chip


def _distances(furthest: int) -> Array:
    """Return the distances from the goal that get a level: every short one, and ever fewer long ones."""
    short = np.arange(1, 2**_BITS)
    distances = np.unique(np.outer(short, 2 ** np.arange(furthest.bit_length())))
    kept: Array = distances[distances <= furthest]
    return kept


class _GradedPolicy:
    """A move for each level, bettered turn by turn.

    While moves are being chosen, money between two levels counts as the lower one.
    """

    def __init__(self, coarse: Plan) -> None:
        aim = coarse.aim
        self.spare = aim.bankroll % DOLLAR  # cents that are never bet
        self.goal = divide_up(aim.goal - self.spare, DOLLAR)
        least, largest = aim.rules.minimum, aim.largest_stake // DOLLAR
        coarse_levels = np.array([step.money // DOLLAR for step in coarse.steps])
        self.levels = np.unique([least, *coarse_levels, *(self.goal - _distances(self.goal - least))])
        self._lines = [line_bet(aim, bet, DOLLAR, min(largest, self.goal)) for bet in aim.bets]
        below = np.maximum(0, coarse_levels.searchsorted(self.levels, "right") - 1)
        self._coarse_steps = [coarse.steps[at] for at in below]
        self._stakes = self._stakes_to_try(least, largest)
        self.moves: dict[int, Move] = {}
        self._level_chances = np.array([step.chance for step in self._coarse_steps])

    def _stakes_to_try(self, least: int, largest: int) -> Array:
        """Return the line bets worth trying, with a row for each level.

        They are a spread from the least to the most, fractions of the distance to the goal, fractions of the
        money in hand, and the coarse plan's bet.
        """
        money = self.levels[:, None]
        distance = self.goal - money
        most = np.minimum(np.minimum(money, largest), np.maximum(distance, least))
        choices = [
            np.rint(least * (most / least) ** _SPREAD).astype(np.int64),
            divide_up(distance, _SHARES),
            divide_up(money, _SHARES),
            np.array([[step.stake // DOLLAR] for step in self._coarse_steps]),
        ]
        stakes: Array = np.clip(np.hstack(choices), least, most)
        return stakes

    def places(self) -> Array:
        """Return the index of the level for each dollar up to the goal.

        Money under the first level gets -1, and the goal gets the index after the last level.
        """
        return np.append(self.levels, self.goal).searchsorted(np.arange(self.goal + 1), "right") - 1

    def _best_odds(self, point: int, odds: PointOdds, chances: Array) -> tuple[Array, Array]:
        """Return the best of a few amounts of odds for each level and stake, and the chance of the goal with
        it.

        The amounts tried are none, three that about reach the goal, the coarse plan's, and the most allowed.
        """
        money, stakes = self.levels[:, None], self._stakes
        most = np.minimum(np.take(odds.most, stakes), money - stakes)
        step, win = odds.step
        short = np.maximum(0, self.goal - money - stakes)
        enough = divide_up(short * step, win)
        enough_in_full = divide_up(short, win) * step
        coarse = np.array([[each.odds[point] // DOLLAR] for each in self._coarse_steps])
        amounts = np.minimum(
            np.broadcast_arrays(0, enough_in_full - step, enough, enough_in_full, coarse, most), most
        )
        amounts = np.maximum(amounts, 0)
        amounts = np.where(odds.allows(amounts), amounts, amounts // step * step)
        won = chances.take(money + stakes + odds.payouts(amounts), mode="clip")
        found = odds.wins * won + (1 - odds.wins) * chances[money - stakes - amounts]
        return np.take_along_axis(amounts, found.argmax(axis=0)[None], axis=0)[0], found.max(axis=0)

    def _after_each_stake(self, line: LineBet, chances: Array) -> tuple[Array, dict[int, Array]]:
        """Return the chance of the goal for each level and stake, and the odds on each point that give it."""
        money, stakes = self.levels[:, None], self._stakes
        found = line.wins * chances.take(money + stakes, mode="clip") + line.loses * chances[money - stakes]
        best: dict[PointOdds, tuple[Array, Array]] = {}
        amounts = {}
        for point, (chance, odds) in line.points.items():
            if odds not in best:
                best[odds] = self._best_odds(point, odds, chances)
            amounts[point], after = best[odds]
            found += chance * after
        return found, amounts

    def improve(self) -> bool:
        """Change each move that can be bettered, and return whether any was."""
        places = self.places()
        chances = np.append(self._level_chances, [1, 0])[places]  # 1 at the goal; place -1 picks the 0
        to_beat = self._level_chances + _WORTH_A_CHANGE if self.moves else np.full(len(self.levels), -1.0)
        before = dict(self.moves)
        for line in self._lines:
            found, amounts = self._after_each_stake(line, chances)
            for at in np.flatnonzero(found.max(axis=1) > to_beat).tolist():
                choice = found[at].argmax()
                odds = {point: int(amounts[point][at, choice]) for point in amounts}
                self.moves[at] = Move(line, int(self._stakes[at, choice]), odds)
                to_beat[at] = found[at, choice]
        if self.moves == before:
            return False
        self._solve(places)
        return True

    def _solve(self, places: Array) -> None:
        """Work out each level's chance of the goal under the present moves."""
        count = len(self.levels)
        equations = np.eye(count, count + 2)  # the last two columns are the goal and ruin
        for at, move in self.moves.items():
            for end, chance in move.outcomes(int(self.levels[at])):
                equations[at, places[min(end, self.goal)]] -= chance
        self._level_chances = np.linalg.solve(equations[:, :count], -equations[:, count])


def with_finer_chips(coarse: Plan) -> Job[Plan]:
    """Return a plan in dollar chips if a better one is found, and otherwise the coarse plan."""
    policy = _GradedPolicy(coarse)
    for turn in range(_MOST_TURNS):
        yield turn / (_MOST_TURNS + _FIGURES)
        if not policy.improve():
            break
    moves = [policy.moves[at] for at in range(len(policy.levels))]
    # The figures are those of the plan as it is played, with no dollar rounded away.
    chain = Chain(moves, policy.places())
    figures: list[Array] = []
    for each_game in (chain.reaching_goal, chain.rolls, chain.losses):
        totals = yield from chain.totals(each_game, (_MOST_TURNS + len(figures)) / (_MOST_TURNS + _FIGURES))
        if totals is None:
            return coarse
        figures.append(totals)
    chances, rolls, losses = figures
    start = coarse.aim.bankroll // DOLLAR
    if chances[start] <= coarse.chance:
        return coarse
    steps = []
    for money, move in zip(policy.levels.tolist(), moves, strict=True):
        odds = {point: DOLLAR * amount for point, amount in move.odds.items()}
        chance = float(np.clip(chances[money], 0, 1))
        steps.append(
            PlanStep(policy.spare + DOLLAR * money, move.line.bet, DOLLAR * move.stake, odds, chance)
        )
    return replace(
        coarse,
        chip=DOLLAR,
        steps=tuple(steps),
        mean_rolls=float(rolls[start]),
        loss_cents=DOLLAR * float(losses[start]),
        every_move_tried=False,
    )
