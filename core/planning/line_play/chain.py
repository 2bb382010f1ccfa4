"""Repeat the step until the goal is reached or the money is gone.

Fixed moves make a Markov chain on the player's money, in chips. Its equations say that the total of a figure
from any amount is that figure for one game, plus the total from wherever the game leads.
"""

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.line_play.games import COME_OUT
from core.planning.line_play.step import Way, value
from core.stats.arrays import Array
from core.text.errors import InputError
from core.work.jobs import Job

_MOST_DIRECT_WORK = 5_000_000_000  # the amounts, times the square of the widest swing
_SMALLEST_BLOCK = 32  # smaller ones cost more in calls than they save in arithmetic
_MOST_STEPS = 3_000
_PRECISION = 1e-14  # of the largest total


class TooSlowToSolve(InputError):
    """A play mixes large bets with so many small ones that its chance cannot be found in good time."""


class _Band:
    """The chain's equations for the `amounts` from 0, where no game moves the money by more than `width`.

    They are cut into blocks of that width, so each involves only the block below, itself and the block above.
    """

    def __init__(self, ways: list[Way], amounts: int, width: int) -> None:
        self._amounts, self._width = amounts, width
        ends = np.array([way.ends for way in ways]).T
        goes_on = (ends >= 0) & (ends < amounts)
        self._chances = goes_on * np.array([np.broadcast_to(way.chance, amounts) for way in ways]).T
        block, row = np.divmod(np.arange(amounts)[:, None], width)
        self._places = 3 * width * row + goes_on * (ends - (block - 1) * width)

    def _block(self, first: int) -> tuple[Array, Array, Array]:
        """Return the chances of going from the block that starts here to the one below, itself and above."""
        width, rows = self._width, slice(first, first + self._width)
        own, above = min(width, self._amounts - first), min(2 * width, self._amounts - first)
        flat = np.bincount(self._places[rows].ravel(), self._chances[rows].ravel(), 3 * width * own)
        chances = flat.reshape(own, 3 * width)
        return chances[:, :width], chances[:, width : width + own], chances[:, width + own : width + above]

    def solve(self, each_game: Array) -> Job[Array]:
        """Eliminate each block from the one above it, and then put the totals back from the top down."""
        blocks: list[tuple[Array, Array]] = []  # for each: how it depends on the block above, and the rest
        for first in range(0, self._amounts, self._width):
            yield 0
            (below, own, above), known = self._block(first), each_game[first : first + self._width]
            if blocks:
                own, known = own + below @ blocks[-1][0], known + below @ blocks[-1][1]
            solved = np.linalg.solve(np.eye(len(own)) - own, np.hstack([above, known]))
            blocks.append((solved[:, : above.shape[1]], solved[:, above.shape[1] :]))
        totals = [blocks.pop()[1]]
        for on_above, rest in reversed(blocks):
            totals.append(rest + on_above @ totals[-1])
        return np.vstack(totals[::-1])


def _joined(ways: list[Way]) -> list[Way]:
    """Join the ways that leave the same money. With no limit on time, their stages make no difference."""
    joined: dict[bytes, Way] = {}
    for way in ways:
        key = way.ends.tobytes()
        earlier = joined[key].chance if key in joined else 0
        joined[key] = Way(COME_OUT, earlier + way.chance, way.ends)
    return list(joined.values())


class Chain:
    """Where one game leads from each amount in `chips.playing`."""

    def __init__(self, chips: Chips, ways: list[Way]) -> None:
        self._chips = chips
        self._ways = _joined(ways)

    def after_one_game(self, by_money: Array) -> Array:
        """Return the average, after one game, of a figure that is given for each amount from 0."""
        return value(self._ways, [by_money])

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
            overlap = _dot(shadow, error)
            for _ in steps:
                yield 0
                moved = self._first_game(direction)
                stride = overlap / _dot(shadow, moved)
                totals, error = totals + stride * direction, error - stride * moved
                if _is_small(error, totals):
                    break
                smoothed = self._first_game(error)
                weight = _dot(smoothed, error) / _dot(smoothed, smoothed)
                totals, error = totals + weight * error, error - weight * smoothed
                earlier, overlap = overlap, _dot(shadow, error)
                if not overlap or not weight:
                    break
                direction = error + overlap / earlier * stride / weight * (direction - weight * moved)
        raise TooSlowToSolve("This play takes too many games to work out. Try a nearer goal.")


def _dot(first: Array, second: Array) -> np.float64:
    """Multiply two vectors. In a script `@` would wake threads for it, which costs far more than it saves."""
    return np.float64(np.einsum("i,i", first, second))


def _is_small(error: Array, totals: Array) -> bool:
    return bool(np.abs(error).max() <= _PRECISION * np.abs(totals).max())
