"""The report of a class's marks."""

from collections.abc import Iterator
from typing import Any

from core.analysis.wording import decimals
from core.checking.classes.marks import ClassMarks, Mark
from core.checking.classes.sheet.students import BadRow, Count
from core.report.kinds import CHANCE, COUNT, Chance
from core.report.parts import Column, Figure, Grid, Report, Row, Terms
from core.text.formatting import counted, listed, one_in

_MOST_NAMED = 4  # students in the headline
_MOST_MISTAKES = 3  # in a sentence about one student
_RARE = 0.02  # a smaller chance is written as 1 in so many
_POOL_FITS = 0.05
_WON = Chance(2, in_percent=True)  # a class's games together tell hundredths apart


def _headline(result: ClassMarks) -> str:
    """Say how many fit the rules, and who does not."""
    students, failed = len(result.marks), result.failed
    if not failed:
        return "The one count fits the rules" if students == 1 else f"All {students:,} fit the rules"
    if not result.passed:
        return "No count fits the rules"
    verb = "fits" if len(result.passed) == 1 else "fit"
    words = f"{len(result.passed):,} of {students:,} {verb} the rules"
    if len(failed) > _MOST_NAMED:
        return words
    verb = "does" if len(failed) == 1 else "do"
    return f"{words}; {listed(mark.name for mark in failed)} {verb} not"


def _luck(p_value: float) -> str:
    return Chance(0).write(p_value) if p_value >= _RARE else one_in(p_value)


def strictness(result: ClassMarks) -> str:
    """Say how strictly the class was marked."""
    return (
        f"With {counted(len(result.marks), 'student')}, a count fails if its chance by luck is below "
        f"{Chance(3).write(result.level)}, so a class of right programs all pass 19 times in 20."
    )


def _pooled_words(result: ClassMarks) -> str:
    """Say what those who fit won between them, beside the exact chance."""
    pooled = result.pooled
    if pooled is None:
        return f"There is nothing to pool. Check that the class played {result.game.title}."
    won, low, high = map(_WON.write, pooled.share)
    words = (
        f"Those that fit won {won} of {counted(pooled.games, 'game')} (95%: {low} to {high}). "
        f"The exact chance is {_WON.write(result.chance)}, in {result.game.title}."
    )
    if pooled.p_value(result.chance) < _POOL_FITS:
        words += " Together they are unusually far from it: they may share a small mistake, or a seed."
    return words


def verdict(mark: Mark) -> str:
    """Give the verdict on one student in a word or three."""
    return "Fits" if mark.fits else "Does not fit"


def _wins(count: Count) -> str:
    return f"about {count.wins:,}" if count.is_rounded else f"{count.wins:,}"


def mark_words(mark: Mark) -> str:
    """Give the figures behind one student's verdict, and the mistakes that would explain a failure."""
    count = mark.count
    words = [
        f"{mark.name} won {_wins(count)} of {counted(count.games, 'game')}.",
        f"The chance that a right program is this far off is {_luck(mark.p_value)}.",
    ]
    if count.is_rounded:
        words.append("The rounding of the percentage is allowed for.")
    if mark.mistakes:
        names = [mistake.name for mistake in mark.mistakes[:_MOST_MISTAKES]]
        if len(mark.mistakes) > _MOST_MISTAKES:
            names.append(f"and {len(mark.mistakes) - _MOST_MISTAKES} more")
        words.append(f"These mistakes would explain it: {'; '.join(names)}.")
    elif not mark.fits:
        words.append("None of the usual mistakes fits: ask for the printout.")
    return " ".join(words)


def bad_row_words(row: BadRow) -> str:
    """Name a row that was not marked, and say why."""
    whose = f" ({row.name})" if row.name else ""
    return f"Line {row.line}{whose} is not marked. {row.cause}"


def _notes(result: ClassMarks) -> Iterator[str]:
    yield from map(bad_row_words, result.sheet.bad_rows)
    yield from map(mark_words, result.failed)
    yield from result.sheet.notes
    if any(mark.count.is_rounded for mark in result.marks):
        yield "Wins that were worked out from a rounded percentage are approximate."
    yield strictness(result)


def _students(result: ClassMarks) -> Grid:
    """Return a row for each student, with those that were not marked last."""
    most_games = max(mark.count.games for mark in result.marks)
    columns = (
        Column("name", "Student"),
        Column("verdict", "Verdict"),
        Column("wins", "Wins", COUNT),
        Column("games", "Games", COUNT),
        Column("share_won", "Won", Chance(decimals(most_games))),
        Column("p_value", "p-value", CHANCE, shown=False),
        Column("remarks", "Remarks", shown=False),
    )
    rows: list[Row] = []
    for mark in result.marks:
        count = mark.count
        rows.append(
            (
                mark.name,
                verdict(mark),
                count.wins,
                count.games,
                count.share.value,
                mark.p_value,
                mark_words(mark),
            )
        )
    for row in result.sheet.bad_rows:
        rows.append(
            (row.name or f"Line {row.line}", "Not marked", None, None, None, None, bad_row_words(row))
        )
    return Grid("students", columns, rows, in_json=False)


def _mark_json(mark: Mark) -> dict[str, Any]:
    return {
        "name": mark.name,
        "wins": mark.count.wins,
        "games": mark.count.games,
        "rounded": mark.count.is_rounded,
        "p_value": mark.p_value,
        "fits": mark.fits,
        "mistakes": [{"mistake": each.name, "p_win": float(each.share)} for each in mark.mistakes],
    }


def _pooled(result: ClassMarks, pooled: Count) -> Report:
    share, *interval = pooled.share
    return Report(
        "Pooled",
        figures=[
            Figure("students", "Students who fit", COUNT, len(result.passed)),
            Figure("wins", "Wins", COUNT, pooled.wins),
            Figure("games", "Games", COUNT, pooled.games),
            Figure("win_percent", "Won", _WON, share, interval, expected=result.chance),
            Figure("p_value", "p-value", CHANCE, pooled.p_value(result.chance), shown=False),
        ],
        more_json=lambda: {"win_percent_interval": list(map(_WON.export, interval))},
    )


def _more_json(result: ClassMarks) -> dict[str, Any]:
    document: dict[str, Any] = {
        "students": list(map(_mark_json, result.marks)),
        "bad_rows": [
            {"line": row.line, "name": row.name, "cause": row.cause} for row in result.sheet.bad_rows
        ],
        "notes": list(result.sheet.notes),
    }
    return document if result.pooled else document | {"pooled": None}


def report_of(result: ClassMarks) -> Report:
    """Return who fits the rules, why the rest do not, and what those who fit won between them."""
    return Report(
        "a class's marks",
        Terms(
            f"Marked against {result.game.title}, which wins {_WON.write(result.chance)}",
            {"game": result.game, "p_win": result.chance, "level": result.level},
        ),
        sentences=[f"{_headline(result)}.", _pooled_words(result)],
        grids=[_students(result)],
        notes=list(_notes(result)),
        sections={"pooled": _pooled(result, result.pooled)} if result.pooled else {},
        more_json=lambda: _more_json(result),
    )
