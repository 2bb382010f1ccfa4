"""A state table packed for speed: what a roll needs of a cell, in as few look-ups as can be."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from core.sessions.sampler.row_finder import RowFinder
from core.sessions.state import Outcomes
from core.sessions.state_table import StateTable, TooLarge
from core.stats.arrays import Array, Growing
from core.text.formatting import DOLLAR

MOST_NET = 2**30  # cents, so that a net and a drawdown fit 32 bits
BETWEEN_CARRIES = 256  # rolls for which the packed totals cannot overflow
_LARGEST = MOST_NET // BETWEEN_CARRIES // 2  # that one roll may gain, or have on the felt
# The bits of each running total, packed to be added in one step. Stakes are whole dollars.
_ROUTINE = (26, 26, 11)  # the stakes decided, the stakes on the felt, and the rolls
_UPSETS = (24, 24, 11)  # cuts, skips, and the rolls spent playing out


def _packed(totals: Sequence[Array], widths: Sequence[int]) -> Array:
    packed = np.zeros(len(totals[0]), np.int64)
    for total, shift in zip(totals, accumulate(widths, initial=0), strict=False):
        packed += total.astype(np.int64) << shift
    return packed


def _unpacked(packed: Array, widths: Sequence[int]) -> list[Array]:
    return [
        packed >> shift & 2**width - 1
        for width, shift in zip(widths, accumulate(widths, initial=0), strict=False)
    ]


def add_totals(outcomes: Outcomes, routine: Array, upsets: Array) -> None:
    """Unpack each session's running totals into its outcomes."""
    wagered, on_felt, rolls = _unpacked(routine, _ROUTINE)
    cuts, skips, played_out = _unpacked(upsets, _UPSETS)
    outcomes.wagered += DOLLAR * wagered
    outcomes.on_felt += DOLLAR * on_felt
    outcomes.rolls += rolls
    outcomes.lasted += rolls + played_out
    outcomes.cuts += cuts
    outcomes.skips += skips


class Moves:
    """By cell."""

    def __init__(self, table: StateTable) -> None:
        self.table = table
        self.gain, self.routine, self.upsets = Growing(np.int32), Growing(), Growing()
        self._finder = RowFinder(table)
        self._keep_up()

    def first_cells(self, states: Array, nets: Array) -> Array:
        """Of the row for each state with that net."""
        cells = self._finder.first_cells(states, nets)
        if cells[cells.argmin()] < 0:  # `min` takes three times as long to start
            others = (cells < 0).nonzero()[0]
            rows = self.table.rows(states.take(others), nets.take(others).astype(np.int64))
            cells[others] = rows * self.table.width
            self._keep_up()
        return cells

    def before_last_roll(self, states: Array) -> Array:
        """As the table has them."""
        twins = self.table.before_last_roll(states)
        self._finder.keep_up()
        return twins

    def _keep_up(self) -> None:
        """Take in the table's new cells."""
        table, new = self.table, slice(len(self.gain.all), None)
        gain, wagered, on_felt = table.gain.all[new], table.wagered.all[new], table.on_felt.all[new]
        if not gain.size:
            return
        cuts, skips, rolls = table.cuts.all[new], table.skips.all[new], table.rolls.all[new]
        if max(np.abs(gain).max(), wagered.max(), on_felt.max()) > _LARGEST:
            raise TooLarge
        self.gain.extend(gain)
        self.routine.extend(_packed((wagered // DOLLAR, on_felt // DOLLAR, rolls), _ROUTINE))
        self.upsets.extend(_packed((cuts, skips, table.lasted.all[new] - rolls), _UPSETS))
        self._finder.keep_up()
