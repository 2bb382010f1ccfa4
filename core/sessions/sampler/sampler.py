"""Play batches of sessions: by a state table while that pays, and otherwise in the lanes."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from core.sessions.lanes import LaneWalk
from core.sessions.sampler.packed_table import Moves
from core.sessions.sampler.strides import StrideIndex
from core.sessions.sampler.table_walk import TableWalk
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, SessionState
from core.sessions.state_table import StateTable, TooLarge
from core.sessions.throws import LANES, Throw
from core.stats.arrays import Array, keep_freed_memory
from core.strategy.errors import ScriptError
from core.strategy.program import Program
from core.work.jobs import Job

TABLE_BYTES = 150_000_000  # for all the tables of one process
# Costs, in rolls of one lane. A table may spend a stake, and after that only what it has saved.
_LESSON, _CELL, _ROLL_OF_ALL = 12_000, 16, 1_500
_STAKE = 0.1  # of what the lanes would spend on the whole run
_LEAST_FORESIGHT = 50_000  # cells
_WORTH_STRIDES = 4 * LANES  # sessions
_MOST_AT_ONCE, _BYTES_AT_ONCE = 8, 32_000_000  # batches, and their sessions' memory


def batches_at_once(program: Program, setup: Setup) -> int:
    """How many may be played side by side, which spreads the cost of each call to NumPy over more lanes."""
    (key,) = SessionState(program, setup, 1).keys()
    return max(1, min(_MOST_AT_ONCE, _BYTES_AT_ONCE // (LANES * len(key))))


def _foresight(program: Program, setup: Setup, table_bytes: int) -> int:
    """Up to how many cells a table learns rows before a session needs them, which saves lessons."""
    if {"net", "rail"} & program.remembered:
        return 0  # each row then holds for one amount of money, so most guesses would go unused
    return min(table_bytes // 500, max(setup.sessions // 2, _LEAST_FORESIGHT))


class Sampler:
    """Plays one system's batches, and keeps its table from one to the next."""

    def __init__(self, program: Program, setup: Setup, table_bytes: int, *, credit: bool = False) -> None:
        self.program, self._setup, self._credit = program, setup, credit
        self.allowance = _STAKE * (setup.sessions + _ROLL_OF_ALL) * min(setup.rolls, 1_000)
        keep_freed_memory()
        self._moves: Moves | None = None
        self._strides: StrideIndex | None = None
        self._strode = self._stepped = 0  # sessions that were offered a stride, and those that it did not fit
        self._wants_strides = setup.sessions >= _WORTH_STRIDES and not setup.dice.come_out and not credit
        # A system that counts rolls never meets a state twice in a batch, and seldom gains from a table.
        if table_bytes and "rolls" not in program.remembered:
            foresight = _foresight(program, setup, table_bytes)
            self._moves = Moves(StateTable(program, setup, table_bytes, credit=credit, foresight=foresight))

    def play(
        self,
        lanes: int,
        throws: Iterator[Throw],
        watch: Callable[[int, Callable[[], Array]], None] | None = None,
    ) -> Job[Outcomes]:
        """`watch` is told the rolls so far before each roll, and can ask for the sessions' nets."""
        setup, walk, rolls = self._setup, self._start(lanes), 0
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
        if self._moves:
            return TableWalk(self._moves, Outcomes(lanes))
        state = SessionState(self.program, self._setup, lanes, credit=self._credit)
        return LaneWalk(self.program, state, Outcomes(lanes))

    def _advance(
        self, walk: TableWalk | LaneWalk, throws: list[Throw], *, last: bool
    ) -> TableWalk | LaneWalk:
        if self._moves and isinstance(walk, TableWalk):
            table = self._moves.table
            # A table also tries rolls that did not come. Only an error that a session meets counts.
            with suppress(TooLarge, ScriptError):
                if _LESSON * table.lessons + _CELL * table.cells < self.allowance:
                    self._look_up(walk, throws, last=last)
                    return walk
            self._moves, self._strides, walk = None, None, walk.in_lanes()
        for throw in throws:
            walk.step(throw, last=last)
        return walk

    def _look_up(self, walk: TableWalk, throws: list[Throw], *, last: bool) -> None:
        if self._strides and len(throws) > 1:
            self._strode += walk.left
            self._stepped += walk.stride(self._strides, throws)
        else:
            walk.step(throws[0], last=last)
        self.allowance += 0.75 * len(throws) * (walk.left + _ROLL_OF_ALL)

    def _weigh_strides(self) -> None:
        """They are made once a batch has shown the usual rows, and dropped if few sessions keep to them."""
        if self._moves and self._wants_strides:
            self._strides, self._wants_strides = StrideIndex(self._moves), False
        if self._strides and (self._strides.rolls < 2 or 2 * self._stepped > self._strode):
            self._strides = None
