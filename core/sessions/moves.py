"""A state table packed for speed: what every roll needs of a cell, in as few look-ups as can be."""

import numpy as np

from core.arrays import Growing
from core.sessions.state_table import StateTable, TooLarge

MOST_NET = 2**30  # cents, so that a net and a drawdown fit 32 bits
BETWEEN_CARRIES = 128  # rolls for which the packed totals cannot overflow
_LARGEST = MOST_NET // BETWEEN_CARRIES // 2  # that one roll may gain, or have on the felt
_MOST_32 = 2**31 - 1


class Moves:
    """By cell. One may name a usual row that has since been bettered, which is slower and never wrong."""

    def __init__(self, table: StateTable) -> None:
        self.table = table
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.usual = Growing()  # the first cell of the next state's usual row
        self.low, self.high = Growing(np.int32), Growing(np.int32)  # the nets for which that row holds
        self.gain = Growing(np.int32)
        self.totals = Growing()  # the stakes on the felt in the upper half, and those decided in the lower
        self.has_ceilings = False
        self._fresh_at = self.table.cells

    def keep_up(self, growth: float) -> None:
        """Take in the table's new cells; or all of them again, if it has grown this much."""
        table = self.table
        if table.cells > growth * self._fresh_at:
            self._start_afresh()
        cells = slice(len(self.gain.all), None)
        following, gain = table.following.all[cells], table.gain.all[cells]
        if not gain.size:
            return
        wagered, on_felt = table.wagered.all[cells], table.on_felt.all[cells]
        if max(np.abs(gain).max(), wagered.max(), on_felt.max()) > _LARGEST:
            raise TooLarge
        low, high = (bound.all.take(following) for bound in (table.usual_low, table.usual_high))
        self.usual.extend(table.usual_cell.all.take(following))
        # A window that holds no net is given only a floor, so that most systems need no ceiling checked.
        self.low.extend(np.where(low > high, _MOST_32, low.clip(-_MOST_32, _MOST_32)))
        self.high.extend(high.clip(-_MOST_32, _MOST_32))
        self.has_ceilings |= bool(((low <= high) & (high < _MOST_32)).any())
        self.gain.extend(gain)
        self.totals.extend((on_felt << 32) + wagered)
