"""Turn a student's score into a count of wins, whether it was written as wins or as a percentage."""

import re

from core.checking.win_count import DECIMAL, Count, as_count, as_percent
from core.text.errors import InputError, quoted

COUNT, PERCENT = "count", "percent"


def _thousands_marks(number: str) -> set[str]:
    """Return the comma or full stop that could be grouping a number's thousands."""
    return set(re.findall(r"^[1-9][\d.,]*([.,])\d{3}$", number))


def readings_of(score: str, games: int, games_text: str, kind: str, noun: str) -> dict[str, Count]:
    """Return each way to read a score, as wins or as a percentage, or raise an InputError if there is none.

    `kind` is COUNT, PERCENT, or empty for a column that does not say. `noun` is what the score counts.
    """
    if kind == PERCENT or score.endswith("%"):
        return {PERCENT: as_percent(score, games, noun)}
    ways = {COUNT: as_count, PERCENT: as_percent}
    decimal = DECIMAL.fullmatch(score)
    if not decimal or (kind == COUNT and not decimal["mark"]):
        del ways[PERCENT]
    elif _thousands_marks(score) & _thousands_marks(games_text):
        del ways[PERCENT]  # the mark that groups the games is no decimal point in the same row
    readings, errors = {}, []
    for way, read in ways.items():
        try:
            readings[way] = read(score, games, noun)
        except InputError as error:
            errors.append(error)
    if not readings:
        raise errors[0]
    return readings


def settled(score: str, readings: dict[str, Count], kinds_in_column: set[str], noun: str) -> Count:
    """Choose among a score's readings by what the rest of its column proves, or raise an InputError."""
    if len({count.wins for count in readings.values()}) == 1:
        return next(iter(readings.values()))
    if len(kinds_in_column) == 1:
        (kind,) = kinds_in_column
        return readings[kind]
    number = readings[COUNT].wins
    raise InputError(
        f"{quoted(score)} could be {number:,} {noun} or a percentage. "
        f"Write {number} in a column headed {noun.capitalize()} that has no percentages, or write {score}%."
    )
