"""Sessions played by looking each roll up in a state table. They end just as they would in the lanes."""

import numpy as np

from core.arrays import Array, Growing, Lanes
from core.sessions.lanes import LaneWalk
from core.sessions.moves import BETWEEN_CARRIES, MOST_NET, Moves
from core.sessions.state import Outcomes
from core.sessions.state_table import BROKE, TooLarge
from core.sessions.throws import Throw

_BETWEEN_SWEEPS = 8  # rolls


class _Walkers(Lanes):
    """Only what every roll touches. The rest is kept in the outcomes."""

    def __init__(self, lanes: int) -> None:
        self.ids, self.last_cells = np.arange(lanes), np.zeros(lanes, np.intp)
        self.net, self.peak, self.drawdown = np.zeros((3, lanes), np.int32)
        self.totals, self.luck = np.zeros(lanes, np.int64), np.zeros(lanes)


class TableWalk:
    """Like a `LaneWalk`. A step that raises an error leaves it as it was, so that the lanes can take over."""

    def __init__(self, moves: Moves, outcomes: Outcomes) -> None:
        self._moves, self._table, self._outcomes = moves, moves.table, outcomes
        self._walkers = _Walkers(len(outcomes.net))
        self._events: list[tuple[Array, Array, int]] = []  # unusual moves: sessions, cells and roll
        self._rolls = 0

    @property
    def left(self) -> int:
        """How many lanes are still in use."""
        return len(self._walkers.ids)

    def _states(self, last_cells: Array) -> Array:
        if self._rolls:
            return _look_up(self._table.following, last_cells)
        return np.full(len(last_cells), self._table.start)

    def _usual_cells(self, *, last: bool) -> tuple[Array, Array]:
        """The first cell of each lane's usual row, and the lanes for which it does not hold."""
        net, cells, moves = self._walkers.net, self._walkers.last_cells, self._moves
        if last or not self._rolls:
            return np.zeros(len(net), np.intp), np.arange(len(net))
        outside = net < _look_up(moves.low, cells)
        if moves.has_ceilings:
            outside |= net > _look_up(moves.high, cells)
        return _look_up(moves.usual, cells), outside.nonzero()[0]

    def step(self, throw: Throw, *, last: bool) -> None:
        """One whole roll."""
        table, walkers = self._table, self._walkers
        if self._rolls % BETWEEN_CARRIES == 0:
            self._carry(walkers)
            self._count_events()
            if max(walkers.peak.max(), walkers.drawdown.max()) > MOST_NET:
                raise TooLarge
        cells, unusual = self._usual_cells(last=last)
        if unusual.size:
            states = self._states(walkers.last_cells.take(unusual))
            states = table.before_last_roll(states) if last else states
            cells[unusual] = table.rows(states, walkers.net.take(unusual).astype(np.int64)) * table.width
            self._moves.keep_up(1.2 if self._rolls else 1.02)
        codes = throw.codes(walkers.ids, lambda: table.on_come_out.all.take(cells // table.width))
        cells += table.column_of.take(codes, mode="wrap")
        self._move(cells)
        if unusual.size:
            self._events.append((walkers.ids.take(unusual), cells.take(unusual), self._rolls))
        self._rolls += 1
        if self._rolls % _BETWEEN_SWEEPS == 0:
            self._sweep()

    def _move(self, cells: Array) -> None:
        table, walkers = self._table, self._walkers
        if table.template.credit:
            np.maximum.at(self._outcomes.outlay, walkers.ids, _look_up(table.outlay, cells) - walkers.net)
        walkers.last_cells = cells
        walkers.net += _look_up(self._moves.gain, cells)
        walkers.totals += _look_up(self._moves.totals, cells)
        self._add_luck(cells)
        settled = walkers.net
        if table.has_late_gain:
            settled = settled - _look_up(table.late_gain, cells).astype(np.int32)
        np.maximum(walkers.peak, settled, out=walkers.peak)
        np.maximum(walkers.drawdown, walkers.peak - settled, out=walkers.drawdown)

    def _add_luck(self, cells: Array) -> None:
        """Few rolls decide more than two bets, so only those lanes look at the later layers."""
        layers, luck = self._table.luck, self._walkers.luck
        for layer in layers[:2]:
            added = _look_up(layer, cells)
            luck += added
        if layers[2:]:
            lanes = (added != 0).nonzero()[0]
            some, few = luck.take(lanes), cells.take(lanes)
            for layer in layers[2:]:
                some += _look_up(layer, few)
            luck[lanes] = some

    def _sweep(self) -> None:
        """Drop the sessions that are over, once there are enough to be worth a copy of the rest."""
        walkers = self._walkers
        over = self._states(walkers.last_cells) <= BROKE
        if 6 * np.count_nonzero(over) >= self.left:
            self._record(walkers.only(over.nonzero()[0]))
            self._walkers = walkers.only((~over).nonzero()[0])

    def _carry(self, walkers: _Walkers) -> None:
        outcomes = self._outcomes
        outcomes.on_felt[walkers.ids] += walkers.totals >> 32
        outcomes.wagered[walkers.ids] += walkers.totals & (2**32 - 1)
        walkers.totals[:] = 0

    def _count_events(self) -> None:
        """Stakes are cut and sessions end only in unusual rows, so the usual ones need count neither."""
        outcomes, table = self._outcomes, self._table
        if self._events:
            sessions, all_cells, rolls = zip(*self._events, strict=True)
            ids, cells, self._events = np.concatenate(sessions), np.concatenate(all_cells), []
            before = np.repeat(rolls, list(map(len, sessions)))
            np.add.at(outcomes.cuts, ids, _look_up(table.cuts, cells).astype(np.int64))
            np.add.at(outcomes.skips, ids, _look_up(table.skips, cells).astype(np.int64))
            going = cells >= 2 * table.width
            np.maximum.at(outcomes.lasted, ids, (before + _look_up(table.lasted, cells)) * going)
            playing = _look_up(table.playing, cells // table.width)
            np.maximum.at(outcomes.rolls, ids, (before + _look_up(table.rolls, cells)) * playing)

    def _record(self, walkers: _Walkers) -> None:
        outcomes, ids = self._outcomes, walkers.ids
        self._carry(walkers)
        outcomes.net[ids], outcomes.drawdown[ids], outcomes.luck[ids] = (
            walkers.net,
            walkers.drawdown,
            walkers.luck,
        )
        outcomes.broke[ids] = self._states(walkers.last_cells) == BROKE

    def outcomes(self) -> Outcomes:
        """Of every session. One that has not ended has its net and its stakes, but not its count of rolls."""
        self._record(self._walkers)
        self._count_events()
        return self._outcomes

    def in_lanes(self) -> LaneWalk:
        """The same sessions, from here on in the lane engine."""
        walkers = self._walkers
        so_far = self.outcomes().only(walkers.ids)
        state = self._table.sessions(self._states(walkers.last_cells), so_far.net)
        state.ids, state.peak, state.drawdown = walkers.ids, walkers.peak.astype(np.int64), so_far.drawdown
        state.cuts, state.skips, state.on_felt, state.outlay = (
            so_far.cuts,
            so_far.skips,
            so_far.on_felt,
            so_far.outlay,
        )
        state.tables.wagered, state.tables.luck = so_far.wagered, so_far.luck
        state.rolls = np.where(state.playing, self._rolls, so_far.rolls)
        state.lasted = np.where(state.over, so_far.lasted, self._rolls)
        return LaneWalk(self._table.program, state, self._outcomes)


def _look_up(column: Growing, at: Array) -> Array:
    # Every index is in range, and this mode is the one that spends least on checking.
    return column.all.take(at, mode="wrap")
