"""Find a state table's rows without a search: by state, and by the dollar for a player who is short."""

import numpy as np

from core.sessions.state_table import FARTHEST, StateTable
from core.stats.arrays import Array, Growing, look_up
from core.text.formatting import DOLLAR

PLACES = 256  # nearly every row but a state's widest is for fewer dollars than this
_FARTHEST_DOLLAR = 2**24  # so that places fit 32 bits


class RowFinder:
    """Each state has a place for each of the least amounts, one for all below and one for all above."""

    def __init__(self, table: StateTable) -> None:
        self._table, self._rows = table, 0
        self._first_cells = Growing(np.int32)  # by state and place; -1 where no one row holds for the place
        self._zeros = Growing()  # by state, the place that a net of zero would have
        self._least = -min(-(-table.template.bankroll // DOLLAR), _FARTHEST_DOLLAR) - 1  # dollars
        # NumPy is slow to take in a Python number, and this is asked for a few hundred lanes at a time.
        self._dollar, self._most = np.array(DOLLAR, np.int32), np.array(self._least + PLACES - 1, np.int32)
        cents = DOLLAR * (self._least + np.arange(PLACES))
        spare = 0 if table.template.setup.rules.rounding == "dollar" else DOLLAR - 1
        self._lows, self._highs = np.append(-FARTHEST, cents[1:]), np.append(cents[:-1] + spare, FARTHEST)

    def first_cells(self, states: Array, nets: Array) -> Array:
        """Of the row for each state with that net, or -1."""
        dollars = np.minimum(nets // self._dollar, self._most)
        if self._table.template.credit:
            np.maximum(dollars, self._least, out=dollars)
        places = look_up(self._zeros.all, states)
        places += dollars
        return look_up(self._first_cells.all, places).astype(np.intp)

    def keep_up(self) -> None:
        """Take in the table's new states and rows."""
        table = self._table
        table.borrowed_bytes = 6 * PLACES * table.states
        table.check_size()
        states = np.arange(len(self._zeros.all), table.states)
        self._zeros.extend(states * PLACES - self._least)
        self._first_cells.extend(np.full(len(states) * PLACES, -1, np.int32))
        rows, self._rows = np.arange(self._rows, len(table.state.all)), len(table.state.all)
        starts = self._lows.searchsorted(table.low.all.take(rows))
        counts = np.maximum(self._highs.searchsorted(table.high.all.take(rows), "right") - starts, 0)
        starts += table.state.all.take(rows) * PLACES - (counts.cumsum() - counts)
        places = starts.repeat(counts) + np.arange(counts.sum())
        self._first_cells.all[places] = (rows * table.width).repeat(counts)
