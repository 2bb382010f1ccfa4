"""Play a batch of sessions: by a state table while that pays, and otherwise in the lanes."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from core.jobs import Job
from core.sessions.lanes import LaneWalk
from core.sessions.moves import Moves
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, SessionState
from core.sessions.state_table import StateTable, TooLarge
from core.sessions.table_walk import TableWalk
from core.sessions.throws import LANES, Throw
from core.strategy.errors import ScriptError
from core.strategy.program import Program

TABLE_BYTES = 150_000_000  # for all the tables of one process
_FREE_CELLS = 30_000  # a table may cost this much before it has to pay its way


class Sampler:
    """Plays one system's batches, and keeps its table from one to the next."""

    def __init__(self, program: Program, setup: Setup, table_bytes: int, *, credit: bool = False) -> None:
        self.program, self._setup, self._credit = program, setup, credit
        self._rolls_served = 0
        is_long = setup.sessions > 10 * LANES and not {"net", "rail"} & program.remembered
        self._free_cells = min(table_bytes // 250, setup.sessions) if is_long else _FREE_CELLS
        self._moves: Moves | None = None
        # A system that counts rolls never meets a state twice in a batch, and seldom gains from a table.
        if table_bytes and "rolls" not in program.remembered:
            foresight = self._free_cells // 2 if is_long else 0
            self._moves = Moves(StateTable(program, setup, table_bytes, credit=credit, foresight=foresight))

    def play(
        self,
        lanes: int,
        throws: Iterator[Throw],
        watch: Callable[[int, Callable[[], Outcomes]], None] | None = None,
    ) -> Job[Outcomes]:
        """`watch` is told the rolls so far before each roll, and can ask how the sessions stand."""
        setup, outcomes = self._setup, Outcomes(lanes)
        walk: TableWalk | LaneWalk
        if self._moves:
            walk = TableWalk(self._moves, outcomes)
        else:
            walk = LaneWalk(
                self.program, SessionState(self.program, setup, lanes, credit=self._credit), outcomes
            )
        rolls = 0
        while walk.left and (setup.plays_out or rolls < setup.rolls):
            if watch:
                watch(rolls, walk.outcomes)
            rolls += 1
            walk = self._step(walk, next(throws), last=rolls == setup.rolls)
            yield min(0.99, max(rolls / setup.rolls, 1 - walk.left / lanes))
        return walk.outcomes()

    def _step(self, walk: TableWalk | LaneWalk, throw: Throw, *, last: bool) -> TableWalk | LaneWalk:
        if self._moves and isinstance(walk, TableWalk):
            # A table also tries rolls that did not come. Only an error that a session meets counts.
            with suppress(TooLarge, ScriptError):
                if self._moves.table.cells < self._free_cells + self._rolls_served // 4:
                    walk.step(throw, last=last)
                    self._rolls_served += walk.left
                    return walk
            self._moves, walk = None, walk.in_lanes()
        walk.step(throw, last=last)
        return walk
