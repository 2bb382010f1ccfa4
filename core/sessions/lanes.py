"""What a roll does to a system, in many lanes at once. This is the only statement of it."""

import numpy as np

from core.sessions.state import Outcomes, SessionState
from core.sessions.throws import Throw
from core.stats.arrays import Array
from core.strategy.program import Program
from core.strategy.scope import Scope
from core.table.compiled_bets import OFF
from core.table.engine import Settled


def make_bets(program: Program, state: SessionState) -> None:
    """The first half of a roll: the rules that run before it."""
    if (lanes := state.playing.nonzero()[0]).size:
        program.before_roll(Scope(state, lanes))
        state.close_if_leaving()
        state.close_if_broke()
    if state.credit:
        np.maximum(state.outlay, state.tables.buy_in - state.tables.rail, out=state.outlay)


def roll(program: Program, state: SessionState, codes: Array) -> Settled:
    """The second half: settlement, the stop rules, and the rules that answer the roll."""
    on_table = state.tables.on_table
    playing = state.playing.astype(np.int64)  # once, where each sum would convert it again
    state.on_felt += on_table * playing
    state.rolls += playing
    state.lasted += np.minimum(on_table + playing, 1)
    settled = state.tables.roll(codes)
    state.codes, state.settled_net = codes, state.tables.net
    np.maximum(state.peak, state.settled_net, out=state.peak)
    np.maximum(state.drawdown, state.peak - state.settled_net, out=state.drawdown)
    state.close_if_done()
    going_on = state.playing & ~state.last_roll
    if (lanes := going_on.nonzero()[0]).size:
        program.after_roll(Scope(state, lanes), settled, going_on)
        state.close_if_leaving()
    return settled


class LaneWalk:
    """Sessions on their way through the lane engine. Those that are over are moved to `outcomes`."""

    def __init__(self, program: Program, state: SessionState, outcomes: Outcomes) -> None:
        self._program, self._state, self._outcomes = program, state, outcomes

    @property
    def left(self) -> int:
        """How many lanes are still in use."""
        return len(self._state.ids)

    def step(self, throw: Throw, *, last: bool) -> None:
        """One whole roll."""
        state = self._state
        state.last_roll[:] = last
        make_bets(self._program, state)
        roll(self._program, state, throw.codes(state.ids, lambda: state.tables.point == OFF))
        # Dropping lanes costs a copy of the rest, so it waits until there are enough.
        if 10 * np.count_nonzero(~state.playing) >= self.left:
            over = state.over
            if 10 * np.count_nonzero(over) >= self.left:
                self._outcomes.put(state.ids[over], state.outcomes().only(over.nonzero()[0]))
                self._state = state.only((~over).nonzero()[0])

    def nets(self) -> Array:
        """Of every session, ended or not."""
        self._outcomes.net[self._state.ids] = self._state.tables.net
        return self._outcomes.net

    def outcomes(self) -> Outcomes:
        """Of every session, ended or not."""
        self._outcomes.put(self._state.ids, self._state.outcomes())
        return self._outcomes
