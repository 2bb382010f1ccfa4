"""A plan for a near goal, where the chips that a large bankroll needs would overshoot it. Money is dollars.

The coarse plan's amounts of money are joined by others that stand closer together toward the goal. Each
chooses among a selection of moves, the coarse plan's among them. Money between two amounts makes the
move of the lower one.
"""

from dataclasses import replace

import numpy as np

from core.planning.aim import Aim
from core.planning.chain import Chain
from core.planning.games import LineBet, Move, PointOdds, line_bet
from core.planning.plan import Plan, PlanStep
from core.stats.arrays import Array
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_NEAR = 100  # chips; a goal further off is overshot by under 1%
_BITS = 7  # kept of a distance to the goal, so that doubling a kept distance gives another
_SHARES = np.arange(1, 13)  # stakes that are a half, a third and so on leave the rest to the odds
_SPREAD = np.linspace(0, 1, 16)
_MOST_TURNS = 12
_WORTH_A_CHANGE = 1e-11


def is_too_coarse(aim: Aim, chip: int) -> bool:
    """Whether chips of this many cents are large beside the distance to the goal."""
    return chip > DOLLAR and aim.goal - aim.bankroll < _NEAR * chip


def _distances(furthest: int) -> Array:
    """Every short distance to the goal, and longer ones ever further apart."""
    short = np.arange(1, 2**_BITS)
    distances = np.unique(np.outer(short, 2 ** np.arange(furthest.bit_length())))
    kept: Array = distances[distances <= furthest]
    return kept


class _GradedPolicy:
    """A move for each level of money. While choosing, money between levels counts as the lower one."""

    def __init__(self, coarse: Plan) -> None:
        aim = coarse.aim
        self.spare = aim.bankroll % DOLLAR  # cents that are never bet
        self.goal = -((self.spare - aim.goal) // DOLLAR)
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
        """A row for each level."""
        money = self.levels[:, None]
        distance = self.goal - money
        most = np.minimum(np.minimum(money, largest), np.maximum(distance, least))
        choices = [
            np.rint(least * (most / least) ** _SPREAD).astype(np.int64),
            -(-distance // _SHARES),
            -(-money // _SHARES),
            np.array([[step.stake // DOLLAR] for step in self._coarse_steps]),
        ]
        stakes: Array = np.clip(np.hstack(choices), least, most)
        return stakes

    def places(self) -> Array:
        """For each dollar up to the goal, the place of its level: -1 under the first."""
        return np.append(self.levels, self.goal).searchsorted(np.arange(self.goal + 1), "right") - 1

    def _best_odds(self, point: int, odds: PointOdds, chances: Array) -> tuple[Array, Array]:
        """For each level and stake, the best of a few amounts of odds, and the chance with it."""
        money, stakes = self.levels[:, None], self._stakes
        most = np.minimum(np.take(odds.most, stakes), money - stakes)
        step, win = odds.step
        short = np.maximum(0, self.goal - money - stakes)
        enough = -(-short * step // win)
        enough_in_full = -(-short // win) * step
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
        """For each level and stake, the chance, and the odds on each point that give it."""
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
        chances = np.append(self._level_chances, [1, 0])[places]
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
        count = len(self.levels)
        equations = np.eye(count, count + 2)  # the last two columns are the goal and ruin
        for at, move in self.moves.items():
            for end, chance in move.outcomes(int(self.levels[at])):
                equations[at, places[min(end, self.goal)]] -= chance
        self._level_chances = np.linalg.solve(equations[:, :count], -equations[:, count])


def with_finer_chips(coarse: Plan) -> Job[Plan]:
    """A plan in dollar chips if one is found that is better, and otherwise the coarse one."""
    policy = _GradedPolicy(coarse)
    for turn in range(_MOST_TURNS):
        yield turn / (_MOST_TURNS + 3)
        if not policy.improve():
            break
    moves = [policy.moves[at] for at in range(len(policy.levels))]
    # The figures are those of the plan as it is played, with no dollar rounded away.
    chain = Chain(moves, policy.places())
    figures: list[Array] = []
    for each_game in (chain.reaching_goal, chain.rolls, chain.losses):
        totals = yield from chain.totals(each_game, (_MOST_TURNS + len(figures)) / (_MOST_TURNS + 3))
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
