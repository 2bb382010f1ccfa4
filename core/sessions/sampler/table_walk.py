"""Sessions played by looking rolls up in a state table. They end just as they would in the lanes."""

from collections.abc import Sequence

import numpy as np

from core.sessions.lanes import LaneWalk
from core.sessions.sampler.packed_table import BETWEEN_CARRIES, MOST_NET, Moves, add_totals
from core.sessions.sampler.strides import StrideIndex
from core.sessions.state import Outcomes
from core.sessions.state_table import BETS_NO_MORE, BROKE, TooLarge
from core.sessions.throws import Throw
from core.stats.arrays import Array, Lanes, look_up

_BETWEEN_SWEEPS = 8  # rolls


class _Walkers(Lanes):
    """Only what every roll touches. The rest is kept in the outcomes."""

    def __init__(self, lanes: int, start: int) -> None:
        self.ids, self.states = np.arange(lanes), np.full(lanes, start)
        self.net, self.drawdown = np.zeros((2, lanes), np.int32)
        self.below = np.zeros(lanes, np.int32)  # the peak, less the net
        self.routine, self.upsets = np.zeros((2, lanes), np.int64)
        self.luck = np.zeros(lanes)

    def move(self, moves: Moves, cells: Array) -> None:
        """By one roll."""
        table = moves.table
        self.states = look_up(table.following.all, cells)
        self.routine += look_up(moves.routine.all, cells)
        self.upsets += look_up(moves.upsets.all, cells)
        gain = look_up(moves.gain.all, cells)
        self.net += gain
        late = look_up(table.late_gain.all, cells).astype(np.int32) if table.has_late_gain else None
        settled = gain if late is None else gain - late
        np.maximum(self.below, settled, out=self.below)
        self.below -= settled
        np.maximum(self.drawdown, self.below, out=self.drawdown)
        if late is not None:
            self.below -= late
        for layer in table.luck[:2]:
            added = look_up(layer.all, cells)
            self.luck += added
        if table.luck[2:]:  # few rolls decide more than two bets
            self._add_rare_luck([layer.all for layer in table.luck[2:]], cells, added != 0)

    def stride(self, index: StrideIndex, at: Array) -> None:
        """By a stride each, whether or not it holds."""
        strides = index.strides
        self.states = look_up(strides.following, at)
        self.routine += look_up(strides.routine, at)
        deepest = look_up(strides.lowest, at)
        np.maximum(self.drawdown, np.subtract(self.below, deepest, out=deepest), out=self.drawdown)
        np.maximum(self.drawdown, look_up(strides.drawdown, at), out=self.drawdown)
        np.maximum(self.below, look_up(strides.highest, at), out=self.below)
        gain = look_up(strides.gain, at)
        self.net += gain
        self.below -= gain
        for layer in strides.luck[: index.common_layers]:
            self.luck += look_up(layer, at)
        self._add_rare_luck(strides.luck[index.common_layers :], at, at >= index.first_rare)

    def _add_rare_luck(self, layers: Sequence[Array] | Array, at: Array, where: Array) -> None:
        lanes = where.nonzero()[0]
        luck, at = look_up(self.luck, lanes), look_up(at, lanes)
        for layer in layers:
            luck += look_up(layer, at)
        self.luck[lanes] = luck


class TableWalk:
    """Like a `LaneWalk`. A step that raises an error leaves it as it was, so that the lanes can take over."""

    def __init__(self, moves: Moves, outcomes: Outcomes) -> None:
        self._moves, self._table, self._outcomes = moves, moves.table, outcomes
        self._walkers = _Walkers(len(outcomes.net), moves.table.start)
        self._ended: list[_Walkers] = []  # and not yet in the outcomes
        self._past_last = False
        self._since_carry = self._since_sweep = 0  # rolls

    @property
    def left(self) -> int:
        """How many lanes are still in use."""
        return len(self._walkers.ids)

    def step(self, throw: Throw, *, last: bool) -> None:
        """One whole roll."""
        self._make_room(1)
        table, walkers = self._table, self._walkers
        states = self._moves.before_last_roll(walkers.states) if last else walkers.states
        cells = self._moves.first_cells(states, walkers.net)
        codes = throw.codes(walkers.ids, lambda: table.on_come_out.all.take(cells // table.width))
        cells += look_up(table.column_of, codes)
        if table.template.credit:
            np.maximum.at(self._outcomes.outlay, walkers.ids, look_up(table.outlay.all, cells) - walkers.net)
        walkers.move(self._moves, cells)
        self._sweep(_BETWEEN_SWEEPS // 2 if self._past_last else 1)
        self._past_last |= last

    def stride(self, index: StrideIndex, throws: Sequence[Throw]) -> int:
        """A few rolls, none of them the last. Returns how many sessions had to take them one at a time."""
        self._make_room(len(throws))
        walkers = self._walkers
        at, columns = index.find(walkers.states, walkers.ids, throws)
        unusual = walkers.net < look_up(index.strides.low, at)
        if index.has_ceilings:
            unusual |= walkers.net > look_up(index.strides.high, at)
        lanes = unusual.nonzero()[0]
        few = walkers.only(lanes)
        for each in columns if lanes.size else ():
            cells = self._moves.first_cells(few.states, few.net)
            cells += look_up(each, few.ids)
            few.move(self._moves, cells)
        walkers.stride(index, at)
        walkers.put(lanes, few)
        self._sweep(len(throws))
        return len(lanes)

    def _make_room(self, rolls: int) -> None:
        """In the 32 bits and the 16 of each total."""
        if self._since_carry + rolls > BETWEEN_CARRIES:
            self._record()
            if max(self._walkers.net.max(), self._walkers.drawdown.max()) > MOST_NET:
                raise TooLarge
        self._since_carry += rolls

    def _sweep(self, rolls: int) -> None:
        """Drop the sessions that are over, once there are enough to be worth a copy of the rest."""
        self._since_sweep += rolls
        if self._since_sweep < _BETWEEN_SWEEPS:
            return
        walkers, self._since_sweep = self._walkers, 0
        over = walkers.states <= BROKE
        if 6 * np.count_nonzero(over) >= self.left:
            self._ended.append(walkers.only(over.nonzero()[0]))
            self._walkers = walkers.only((~over).nonzero()[0])

    def _record(self) -> None:
        outcomes, walkers = self._outcomes, Lanes.joined([*self._ended, self._walkers])
        ids = walkers.ids
        routine, upsets = np.zeros((2, len(outcomes.net)), np.int64)
        routine[ids], upsets[ids] = walkers.routine, walkers.upsets
        add_totals(outcomes, routine, upsets)
        outcomes.net[ids], outcomes.drawdown[ids] = walkers.net, walkers.drawdown
        outcomes.luck[ids], outcomes.broke[ids] = walkers.luck, walkers.states == BROKE
        outcomes.bets_no_more[ids] = walkers.states == BETS_NO_MORE
        self._ended, self._since_carry = [], 0
        self._walkers.routine[:] = self._walkers.upsets[:] = 0

    def nets(self) -> Array:
        """Of every session, ended or not."""
        for walkers in (*self._ended, self._walkers):
            self._outcomes.net[walkers.ids] = walkers.net
        return self._outcomes.net

    def outcomes(self) -> Outcomes:
        """Of every session, ended or not."""
        self._record()
        return self._outcomes

    def in_lanes(self) -> LaneWalk:
        """The same sessions, from here on in the lane engine."""
        walkers = self._walkers
        so_far = self.outcomes().only(walkers.ids)
        state = self._table.sessions(walkers.states, so_far.net)
        state.ids, state.peak = walkers.ids, so_far.net + walkers.below
        state.resume(so_far)
        return LaneWalk(self._table.program, state, self._outcomes)
