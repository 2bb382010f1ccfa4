"""One session, frame by frame: a lane of a comparison, or a night of real rolls."""

import operator
from collections import defaultdict
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from core.sessions.lanes import make_bets, roll
from core.sessions.last_bet import session_program
from core.sessions.setup import Setup
from core.sessions.state import SessionState, is_bust
from core.sessions.throws import LANES, throws_of
from core.strategy.errors import named
from core.strategy.player import Leeway, Move
from core.strategy.system import System
from core.table.net_path import NetPath, net_path
from core.table.record import RollRecord, View, record_of, view_of
from core.text.formatting import counted

MOST_FRAMES = 100_000  # about 1,000 hours at a table


class Frame(NamedTuple):
    """A roll, the bets that stood for it, and what the rules did just before and after."""

    before: tuple[Move, ...]
    bets: View
    record: RollRecord
    after: tuple[Move, ...]
    left: View
    expected: float
    playing_out: bool  # the session had ended, and only bets under way remained


@dataclass(frozen=True)
class Playback:
    """A session as far as it has been played."""

    system: System
    setup: Setup
    _frames: list[Frame]  # shared with the work, which may have added to it since
    rolls: int
    net: int
    ending: str
    bust: bool
    cuts: int
    skips: int
    faces_known: bool = True

    @cached_property
    def frames(self) -> list[Frame]:
        """One for each roll."""
        return self._frames[: self.rolls]

    def dice(self, frame: Frame) -> str:
        """A frame's roll, without faces that were never known."""
        return str(frame.record.dice if self.faces_known else frame.record.total)

    def path(self) -> NetPath:
        """The net over time."""
        return net_path(len(self.frames), lambda at: (self.frames[at].left.net, self.frames[at].expected))


class _Turn(NamedTuple):
    """What the lanes did with one state and roll. They do the same with any net from `low` to `high`."""

    net: int
    low: int
    high: int
    frame: Frame | None  # None if the session was over before the roll
    key: bytes
    gain: int
    luck: tuple[float, ...]
    cuts: int
    skips: int


class _Turns:
    """Asks the lanes for each different turn once."""

    def __init__(self, system: System, setup: Setup) -> None:
        self._program = session_program(system, setup)
        self.start = SessionState(self._program, setup, 1)
        self._wide: dict[tuple[bytes, int, bool], list[_Turn]] = defaultdict(list)
        self._pinned: dict[tuple[bytes, int, bool, int], _Turn] = {}

    def of(self, key: bytes, net: int, code: int, last: bool) -> _Turn:
        for turn in self._wide[key, code, last]:
            if turn.low <= net <= turn.high:
                return turn
        turn = self._pinned.get((key, code, last, net)) or self._play(key, net, code, last)
        if turn.low == turn.high:
            self._pinned[key, code, last, net] = turn
        else:
            self._wide[key, code, last].append(turn)
        return turn

    def _play(self, key: bytes, net: int, code: int, last: bool) -> _Turn:
        state = self.start.recalled([key], np.array([net]))
        tables = state.tables
        state.last_roll[:], state.leeway, state.moves, tables.luck_log = last, Leeway(1), [], []
        make_bets(self._program, state)
        frame = None
        if not state.over[0]:
            before, bets, playing = tuple(state.moves), view_of(tables), bool(state.playing[0])
            record = record_of(tables, roll(self._program, state, np.array([code])))
            frame = Frame(
                before, bets, record, tuple(state.moves[len(before) :]), view_of(tables), 0, not playing
            )
        return _Turn(
            net,
            net - int(state.leeway.less[0]),
            net + int(state.leeway.more[0]),
            frame,
            state.keys()[0],
            int(tables.net[0]) - net,
            tuple(cents for _, amounts in tables.luck_log for cents in amounts.tolist()),
            int(state.cuts[0]),
            int(state.skips[0]),
        )


def _with_more(view: View, cents: int) -> View:
    return View(
        view.point, view.stakes, view.resting, view.marks, view.rail + cents, view.on_table, view.net + cents
    )


def play_back(
    system: System, setup: Setup, throw: Callable[[int | None], int]
) -> Generator[Playback, None, Playback]:
    """Yields the session so far. `throw` gives the code of the next roll, told the point."""
    frames: list[Frame] = []
    net, luck, cuts, skips, point = 0, 0.0, 0, 0, None
    with named(system.name):
        turns = _Turns(system, setup)
        (key,) = turns.start.keys()
        for rolls in range(1, 1 + (MOST_FRAMES if setup.plays_out else setup.rolls)):
            if rolls % 16 == 1:
                stopped = f"Stopped after {counted(len(frames), 'roll')}."
                yield Playback(system, setup, frames, len(frames), net, stopped, False, cuts, skips)
            turn = turns.of(key, net, throw(point), rolls == setup.rolls)
            more = net - turn.net
            key, net, cuts, skips = turn.key, net + turn.gain, cuts + turn.cuts, skips + turn.skips
            if turn.frame is None:
                break
            luck = reduce(operator.add, turn.luck, luck)
            before, bets, record, after, left, _, playing_out = turn.frame
            frames.append(
                Frame(
                    before,
                    _with_more(bets, more),
                    record,
                    after,
                    _with_more(left, more),
                    net - luck,
                    playing_out,
                )
            )
            point = left.point
    state = turns.start.recalled([key], np.array([net]))
    bust = bool(is_bust(state.broke, state.tables.net, setup)[0])
    ending = "It went bust." if bust else _ending(setup, frames, net, state)
    return Playback(system, setup, frames, len(frames), net, ending, bust, cuts, skips)


def _ending(setup: Setup, frames: list[Frame], net: int, state: SessionState) -> str:
    if not state.over[0]:
        return f"Only the first {MOST_FRAMES:,} rolls are shown." if setup.plays_out else "The rolls ran out."
    if setup.goal and setup.bankroll + net >= setup.goal:
        return "It reached the goal."
    if state.bets_no_more[0]:
        return "It ended, because its rules would never bet again."
    if sum(not frame.playing_out for frame in frames) >= setup.rolls:
        return "It played to the end."
    return "It left the table early."


def play_back_session(system: System, setup: Setup, session: int) -> Generator[Playback, None, Playback]:
    """The session with this number, from 1, on the dice that it had in the comparison."""
    batch, lane = divmod(session - 1, LANES)
    throws, ids = throws_of(setup.seed, batch, setup.dice), np.array([lane])

    def throw(point: int | None) -> int:
        return int(next(throws).codes(ids, lambda: np.array([point is None]))[0])

    return play_back(system, setup, throw)
