"""Make the log from the records that are taken, and account for all the rest."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from heapq import merge
from itertools import chain, compress, count, islice, takewhile
from operator import attrgetter, itemgetter

from core.game.dice import TOTALS
from core.rolls.log import MOST_ROLLS, TOO_MANY_ROLLS, Log, Marked
from core.rolls.reader import values
from core.rolls.reader.columns import Column
from core.rolls.reader.layouts import Layout
from core.rolls.reader.questions import (
    AS_FACES,
    AS_KEYS,
    AS_TOTALS,
    SKIP_BAD,
    Answers,
    Choice,
    NoRolls,
    Question,
)
from core.rolls.reader.records import Records
from core.rolls.reader.tables import tables_of
from core.rolls.reader.weighing import Taken, weigh
from core.text.errors import InputError, quoted

_BATCH = 100_000  # rolls: joining them holds 80 bytes for each
_PREVIEWED, _WIDEST = 60, 300  # records, and characters of each


def _ways_out(value: str, layout: Layout) -> Iterator[Choice]:
    """For a value that cannot be read: to leave it out, or a form in which it could be."""
    yield from (SKIP_BAD, AS_TOTALS)
    if not layout.dice and all(column.holds(values.face) for column in layout.rolls):
        yield AS_FACES
    if not layout.dice and values.as_keys(value):
        yield AS_KEYS


def _at_once(layout: Layout, taken: Taken) -> bytearray | None:
    """A table's rolls in half the time, if nothing in it needs a word said."""
    if any(shape not in taken or layout.is_overrun_by(shape) for shape in layout.shapes):
        return None
    rolls, found = bytearray(), map(cache(layout.rolls_in), map(itemgetter(1), layout.entries()))
    while len(rolls) <= MOST_ROLLS and (some := list(islice(found, _BATCH))):
        if not all(some):
            return None
        rolls += b"".join(filter(None, some))
    return rolls


def _read(log: Log, records: Records, taken: Taken, answers: Answers) -> Iterator[tuple[int, str]]:
    """Add the rolls to the log. Gives each record that has a value that cannot be read, and why."""
    layouts, shapes = {layout.rolls[0]: layout for layout in taken.values()}, records.shapes
    if len(layouts) == 1 and (whole := _at_once(next(iter(layouts.values())), taken)):
        log.rolls = whole
        return
    read = {first: cache(layout.rolls_in) for first, layout in layouts.items()}
    readers = {shape: read[each.rolls[0]] for shape, each in taken.items() if not each.is_overrun_by(shape)}
    entries = iter(merge(*(layout.entries() for layout in layouts.values()), key=itemgetter(0)))
    for at, value in islice(entries, MOST_ROLLS):
        if (reader := readers.get(shapes[at])) and (found := reader(value)):
            log.rolls += found
        elif (layout := taken.get(shapes[at])) and (not value or layout.is_unwanted(value)):
            yield at, f"{quoted(value)} is a note" if value else "no roll in this row"
        elif layout:
            overrun = f"there are {len(shapes[at].values)} values under {len(shapes[at].headings)} headings"
            cause = values.why_not(value.lower(), layout.read) if reader else overrun
            if not answers.skip_bad:
                raise Question(f"On {records.where(at)}, {cause}.", *_ways_out(value.lower(), layout))
            yield at, cause
    if next(entries, None):
        raise InputError(TOO_MANY_ROLLS)


def _notes(records: Records, taken: Taken) -> list[tuple[int, str]]:
    """Each record that is not taken and is not blank."""
    reasons = {}
    for shape in records.specimens.keys() - taken:
        if shape.words or shape.asides or shape.values:
            reasons[shape] = "no roll in this row" if shape.is_row and not shape.words else "a note"
    places = compress(count(), map(reasons.__contains__, records.shapes))
    return [(at, reasons[records.shapes[at]]) for at in places]


def _describe(log: Log, layout: Layout, columns: list[Column]) -> None:
    """Say where these rolls came from, and what was left out beside them."""
    log.source, log.ordered = str(layout), log.ordered and not layout.times
    for column in (column for column in columns if column not in layout.columns):
        if any(map(str.isdigit, "".join(column.values))):
            log.left_out.append(f"column {column}")
        if column.counts and 2 * column.steps.count(-1) > len(column.steps):
            log.source += f", taken from the top although column {column} counts down"


def _preview(records: Records, taken: Taken) -> list[Marked]:
    places = defaultdict[int, list[slice]](list)
    for column in {column for layout in taken.values() for column in layout.rolls}:
        rows = takewhile(lambda at: at < _PREVIEWED, column.rows())
        for at, place in zip(rows, column.spots(), strict=False):
            if records.shapes[at] in taken and 0 < place.stop <= _WIDEST:
                places[at].append(place)
    texts = enumerate(records.texts[:_PREVIEWED])
    return [Marked(text[:_WIDEST], sorted(places[at], key=attrgetter("start"))) for at, text in texts]


def _assemble(records: Records, tables: list[list[Column]], answers: Answers) -> Log:
    taken = weigh(records, tables, answers)
    log = Log(preview=_preview(records, taken))
    for columns in sorted(tables, key=lambda columns: len(columns[0].table)):  # the largest last
        if layout := next((taken[s] for column in columns for s in column.places if s in taken), None):
            if layout.doubt:
                raise layout.doubt
            _describe(log, layout, columns)
    log.left_out = list(dict.fromkeys(chain(log.left_out, *(shape.asides for shape in taken))))
    for at, reason in sorted([*_notes(records, taken), *_read(log, records, taken, answers)]):
        log.skip(records.lines[at], reason, records.texts[at])
    if len(log) > MOST_ROLLS:
        raise InputError(TOO_MANY_ROLLS)
    if not log:
        first = f" Line {log.skipped[0].line} is {quoted(log.skipped[0].text)}." if log.skipped else ""
        raise NoRolls(f"No rolls were found.{first} Write totals (6 8 11) or faces (2-4 3-5).")
    if log.skips and log.totals == bytes(TOTALS) and not answers.read_as:
        raise Question("The totals 2 to 12 are in order, like the headings of a chart.", AS_TOTALS)
    return log


def reading(text: str, *, from_json: bool = False) -> Callable[[Answers], Log]:
    """What gives a text's rolls, or a question, on any answers. The text is cut up only once."""
    records = Records(text, from_json=from_json)
    return partial(_assemble, records, tables_of(records))
