"""Play systems on a log's rolls, and rank that night among simulated ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core.dice import ROLLS
from core.errors import InputError
from core.estimates import Estimate, wilson
from core.lab.run import told_apart
from core.lab.sessions import Sessions, dice_of
from core.lab.setup import SESSIONS, Setup, check_company
from core.lab.watch import MOST_FRAMES, Story, tell
from core.rolls.log import TOTAL_ONLY, Log
from core.strategy.errors import named
from core.strategy.system import System
from core.table.advice import result_words
from core.table.names import spoken
from core.text import chance_words, columns, counted, json_dollars, money
from core.workers import Job, part_of

_RANKING_ROLLS = 5_000_000  # in all, unless that would leave fewer than _FEWEST sessions
_FEWEST = 200
# The engine takes a pair of faces. Any pair with the right total settles alike for a system that
# does not need faces, and these are never shown.
_STAND_IN = {TOTAL_ONLY + roll.total: roll.code for roll in ROLLS}


class Night(NamedTuple):
    story: Story
    worse: int  # simulated sessions that ended below this night
    level: int
    sessions: int

    @property
    def better_than(self) -> Estimate:
        return wilson(self.worse, self.sessions)

    @property
    def rank(self) -> str:
        value, low, high = self.better_than
        level = f", level with {chance_words(self.level / self.sessions)}" if self.level else ""
        return f"Better than {chance_words(value)} (95%: {chance_words(low)} to {chance_words(high)}){level}"


def _simulated_nets(system: System, setup: Setup) -> Job[Any]:
    """Sessions that end as a log does, with stakes at face value."""
    sessions, dice = Sessions(system.program(setup.rules), setup, setup.sessions), dice_of(setup.seed, 0)
    while sessions.ids.size and sessions.player.rolls < setup.rolls:
        sessions.step(next(dice), last_is_final=False)
        yield sessions.player.rolls / setup.rolls
    return sessions.nets()


def _night(system: System, log: Log, setup: Setup) -> Job[Night]:
    codes = (_STAND_IN.get(roll, roll) for roll in log.rolls)
    story = yield from part_of(tell(system, setup, codes, plays_out=False), 0, 2)
    with named(system.name):
        nets = yield from part_of(_simulated_nets(system, setup), 1, 2)
    worse, level = (int(np.count_nonzero(found)) for found in (nets < story.net, nets == story.net))
    return Night(replace(story, faces_known=log.has_faces), worse, level, len(nets))


def replay(systems: Sequence[System], log: Log, setup: Setup) -> Job[list[Night]]:
    """The setup's rolls and sessions are set from the log."""
    check_company(len(systems))
    if len(log) > MOST_FRAMES:
        raise InputError(
            f"The log is too long to replay: it has {len(log):,} rolls, and the limit is {MOST_FRAMES:,}."
        )
    for system in systems:
        if (reason := system.program(setup.rules).faces) and not log.has_faces:
            raise InputError(
                f"{system.name} {reason}, which depends on the faces, and this log has only totals."
            )
    setup = replace(setup, rolls=len(log), sessions=max(_FEWEST, min(SESSIONS, _RANKING_ROLLS // len(log))))
    nights = []
    for at, system in enumerate(told_apart(systems)):
        nights.append((yield from part_of(_night(system, log, setup), at, len(systems))))
    return nights


def ranking_note(night: Night) -> str:
    setup = night.story.setup
    return f"Ranked among {night.sessions:,} simulated sessions of {counted(setup.rolls, 'roll')}."


def as_text(night: Night) -> str:
    story = night.story
    rows = [("Roll", "Dice", "Net", "What happened")]
    for number, frame in enumerate(story.frames, 1):
        results = [f"{spoken(r.bet)} {result_words(r, frame.record.total)}" for r in frame.record.results]
        events = [*(move.words for move in frame.before), *results, *(move.words for move in frame.after)]
        rows.append((str(number), story.dice(frame), money(frame.left.net, sign=True), "; ".join(events)))
    open_bets = story.frames[-1].left.on_table if story.frames else 0
    return "\n".join(
        [
            f"{story.system.name}: {story.setup}\n\n{columns(rows, left=4)}\n",
            f"{story.ending} Net {money(story.net, sign=True)}"
            + (f", counting {money(open_bets)} on the table at face value." if open_bets else "."),
            f"{counted(story.cuts, 'stake')} cut, {story.skips:,} skipped.",
            f"{night.rank}. {ranking_note(night)}",
        ]
    )


def as_json(night: Night) -> dict[str, Any]:
    story = night.story
    ledger = [
        {
            "total": frame.record.total,
            "dice": frame.record.dice if story.faces_known else None,
            "net": json_dollars(frame.left.net),
            "moves": [move._asdict() for move in (*frame.before, *frame.after)],
            "results": [
                {
                    "bet": r.bet,
                    "result": r.result,
                    "stake": json_dollars(r.stake_cents),
                    "gain": json_dollars(r.gain_cents),
                }
                for r in frame.record.results
            ],
        }
        for frame in story.frames
    ]
    return {
        "name": story.system.name,
        **story.setup.as_json(),
        "rolls_played": len(story.frames),
        "net": json_dollars(story.net),
        "bust": story.bust,
        "cuts": story.cuts,
        "skips": story.skips,
        "better_than": night.better_than.value,
        "better_than_interval": night.better_than[1:],
        "level_with": night.level / night.sessions,
        "sessions": night.sessions,
        "ledger": ledger,
    }
