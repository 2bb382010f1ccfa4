"""Play systems on a log's rolls."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.game.dice import ROLLS
from core.rolls.log import TOTAL_ONLY, Log
from core.rolls.replay.ranking import ranking_sessions
from core.sessions.playback import MOST_FRAMES, Playback, play_back
from core.sessions.setup import Setup, check_system_count
from core.strategy.system import System, with_distinct_names
from core.table.live.game import LiveGame
from core.text.errors import InputError
from core.text.parsing import parse_seed
from core.work.jobs import mapped

# The engine takes a pair of faces. Any pair with the right total settles alike for a system that
# does not need faces, and these are never shown.
_STAND_IN = {TOTAL_ONLY + roll.total: roll.code for roll in ROLLS}


class Replays(NamedTuple):
    """Each system's replay so far, and the share of the work done. Only the last can be unfinished."""

    playbacks: tuple[Playback, ...]
    done: float


def _check(systems: Sequence[System], log: Log, setup: Setup) -> None:
    """Refuse a log that these systems cannot be replayed on, and say why."""
    check_system_count(len(systems))
    if not log.ordered:
        raise InputError(
            "This log is a tally of counts. A replay needs the rolls in the order that they came."
        )
    if len(log) > MOST_FRAMES:
        raise InputError(
            f"The log is too long to replay: it has {len(log):,} rolls, and the limit is {MOST_FRAMES:,}."
        )
    for system in systems:
        if (reason := system.program(setup.rules).faces) and not log.has_faces:
            raise InputError(
                f"{system.name} {reason}, which depends on the faces, and this log has only totals."
            )


def _thrower(log: Log) -> Callable[[int | None], int]:
    """Return a function that stands in for the dice: each call gives the code of the log's next roll."""
    codes = (_STAND_IN.get(roll, roll) for roll in log.rolls)
    return lambda _point: next(codes)


def replay(systems: Sequence[System], log: Log, setup: Setup) -> Generator[Replays, None, Replays]:
    """Play each system on the log's rolls, yielding progress on the way.

    The session is as long as the log. When the rolls run out, stakes on the table count at face value.
    """
    _check(systems, log, setup)
    setup = replace(setup, rolls=len(log), sessions=ranking_sessions(len(log)), plays_out=False)
    faces_known = log.has_faces
    finished: list[Playback] = []

    def so_far(playback: Playback) -> Replays:
        done = (len(finished) + playback.rolls / len(log)) / len(systems)
        return Replays((*finished, replace(playback, faces_known=faces_known)), done)

    for system in with_distinct_names(systems):
        playback = yield from mapped(play_back(system, setup, _thrower(log)), so_far)
        finished.append(so_far(playback).playbacks[-1])
    return Replays(tuple(finished), 1)


def replay_game(system: System, game: LiveGame) -> Generator[Replays, None, Replays]:
    """Play a system on the rolls of a live game, with that game's house rules and buy-in."""
    rolls = bytearray()
    for at in range(len(game.history)):
        entry = game.history[at]
        rolls.append(entry.record.dice.code if entry.faces_known else TOTAL_ONLY + entry.record.total)
    seat = game.seat
    setup = Setup(
        seat.rules,
        seat.tables.buy_in,
        len(rolls),
        1,
        parse_seed(None),
        dice=seat.dice,
        casino=game.casino_name,
    )
    return (yield from replay([system], Log(rolls), setup))
