"""The lane engine: the only statement of what a roll does to a session of a betting system.

It plays many sessions side by side. Each has a lane, which is its entry in every array.
"""

import numpy as np

from core.sessions.state import Outcomes, SessionState
from core.sessions.throws import Throw
from core.stats.arrays import Array
from core.strategy.playing.playable import Playable
from core.strategy.playing.scope import Scope
from core.table.compiled_bets import OFF
from core.table.engine import Settled

_DROP_AT_ONE_IN = 10  # sessions that are over


def make_bets(program: Playable, state: SessionState) -> None:
    """Play the first half of a roll: run the rules that come before the dice are thrown."""
    lanes = state.playing.nonzero()[0]
    if lanes.size:
        program.before_roll(Scope(state, lanes))
        state.close_if_leaving()
        state.close_if_broke()
    if state.credit:
        np.maximum(state.outlay, state.tables.buy_in - state.tables.rail, out=state.outlay)


def roll(program: Playable, state: SessionState, codes: Array) -> Settled:
    """Play the second half of a roll: settle the bets, test the stop rules, and run the rules that answer
    it.

    `codes` has each session's roll, as its number among the 36.
    """
    on_table = state.tables.on_table
    playing = state.playing.astype(np.int64)  # once, where each sum would convert it again
    state.on_felt += on_table * playing
    state.rolls += playing
    state.lasted += np.minimum(on_table + playing, 1)  # a roll counts while rules run or a bet stands
    settled = state.tables.roll(codes)
    state.codes = codes
    state.settled_net = state.tables.net
    np.maximum(state.peak, state.settled_net, out=state.peak)
    np.maximum(state.drawdown, state.peak - state.settled_net, out=state.drawdown)
    state.close_if_done()
    going_on = state.playing & ~state.last_roll
    lanes = going_on.nonzero()[0]
    if lanes.size:
        program.after_roll(Scope(state, lanes), settled, going_on)
        state.close_if_leaving()
    return settled


class LaneWalk:
    """A batch of sessions on its way through the lane engine. Those that end move to `outcomes`."""

    def __init__(self, program: Playable, state: SessionState, outcomes: Outcomes) -> None:
        self._program = program
        self._state = state
        self._outcomes = outcomes

    @property
    def left(self) -> int:
        """Return how many sessions are still being moved. Some may be over, and not yet dropped."""
        return len(self._state.ids)

    def step(self, throw: Throw, *, last: bool) -> None:
        """Play one roll of every session. `last` says that it is the last that a session allows."""
        state = self._state
        state.last_roll[:] = last
        make_bets(self._program, state)
        roll(self._program, state, throw.codes(state.ids, lambda: state.tables.point == OFF))
        # Dropping lanes costs a copy of the rest, so it waits until there are enough.
        if _DROP_AT_ONE_IN * np.count_nonzero(~state.playing) >= self.left:
            over = state.over
            if _DROP_AT_ONE_IN * np.count_nonzero(over) >= self.left:
                self._outcomes.put(state.ids[over], state.outcomes().only(over.nonzero()[0]))
                self._state = state.only((~over).nonzero()[0])

    def nets_in_play(self) -> Array:
        """Return each session's net as the last roll was settled, or 0 if its rules have stopped."""
        nets = np.zeros_like(self._outcomes.net)
        nets[self._state.ids] = self._state.settled_net * self._state.playing
        return nets

    def branch(self, ids: Array, new_ids: Array) -> None:
        """Add a copy of each of these sessions under a new id. The copies leave the table now."""
        old_ids = self._state.ids
        lanes = np.concatenate([np.arange(self.left), old_ids.searchsorted(ids)])
        all_ids = np.concatenate([old_ids, new_ids])
        order = all_ids.argsort(kind="stable")
        self._state = self._state.only(lanes.take(order))
        self._state.ids = all_ids.take(order)
        self._state.close(np.flatnonzero(order >= len(old_ids)))

    def nets(self) -> Array:
        """Return the net of every session, ended or not."""
        self._outcomes.net[self._state.ids] = self._state.tables.net
        return self._outcomes.net

    def outcomes(self) -> Outcomes:
        """Return the outcomes of every session, ended or not."""
        self._outcomes.put(self._state.ids, self._state.outcomes())
        return self._outcomes
