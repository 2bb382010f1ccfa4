"""Play batches of sessions: by a state table while that saves time, and otherwise in the lane engine.

A batch is `LANES` sessions, which are played side by side. The results are the same either way.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from core.sessions.lanes import LaneWalk
from core.sessions.sampler.packed_table import PackedTable
from core.sessions.sampler.strides import StrideIndex
from core.sessions.sampler.table_walk import TableWalk
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, SessionState
from core.sessions.state_table import StateTable, TooLarge
from core.sessions.throws import LANES, Throw
from core.stats.arrays import Array, keep_freed_memory
from core.strategy.errors import ScriptError
from core.strategy.playing.playable import Playable
from core.work.jobs import Job

TABLE_BYTES = 150_000_000  # for all the state tables of one process

# Costs are counted in the time that the lane engine takes for one roll of one session.
_ENGINE_CALL_COST = 12_000  # each time that a state table asks the lane engine for new rows
_CELL_COST = 16  # for each cell that it learns
_ROLL_OVERHEAD = 1_500  # what the lane engine spends on a roll, however few sessions it has
_FIRST_SHARE = 0.1  # of the lane engine's cost for the whole run, which is the first allowance
_MOST_ROLLS_COUNTED = 1_000  # of a session, in that cost
_SAVED_SHARE = 0.75  # of the lane engine's cost for a roll, which looking it up saves

_LEAST_LOOK_AHEAD = 50_000  # cells
_BYTES_PER_CELL_AHEAD = 500  # so that looking ahead fills only a part of the memory allowed
_WORTH_STRIDES = 4 * LANES  # sessions
_MOST_AT_ONCE = 8  # batches
_BYTES_AT_ONCE = 32_000_000  # for the sessions of those batches


def batches_at_once(program: Playable, setup: Setup) -> int:
    """Return how many batches may be played side by side, which spreads the cost of each call to NumPy."""
    (key,) = SessionState(program, setup, 1).keys()
    return max(1, min(_MOST_AT_ONCE, _BYTES_AT_ONCE // (LANES * len(key))))


def _look_ahead_cells(program: Playable, setup: Setup, table_bytes: int) -> int:
    """Return the size up to which a state table learns rows before any session needs them.

    Learning many rows at once saves calls to the lane engine.
    """
    if {"net", "rail"} & program.remembered:
        return 0  # each row then holds for one amount of money, so most guesses would go unused
    return min(table_bytes // _BYTES_PER_CELL_AHEAD, max(setup.sessions // 2, _LEAST_LOOK_AHEAD))


class Sampler:
    """A sampler plays one system's batches, and keeps its state table from one to the next.

    `allowance` is how much time the state table may spend on learning rows. It starts as a share of what
    the lane engine would take for the whole run, and grows by what each look-up saves. A state table that
    spends it all, or outgrows `table_bytes`, is given up. With `table_bytes` of 0, none is made.
    """

    def __init__(
        self,
        program: Playable,
        setup: Setup,
        table_bytes: int,
        *,
        credit: bool = False,
        look_ahead: bool = True,
    ) -> None:
        self.program = program
        self._setup = setup
        self._credit = credit
        self.allowance = (
            _FIRST_SHARE * (setup.sessions + _ROLL_OVERHEAD) * min(setup.rolls, _MOST_ROLLS_COUNTED)
        )
        keep_freed_memory()
        self._packed: PackedTable | None = None
        self._strides: StrideIndex | None = None
        self._strides_offered = 0  # how often a session was offered a stride
        self._strides_missed = 0  # how often the stride did not hold for it
        self._wants_strides = setup.sessions >= _WORTH_STRIDES and not setup.dice.come_out and not credit
        # A system that counts rolls never meets a state twice, and seldom gains from a state table.
        if table_bytes and "rolls" not in program.remembered:
            ahead = _look_ahead_cells(program, setup, table_bytes) if look_ahead else 0
            state_table = StateTable(program, setup, table_bytes, credit=credit, look_ahead_cells=ahead)
            self._packed = PackedTable(state_table)

    def play(
        self,
        lanes: int,
        throws: Iterator[Throw],
        watch: Callable[[int, Callable[[], Array]], None] | None = None,
    ) -> Job[Outcomes]:
        """Play `lanes` sessions to their end, yielding the share that is done, and return their outcomes.

        Before each roll, `watch` is given the number of rolls so far and a function that returns the nets.
        """
        setup = self._setup
        walk = self._start(lanes)
        rolls = 0
        while walk.left and (setup.plays_out or rolls < setup.rolls):
            count = 1
            if watch:
                watch(rolls, walk.nets)
            elif self._strides and rolls + self._strides.rolls < setup.rolls:
                count = self._strides.rolls
            rolls += count
            walk = self._advance(walk, list(islice(throws, count)), last=rolls == setup.rolls)
            yield min(0.99, max(rolls / setup.rolls, 1 - walk.left / lanes))
        self._weigh_strides()
        return walk.outcomes()

    def _start(self, lanes: int) -> TableWalk | LaneWalk:
        if self._packed:
            return TableWalk(self._packed, Outcomes(lanes))
        state = SessionState(self.program, self._setup, lanes, credit=self._credit)
        return LaneWalk(self.program, state, Outcomes(lanes))

    def _advance(
        self, walk: TableWalk | LaneWalk, throws: list[Throw], *, last: bool
    ) -> TableWalk | LaneWalk:
        """Play these throws, and return the walk that goes on: a new one if the state table was given up."""
        if self._packed and isinstance(walk, TableWalk):
            state_table = self._packed.state_table
            # A state table also tries rolls that did not come. Only an error that a session meets counts.
            with suppress(TooLarge, ScriptError):
                if (
                    _ENGINE_CALL_COST * state_table.engine_calls + _CELL_COST * state_table.cells
                    < self.allowance
                ):
                    self._look_up(walk, throws, last=last)
                    return walk
            walk = walk.in_lanes()
            self._packed = None
            self._strides = None
        for throw in throws:
            walk.step(throw, last=last)
        return walk

    def _look_up(self, walk: TableWalk, throws: list[Throw], *, last: bool) -> None:
        """Play these throws by the state table, and add the time that this saved to the allowance."""
        if self._strides and len(throws) > 1:
            self._strides_offered += walk.left
            self._strides_missed += walk.stride(self._strides, throws)
        else:
            walk.step(throws[0], last=last)
        self.allowance += _SAVED_SHARE * len(throws) * (walk.left + _ROLL_OVERHEAD)

    def _weigh_strides(self) -> None:
        """Make strides once a batch has shown the usual rows, and drop them if they miss half the time."""
        if self._packed and self._wants_strides:
            self._strides = StrideIndex(self._packed)
            self._wants_strides = False
        if self._strides and (self._strides.rolls < 2 or 2 * self._strides_missed > self._strides_offered):
            self._strides = None
