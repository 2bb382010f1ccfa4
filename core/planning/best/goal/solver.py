"""Find the best line bet and odds for each amount of money, by policy iteration.

A policy is a move for each amount of money. Each turn picks the moves that look best by the present chances
of reaching the goal, and then solves for the chances that those moves give. It ends when no move changes.

Money is in chips. Throughout, `chances[m]` is the chance of reaching the goal from m chips at a come-out. Its
last entry is the goal's own, so `take(..., mode="clip")` counts any money past the goal as the goal.
"""

import itertools
from collections import defaultdict
from dataclasses import replace

import numpy as np

from core.planning.aim import Aim
from core.planning.best.games import LineBet, Move, PointOdds, line_bet
from core.planning.best.goal.near_goal import is_too_coarse, with_finer_chips
from core.planning.best.goal.plan import Plan
from core.planning.best.step import PlanStep
from core.stats.arithmetic import divide_up
from core.stats.arrays import Array
from core.text.formatting import DOLLAR, chance_words
from core.work.jobs import Job, part_of

_MOST_TURNS = 60  # in case rounding makes two moves take turns
_WORTH_A_CHANGE = 1e-13  # of the chance; less is rounding


class _BestOdds:
    """Finds the chance with the best odds on one point, for every pair of money and line bet at once.

    Picture a grid of chances, with a row for the money if the odds win and a column for the money if they
    lose. Each further step of odds moves both by a fixed amount, so one pair's choices lie along a line in
    the grid, and we want the largest value on that line.

    Any stretch of a line is covered by two overlapping stretches whose length is a power of two. `__init__`
    notes where those two start for each pair, and `chances` finds the best of all such stretches by doubling
    their length. This is the "sparse table" method for the maximum of a range.
    """

    def __init__(self, odds: PointOdds, money: Array, stakes: Array, goal: int) -> None:
        self._odds = odds
        self._pairs = len(money)
        # For each power of two: the pairs that use it, and where their two stretches start in the flat grid.
        self._queries: dict[int, list[tuple[Array, Array, Array]]] = defaultdict(list)
        stake, win = odds.step
        most = np.minimum(np.take(odds.most, stakes), money - stakes)
        for part, payout in enumerate(odds.parts):
            won, lost = money + stakes + payout, money - stakes - part
            # Odds past those that reach the goal only risk more.
            steps = np.minimum((most - part) // stake, np.maximum(0, divide_up(goal - won, win))) + 1
            powers = np.frexp(np.maximum(steps, 0))[1] - 1  # log2, rounded down
            for power in range(powers.max() + 1):
                pairs = np.flatnonzero(powers == power)
                last = steps[pairs] - 2**power
                ends = [
                    np.minimum(won[pairs] + n * win, goal) * (goal + 1) + lost[pairs] - n * stake
                    for n in (0, last)
                ]
                self._queries[power].append(
                    (pairs.astype(np.int32), ends[0].astype(np.int32), ends[1].astype(np.int32))
                )

    def chances(self, chances: Array) -> Array:
        """Return each pair's chance of the goal once the point is set, if it takes the best odds."""
        odds = self._odds
        goal = len(chances) - 1
        grid = np.add.outer(odds.wins * chances, (1 - odds.wins) * chances)
        best = np.zeros(self._pairs)
        for power in range(max(self._queries) + 1):
            if power:
                # Make each entry the best of the 2**power choices that start there.
                stake, win = (amount * 2 ** (power - 1) for amount in odds.step)
                further = grid[np.minimum(np.arange(goal + 1) + win, goal), : goal + 1 - stake]
                np.maximum(grid[:, stake:], further, out=grid[:, stake:])
            for pairs, first, last in self._queries[power]:
                best[pairs] = np.maximum(best.take(pairs), np.maximum(grid.take(first), grid.take(last)))
        return best


def _with_best_odds(line: LineBet, money: int, stake: int, chances: Array) -> Move:
    """Return the move that bets `stake` on the line, with the best odds for each point."""

    def best_amount(odds: PointOdds) -> int:
        amounts = np.arange(min(odds.most[stake], money - stake) + 1)
        amounts = amounts[odds.allows(amounts)]
        if_won = chances.take(money + stake + odds.payouts(amounts), mode="clip")
        found = odds.wins * if_won + (1 - odds.wins) * chances[money - stake - amounts]
        # Of the amounts that are as good as the best but for rounding, take the smallest.
        return int(amounts[np.argmax(found >= found.max() * (1 - _WORTH_A_CHANGE / 100))])

    # Points with equal odds share one object. Its id is the key, because hashing it is slow.
    known: dict[int, int] = {}
    by_point = {}
    for point, (_, odds) in line.points.items():
        if id(odds) not in known:
            known[id(odds)] = best_amount(odds)
        by_point[point] = known[id(odds)]
    return Move(line, stake, by_point)


class _Policy:
    """A move for each level, and the chance of the goal that those moves give.

    A level is a number of chips with which play goes on: at least the table minimum, and short of the goal.
    """

    def __init__(self, aim: Aim, chip: int) -> None:
        self.spare = aim.bankroll % chip  # cents that are never bet
        self.goal = divide_up(aim.goal - self.spare, chip)
        self.least = divide_up(DOLLAR * aim.rules.minimum, chip)
        self._lines = [line_bet(aim, bet, chip, self.goal) for bet in aim.bets]
        levels = np.arange(self.least, self.goal)
        # A stake past the one that reaches the goal only risks more.
        most = np.minimum(
            np.minimum(levels, aim.largest_stake // chip), np.maximum(self.goal - levels, self.least)
        )
        counts = most - self.least + 1
        # `_money` and `_stakes` list every pair of level and stake. `_starts` has each level's first pair.
        self._starts = counts.cumsum() - counts
        self._money = levels.repeat(counts)
        self._stakes = np.arange(counts.sum()) - self._starts.repeat(counts) + self.least
        different = {odds for line in self._lines for _, odds in line.points.values()}
        self._best_odds = {odds: _BestOdds(odds, self._money, self._stakes, self.goal) for odds in different}
        self.moves: dict[int, Move] = {}
        # A row for each level holds the chance of each amount of money after one game. An extra last column
        # holds the chips by which that game overshoots the goal, on average.
        self._outcomes = np.zeros((len(levels), self.goal + 2))
        # The first guess is what a game with no house edge would give.
        self.chances = np.arange(self.goal + 1) / self.goal

    def _after_each_stake(self, line: LineBet) -> Array:
        """Return the chance of the goal for every pair of level and stake on this line bet, with the best
        odds.
        """
        money, stakes, chances = self._money, self._stakes, self.chances
        if_won = chances.take(money + stakes, mode="clip")
        if_lost = chances.take(money - stakes)
        on_come_out = line.wins * if_won + line.loses * if_lost
        alike: dict[PointOdds, float] = defaultdict(float)
        for chance, odds in line.points.values():
            alike[odds] += chance
        after: Array = on_come_out + sum(
            chance * self._best_odds[odds].chances(chances) for odds, chance in alike.items()
        )
        return after

    def improve(self) -> int:
        """Change each move that can be bettered, update the chances, and return how many moves changed."""
        found = np.array([self._after_each_stake(line) for line in self._lines])
        changed = 0
        for money, choices in enumerate(np.split(found, self._starts[1:], axis=1), self.least):
            if money not in self.moves or choices.max() > self.chances[money] * (1 + _WORTH_A_CHANGE):
                move = self._best_move(money, choices)
                if move != self.moves.get(money):
                    changed += 1
                    self._set_move(money, move)
        self.chances = np.concatenate([np.zeros(self.least), self.totals(self._outcomes[:, self.goal]), [1]])
        return changed

    def _best_move(self, money: int, choices: Array) -> Move:
        """Pick from `choices`, which holds a chance for each line bet (row) and stake (column).

        Of those that are as good as the best but for rounding, the smallest stake is taken.
        """
        good_enough = choices.max() * (1 - _WORTH_A_CHANGE / 10)
        stake, line = divmod(int(np.argmax(good_enough <= choices.T)), len(self._lines))
        return _with_best_odds(self._lines[line], money, self.least + stake, self.chances)

    def _set_move(self, money: int, move: Move) -> None:
        """Adopt a move for this level, and record where it can lead."""
        self.moves[money] = move
        outcomes = self._outcomes[money - self.least]
        outcomes[:] = 0
        for end, chance in move.outcomes(money):
            outcomes[min(end, self.goal)] += chance
            outcomes[-1] += chance * max(0, end - self.goal)

    def totals(self, each_game: Array) -> Array:
        """Given a figure for one game at each level, return its expected sum over all games from that level
        on.

        For example, the rolls in one game give the rolls until the player reaches the goal or goes bust.
        """
        going_on = self._outcomes[:, self.least : self.goal]
        return np.linalg.solve(np.eye(len(going_on)) - going_on, each_game)

    def mean_ends(self) -> Array:
        """Return, for each level, the chips that the player ends with on average."""
        ends = np.append(np.arange(self.goal + 1.0), 1)
        ends[self.least : self.goal] = 0
        return self.totals(self._outcomes @ ends)


def best_play(aim: Aim) -> Job[Plan]:
    """Find the best line play, in the finest chips that time allows and in finer ones for a near goal."""
    chip = aim.chip()
    if not is_too_coarse(aim, chip):
        return (yield from plan_in_chips(aim, chip))
    coarse = yield from part_of(plan_in_chips(aim, chip), 0, 2)
    return (yield from part_of(with_finer_chips(coarse), 1, 2))


def plan_in_chips(aim: Aim, chip: int) -> Job[Plan]:
    """Find the best line play in chips of this many cents, yielding the share of the work that is done."""
    yield 0
    policy = _Policy(aim, chip)
    for turn in itertools.count(1):
        yield 1 - 0.85**turn  # how many turns it takes is not known beforehand
        if not policy.improve() or turn == _MOST_TURNS:
            break
    steps = tuple(
        PlanStep(
            policy.spare + chip * money,
            move.line.bet,
            chip * move.stake,
            {point: chip * odds for point, odds in move.odds.items()},
            float(np.clip(policy.chances[money], 0, 1)),
        )
        for money, move in sorted(policy.moves.items())
    )
    start = aim.bankroll // chip - policy.least
    rolls = policy.totals(np.array([policy.moves[money].line.rolls for money in sorted(policy.moves)]))
    loss = aim.bankroll - policy.spare - chip * policy.mean_ends()[start]
    return Plan(aim, chip, steps, float(rolls[start]), float(loss))


def with_boldest(aim: Aim) -> Job[tuple[Plan, str]]:
    """Find the best play, and a sentence on what its cap costs. With no cap, the sentence is empty."""
    if not aim.most:
        return (yield from best_play(aim)), ""
    capped = yield from part_of(best_play(aim), 0, 2)
    bold = yield from part_of(best_play(replace(aim, most=None)), 1, 2)
    return capped, f"With no cap, the chance would be {chance_words(bold.chance)}, in {bold.lasts}."
