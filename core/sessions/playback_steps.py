"""A watched session as steps to show: bets being made, then the dice."""

from typing import NamedTuple

from core.sessions.playback import Playback
from core.strategy.player import Move
from core.strategy.refusals import one_for_each_line
from core.table.definition import title
from core.table.record import RollRecord, View
from core.table.stickman import call_of, result_words
from core.text.formatting import money


class Step(NamedTuple):
    """One picture of a session."""

    heading: str
    view: View
    record: RollRecord | None
    lines: list[tuple[str, str]]  # what happened, and the rule that did it


def step_order(playback: Playback) -> list[tuple[int, bool]]:
    """Each step's frame, and whether it shows the dice. Betting has a step only where something was done."""
    frames = enumerate(playback.frames)
    return [
        (at, rolled) for at, frame in frames for rolled in (False, True) if rolled or frame.before or not at
    ]


def step_of(playback: Playback, at: int, rolled: bool) -> Step:
    """A frame before its roll, or after."""
    frame, source = playback.frames[at], playback.system.source.split("\n")

    def explained(moves: tuple[Move, ...]) -> list[tuple[str, str]]:
        return [(move.words, f"Line {move.line}: {source[move.line - 1].strip()[:200]}") for move in moves]

    if not rolled:
        return Step(
            f"Before roll {at + 1:,}", frame.bets, None, explained(frame.before) or [("No bet yet", "")]
        )
    record = frame.record
    lines = [
        (f"{title(r.bet)}, {money(r.stake_cents)}: {result_words(r, record.total)}", "")
        for r in record.results
    ]
    lines += explained(frame.after)
    if frame.playing_out:
        lines.append(("The session is over; bets under way are played out.", ""))
    if at == len(playback.frames) - 1:
        lines.append((outcome(playback), ""))
    return Step(
        f"Roll {at + 1:,}: {call_of(record, faces_known=playback.faces_known)}",
        frame.left,
        record,
        lines or [("No bet decided", "")],
    )


def refusals_in(playback: Playback) -> list[str]:
    """A sentence for each line that the house refused in this session."""
    refused = []
    for frame in playback.frames:
        refused += [move.refusal for move in (*frame.before, *frame.after) if move.refusal]
    return list(map(str, one_for_each_line(refused)))


def outcome(playback: Playback) -> str:
    """How it ended, and the first line that the house refused. The steps tell of any others."""
    return " ".join([playback.ending, f"Net {money(playback.net, sign=True)}.", *refusals_in(playback)[:1]])
