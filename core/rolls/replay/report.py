"""The report of a replayed log. A frame is one roll of the replay."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.report.kinds import CHANCE, COUNT, NET
from core.report.parts import Figure, Report, Terms, alike
from core.report.tables import Table
from core.rolls.log import Log
from core.rolls.replay.ranking import Ranking
from core.rolls.report import reading_terms, skipped_grid
from core.sessions.playback import Frame, Playback
from core.sessions.playback_steps import refusals_in
from core.sessions.setup import Setup
from core.stats.estimates import Estimate
from core.table.definition import spoken
from core.table.live.stickman import result_words
from core.text.formatting import counted, money


def ranking_note(setup: Setup) -> str:
    """Return the sentence that says what a night is ranked among."""
    return f"Ranked among {setup.sessions:,} simulated sessions of {counted(setup.rolls, 'roll')}."


def _rank_figure(key: str, label: str, share: Estimate | None, unranked: str) -> Figure:
    if share is None:
        return Figure(key, label, CHANCE, None, unknown=unranked)
    return Figure(key, label, CHANCE, share.value, (share.low, share.high))


def outcome_of(playback: Playback, ranking: Ranking | None, unranked: str = "not ranked") -> Report:
    """Return how one system's night ended. With no ranking, `unranked` says why there is none."""
    return Report(
        playback.system.name,
        sentences=[playback.ending],
        figures=[
            Figure("net", "Net", NET, playback.net),
            _rank_figure("better_than", "Better than", ranking and ranking.better_than, unranked),
            _rank_figure("level_with", "Level with", ranking and ranking.level_with, ""),
            Figure("sessions", "Sessions", COUNT, ranking.sessions if ranking else 0, shown=False),
            Figure("rolls_played", "Rolls played", COUNT, playback.rolls, shown=False),
            Figure("cuts", "Bets cut", COUNT, playback.cuts, shown=False),
            Figure("skips", "Bets skipped", COUNT, playback.skips, shown=False),
        ],
    )


def _on_one_line(figure: Figure) -> str:
    return f"{figure.words} (95%: {figure.certainty})" if figure.certainty else figure.words


def outcomes_table(outcomes: Sequence[Report]) -> Table:
    """Return a line for each system, with its ending and its figures."""
    keys = [figure.key for figure in outcomes[0].figures if figure.shown]
    columns = [alike([outcome.figure(key) for outcome in outcomes]) for key in keys]
    rows = [
        [outcome.title, " ".join(outcome.sentences), *map(_on_one_line, figures)]
        for outcome, *figures in zip(outcomes, *columns, strict=True)
    ]
    return Table(["System", "Ending", *(column[0].label for column in columns)], rows, left=2)


def _happened(frame: Frame) -> str:
    """Describe one roll: the bets made before it, the bets it decided, and what the system did next."""
    parts = [move.words for move in frame.before]
    for result in frame.record.results:
        parts.append(f"{spoken(result.bet)} {result_words(result, frame.record.total)}")
    parts += [move.words for move in frame.after]
    return "; ".join(parts)


def _ledger(playback: Playback) -> str:
    """Return a line for each roll."""
    # Fixed widths: measuring 100,000 rows first would take longer than playing them.
    line = "{:<7} {:<5} {:<12} {}".format
    lines = [line("Roll", "Dice", "Net", "What happened")]
    for number, frame in enumerate(playback.frames, 1):
        lines.append(line(number, playback.dice(frame), NET.write(frame.left.net), _happened(frame)).rstrip())
    return "\n".join(lines)


def _last_word(playback: Playback, better_than: Figure) -> str:
    """Return the line that closes the ledger, which may have pushed the figures off the screen."""
    open_bets = playback.frames[-1].left.on_table if playback.frames else 0
    counting = f", counting {money(open_bets)} on the table at face value" if open_bets else ""
    words = f"{playback.ending} Net {NET.write(playback.net)}{counting}."
    if better_than.value is None:
        return words
    return f"{words} Better than {_on_one_line(better_than)} of simulated sessions."


def _frame_json(frame: Frame, playback: Playback) -> dict[str, Any]:
    moves = (*frame.before, *frame.after)
    return {
        "total": frame.record.total,
        "dice": frame.record.dice if playback.faces_known else None,
        "net": NET.export(frame.left.net),
        "moves": [
            {"line": move.place.line, "words": playback.teller.tell([move])[0].words} for move in moves
        ],
        "results": [
            {
                "bet": result.bet,
                "result": result.result,
                "stake": NET.export(result.stake_cents),
                "gain": NET.export(result.gain_cents),
            }
            for result in frame.record.results
        ],
    }


def report_of(playback: Playback, ranking: Ranking | None, log: Log) -> Report:
    """Return a system's outcome with how the log was read, and every roll. A stopped one has no ranking."""
    outcome = outcome_of(playback, ranking)
    better_than = outcome.figure("better_than")
    reading, play = reading_terms(log), playback.setup.as_terms()
    name = playback.system.name
    # The setup's own words, because those of its terms would call the real rolls fair dice.
    words = f"{reading.words}\n\n{name}: {playback.setup}"
    return replace(
        outcome,
        terms=Terms(words, {"name": name, **play.values, **reading.values}),
        grids=[skipped_grid(log)],
        notes=[ranking_note(playback.setup) if ranking else "", *refusals_in(playback)],
        listing=f"{_ledger(playback)}\n\n{_last_word(playback, better_than)}",
        more_json=lambda: {
            "bust": playback.bust,
            "stopped": ranking is None,
            "better_than_interval": better_than.interval,
            "ledger": [_frame_json(frame, playback) for frame in playback.frames],
        },
    )
