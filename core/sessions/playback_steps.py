"""Turn a watched session into steps to show.

A playback has one frame for each roll. A frame gives up to two steps: the bets being made, then the dice.
"""

from typing import NamedTuple

from core.sessions.playback import Playback
from core.strategy.playing.refusals import one_for_each_line
from core.strategy.telling.moves import Told
from core.table.definition import title
from core.table.live.stickman import call_of, result_words
from core.table.record import RollRecord, View
from core.text.formatting import money


class Step(NamedTuple):
    """A step is one picture of the table, with a heading and an account of what happened."""

    heading: str
    view: View
    record: RollRecord | None
    lines: list[Told]


def step_order(playback: Playback) -> list[tuple[int, bool]]:
    """List the steps, each as the index of its frame and whether it shows the dice.

    The betting gets a step before the first roll, and after that only where a rule did something.
    """
    order = []
    for at, frame in enumerate(playback.frames):
        if at == 0 or frame.before:
            order.append((at, False))
        order.append((at, True))
    return order


def step_of(playback: Playback, at: int, rolled: bool) -> Step:
    """Return the step that shows frame number `at`, after its roll if `rolled` and otherwise before it."""
    frame = playback.frames[at]
    if not rolled:
        lines = playback.teller.tell(frame.before) or [Told("No bet yet")]
        return Step(f"Before roll {at + 1:,}", frame.bets, None, lines)
    record = frame.record
    lines = []
    for result in record.results:
        bet = f"{title(result.bet)}, {money(result.stake_cents)}"
        lines.append(Told(f"{bet}: {result_words(result, record.total)}"))
    lines += playback.teller.tell(frame.after)
    if frame.playing_out:
        lines.append(Told("The session is over; bets under way are played out."))
    if at == len(playback.frames) - 1:
        lines.append(Told(outcome(playback)))
    heading = f"Roll {at + 1:,}: {call_of(record, faces_known=playback.faces_known)}"
    return Step(heading, frame.left, record, lines or [Told("No bet decided")])


def refusals_in(playback: Playback) -> list[str]:
    """Return a sentence for each line of the system that the house refused in this session."""
    refused = []
    for frame in playback.frames:
        refused += [move.refusal for move in (*frame.before, *frame.after) if move.refusal]
    return list(map(str, one_for_each_line(refused)))


def outcome(playback: Playback) -> str:
    """Say how the session ended, its net, and the first line refused. The steps tell of any others."""
    return " ".join([playback.ending, f"Net {money(playback.net, sign=True)}.", *refusals_in(playback)[:1]])
