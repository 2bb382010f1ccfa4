"""Several rolls in one look-up, for sessions whose money is far enough from any limit.

A state's usual row is its widest. A stride is what a few rolls in turn do, all in usual rows and with
no upset. Most runs of rolls do the same as many others, so strides are few, and an index gives the
stride for a state and a run.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Self

import numpy as np

from core.game.dice import FACES
from core.sessions.sampler.packed_table import MOST_NET, Moves
from core.sessions.state_table import ENDINGS, OVER, StateTable
from core.sessions.throws import Throw
from core.stats.arrays import Array, Lanes, distinct, look_up

_MOST_RUNS = 2**16  # so that a run of rolls has a number in 16 bits
_MOST_PLACES = 2_000_000  # in the index
_MOST_STRIDES = 5_000  # more fall out of the cache, and are slower than shorter ones
_NEVER = 2**31 - 1  # a net that no session has
_COMMON = 0.2  # of runs. A layer of luck that fewer have is added only where it is needed


class Strides(Lanes):
    """A lane for each. Money is cents, counted from the net before the first roll."""

    def __init__(self, states: Array) -> None:
        self.following = states
        self.low = np.full(len(states), -_NEVER)  # the nets for which it holds
        self.high = -self.low
        self.gain, self.drawdown = np.zeros((2, len(states)), np.int32)
        self.lowest = np.full(len(states), MOST_NET, np.int32)  # of the nets after each settlement
        self.highest = -self.lowest
        self.routine = np.zeros(len(states), np.int64)
        self.luck = np.zeros((0, len(states)))  # each addition in turn, and then zeros

    def longer(self, moves: Moves, usual: Array) -> Self:
        """Each of these followed by each column. `usual` is each state's row, or -1."""
        table = moves.table
        after = self.only(np.arange(len(self.gain)).repeat(table.width))
        rows = usual.take(after.following)
        cells = rows * table.width + np.tile(np.arange(table.width), len(self.gain))
        after.low = np.maximum(after.low, table.low.all.take(rows) - after.gain)
        after.high = np.minimum(after.high, table.high.all.take(rows) - after.gain)
        after.low[(rows < 0) | (after.low > after.high) | (moves.upsets.all.take(cells) != 0)] = _NEVER
        after.following = table.following.all.take(cells)
        after.gain += moves.gain.all.take(cells)
        settled = after.gain - table.late_gain.all.take(cells).astype(np.int32)
        after.lowest, after.highest = np.minimum(after.lowest, settled), np.maximum(after.highest, settled)
        after.drawdown = np.maximum(after.drawdown, after.highest - settled)
        after.routine += moves.routine.all.take(cells)
        luck = np.vstack([after.luck, *(layer.all.take(cells) for layer in table.luck)])
        luck = np.take_along_axis(luck, np.argsort(luck == 0, axis=0, kind="stable"), axis=0)
        after.luck = luck[luck.any(axis=1)]
        return after

    def merged(self) -> tuple[Self, Array]:
        """Without repeats, and in the order of how often they add luck. Then where each has gone."""
        additions = np.count_nonzero(self.luck, axis=0).astype(np.uint8)
        fields = [np.atleast_2d(array).T.copy().view(np.uint8) for array in (additions, *vars(self).values())]
        keys = np.hstack(fields)
        keys[self.low == _NEVER] = 0
        keys = keys.view(f"V{keys.shape[1]}").ravel()
        _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
        return self.only(firsts), places


def _usual_rows(table: StateTable) -> Array:
    """By state, or -1."""
    rows = np.argsort(table.high.all - table.low.all, kind="stable")[::-1]
    states, widest = np.unique(table.state.all.take(rows), return_index=True)
    usual = np.full(table.states, -1)
    usual[states] = rows.take(widest)
    return usual


def _usual_states(table: StateTable, usual: Array) -> Array:
    """Those that a session can reach through usual rows alone."""
    following = table.following.all.reshape(-1, table.width)
    met = np.zeros(table.states, bool)
    fresh = np.array([*ENDINGS, table.start])
    while fresh.size:
        met[fresh] = True
        reached = distinct(following[usual.take(fresh)].ravel())
        fresh = reached[~met.take(reached) & (usual.take(reached) >= 0)]
    return met.nonzero()[0]


def _longest_strides(
    moves: Moves, usual: Array, strides: Strides, states: int
) -> tuple[Strides, list[Array]]:
    """With them, for each roll in turn, where each shorter stride goes with each column."""
    width, steps = moves.table.width, list[Array]()
    while len(strides.gain) <= _MOST_STRIDES:
        runs = width ** (len(steps) + 1)
        if runs > _MOST_RUNS or states * runs > _MOST_PLACES:
            break
        longer, places = strides.longer(moves, usual).merged()
        if len(longer.gain) > _MOST_STRIDES:
            break
        strides = longer
        steps.append(places.astype(np.uint16).reshape(-1, width))
    return strides, steps


class StrideIndex:
    """The longest strides that a table's size allows, which may be of no rolls at all."""

    def __init__(self, moves: Moves) -> None:
        table = self._table = moves.table
        usual = _usual_rows(table)
        states = _usual_states(table, usual)
        # One start more, which holds for no net, stands for every other state.
        starts = Strides(np.append(states, OVER))
        starts.low[-1] = _NEVER
        firsts = np.full(states.max() + 2, len(states))
        firsts[states] = np.arange(len(states))
        strides, steps = _longest_strides(moves, usual, starts, len(firsts))
        self.strides, self.rolls = strides, len(steps)
        self._index = reduce(lambda so_far, step: step[so_far], steps, firsts).ravel()  # by state and run

        strides.low, strides.high = (
            net.clip(-_NEVER, _NEVER).astype(np.int32) for net in (strides.low, strides.high)
        )
        self.has_ceilings = bool(((strides.high < _NEVER) & (strides.low < _NEVER)).any())
        chances: Array = np.ones(len(starts.gain))
        for step in steps:
            chances = np.bincount(step.ravel(), np.outer(chances, table.column_chances()[0]).ravel())
        shares = (strides.luck != 0) @ chances / chances.sum()
        self.common_layers = int(np.count_nonzero(shares > _COMMON))
        rare = strides.luck[self.common_layers :].any(axis=0) & (strides.low < _NEVER)
        self.first_rare = len(rare) - int(np.count_nonzero(rare))  # of the strides with further layers

    def _columns(self, throw: Throw) -> Array:
        """As `column_of` gives them, by lane. Arithmetic on bytes is far faster than a look-up."""
        codes = throw.all_codes()
        if self._table.program.faces:
            return codes
        surplus = codes // len(FACES)
        surplus *= len(FACES) - 1
        columns: Array = np.subtract(codes, surplus, out=surplus)
        return columns

    def find(self, states: Array, ids: Array, throws: Sequence[Throw]) -> tuple[Array, list[Array]]:
        """The stride of each of these sessions, and each throw's columns for every lane."""
        width, columns = self._table.width, [self._columns(throw) for throw in throws]
        runs = columns[0].astype(np.uint16)
        for each in columns[1:]:
            runs *= width
            runs += each
        places = states * width**self.rolls
        places += runs if len(ids) == len(runs) else look_up(runs, ids)
        # A state past the end of the index is clipped to its last place, which holds for no net.
        return self._index.take(places, mode="clip").astype(np.intp), columns
