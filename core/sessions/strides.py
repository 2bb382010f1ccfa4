"""Several rolls in one look-up, for sessions whose money is far enough from any limit.

A state's usual row is its widest. A stride is what a few rolls in turn do, all in usual rows and with
no upset. Most runs of rolls do the same as many others, so strides are few, and an index gives the
stride for a state and a run.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np

from core.arrays import Array, Lanes, look_up
from core.dice import FACES
from core.sessions.moves import MOST_NET, Moves
from core.sessions.state_table import BROKE, OVER, StateTable
from core.sessions.throws import Throw

_LONGEST = 4  # rolls
_MOST_RUNS = 2**16  # from one state, so that a run's number fits 16 bits
_MOST_INDEXED = 1_000_000  # states times runs
_MOST_TRIED = 60_000  # strides times columns, before those that are alike are merged
_NEVER = 2**31 - 1  # a net that no session has
_COMMON = 0.1  # of runs. A layer of luck that fewer have is added only where it is needed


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
    fresh = np.array([OVER, BROKE, table.start])
    while fresh.size:
        met[fresh] = True
        reached = np.unique(following[usual.take(fresh)])
        fresh = reached[~met.take(reached) & (usual.take(reached) >= 0)]
    return met.nonzero()[0]


class StrideIndex:
    """The longest strides that a table's size allows, which may be of one roll."""

    def __init__(self, moves: Moves) -> None:
        table = self._table = moves.table
        usual = _usual_rows(table)
        states = _usual_states(table, usual)
        # One start more, which holds for no net, stands for every other state.
        strides, index = Strides(np.append(states, OVER)), np.arange(len(states) + 1)
        strides.low[-1] = _NEVER
        self.rolls = 0
        while self.rolls < _LONGEST and table.width ** (self.rolls + 1) <= _MOST_RUNS:
            if len(index) * table.width > _MOST_INDEXED or len(strides.gain) * table.width > _MOST_TRIED:
                break
            strides, places = strides.longer(moves, usual).merged()
            index = places.reshape(-1, table.width)[index].ravel()
            self.rolls += 1
        self._index, self.strides = index.astype(np.uint16), strides
        self._firsts = np.full(table.states + 1, len(states) * table.width**self.rolls)
        self._firsts[states] = np.arange(len(states)) * table.width**self.rolls

        strides.low, strides.high = (
            net.clip(-_NEVER, _NEVER).astype(np.int32) for net in (strides.low, strides.high)
        )
        self.has_ceilings = bool(((strides.high < _NEVER) & (strides.low < _NEVER)).any())
        shares = (strides.luck != 0) @ np.bincount(index, minlength=len(strides.gain)) / len(index)
        self.common_layers = int(np.count_nonzero(shares > _COMMON))
        rare = strides.luck[self.common_layers :].any(axis=0) & (strides.low < _NEVER)
        self.first_rare = len(rare) - int(np.count_nonzero(rare))  # of the strides with further layers

    def _columns(self, throw: Throw) -> Array:
        """As `column_of` gives them. Arithmetic on 16 bits is several times faster than a look-up."""
        codes = throw.all_codes()
        if self._table.program.faces:
            return codes
        columns: Array = codes // len(FACES)
        columns *= len(FACES) - 1
        return np.subtract(codes, columns, out=columns)

    def find(self, states: Array, ids: Array, throws: Sequence[Throw]) -> tuple[Array, list[Array]]:
        """The stride of each of these sessions, and each throw's columns for the whole batch."""
        columns = [self._columns(throw) for throw in throws]
        runs = columns[0].copy()
        for later in columns[1:]:
            runs *= self._table.width
            runs += later
        places = self._firsts.take(states, mode="clip")
        places += runs if len(ids) == len(runs) else look_up(runs, ids)
        return look_up(self._index, places).astype(np.intp), columns
