"""The report of a class's marks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from core.checking.claims import Claim
from core.checking.classes.grid import students_grid
from core.checking.classes.marks import ClassMarks, Mark
from core.checking.classes.sheet.students import BadRow
from core.checking.levels import FITS, games_to_catch
from core.checking.rulings import Ruling
from core.checking.win_count import Count
from core.report.kinds import CHANCE, COUNT, RARITY, Chance
from core.report.parts import Figure, Report, Terms
from core.text.formatting import counted, listed

_MOST_NAMED = 4  # students in the headline
_MOST_MISTAKES = 3  # in a sentence about one student
_WON = Chance(2, in_percent=True)  # a class's games together tell hundredths apart


def _headline(result: ClassMarks) -> str:
    """Say how many have each ruling, and who is wrong."""
    parts = []
    for ruling in (Ruling.RIGHT, Ruling.UNSURE, Ruling.WRONG):
        if marks := result.ruled(ruling):
            parts.append(f"{len(marks):,} {ruling.value}")
    wrong = result.ruled(Ruling.WRONG)
    if 0 < len(wrong) <= _MOST_NAMED:
        parts[-1] += f" ({listed(mark.name for mark in wrong)})"
    if result.bad_rows:
        parts.append(f"{len(result.bad_rows):,} not marked")
    return f"{counted(len(result.marks) + len(result.bad_rows), 'student')}: {listed(parts)}."


def strictness(result: ClassMarks) -> str:
    """Say how strictly a class of counts was marked."""
    return (
        f"With {counted(len(result.marks), 'student')}, a count is wrong if its chance by luck is below "
        f"{Chance(3).write(result.level)}, so a class of right programs has none called wrong at least 19 "
        f"times in 20. It is right if that chance is {Chance(0).write(FITS)} or more, in a run of at least "
        f"{counted(games_to_catch(result.chance, result.level), 'game')}."
    )


def _pooled_words(result: ClassMarks) -> str:
    """Say what the counts that are not wrong won between them, beside the exact chance."""
    pooled = result.pooled
    if pooled is None:
        return f"There are no counts to add up. Check that the class played {result.game.title}."
    won, low, high = map(_WON.write, pooled.share)
    words = (
        f"Those not ruled wrong won {won} of {counted(pooled.games, 'game')} (95%: {low} to {high}). "
        f"The exact chance is {_WON.write(result.chance)}, in {result.game.title}."
    )
    if pooled.p_value(result.chance) < FITS:
        words += " Together they are unusually far from it: they may share a mistake, or a seed."
    return words


def _wrong_count_words(name: str, claim: Claim) -> str:
    """Give the figures behind a student's wrong count, and the mistakes that would explain it."""
    count, suspects = claim.count, claim.suspects
    wins = f"about {count.wins:,}" if count.is_rounded else f"{count.wins:,}"
    words = [
        f"{name} won {wins} of {counted(count.games, 'game')}.",
        f"The chance that a right program is this far off is {RARITY.write(claim.p)}.",
    ]
    if count.is_rounded:
        words.append("The rounding of the percentage is allowed for.")
    if suspects:
        names = [suspect.mistake for suspect in suspects[:_MOST_MISTAKES]]
        if len(suspects) > _MOST_MISTAKES:
            names.append(f"and {len(suspects) - _MOST_MISTAKES} more")
        words.append(f"These mistakes would explain it: {'; '.join(names)}.")
    else:
        words.append(claim.feedback)
    return " ".join(words)


def bad_row_words(row: BadRow) -> str:
    """Name a student who was not marked, and say why."""
    if not row.line:
        return f"{row.name} is not marked. {row.cause}"
    whose = f" ({row.name})" if row.name else ""
    return f"Line {row.line}{whose} is not marked. {row.cause}"


def _names(result: ClassMarks, places: Iterable[int]) -> list[str]:
    return [result.marks[place].name for place in places]


def _left_alone_words(result: ClassMarks) -> Iterator[str]:
    paths = defaultdict(list)
    for path, why in result.left_alone.items():
        paths[why].append(path)
    for why, alike in paths.items():
        yield f"Skipped ({why}): {listed(alike)}."


def remarks_of(result: ClassMarks) -> list[str]:
    """Return what a teacher should know besides the rulings: matches, repeats, and what was left out."""
    return [
        *(f"{listed(_names(result, places))} {words}" for places, words in result.matches),
        *(f"{name}: {words}" for name, words in result.remarks),
        *result.notes,
        *_left_alone_words(result),
    ]


def _notes(result: ClassMarks) -> Iterator[str]:
    if not result.is_of_counts:
        yield from remarks_of(result)
        return
    yield from map(bad_row_words, result.bad_rows)
    yield from (
        _wrong_count_words(mark.name, mark.claim) for mark in result.ruled(Ruling.WRONG) if mark.claim
    )
    yield from remarks_of(result)
    if result.ruled(Ruling.UNSURE):
        yield "An unsure count is too short, or is unusual but may be luck. The games needed will tell."
    if any(mark.claim and mark.claim.count.is_rounded for mark in result.marks):
        yield "Wins that were worked out from a rounded percentage are approximate."
    yield strictness(result)


def _mark_json(mark: Mark) -> dict[str, Any]:
    document = {
        "name": mark.name,
        "identity": dict(mark.identity),
        "ruling": mark.ruling.value,
        "fits": mark.ruling.fits,
        "games": mark.games,
        "feedback": mark.feedback,
    }
    if mark.claim is None:
        return document | {"file": mark.path if mark.identity else None}  # a path gives a hidden name away
    suspects = mark.claim.suspects if mark.ruling is Ruling.WRONG else []
    return document | {
        "wins": mark.claim.count.wins,
        "rounded": mark.claim.count.is_rounded,
        "p_value": mark.claim.p,
        "games_needed": mark.claim.games_to_settle,
        "mistakes": [{"mistake": each.mistake, "p_win": float(each.chance)} for each in suspects],
    }


def _pooled(result: ClassMarks, pooled: Count) -> Report:
    share, *interval = pooled.share
    students = len(result.marks) - len(result.ruled(Ruling.WRONG))
    return Report(
        "The class together",
        figures=[
            Figure("students", "Students not ruled wrong", COUNT, students),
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
            {"line": row.line or None, "name": row.name, "cause": row.cause} for row in result.bad_rows
        ],
        "matches": [_names(result, match.places) for match in result.matches],
        "left_alone": [{"file": path, "cause": why} for path, why in result.left_alone.items()],
        "notes": remarks_of(result),
    }
    return document if result.pooled else document | {"pooled": None}


def _terms(result: ClassMarks) -> Terms:
    words = f"Marked against {result.game.title}"
    values = {"game": result.game, "read": result.used}
    if not result.is_of_counts:
        return Terms(words, values)
    words += f", which wins {_WON.write(result.chance)}"
    return Terms(words, {**values, "p_win": result.chance, "level": result.level})


def report_of(result: ClassMarks) -> Report:
    """Return each student's ruling, what was read, and what the counts that are not wrong won together."""
    pooled_words = _pooled_words(result) if result.is_of_counts else ""
    return Report(
        "a class's marks",
        _terms(result),
        sentences=list(filter(None, [_headline(result), result.used, pooled_words])),
        grids=[students_grid(result)],
        notes=list(_notes(result)),
        sections={"pooled": _pooled(result, result.pooled)} if result.pooled else {},
        more_json=lambda: _more_json(result),
    )
