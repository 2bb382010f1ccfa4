"""Put a class's marks into sentences, rows and JSON."""

from typing import Any

from core.analysis.wording import share_words
from core.checking.classes.marks import BadRow, ClassMarks, Count, Mark
from core.text.formatting import counted, listed, one_in, percent

_MOST_NAMED = 4  # students in the headline
_MOST_MISTAKES = 3  # in a sentence about one student
_RARE = 0.02  # a smaller chance is written as 1 in so many
_POOL_FITS = 0.05


def headline(result: ClassMarks) -> str:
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
    return percent(p_value, 0) if p_value >= _RARE else one_in(p_value)


def terms(result: ClassMarks) -> str:
    """Say which game was marked, and how strictly."""
    return (
        f"Marked against {result.game.title}, which wins {percent(result.chance)}. "
        f"With {counted(len(result.marks), 'student')}, a count fails if its chance by luck is below "
        f"{percent(result.level, 3)}, so a class of right programs all pass 19 times in 20."
    )


def pooled_words(result: ClassMarks) -> str:
    """Say what those who fit won between them, beside the exact chance."""
    pooled = result.pooled
    if pooled is None:
        return f"There is nothing to pool. Check that the class played {result.game.title}."
    won, low, high = (percent(share) for share in pooled.share)
    words = (
        f"Those that fit won {won} of {counted(pooled.games, 'game')} (95%: {low} to {high}). "
        f"The exact chance is {percent(result.chance)}, in {result.game.title}."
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


def remarks(result: ClassMarks) -> list[str]:
    """Return a sentence or two for each bad row, for each student who fails, and on the reading."""
    bad_rows = [bad_row_words(row) for row in result.sheet.bad_rows]
    return [*bad_rows, *map(mark_words, result.failed), *result.sheet.notes]


def shown_rows(result: ClassMarks) -> list[list[str]]:
    """Return the marks as rows of text under their headings, with the bad rows last."""
    rows = [["Student", "Verdict", "Wins", "Games", "Won"]]
    for mark in result.marks:
        count = mark.count
        won = share_words(count.share.value, count.games)
        rows.append([mark.name, verdict(mark), _wins(count), f"{count.games:,}", won])
    for row in result.sheet.bad_rows:
        rows.append([row.name or f"Line {row.line}", "Not marked", "", "", ""])
    return rows


def as_rows(result: ClassMarks) -> list[list[object]]:
    """Return the marks for a spreadsheet, one row to a student."""
    rows: list[list[object]] = [["Student", "Wins", "Games", "p-value", "Verdict", "Remarks", "Rules"]]
    for mark in result.marks:
        figures = [mark.count.wins, mark.count.games, mark.p_value]
        rows.append([mark.name, *figures, verdict(mark), mark_words(mark), result.game.title])
    for row in result.sheet.bad_rows:
        rows.append([row.name, "", "", "", "Not marked", bad_row_words(row), result.game.title])
    return rows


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


def _pooled_json(result: ClassMarks) -> dict[str, Any] | None:
    pooled = result.pooled
    if pooled is None:
        return None
    won, low, high = pooled.share.scaled(100)
    return {
        "students": len(result.passed),
        "wins": pooled.wins,
        "games": pooled.games,
        "win_percent": won,
        "win_percent_interval": [low, high],
        "p_value": pooled.p_value(result.chance),
    }


def as_document(result: ClassMarks) -> dict[str, Any]:
    """Return the marks as `craps check --class --json` prints them."""
    return {
        "game": result.game.as_json(),
        "p_win": result.chance,
        "level": result.level,
        "students": [_mark_json(mark) for mark in result.marks],
        "pooled": _pooled_json(result),
        "bad_rows": [row._asdict() for row in result.sheet.bad_rows],
        "notes": list(result.sheet.notes),
    }
