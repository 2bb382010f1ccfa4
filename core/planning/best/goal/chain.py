"""Compute a plan's figures from every dollar of money, where a square matrix of them would be too large.

A plan is a Markov chain on the player's money. Each game has only a few outcomes, so the chain's equations
can be solved by iteration, without ever writing out their matrix.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from core.planning.best.games import Move
from core.stats.arrays import Array
from core.work.jobs import Job

_MOST_WORK = 400_000_000  # outcomes looked up, for one figure
_MOST_STEPS = 4_000
_PRECISION = 1e-14  # of the largest total


class Chain:
    """Where one game of a plan can lead from each dollar of money, and with what chance.

    `places[d]` is the index in `moves` of the move made with d dollars, or -1 if that is too little to bet.
    The last dollar is the goal.
    """

    def __init__(self, moves: Sequence[Move], places: Array) -> None:
        changes, chances = _outcome_grids(moves)
        goal = len(places) - 1
        playing = (places >= 0) & (places < len(moves))
        changes = changes.take(places, axis=1, mode="clip")
        self._chances = chances.take(places, axis=1, mode="clip") * playing
        self._ends = np.clip(np.arange(goal + 1) + changes, 0, goal)
        # Each of these is for one game, by the money in hand.
        self.reaching_goal = (self._chances * (self._ends == goal)).sum(axis=0)
        self.rolls = np.take([move.line.rolls for move in moves], places, mode="clip") * playing
        self.losses = -(self._chances * changes).sum(axis=0)

    def _first_game(self, totals: Array) -> Array:
        """Subtract from these totals what later games are expected to add, leaving the first game's part.

        This is the left side of the equations: the true totals are those for which it gives `each_game`.
        """
        first: Array = totals - np.einsum("ij,ij->j", self._chances, totals.take(self._ends))
        return first

    def totals(self, each_game: Array, progress: float) -> Job[Array | None]:
        """Given a figure for one game from each dollar, return its expected sum over all games from there on.

        Return None if that takes too long. `progress` is yielded unchanged at each step, so that the job can
        be cancelled. The method is BiCGSTAB, begun afresh whenever rounding has led it astray. In its usual
        notation, `error` is r, `shadow` is r-hat, `direction` is p, `overlap` is rho, `stride` is alpha and
        `weight` is omega.
        """
        totals = np.zeros(len(each_game))
        # Both loops draw on this one allowance of steps.
        steps = iter(range(min(_MOST_STEPS, _MOST_WORK // (2 * self._ends.size))))
        for _ in steps:
            error = each_game - self._first_game(totals)
            if _is_small(error / 10, totals):
                return totals
            direction = error
            shadow = error + np.abs(error).mean()  # an error that is mostly zeros would break it down
            overlap = shadow @ error
            for _ in steps:
                yield progress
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
        return None


def _is_small(error: Array, totals: Array) -> bool:
    return bool(np.abs(error).max() <= _PRECISION * np.abs(totals).max())


def _outcome_grids(moves: Sequence[Move]) -> tuple[Array, Array]:
    """Return the changes of money that the moves can bring, and their chances, in a column each."""
    columns = []
    for move in moves:
        column: dict[int, float] = defaultdict(float)
        for change, chance in move.outcomes(0):
            column[change] += chance
        columns.append(column)
    shape = max(map(len, columns)), len(moves)
    changes, chances = np.zeros(shape, np.int64), np.zeros(shape)
    for at, column in enumerate(columns):
        changes[: len(column), at] = list(column)
        chances[: len(column), at] = list(column.values())
    return changes, chances
