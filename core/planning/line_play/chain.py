"""Repeat the step until the goal is reached or the money is gone.

Fixed moves make a Markov chain on the player's money, in chips. Its equations say that the total of a figure
from any amount is that figure for one game, plus the total from wherever the game leads.
"""

from typing import NamedTuple

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.line_play.step import Way, value
from core.stats.arrays import Array
from core.text.errors import InputError
from core.work.jobs import Job

_MOST_DIRECT_WORK = 5_000_000_000  # the amounts, times the square of the widest swing
_SMALLEST_BLOCK = 48  # smaller ones cost more in calls than they save in arithmetic
_MOST_STEPS = 3_000
_PRECISION = 1e-14  # of the largest total


class TooSlowToSolve(InputError):
    """A play mixes large bets with so many small ones that its chance cannot be found in good time."""


class _Band(NamedTuple):
    """The chain's equations, where no game moves the money by more than `width`."""

    ways: list[Way]
    amounts: int
    width: int

    def _rows(self, first: int) -> Array:
        """Return a block of equations. Its columns are the block below, its own and the block above."""
        rows = np.arange(min(self.width, self.amounts - first))
        equations = np.eye(len(rows), 2 * self.width + len(rows), self.width)
        for way in self.ways:
            ends = way.ends[first + rows]
            goes_on = (ends >= 0) & (ends < self.amounts)
            chances = np.broadcast_to(way.chance, self.amounts)[first + rows]
            equations[rows[goes_on], ends[goes_on] - first + self.width] -= chances[goes_on]
        return equations[:, : self.width + min(2 * self.width, self.amounts - first)]

    def solve(self, each_game: Array) -> Job[Array]:
        """Eliminate each block from the one above it, and then put the totals back from the top down."""
        width = self.width
        blocks: list[list[Array]] = []  # for each: how it depends on the block above, and the rest
        for first in range(0, self.amounts, width):
            yield 0
            equations, known = self._rows(first), each_game[first : first + width]
            below, own, above = np.hsplit(equations, [width, width + len(equations)])
            if blocks:
                own, known = own - below @ blocks[-1][0], known - below @ blocks[-1][1]
            blocks.append(np.hsplit(np.linalg.solve(own, np.hstack([above, known])), [above.shape[1]]))
        totals = [blocks.pop()[1]]
        for on_above, rest in reversed(blocks):
            totals.append(rest - on_above @ totals[-1])
        return np.vstack(totals[::-1])


class Chain:
    """Where one game leads from each amount in `chips.playing`."""

    def __init__(self, chips: Chips, ways: list[Way]) -> None:
        self._chips = chips
        self._ways = ways
        self._stages = 1 + max(way.stage for way in ways)

    def after_one_game(self, by_money: Array) -> Array:
        """Return the average, after one game, of a figure that is given for each amount from 0."""
        return value(self._ways, [by_money] * self._stages)

    def chances(self) -> Job[Array]:
        """Return the chance of the goal from each amount, from 0 to the goal."""
        chances: Array = (np.arange(self._chips.count) == self._chips.goal).astype(float)
        (totals,) = yield from self.totals([self.after_one_game(chances)])
        chances[self._chips.playing] = totals.clip(0, 1)
        return chances

    def totals(self, each_game: list[Array]) -> Job[list[Array]]:
        """Given figures for one game from each amount, return their expected sums over all later games.

        Small bets make a long chain, which elimination solves at once. Large bets make a short one, for which
        iteration is quicker.
        """
        money, least, goal = self._chips.playing, self._chips.least, self._chips.goal
        swing = max(int(np.abs(way.ends.clip(least, goal) - money).max()) for way in self._ways)
        if len(money) * swing**2 <= _MOST_DIRECT_WORK:
            from_least = [way._replace(ends=way.ends - least) for way in self._ways]
            band = _Band(from_least, len(money), max(swing, _SMALLEST_BLOCK))
            return list((yield from band.solve(np.column_stack(each_game))).T)
        found = []
        for figure in each_game:
            found.append((yield from self._iterate(figure)))
        return found

    def _first_game(self, totals: Array) -> Array:
        """Subtract from these totals what later games are expected to add, leaving the first game's part."""
        first: Array = totals - self.after_one_game(
            np.concatenate([np.zeros(self._chips.least), totals, [0]])
        )
        return first

    def _iterate(self, each_game: Array) -> Job[Array]:
        """Find the totals by BiCGSTAB, begun afresh whenever rounding has led it astray.

        In that method's usual notation, `error` is r, `shadow` is r-hat, `direction` is p, `overlap` is rho,
        `stride` is alpha and `weight` is omega.
        """
        totals = np.zeros(len(each_game))
        steps = iter(range(_MOST_STEPS))  # both loops draw on this one allowance
        for _ in steps:
            error = each_game - self._first_game(totals)
            if _is_small(error / 10, totals):
                return totals
            direction = error
            shadow = error + np.abs(error).mean()  # an error that is mostly zeros would break it down
            overlap = shadow @ error
            for _ in steps:
                yield 0
                moved = self._first_game(direction)
                stride = overlap / (shadow @ moved)
                totals, error = totals + stride * direction, error - stride * moved
                if _is_small(error, totals):
                    break
                smoothed = self._first_game(error)
                weight = (smoothed @ error) / (smoothed @ smoothed)
                totals, error = totals + weight * error, error - weight * smoothed
                earlier, overlap = overlap, shadow @ error
                if not overlap or not weight:
                    break
                direction = error + overlap / earlier * stride / weight * (direction - weight * moved)
        raise TooSlowToSolve("This play takes too many games to work out. Try a nearer goal.")


def _is_small(error: Array, totals: Array) -> bool:
    return bool(np.abs(error).max() <= _PRECISION * np.abs(totals).max())
