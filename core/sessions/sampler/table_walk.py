"""Play sessions by looking their rolls up in a state table. They end just as they would in the lane engine.

Each session has a lane, which is its entry in every array. A throw is one roll for each session. The
package's docstring shows a state, a cell and a stride in numbers.
"""

from collections.abc import Sequence

import numpy as np

from core.sessions.lanes import LaneWalk
from core.sessions.sampler.packed_table import MOST_NET, ROLLS_BETWEEN_UNPACKINGS, PackedTable, add_totals
from core.sessions.sampler.strides import StrideIndex
from core.sessions.state import Outcomes
from core.sessions.state_table import BETS_NO_MORE, BROKE, TooLarge
from core.sessions.throws import Throw
from core.stats.arrays import Array, Lanes, look_up

_BETWEEN_SWEEPS = 8  # rolls
_SWEEP_AT_ONE_IN = 6  # sessions that are over


class _Sessions(Lanes):
    """The part of some sessions that every roll changes. The rest is kept in their outcomes."""

    def __init__(self, lanes: int, start: int) -> None:
        self.ids = np.arange(lanes)
        self.states = np.full(lanes, start)
        self.net, self.drawdown = np.zeros((2, lanes), np.int32)
        self.below_peak = np.zeros(lanes, np.int32)  # the peak, less the net
        self.totals, self.rare_totals = np.zeros((2, lanes), np.int64)
        self.luck = np.zeros(lanes)

    def move(self, packed: PackedTable, cells: Array) -> None:
        """Move each session on by one roll, which is given as its cell in the state table."""
        state_table = packed.state_table
        self.states = look_up(state_table.following.all, cells)
        self.totals += look_up(packed.totals.all, cells)
        self.rare_totals += look_up(packed.rare_totals.all, cells)
        gain = look_up(packed.gain.all, cells)
        self.net += gain
        # A drawdown is measured at settlement, before any vig that the rules then pay.
        late = (
            look_up(state_table.late_gain.all, cells).astype(np.int32) if state_table.has_late_gain else None
        )
        settled = gain if late is None else gain - late
        np.maximum(self.below_peak, settled, out=self.below_peak)
        self.below_peak -= settled
        np.maximum(self.drawdown, self.below_peak, out=self.drawdown)
        if late is not None:
            self.below_peak -= late
        self.luck += look_up(state_table.luck.all, cells)

    def without_totals(self, lanes: Array) -> "_Sessions":
        """Return a copy of these sessions whose totals and luck start again from zero."""
        few = _Sessions(len(lanes), 0)
        few.ids = look_up(self.ids, lanes)
        few.states = look_up(self.states, lanes)
        few.net = look_up(self.net, lanes)
        few.drawdown = look_up(self.drawdown, lanes)
        few.below_peak = look_up(self.below_peak, lanes)
        return few

    def stride(self, index: StrideIndex, at: Array, lanes: Array, few: "_Sessions") -> None:
        """Move each session on by the stride numbered `at`, except for those in `lanes`.

        Those have taken the rolls singly, as `few`, from `without_totals`. It is quicker to move all and then
        put them right than to pick out the rest. Each array is put right while it is still in the cache.
        """
        strides = index.strides
        self.states = look_up(strides.following, at)
        self.states[lanes] = few.states

        deepest = look_up(strides.lowest, at)
        np.maximum(self.drawdown, np.subtract(self.below_peak, deepest, out=deepest), out=self.drawdown)
        np.maximum(self.drawdown, look_up(strides.drawdown, at), out=self.drawdown)
        self.drawdown[lanes] = few.drawdown

        np.maximum(self.below_peak, look_up(strides.highest, at), out=self.below_peak)
        gain = look_up(strides.gain, at)
        self.below_peak -= gain
        self.below_peak[lanes] = few.below_peak
        self.net += gain
        self.net[lanes] = few.net

        totals = look_up(strides.totals, at)
        totals[lanes] = few.totals
        self.totals += totals
        del totals  # so that the next look-up reuses its memory
        luck = look_up(strides.luck, at)
        luck[lanes] = few.luck
        self.luck += luck
        rare = few.rare_totals.nonzero()[0]
        self.rare_totals[lanes[rare]] += few.rare_totals[rare]


class TableWalk:
    """A batch of sessions on its way through a state table, used as a `LaneWalk` is.

    A step that raises an error leaves the sessions as they were, so that the lane engine can take over.
    """

    def __init__(self, packed: PackedTable, outcomes: Outcomes) -> None:
        self._packed = packed
        self._state_table = packed.state_table
        self._outcomes = outcomes
        self._sessions = _Sessions(len(outcomes.net), packed.state_table.start)
        self._ended: list[_Sessions] = []  # and not yet in the outcomes
        self._past_last = False
        self._since_unpacking = self._since_sweep = 0  # rolls

    @property
    def left(self) -> int:
        """Return how many sessions are still being moved. Some may be over, and not yet dropped."""
        return len(self._sessions.ids)

    def step(self, throw: Throw, *, last: bool) -> None:
        """Play one roll of every session. `last` says that it is the last that a session allows."""
        self._make_room(1)
        state_table, sessions = self._state_table, self._sessions
        states = self._packed.before_last_roll(sessions.states) if last else sessions.states
        cells = self._packed.first_cells(states, sessions.net)
        codes = throw.codes(
            sessions.ids, lambda: state_table.on_come_out.all.take(cells // state_table.width)
        )
        cells += look_up(state_table.column_of, codes)
        if state_table.template.credit:
            np.maximum.at(
                self._outcomes.outlay, sessions.ids, look_up(state_table.outlay.all, cells) - sessions.net
            )
        sessions.move(self._packed, cells)
        # Sessions end quickly after the last roll, so they are then swept more often.
        self._sweep(_BETWEEN_SWEEPS // 2 if self._past_last else 1)
        self._past_last |= last

    def stride(self, index: StrideIndex, throws: Sequence[Throw]) -> int:
        """Play a few rolls, none of them the last. Return how many sessions had to take them singly."""
        self._make_room(len(throws))
        sessions = self._sessions
        at, columns = index.find(sessions.states, sessions.ids, throws)
        unusual = sessions.net < look_up(index.strides.low, at)
        if index.has_ceilings:
            unusual |= sessions.net > look_up(index.strides.high, at)
        lanes = unusual.nonzero()[0]
        few = sessions.without_totals(lanes)
        if lanes.size:
            for each in columns:
                cells = self._packed.first_cells(few.states, few.net)
                cells += look_up(each, few.ids)
                few.move(self._packed, cells)
        sessions.stride(index, at, lanes, few)
        self._sweep(len(throws))
        return len(lanes)

    def _make_room(self, rolls: int) -> None:
        """Unpack the running totals if this many more rolls could overflow them.

        Raise `TooLarge` if a net or a drawdown is close to outgrowing its 32 bits.
        """
        if self._since_unpacking + rolls > ROLLS_BETWEEN_UNPACKINGS:
            self._record()
            if max(self._sessions.net.max(), self._sessions.drawdown.max()) > MOST_NET:
                raise TooLarge
        self._since_unpacking += rolls

    def _sweep(self, rolls: int) -> None:
        """Drop the sessions that are over, once there are enough to be worth a copy of the rest."""
        self._since_sweep += rolls
        if self._since_sweep < _BETWEEN_SWEEPS:
            return
        self._since_sweep = 0
        sessions = self._sessions
        over = sessions.states <= BROKE
        if _SWEEP_AT_ONE_IN * np.count_nonzero(over) >= self.left:
            self._ended.append(sessions.only(over.nonzero()[0]))
            self._sessions = sessions.only((~over).nonzero()[0])

    def _record(self) -> None:
        """Write every session into the outcomes, and start its packed totals again from zero."""
        outcomes = self._outcomes
        sessions = Lanes.joined([*self._ended, self._sessions])
        ids = sessions.ids
        totals, rare_totals = np.zeros((2, len(outcomes.net)), np.int64)
        totals[ids], rare_totals[ids] = sessions.totals, sessions.rare_totals
        add_totals(outcomes, totals, rare_totals)
        outcomes.net[ids], outcomes.drawdown[ids] = sessions.net, sessions.drawdown
        outcomes.luck[ids] = sessions.luck
        outcomes.broke[ids] = sessions.states == BROKE
        outcomes.bets_no_more[ids] = sessions.states == BETS_NO_MORE
        self._ended = []
        self._since_unpacking = 0
        self._sessions.totals[:] = self._sessions.rare_totals[:] = 0

    def nets(self) -> Array:
        """Return the net of every session, ended or not."""
        for sessions in (*self._ended, self._sessions):
            self._outcomes.net[sessions.ids] = sessions.net
        return self._outcomes.net

    def outcomes(self) -> Outcomes:
        """Return the outcomes of every session, ended or not."""
        self._record()
        return self._outcomes

    def in_lanes(self) -> LaneWalk:
        """Hand the sessions over to the lane engine, which plays them from here on."""
        sessions = self._sessions
        so_far = self.outcomes().only(sessions.ids)
        state = self._state_table.sessions(sessions.states, so_far.net)
        state.ids = sessions.ids
        state.peak = so_far.net + sessions.below_peak
        state.resume(so_far)
        return LaneWalk(self._state_table.program, state, self._outcomes)
