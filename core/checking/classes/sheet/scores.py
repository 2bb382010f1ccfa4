"""Turn a student's score into a count of wins, whether it was written as wins or as a percentage."""

import math
import re
from fractions import Fraction

from core.checking.classes.sheet.students import Count
from core.text.errors import InputError, quoted
from core.text.parsing import parse_count

COUNT, PERCENT = "count", "percent"
_DECIMAL = re.compile(r"(?=[.,]?\d)(?P<whole>\d{0,3})(?:(?P<mark>[.,])(?P<places>\d{1,30}))? ?(?P<sign>%?)")
_COARSEST = Fraction(1, 100)  # a spreadsheet stores 50% as 0.5
_FINEST = Fraction(1, 10**7)  # further digits may be the noise of a program's arithmetic


def _as_count(score: str, games: int, noun: str) -> Count:
    wins = parse_count(score, f"number of {noun}", least=0)
    if wins > games:
        raise InputError(f"There cannot be more {noun} ({wins:,}) than games ({games:,}).")
    return Count.exactly(wins, games)


def _as_percent(score: str, games: int, noun: str) -> Count:
    """Return the counts that round to a percentage. A decimal up to 1, with no % sign, is a share."""
    match = _DECIMAL.fullmatch(score)
    if not match:
        raise InputError(f"{quoted(score)} is not a percentage, such as 49.3%.")
    places = match["places"] or ""
    step = Fraction(1, 10 ** len(places))
    share = int(match["whole"] + places) * step
    if match["sign"] or share > 1 or not places:
        share /= 100
        step /= 100
    if share > 1:
        raise InputError(f"{quoted(score)} is more than 100%.")
    slack = min(max(step, _FINEST), _COARSEST) / 2
    fewest = max(0, math.ceil((share - slack) * games))
    most = min(games, math.floor((share + slack) * games))
    if fewest > most:
        raise InputError(f"No number of {noun} in {games:,} games rounds to {quoted(score)}.")
    return Count(round(share * games), games, fewest, most)


def _thousands_marks(number: str) -> set[str]:
    """Return the comma or full stop that could be grouping a number's thousands."""
    return set(re.findall(r"^[1-9][\d.,]*([.,])\d{3}$", number))


def readings_of(score: str, games: int, games_text: str, kind: str, noun: str = "wins") -> dict[str, Count]:
    """Return each way to read a score, as wins or as a percentage, or raise an InputError if there is none.

    `kind` is COUNT, PERCENT, or empty for a column that does not say. `noun` is what the score counts.
    """
    if kind == PERCENT or score.endswith("%"):
        return {PERCENT: _as_percent(score, games, noun)}
    ways = {COUNT: _as_count, PERCENT: _as_percent}
    decimal = _DECIMAL.fullmatch(score)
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


def settled(score: str, readings: dict[str, Count], kinds_in_column: set[str]) -> Count:
    """Choose among a score's readings by what the rest of its column proves, or raise an InputError."""
    if len({count.wins for count in readings.values()}) == 1:
        return next(iter(readings.values()))
    if len(kinds_in_column) == 1:
        (kind,) = kinds_in_column
        return readings[kind]
    wins = readings[COUNT].wins
    raise InputError(
        f"{quoted(score)} could be {wins:,} wins or a percentage. "
        f"Write {wins} in a column headed Wins that has no percentages, or write {score}%."
    )
