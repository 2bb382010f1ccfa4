"""A watched session as steps to show: bets being made, then the dice."""

from typing import NamedTuple

from core.lab.watch import Story
from core.strategy.scope import Move
from core.table.advice import call_of, result_words
from core.table.names import title
from core.table.record import RollRecord, View
from core.text import counted, money


class Step(NamedTuple):
    heading: str
    view: View
    record: RollRecord | None
    lines: list[tuple[str, str]]  # what happened, and the rule that did it


def step_order(story: Story) -> list[tuple[int, bool]]:
    """Each step's frame, and whether it shows the dice. Betting has a step only where something was done."""
    frames = enumerate(story.frames)
    return [
        (at, rolled) for at, frame in frames for rolled in (False, True) if rolled or frame.before or not at
    ]


def step_of(story: Story, at: int, rolled: bool) -> Step:
    frame, source = story.frames[at], story.system.source.split("\n")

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
    if at == len(story.frames) - 1:
        lines.append((outcome(story), ""))
    return Step(f"Roll {at + 1:,}: {call_of(record)}", frame.left, record, lines or [("No bet decided", "")])


def outcome(story: Story) -> str:
    limited = (
        f" {counted(story.cuts, 'stake')} cut, {story.skips:,} skipped." if story.cuts or story.skips else ""
    )
    return f"{story.ending} Net {money(story.net, sign=True)}.{limited}"
