"""The best line bet and odds for each amount of money, by policy iteration. Money is in chips.

`chances[m]` is the chance of reaching the goal from m chips at a come-out. Its last entry is the goal's.
"""

import itertools
from collections import defaultdict
from dataclasses import replace

import numpy as np

from core.planning.aim import Aim
from core.planning.games import LineBet, Move, PointOdds, line_bet
from core.planning.near_goal import is_too_coarse, with_finer_chips
from core.planning.plan import Plan, PlanStep
from core.stats.arrays import Array
from core.text.formatting import DOLLAR, chance_words
from core.work.jobs import Job, part_of

_MOST_TURNS = 60  # in case rounding makes two moves take turns
_WORTH_A_CHANGE = 1e-13  # of the chance; less is rounding


class _BestOdds:
    """For every pair of money and line bet, the chance with the best odds on one point.

    Each further step of odds moves the two outcomes by a fixed amount, so the choices lie on a line in the
    table of outcomes. The best of a stretch of that line is the better of two stretches whose length is a
    power of two, and those are found for all lines at once by doubling.
    """

    def __init__(self, odds: PointOdds, money: Array, stakes: Array, goal: int) -> None:
        self._odds, self._pairs = odds, len(money)
        self._queries: dict[int, list[tuple[Array, Array, Array]]] = defaultdict(list)
        stake, win = odds.step
        most = np.minimum(np.take(odds.most, stakes), money - stakes)
        for part, payout in enumerate(odds.parts):
            won, lost = money + stakes + payout, money - stakes - part
            # Odds past those that reach the goal only risk more.
            steps = np.minimum((most - part) // stake, np.maximum(0, -((won - goal) // win))) + 1
            powers = np.frexp(np.maximum(steps, 0))[1] - 1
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
        odds, goal = self._odds, len(chances) - 1
        table = np.add.outer(odds.wins * chances, (1 - odds.wins) * chances)  # by money if won, and if lost
        best = np.zeros(self._pairs)
        for power in range(max(self._queries) + 1):
            if power:
                stake, win = (amount * 2 ** (power - 1) for amount in odds.step)
                further = table[np.minimum(np.arange(goal + 1) + win, goal), : goal + 1 - stake]
                np.maximum(table[:, stake:], further, out=table[:, stake:])
            for pairs, first, last in self._queries[power]:
                best[pairs] = np.maximum(best.take(pairs), np.maximum(table.take(first), table.take(last)))
        return best


def _with_best_odds(line: LineBet, money: int, stake: int, chances: Array) -> Move:
    def best(odds: PointOdds) -> int:
        stakes = np.arange(min(odds.most[stake], money - stake) + 1)
        stakes = stakes[odds.allows(stakes)]
        won = chances.take(money + stake + odds.payouts(stakes), mode="clip")
        found = odds.wins * won + (1 - odds.wins) * chances[money - stake - stakes]
        return int(stakes[np.argmax(found >= found.max() * (1 - _WORTH_A_CHANGE / 100))])

    amounts = {id(odds): best(odds) for odds in {id(odds): odds for _, odds in line.points.values()}.values()}
    return Move(line, stake, {point: amounts[id(odds)] for point, (_, odds) in line.points.items()})


class _Policy:
    """A move for each amount of money that can bet, and what they come to."""

    def __init__(self, aim: Aim, chip: int) -> None:
        self.spare = aim.bankroll % chip  # cents that are never bet
        self.goal, self.least = -((self.spare - aim.goal) // chip), -(-DOLLAR * aim.rules.minimum // chip)
        self._lines = [line_bet(aim, bet, chip, self.goal) for bet in aim.bets]
        levels = np.arange(self.least, self.goal)
        # A stake past the one that reaches the goal only risks more.
        most = np.minimum(
            np.minimum(levels, aim.largest_stake // chip), np.maximum(self.goal - levels, self.least)
        )
        counts = most - self.least + 1
        self._starts, self._money = counts.cumsum() - counts, levels.repeat(counts)
        self._stakes = np.arange(counts.sum()) - self._starts.repeat(counts) + self.least
        different = {odds for line in self._lines for _, odds in line.points.values()}
        self._best_odds = {odds: _BestOdds(odds, self._money, self._stakes, self.goal) for odds in different}
        self.moves: dict[int, Move] = {}
        self._outcomes = np.zeros((len(levels), self.goal + 2))  # by money; last, the chips beyond the goal
        self.chances = np.arange(self.goal + 1) / self.goal

    def _after_each_stake(self, line: LineBet) -> Array:
        money, stakes, chances = self._money, self._stakes, self.chances
        found = line.wins * chances.take(money + stakes, mode="clip") + line.loses * chances.take(
            money - stakes
        )
        alike: dict[PointOdds, float] = defaultdict(float)
        for chance, odds in line.points.values():
            alike[odds] += chance
        after: Array = found + sum(
            chance * self._best_odds[odds].chances(chances) for odds, chance in alike.items()
        )
        return after

    def improve(self) -> int:
        """Change each move that can be bettered, and return how many were."""
        found = np.array([self._after_each_stake(line) for line in self._lines])
        changed = 0
        for at, choices in enumerate(np.split(found, self._starts[1:], axis=1)):
            money, best = self.least + at, choices.max()
            if money not in self.moves or best > self.chances[money] * (1 + _WORTH_A_CHANGE):
                stake, line = divmod(
                    int(np.argmax(best * (1 - _WORTH_A_CHANGE / 10) <= choices.T)), len(self._lines)
                )
                move = _with_best_odds(self._lines[line], money, self.least + stake, self.chances)
                changed += move != self.moves.get(money)
                self.moves[money], self._outcomes[at] = move, 0
                for end, chance in move.outcomes(money):
                    self._outcomes[at, min(end, self.goal)] += chance
                    self._outcomes[at, -1] += chance * max(0, end - self.goal)
        self.chances = np.concatenate([np.zeros(self.least), self.totals(self._outcomes[:, self.goal]), [1]])
        return changed

    def totals(self, each_game: Array) -> Array:
        """By money that can bet: the sum of something over all the games until the end."""
        going_on = self._outcomes[:, self.least : self.goal]
        return np.linalg.solve(np.eye(len(going_on)) - going_on, each_game)

    def mean_ends(self) -> Array:
        """By money that can bet: the chips at the end, on average."""
        ends = np.append(np.arange(self.goal + 1.0), 1)
        ends[self.least : self.goal] = 0
        return self.totals(self._outcomes @ ends)


def best_play(aim: Aim) -> Job[Plan]:
    """The best line play in the finest chips that time allows, and in finer ones for a near goal."""
    chip = aim.chip()
    if not is_too_coarse(aim, chip):
        return (yield from _in_chips(aim, chip))
    coarse = yield from part_of(_in_chips(aim, chip), 0, 2)
    return (yield from part_of(with_finer_chips(coarse), 1, 2))


def _in_chips(aim: Aim, chip: int) -> Job[Plan]:
    """The best line play in chips of this many cents."""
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


def pocket_card(aim: Aim) -> Job[Plan]:
    """The best play in $5 chips, or for a far goal in larger ones."""
    return _in_chips(aim, aim.chip(multiple_of=5))


def with_boldest(aim: Aim) -> Job[tuple[Plan, str]]:
    """The best play; and where the line bet is capped, what the cap costs, in words."""
    if not aim.most:
        return (yield from best_play(aim)), ""
    capped = yield from part_of(best_play(aim), 0, 2)
    bold = yield from part_of(best_play(replace(aim, most=None)), 1, 2)
    return capped, f"With no cap, the chance would be {chance_words(bold.chance)}, in {bold.lasts}."
