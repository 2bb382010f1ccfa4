"""Play several rolls in one look-up, for sessions whose money is far enough from any limit.

A state's usual row in the state table is the one with the widest window of money. A run is a few rolls in
turn. A stride is what a run does from one state, if it keeps to usual rows and adds nothing to the rare
totals (no bet is cut, skipped or played out). Most runs do the same as many others, so strides are few, and
an index gives the stride for a state and a run.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np

from core.game.dice import FACES
from core.sessions.sampler.packed_table import MOST_NET, PackedTable
from core.sessions.state_table import ENDINGS, OVER, StateTable
from core.sessions.throws import Throw
from core.stats.arrays import Array, Lanes, distinct, look_up

_MOST_RUNS = 2**16  # so that a run of rolls has a number in 16 bits
_MOST_PLACES = 2_000_000  # in the index
_MOST_STRIDES = 5_000  # more fall out of the cache, and are slower than shorter ones
_NEVER = 2**31 - 1  # a net that no session has


class Strides(Lanes):
    """A set of strides, with an entry for each in every array. New ones are of no rolls.

    Money is cents, counted from the net before the stride's first roll.
    """

    def __init__(self, states: Array) -> None:
        self.following = states
        self.low = np.full(len(states), -_NEVER)  # the nets for which it holds
        self.high = -self.low
        self.gain, self.drawdown = np.zeros((2, len(states)), np.int32)
        self.lowest = np.full(len(states), MOST_NET, np.int32)  # of the nets after each settlement
        self.highest = -self.lowest
        self.totals = np.zeros(len(states), np.int64)
        self.luck = np.zeros(len(states))

    def longer(self, packed: PackedTable, usual: Array) -> Self:
        """Return each of these strides followed by each possible roll. `usual` is each state's row, or -1."""
        state_table = packed.state_table
        after = self.only(np.arange(len(self.gain)).repeat(state_table.width))
        rows = usual.take(after.following)
        cells = rows * state_table.width + np.tile(np.arange(state_table.width), len(self.gain))
        after.low = np.maximum(after.low, state_table.low.all.take(rows) - after.gain)
        after.high = np.minimum(after.high, state_table.high.all.take(rows) - after.gain)
        is_rare = packed.rare_totals.all.take(cells) != 0
        after.low[(rows < 0) | (after.low > after.high) | is_rare] = _NEVER
        after.following = state_table.following.all.take(cells)
        after.gain += packed.gain.all.take(cells)
        settled = after.gain - state_table.late_gain.all.take(cells).astype(np.int32)
        after.lowest = np.minimum(after.lowest, settled)
        after.highest = np.maximum(after.highest, settled)
        after.drawdown = np.maximum(after.drawdown, after.highest - settled)
        after.totals += packed.totals.all.take(cells)
        after.luck += state_table.luck.all.take(cells)
        return after

    def merged(self) -> tuple[Self, Array]:
        """Return these strides without repeats, and the number that each of the old ones now has."""
        fields = [array.reshape(-1, 1).view(np.uint8) for array in vars(self).values()]
        keys = np.hstack(fields)
        keys[self.low == _NEVER] = 0  # those that never hold are all alike
        keys = keys.view(f"V{keys.shape[1]}").ravel()
        _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
        return self.only(firsts), places


def _usual_rows(state_table: StateTable) -> Array:
    """Return the row with the widest window for each state, or -1 for a state that has no row."""
    rows = np.argsort(state_table.high.all - state_table.low.all, kind="stable")[::-1]
    states, widest = np.unique(state_table.state.all.take(rows), return_index=True)
    usual = np.full(state_table.states, -1)
    usual[states] = rows.take(widest)
    return usual


def _usual_states(state_table: StateTable, usual: Array) -> Array:
    """Return the states that a session can reach through usual rows alone."""
    following = state_table.following.all.reshape(-1, state_table.width)
    met = np.zeros(state_table.states, bool)
    fresh = np.array([*ENDINGS, state_table.start])
    while fresh.size:
        met[fresh] = True
        reached = distinct(following[usual.take(fresh)].ravel())
        fresh = reached[~met.take(reached) & (usual.take(reached) >= 0)]
    return met.nonzero()[0]


def _longest_strides(
    packed: PackedTable, usual: Array, strides: Strides, states: int
) -> tuple[Strides, list[Array]]:
    """Lengthen the strides a roll at a time, for as long as they and their index stay small.

    Return them with a grid for each roll added, which gives the longer stride for a shorter one and a
    column.
    """
    width = packed.state_table.width
    steps: list[Array] = []
    while len(strides.gain) <= _MOST_STRIDES:
        runs = width ** (len(steps) + 1)
        if runs > _MOST_RUNS or states * runs > _MOST_PLACES:
            break
        longer, places = strides.longer(packed, usual).merged()
        if len(longer.gain) > _MOST_STRIDES:
            break
        strides = longer
        steps.append(places.astype(np.uint16).reshape(-1, width))
    return strides, steps


class StrideIndex:
    """The longest strides that a state table's size allows, which may be of no rolls at all."""

    def __init__(self, packed: PackedTable) -> None:
        state_table = self._state_table = packed.state_table
        usual = _usual_rows(state_table)
        states = _usual_states(state_table, usual)
        # One start more, which holds for no net, stands for every other state.
        starts = Strides(np.append(states, OVER))
        starts.low[-1] = _NEVER
        firsts = np.full(states.max() + 2, len(states))
        firsts[states] = np.arange(len(states))
        strides, steps = _longest_strides(packed, usual, starts, len(firsts))
        self.strides = strides
        self.rolls = len(steps)
        index = firsts
        for step in steps:
            index = step[index]  # this adds an axis, for the column of one more roll
        self._index = index.ravel()  # by state and run

        strides.low = strides.low.clip(-_NEVER, _NEVER).astype(np.int32)
        strides.high = strides.high.clip(-_NEVER, _NEVER).astype(np.int32)
        # Without a win limit or a goal, no stride has a highest net, and that test can be left out.
        self.has_ceilings = bool(((strides.high < _NEVER) & (strides.low < _NEVER)).any())

    def _columns(self, throw: Throw) -> Array:
        """Return each session's column for this roll. Arithmetic on bytes is far faster than `column_of`."""
        codes = throw.all_codes()
        if self._state_table.program.faces:
            return codes
        # A code is 6a + b for faces a and b counted from 0, and the column of its total is a + b.
        surplus = codes // len(FACES)
        surplus *= len(FACES) - 1
        columns: Array = np.subtract(codes, surplus, out=surplus)
        return columns

    def find(self, states: Array, ids: Array, throws: Sequence[Throw]) -> tuple[Array, list[Array]]:
        """Return the stride of each session in `ids`, and each throw's columns for all the sessions."""
        width = self._state_table.width
        columns = [self._columns(throw) for throw in throws]
        runs = columns[0].astype(np.uint16)
        for each in columns[1:]:
            runs *= width
            runs += each
        places = states * width**self.rolls
        places += runs if len(ids) == len(runs) else look_up(runs, ids)
        # A state past the end of the index is clipped to its last place, which holds for no net.
        return self._index.take(places, mode="clip").astype(np.intp), columns
