"""Write out a replayed log, in words and as JSON. A frame is one roll of the replay."""

from typing import Any

from core.rolls.replay.ranking import Ranking
from core.sessions.playback import Frame, Playback
from core.sessions.playback_steps import refusals_in
from core.sessions.setup import Setup
from core.table.definition import spoken
from core.table.live.stickman import result_words
from core.text.formatting import counted, json_dollars, money


def ranking_note(setup: Setup) -> str:
    """Return the sentence that says what a night is ranked among."""
    return f"Ranked among {setup.sessions:,} simulated sessions of {counted(setup.rolls, 'roll')}."


def _happened(frame: Frame) -> str:
    """Describe one roll: the bets made before it, the bets it decided, and what the system did next."""
    parts = [move.words for move in frame.before]
    for result in frame.record.results:
        parts.append(f"{spoken(result.bet)} {result_words(result, frame.record.total)}")
    parts += [move.words for move in frame.after]
    return "; ".join(parts)


def as_text(playback: Playback) -> str:
    """Return a replay as the command prints it: a line for each roll, and then the result."""
    # Fixed widths: measuring 100,000 rows first would take longer than playing them.
    line = "{:<7} {:<5} {:<12} {}".format
    ledger = [line("Roll", "Dice", "Net", "What happened")]
    for number, frame in enumerate(playback.frames, 1):
        ledger.append(
            line(number, playback.dice(frame), money(frame.left.net, sign=True), _happened(frame)).rstrip()
        )
    open_bets = playback.frames[-1].left.on_table if playback.frames else 0
    counting = f", counting {money(open_bets)} on the table at face value" if open_bets else ""
    return "\n".join(
        [
            f"{playback.system.name}: {playback.setup}\n",
            *ledger,
            f"\n{playback.ending} Net {money(playback.net, sign=True)}{counting}.",
            *refusals_in(playback),
        ]
    )


def _frame_json(frame: Frame, faces_known: bool) -> dict[str, Any]:
    return {
        "total": frame.record.total,
        "dice": frame.record.dice if faces_known else None,
        "net": json_dollars(frame.left.net),
        "moves": [{"line": move.line, "words": move.words} for move in (*frame.before, *frame.after)],
        "results": [
            {
                "bet": result.bet,
                "result": result.result,
                "stake": json_dollars(result.stake_cents),
                "gain": json_dollars(result.gain_cents),
            }
            for result in frame.record.results
        ],
    }


def as_json(playback: Playback, ranking: Ranking | None) -> dict[str, Any]:
    """Return a replay as data for JSON, in dollars. A replay that was stopped has no ranking."""
    return {
        "name": playback.system.name,
        **playback.setup.as_json(),
        "rolls_played": len(playback.frames),
        "net": json_dollars(playback.net),
        "bust": playback.bust,
        "cuts": playback.cuts,
        "skips": playback.skips,
        "stopped": ranking is None,
        "better_than": ranking and ranking.better_than.value,
        "better_than_interval": ranking and ranking.better_than[1:],
        "level_with": ranking and ranking.level / ranking.sessions,
        "sessions": ranking.sessions if ranking else 0,
        "ledger": [_frame_json(frame, playback.faces_known) for frame in playback.frames],
    }
