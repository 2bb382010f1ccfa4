"""Find a state table's rows without a search.

A row holds for one state and a window of money. Most states have one wide row, for a player who can afford
every bet, and narrow ones for a player who is nearly out of money.
"""

import math

import numpy as np

from core.sessions.state_table import FARTHEST, StateTable
from core.stats.arrays import Array, Growing, look_up
from core.text.formatting import DOLLAR

_SLOTS = 256  # nearly every row but a state's widest is for fewer dollars than this
_BYTES_PER_SLOT = 6  # with the spare room of a growing array
_FARTHEST_DOLLAR = 2**24  # so that slots fit 32 bits


class RowFinder:
    """An index of rows by state and by whole dollars.

    Each state has a run of slots: one for each of the smallest amounts that a player can have, one for all
    below those, and one for all above. A slot holds the first cell of its row.
    """

    def __init__(self, state_table: StateTable) -> None:
        self._state_table = state_table
        self._rows = 0  # how many have been entered
        self._first_cells = Growing(np.int32)  # by state and slot; -1 where no one row holds for the slot
        self._zeros = Growing()  # by state, the slot that a net of zero would have
        bankroll = math.ceil(state_table.template.bankroll / DOLLAR)
        self._least = -min(bankroll, _FARTHEST_DOLLAR) - 1  # the net of the first slot, in dollars
        # NumPy is slow to take in a Python number, and this is asked for a few hundred lanes at a time.
        self._dollar = np.array(DOLLAR, np.int32)
        self._most = np.array(self._least + _SLOTS - 1, np.int32)
        cents = DOLLAR * (self._least + np.arange(_SLOTS))
        spare = 0 if state_table.template.setup.rules.rounding == "dollar" else DOLLAR - 1
        # The least and the greatest net of each slot, in cents.
        self._lows = np.append(-FARTHEST, cents[1:])
        self._highs = np.append(cents[:-1] + spare, FARTHEST)

    def first_cells(self, states: Array, nets: Array) -> Array:
        """Return the first cell of the row for each state with that net, or -1 if the index has none."""
        dollars = np.minimum(nets // self._dollar, self._most)
        if self._state_table.template.credit:
            np.maximum(dollars, self._least, out=dollars)
        slots = look_up(self._zeros.all, states)
        slots += dollars
        return look_up(self._first_cells.all, slots).astype(np.intp)

    def keep_up(self) -> None:
        """Enter the states and rows that the state table has gained."""
        state_table = self._state_table
        state_table.borrowed_bytes = _BYTES_PER_SLOT * _SLOTS * state_table.states
        state_table.check_size()
        states = np.arange(len(self._zeros.all), state_table.states)
        self._zeros.extend(states * _SLOTS - self._least)
        self._first_cells.extend(np.full(len(states) * _SLOTS, -1, np.int32))
        rows = np.arange(self._rows, len(state_table.state.all))
        self._rows = len(state_table.state.all)
        # Each row fills the run of slots that lie wholly inside its window of money.
        starts = self._lows.searchsorted(state_table.low.all.take(rows))
        counts = np.maximum(self._highs.searchsorted(state_table.high.all.take(rows), "right") - starts, 0)
        starts += state_table.state.all.take(rows) * _SLOTS - (counts.cumsum() - counts)
        slots = starts.repeat(counts) + np.arange(counts.sum())
        self._first_cells.all[slots] = (rows * state_table.width).repeat(counts)
