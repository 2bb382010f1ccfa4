"""Read a tally, which counts each total. Its totals run down a column or along the headings."""

import re
from typing import NamedTuple

from core.game.dice import TOTALS
from core.rolls.log import MOST_ROLLS, TOO_MANY_ROLLS, TOTAL_ONLY, Log
from core.rolls.reader.document import Document
from core.rolls.reader.fields import SAMPLE, Field, Records, most
from core.rolls.reader.lists.doubts import are_hands
from core.rolls.reader.names import Role, role_of
from core.rolls.reader.questions import Doubt
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.records import Reading
from core.rolls.reader.values import TOTAL_RANGE, number, total
from core.text.errors import InputError, quoted

_FEWEST_IN_ORDER = 4  # totals that rise, with no repeat, look like a tally's


class Tally(NamedTuple):
    """The fields of a tally. With no field of `totals`, each field of counts is headed by its total."""

    counts: list[Field]
    totals: Field | None = None


def _heading_of(field: Field) -> str:
    return field.name.rpartition("/")[2].lower()


def _totals_in(field: Field) -> list[int]:
    return list(filter(None, map(total, field.sample)))


def tally_in(records: Records, recipe: Recipe) -> Tally | None:
    """Return the tally that the records are proved or said to be, or None. Ask if they only look like one."""
    is_said = recipe.read_as == "tally"
    if is_said and len(recipe.columns) > 1:
        totals, *counts = map(records.field, recipe.columns)
        return Tally(counts, totals)
    headed = [field for field in records.fields if total(_heading_of(field))]
    if len(headed) == len(TOTALS) or (len(headed) > 1 and (is_said or len(headed) == len(records.fields))):
        return Tally(headed)
    for field in records.of_numbers:
        totals_found = _totals_in(field)
        is_row_number = field.is_counter and not total(field.sample[0])
        if is_row_number or not most(total, field.sample) or len(set(totals_found)) < len(totals_found):
            continue
        if tally := _tally_beside(field, records, is_said=is_said):
            return tally
    return None


def _tally_beside(field: Field, records: Records, *, is_said: bool) -> Tally | None:
    """Return the tally whose totals are in this field, where no total comes twice."""
    totals = _totals_in(field)
    others = [each for each in records.fields if each is not field]
    others = [each for each in others if each.has_numbers or (each.role is Role.COUNT and not each.sample)]
    possible = [each for each in others if each.role not in (Role.OTHER, Role.POINT)]
    named = [each for each in others if each.role is Role.COUNT or each.name.lower() == "rolls"]
    if not possible or field.role is Role.COUNT:
        return None
    if is_said:
        return Tally(named or possible, field)
    is_whole = totals == list(TOTALS) and len(field.sample) <= len(TOTALS) + 1
    is_named = len(named) == 1 and field.role is Role.ROLL and not records.is_printout
    if len(possible) == 1 and (is_whole or (is_named and not _numbers_the_rows(named[0]))):
        return Tally(possible, field)
    is_long = len(totals) >= _FEWEST_IN_ORDER and not field.is_counter
    looks_like_one = is_whole or (totals == sorted(totals) and (is_long or is_named))
    if looks_like_one and not are_hands(_filled_cells(records)):
        raise Doubt("These could be rolls or a tally of counts.", {"read_as": "tally"})
    return None


def _filled_cells(records: Records) -> list[list[str]]:
    """Return the values of each of the first records, without their empty cells."""
    first = range(min(SAMPLE, len(records.lines)))
    rows = ([field.value(at) for field in records.fields if field.value(at)] for at in first)
    return list(filter(None, rows))


def _numbers_the_rows(field: Field) -> bool:
    return field.is_counter and len(set(field.sample)) == len(field.sample) > 2


def read_tally(document: Document, recipe: Recipe, records: Records, tally: Tally) -> Log:
    """Return the rolls that a tally counts, from the lowest total up within each row."""
    reading = Reading(document, recipe, records)
    reading.log.ordered = False
    reading.skip_titles(records.other_lines)
    rolls = []
    size = 0
    for record, line in enumerate(records.lines):
        counts = {}
        if _is_a_summary(reading, tally, record) or not re.search(r"\d", document.lines[line]):
            reading.skip(line, "not a row of counts")
        else:
            counts = _counts(reading, tally, record)
            reading.use([line])
        size += sum(counts.values())
        if size > MOST_ROLLS:
            raise InputError(TOO_MANY_ROLLS)
        rolls.append(b"".join(bytes([TOTAL_ONLY + each]) * counts[each] for each in sorted(counts)))
    reading.take_records(rolls, tally.counts)
    log = reading.finish([*tally.counts, tally.totals] if tally.totals else tally.counts)
    log.source = "from a tally"
    return log


def _is_a_summary(reading: Reading, tally: Tally, record: int) -> bool:
    """Tell whether a row sums up the others, or holds figures such as the expected counts."""
    if record in reading.footers:
        is_only_row = len(reading.records.lines) == 1
        is_counts = tally.totals is None and role_of(reading.records.fields[0].value(record)) is Role.COUNT
        return not is_only_row and not is_counts
    if reading.document.lines[reading.records.lines[record]] == _heading(reading):
        return True
    words = [field.value(record) for field in reading.records.fields if not field.has_numbers]
    return tally.totals is None and any(role_of(word) in (Role.OTHER, Role.ROLL) for word in words[:1])


def _heading(reading: Reading) -> str | None:
    at = reading.records.heading
    return None if at is None else reading.document.lines[at]


def _counts(reading: Reading, tally: Tally, record: int) -> dict[int, int]:
    """Return how often one row says that each total came."""
    counts: dict[int, int] = {}
    line = reading.records.lines[record]
    for field in tally.counts:
        written = tally.totals.value(record) if tally.totals else _heading_of(field)
        rolled = total(written)
        times = number(field.value(record) or "0")
        if rolled is None:
            reading.bad(line, f"{quoted(written)} is not a total {TOTAL_RANGE}")
        elif times is None or times < 0 or times % 1 or re.fullmatch(r"\d+[.,]\d{3}", field.value(record)):
            reading.bad(line, f"{quoted(field.value(record))} is not the count of a roll")
        else:
            counts[rolled] = counts.get(rolled, 0) + int(times)
    return counts
