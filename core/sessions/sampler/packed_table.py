"""Pack a state table's cells, so that playing a roll takes few look-ups.

A cell is what one roll does to one state. It adds to six counts, which are packed into two integers so that
one addition does the work of three. `totals` holds those that most rolls add to. `rare_totals` holds those
that few do: bets cut down to what the player could afford, bets skipped, and rolls spent playing out the
last bets of a session that has ended.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from core.sessions.sampler.row_finder import RowFinder
from core.sessions.state import Outcomes
from core.sessions.state_table import StateTable, TooLarge
from core.stats.arrays import Array, Growing
from core.text.formatting import DOLLAR

MOST_NET = 2**30  # cents, so that a net and a drawdown fit 32 bits
ROLLS_BETWEEN_UNPACKINGS = 256  # rolls for which the packed totals cannot overflow
_LARGEST = MOST_NET // ROLLS_BETWEEN_UNPACKINGS // 2  # that one roll may gain, or have on the felt
# The bits of each running total, packed to be added in one step. Stakes are whole dollars.
_TOTAL_BITS = (26, 26, 11)  # the stakes decided, the stakes on the felt, and the rolls
_RARE_TOTAL_BITS = (24, 24, 11)  # cuts, skips, and the rolls spent playing out


def _pack(totals: Sequence[Array], widths: Sequence[int]) -> Array:
    """Put several counts side by side in one integer, giving each its width in bits."""
    packed = np.zeros(len(totals[0]), np.int64)
    for total, shift in zip(totals, accumulate(widths, initial=0), strict=False):
        packed += total.astype(np.int64) << shift
    return packed


def _unpack(packed: Array, widths: Sequence[int]) -> list[Array]:
    """Undo `_pack`."""
    totals = []
    shift = 0
    for width in widths:
        totals.append((packed >> shift) & (2**width - 1))
        shift += width
    return totals


def add_totals(outcomes: Outcomes, totals: Array, rare_totals: Array) -> None:
    """Unpack each session's running totals, and add them to its outcomes."""
    wagered, on_felt, rolls = _unpack(totals, _TOTAL_BITS)
    cuts, skips, played_out = _unpack(rare_totals, _RARE_TOTAL_BITS)
    outcomes.wagered += DOLLAR * wagered
    outcomes.on_felt += DOLLAR * on_felt
    outcomes.rolls += rolls
    outcomes.lasted += rolls + played_out
    outcomes.cuts += cuts
    outcomes.skips += skips


class PackedTable:
    """A state table packed into a few arrays. It grows as the state table does."""

    def __init__(self, state_table: StateTable) -> None:
        self.state_table = state_table
        # Each of these has an entry for each cell.
        self.gain = Growing(np.int32)
        self.totals = Growing()
        self.rare_totals = Growing()
        self._finder = RowFinder(state_table)
        self._keep_up()

    def first_cells(self, states: Array, nets: Array) -> Array:
        """Return the first cell of the row for each state with that net. A roll's column is added to it."""
        cells = self._finder.first_cells(states, nets)
        if cells[cells.argmin()] < 0:  # `min` takes three times as long to start
            others = (cells < 0).nonzero()[0]
            rows = self.state_table.rows(states.take(others), nets.take(others).astype(np.int64))
            cells[others] = rows * self.state_table.width
            self._keep_up()
        return cells

    def before_last_roll(self, states: Array) -> Array:
        """Return the twin of each state in which the next roll is the session's last."""
        twins = self.state_table.before_last_roll(states)
        self._finder.keep_up()
        return twins

    def _keep_up(self) -> None:
        """Pack the cells that the state table has gained, or raise `TooLarge` if one does not fit."""
        state_table = self.state_table
        new = slice(len(self.gain.all), None)
        gain, wagered, on_felt = (
            state_table.gain.all[new],
            state_table.wagered.all[new],
            state_table.on_felt.all[new],
        )
        if not gain.size:
            return
        cuts, skips, rolls = state_table.cuts.all[new], state_table.skips.all[new], state_table.rolls.all[new]
        if max(np.abs(gain).max(), wagered.max(), on_felt.max()) > _LARGEST:
            raise TooLarge
        self.gain.extend(gain)
        self.totals.extend(_pack((wagered // DOLLAR, on_felt // DOLLAR, rolls), _TOTAL_BITS))
        self.rare_totals.extend(_pack((cuts, skips, state_table.lasted.all[new] - rolls), _RARE_TOTAL_BITS))
        self._finder.keep_up()
