"""Sessions played by looking each roll up in a state table. They end just as they would in the lanes."""

import numpy as np

from core.arrays import Array, Growing
from core.sessions.lanes import LaneWalk
from core.sessions.state import Outcomes
from core.sessions.state_table import BROKE, StateTable
from core.sessions.throws import Throw

_BETWEEN_SWEEPS = 4  # rolls


class _Walkers(Outcomes):
    def __init__(self, lanes: int, start: int) -> None:
        super().__init__(lanes)
        self.ids, self.states, self.peak = np.arange(lanes), np.full(lanes, start), np.zeros(lanes, np.int64)


class TableWalk:
    """Like a `LaneWalk`. A step that raises an error leaves it as it was, so that the lanes can take over."""

    def __init__(self, table: StateTable, outcomes: Outcomes) -> None:
        self._table, self._outcomes = table, outcomes
        self._walkers = _Walkers(len(outcomes.net), table.start)
        self._rolls = 0

    @property
    def left(self) -> int:
        """How many lanes are still in use."""
        return len(self._walkers.ids)

    def step(self, throw: Throw, *, last: bool) -> None:
        """One whole roll."""
        table, walkers = self._table, self._walkers
        states = table.before_last_roll(walkers.states) if last else walkers.states
        cells = _look_up(table.usual_cell, states)
        outside = walkers.net < _look_up(table.usual_low, states)
        outside |= walkers.net > _look_up(table.usual_high, states)
        unusual = outside.nonzero()[0]
        if unusual.size:
            rows = table.rows(states.take(unusual), walkers.net.take(unusual))
            cells[unusual] = rows * table.width
        codes = throw.codes(walkers.ids, lambda: table.on_come_out.all.take(cells // table.width))
        cells += table.column_of.take(codes, mode="wrap")
        if unusual.size:
            self._count_events(unusual, rows, cells.take(unusual))
        self._move(cells)
        self._rolls += 1
        if self._rolls % _BETWEEN_SWEEPS == 0:
            self._sweep()

    def _count_events(self, lanes: Array, rows: Array, cells: Array) -> None:
        """Stakes are cut and sessions end only in unusual rows, so the usual ones need count neither."""
        table, walkers = self._table, self._walkers
        walkers.cuts[lanes] += table.cuts.all.take(cells)
        walkers.skips[lanes] += table.skips.all.take(cells)
        walkers.lasted[lanes] = table.lasted.all.take(cells) + np.int64(self._rolls)
        playing = table.playing.all.take(rows)
        walkers.rolls[lanes[playing]] = table.rolls.all.take(cells[playing]) + np.int64(self._rolls)

    def _move(self, cells: Array) -> None:
        table, walkers = self._table, self._walkers
        if table.template.credit:
            np.maximum(walkers.outlay, _look_up(table.outlay, cells) - walkers.net, out=walkers.outlay)
        walkers.states = _look_up(table.following, cells)
        walkers.net += _look_up(table.gain, cells)
        walkers.wagered += _look_up(table.wagered, cells)
        walkers.on_felt += _look_up(table.on_felt, cells)
        for layer in table.luck:
            walkers.luck += _look_up(layer, cells)
        settled = walkers.net - _look_up(table.late_gain, cells) if table.has_late_gain else walkers.net
        np.maximum(walkers.peak, settled, out=walkers.peak)
        np.maximum(walkers.drawdown, walkers.peak - settled, out=walkers.drawdown)

    def _sweep(self) -> None:
        """Drop the sessions that are over, once there are enough to be worth a copy of the rest."""
        over = self._walkers.states <= BROKE
        if 5 * np.count_nonzero(over) >= self.left:
            self._record(self._walkers.only(over.nonzero()[0]))
            self._walkers = self._walkers.only((~over).nonzero()[0])

    def _record(self, walkers: _Walkers) -> None:
        walkers.broke = walkers.states == BROKE
        self._outcomes.put(walkers.ids, walkers)

    def outcomes(self) -> Outcomes:
        """Of every session. One that has not ended has its net and its stakes, but not its count of rolls."""
        self._record(self._walkers)
        return self._outcomes

    def in_lanes(self) -> LaneWalk:
        """The same sessions, from here on in the lane engine."""
        walkers = self._walkers
        state = self._table.sessions(walkers.states, walkers.net)
        state.ids, state.peak, state.drawdown = walkers.ids, walkers.peak, walkers.drawdown
        state.cuts, state.skips, state.on_felt, state.outlay = (
            walkers.cuts,
            walkers.skips,
            walkers.on_felt,
            walkers.outlay,
        )
        state.tables.wagered, state.tables.luck = walkers.wagered, walkers.luck
        state.rolls = np.where(state.playing, self._rolls, walkers.rolls)
        state.lasted = np.where(state.over, walkers.lasted, self._rolls)
        return LaneWalk(self._table.program, state, self._outcomes)


def _look_up(column: Growing, at: Array) -> Array:
    # Every index is in range, and this mode is the one that spends least on checking.
    return column.all.take(at, mode="wrap")
