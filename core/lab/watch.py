"""One session, frame by frame: a lane of a comparison, or a night of real rolls."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from core.lab.sessions import LANES, Sessions, dice_of
from core.lab.setup import Setup
from core.strategy.errors import named
from core.strategy.scope import Move
from core.strategy.system import System
from core.table.history import NetPath, net_path
from core.table.record import RollRecord, View, record_of, view_of
from core.workers import Job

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
class Story:
    system: System
    setup: Setup
    frames: list[Frame]
    net: int
    ending: str
    bust: bool
    cuts: int
    skips: int
    faces_known: bool = True

    def dice(self, frame: Frame) -> str:
        return str(frame.record.dice if self.faces_known else frame.record.total)

    def path(self) -> NetPath:
        return net_path(len(self.frames), lambda at: (self.frames[at].left.net, self.frames[at].expected))


def tell(system: System, setup: Setup, codes: Iterator[int], *, plays_out: bool) -> Job[Story]:
    """Without `plays_out`, the dice simply run out and stakes count at face value."""
    frames: list[Frame] = []
    moves: list[Move] = []

    def taken() -> tuple[Move, ...]:
        made = tuple(moves)
        moves.clear()
        return made

    with named(system.name):
        sessions = Sessions(system.program(setup.rules), setup, 1)
        player, tables = sessions.player, sessions.player.tables
        player.moves = moves
        for code in islice(codes, MOST_FRAMES):
            sessions.bet()
            if sessions.over[0]:
                break
            before, bets, playing = taken(), view_of(tables), bool(sessions.playing[0])
            record = record_of(tables, sessions.roll(np.array([code]), last_is_final=plays_out))
            left = view_of(tables)
            frames.append(
                Frame(before, bets, record, taken(), left, left.net - float(tables.luck[0]), not playing)
            )
            yield min(0.99, len(frames) / min(setup.rolls, MOST_FRAMES))
    net = int(tables.net[0])
    bust = bool(sessions.final["bust"][0]) or setup.bankroll + net < setup.minimum
    if bust:
        ending = "It went bust."
    elif not sessions.over[0]:
        ending = f"Only the first {MOST_FRAMES:,} rolls are shown." if plays_out else "The rolls ran out."
    else:
        ending = (
            "It played to the end."
            if sessions.final["rolls"][0] >= setup.rolls
            else "It left the table early."
        )
    return Story(system, setup, frames, net, ending, bust, int(player.cuts[0]), int(player.skips[0]))


def watch(system: System, setup: Setup, session: int) -> Job[Story]:
    """The session with this number, from 1, on the dice that it had in the comparison."""
    batch, lane = divmod(session - 1, LANES)
    return tell(system, setup, (int(codes[lane]) for codes in dice_of(setup.seed, batch)), plays_out=True)
