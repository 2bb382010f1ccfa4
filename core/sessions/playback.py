"""Play one session roll by roll, and keep a frame of each roll for a person to watch.

The session is either one of a comparison's, or a night of real rolls. Money is cents.
"""

from collections import defaultdict
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.sessions.in_dollars import teller_for
from core.sessions.lanes import make_bets, roll
from core.sessions.last_bet.proof import session_program
from core.sessions.setup import Setup
from core.sessions.state import SessionState, is_bust
from core.sessions.throws import LANES, throws_of
from core.strategy.errors import named
from core.strategy.playing.player import Leeway, Move
from core.strategy.system import System
from core.strategy.telling.moves import Teller
from core.table.live.net_path import NetPath, net_path
from core.table.record import RollRecord, View, record_of, view_of
from core.text.formatting import counted

MOST_FRAMES = 100_000  # about 1,000 hours at a table
_ROLLS_BETWEEN_REPORTS = 16


class Frame(NamedTuple):
    """A frame is one roll, with the bets that stood for it and what the rules did just before and after."""

    before: tuple[Move, ...]  # what the rules did before the roll
    bets: View  # the table as the dice were thrown
    record: RollRecord
    after: tuple[Move, ...]
    left: View  # the table once the rules had answered the roll
    expected: float  # the net that the bets so far would give on average, in cents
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
        """Return a frame for each roll, oldest first."""
        return self._frames[: self.rolls]

    @cached_property
    def teller(self) -> Teller:
        """The teller of the system's moves, in this session's dollars."""
        return teller_for(self.system, self.setup)

    def dice(self, frame: Frame) -> str:
        """Return a frame's roll as text: its two faces, or only its total if they were never known."""
        return str(frame.record.dice if self.faces_known else frame.record.total)

    def path(self) -> NetPath:
        """Return the net and the expected net after each roll, for a chart."""
        return net_path(len(self.frames), lambda at: (self.frames[at].left.net, self.frames[at].expected))


class _Turn(NamedTuple):
    """A turn is what the rules did with one state and one roll, starting from `net`.

    They do the same with any net from `low` to `high`. `key` is the state that follows.
    """

    net: int
    low: int
    high: int
    frame: Frame | None  # None if the session was over before the roll
    key: bytes
    gain: int
    luck: float
    cuts: int
    skips: int


class _Turns:
    """A cache of turns, so that the slow lane engine plays each different one only once."""

    def __init__(self, system: System, setup: Setup) -> None:
        self._program = session_program(system, setup)
        self.start = SessionState(self._program, setup, 1)
        self._wide: dict[tuple[bytes, int, bool], list[_Turn]] = defaultdict(list)  # for a range of nets
        self._pinned: dict[tuple[bytes, int, bool, int], _Turn] = {}  # for just one net

    def of(self, key: bytes, net: int, code: int, last: bool) -> _Turn:
        """Return the turn for the state with this key and net, and the roll with this code."""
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
        """Have the lane engine play a turn that is not known yet."""
        state = self.start.recalled([key], np.array([net]))
        tables = state.tables
        state.last_roll[:] = last
        state.leeway = Leeway(1)
        moves: list[Move] = []
        state.moves = moves
        make_bets(self._program, state)
        frame = None if state.over[0] else self._roll(state, code, moves)
        return _Turn(
            net=net,
            low=net - int(state.leeway.less[0]),
            high=net + int(state.leeway.more[0]),
            frame=frame,
            key=state.keys()[0],
            gain=int(tables.net[0]) - net,
            luck=float(tables.luck[0]),
            cuts=int(state.cuts[0]),
            skips=int(state.skips[0]),
        )

    def _roll(self, state: SessionState, code: int, moves: list[Move]) -> Frame:
        """Roll for a session whose bets are made. Its rules note what they do in `moves`."""
        before = tuple(moves)
        bets = view_of(state.tables)
        playing_out = not state.playing[0]
        settled = roll(self._program, state, np.array([code]))
        record = record_of(state.tables, settled)
        after = tuple(moves[len(before) :])
        return Frame(before, bets, record, after, view_of(state.tables), 0, playing_out)


def _with_more(view: View, cents: int) -> View:
    """Return the same view of the table with this much more money on the rail."""
    return replace(view, rail=view.rail + cents, net=view.net + cents)


def play_back(
    system: System, setup: Setup, throw: Callable[[int | None], int]
) -> Generator[Playback, None, Playback]:
    """Play a session, yielding it as it stands every few rolls, and return the whole of it.

    `throw` is told the point, and gives the code of the next roll.
    """
    frames: list[Frame] = []
    net = cuts = skips = 0
    luck = 0.0
    point = None
    most_rolls = MOST_FRAMES if setup.plays_out else setup.rolls
    with named(system.name):
        turns = _Turns(system, setup)
        (key,) = turns.start.keys()
        for rolls in range(1, most_rolls + 1):
            if rolls % _ROLLS_BETWEEN_REPORTS == 1:
                stopped = f"Stopped after {counted(len(frames), 'roll')}."
                yield Playback(system, setup, frames, len(frames), net, stopped, False, cuts, skips)
            turn = turns.of(key, net, throw(point), rolls == setup.rolls)
            extra = net - turn.net  # the turn may have been learnt with other money
            key = turn.key
            net += turn.gain
            cuts += turn.cuts
            skips += turn.skips
            if turn.frame is None:
                break
            luck += turn.luck
            before, bets, record, after, left, _, playing_out = turn.frame
            bets, left = _with_more(bets, extra), _with_more(left, extra)
            frames.append(Frame(before, bets, record, after, left, net - luck, playing_out))
            point = left.point
    state = turns.start.recalled([key], np.array([net]))
    bust = bool(is_bust(state.broke, state.tables.net, setup)[0])
    ending = "It went bust." if bust else _ending(setup, frames, net, state)
    return Playback(system, setup, frames, len(frames), net, ending, bust, cuts, skips)


def _ending(setup: Setup, frames: list[Frame], net: int, state: SessionState) -> str:
    """Return a sentence that says why a session that did not go bust has ended."""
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
    """Play the session with this number, counted from 1, on the dice that it had in the comparison."""
    batch, lane = divmod(session - 1, LANES)
    throws, ids = throws_of(setup.seed, batch, setup.dice), np.array([lane])

    def throw(point: int | None) -> int:
        return int(next(throws).codes(ids, lambda: np.array([point is None]))[0])

    return play_back(system, setup, throw)
