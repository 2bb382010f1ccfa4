"""Cut a file of rows and columns into records."""

import csv
import re
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest

import numpy as np

from core.game.dice import TOTALS
from core.rolls.reader.fields import Field, Records, is_value
from core.rolls.reader.names import Role, role_of
from core.rolls.reader.values import number
from core.text.cells import SEPARATORS, cut_in_batches

_TOP = 60  # lines, among which the separator and the headings are looked for
_WORD = re.compile(r"(?i:die|dice) [12](?!\S)|\S+(?: #(?!\S))?")  # a heading, where spaces part them
_MOST_COLUMNS = 500
_BATCH = 500  # rows
_GLANCE = 30  # cells of a batch, among which repeats are looked for
_LONGEST_ROW = 20_000  # characters


def _separator(top: Sequence[str]) -> str | None:
    """Return the sign that parts at least half of the lines with figures, or None for spaces."""
    with_figures = [line for line in top if re.search(r"\d", line)]
    for sign in SEPARATORS:
        if with_figures and 2 * sum(sign in line for line in with_figures) >= len(with_figures):
            return sign
    return None


def _are_quotes_closed(lines: Sequence[str], separator: str) -> bool:
    """Say whether quotes pair up. A ditto mark, taken for one, would swallow the rows up to the next."""
    left_open = [line for line in lines if '"' in line and line.count('"') % 2]
    has_ditto = any('"' in map(str.strip, line.split(separator)) for line in left_open)
    return len(left_open) % 2 == 0 and not has_ditto


def _heading(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the row that names the columns: the fullest row of words above the figures, or a tally's totals.

    A row that names a roll may also stand below a few figures, as it does under 'Table, 3'.
    """
    best = None
    best_score = (0, 0, 0)
    is_below_figures = False
    for at, row in enumerate(rows[:-1]):
        cells = [cell.strip().lower() for cell in row]
        if sorted(filter(None, map(number, cells))) == list(TOTALS) and any(rows[at + 1 :]):
            return at
        if any(map(is_value, cells)):
            if best_score[0]:
                break
            is_below_figures = True
            continue
        roles = [role_of(cell) for cell in cells if re.search(r"[^\W\d]|#", cell)]
        names_a_roll = len(roles) > 1 and (Role.ROLL in roles or Role.DIE in roles)
        score = (int(names_a_roll), len(roles), len(roles) - roles.count(Role.UNKNOWN))
        if roles and score >= best_score and (names_a_roll or not is_below_figures):
            best, best_score = at, score
    return best


def _places(line: str, cells: Sequence[str]) -> list[slice]:
    """Return where each cell stands in its line."""
    places = []
    end = 0
    for cell in cells:
        start = line.find(cell.strip(), end)
        if start < 0:  # its quotes were doubled, or it runs on to the next line
            places.append(slice(end, end))
            continue
        end = start + len(cell.strip())
        places.append(slice(start, end))
    return places


def grid_of(lines: Sequence[str], separator: str | None = None) -> Records | None:
    """Return the rows of a file as records, or None if it has no rows or they are too wide for records.

    Quotes count only if they are all closed.
    """
    if max(map(len, lines), default=0) > _LONGEST_ROW:
        return None
    separator = separator or _separator(lines[:_TOP])
    if separator is not None and _are_quotes_closed(lines, separator):
        with suppress(csv.Error):
            return _records(lines, chain.from_iterable(cut_in_batches(lines, separator)), separator)
    return _records(lines, (line.split(separator) for line in lines), separator)


def _records(lines: Sequence[str], rows: Iterator[list[str]], separator: str | None) -> Records | None:
    """Return the records under the headings. `rows` gives the cells of each line."""
    top = list(islice(rows, _TOP))
    words = top if separator else [_WORD.findall(line) for line in lines[:_TOP]]
    heading = _heading([*words, []])
    first = 0 if heading is None else heading + 1
    columns, widths = _columns(chain(top[first:], rows))
    if not columns:
        return None
    numbers = array("I", (first + np.flatnonzero(widths)).astype(np.uintc).tobytes())
    names = [] if heading is None else [name.strip() for name in top[heading]]
    if heading is not None and separator is None:
        names = _aligned_names(lines[heading], set(widths) - {0})
    if not names:
        heading = None
    columns += [[""] * len(numbers) for _ in names[len(columns) :]]
    names += [""] * (len(columns) - len(names))
    fields = [Field(at, name, columns[at]) for at, name in enumerate(names)]
    above = [at for at in range(first) if at != heading]

    def places(at: int) -> list[slice]:
        if at < first:
            return _places(lines[at], top[at])
        record = bisect_left(numbers, at)
        return _places(lines[at], [column[record] for column in columns[: widths[at - first]]])

    with_no_row = (first + np.flatnonzero(np.equal(widths, 0))).tolist()
    run_on = [at for at in with_no_row if lines[at].strip()]
    return Records(fields, numbers, above, places, heading, separator, run_on=run_on)


def _columns(rows: Iterator[list[str]]) -> tuple[list[list[str]], "array[int]"]:
    """Return the columns of the rows that have cells, with short rows padded, and the width of every row.

    Only a batch of rows is held at a time. Rows that are too wide for records give no columns.
    """
    columns: list[list[str]] = []
    widths = array("I")
    records = 0
    while batch := list(islice(rows, _BATCH)):
        widths.fromlist(list(map(len, batch)))
        filled = list(filter(None, batch))
        found = list(zip_longest(*filled, fillvalue=""))
        if len(found) > _MOST_COLUMNS:
            return [], widths
        columns += [[""] * records for _ in found[len(columns) :]]
        for column, cells in zip_longest(columns, found, fillvalue=[""] * len(filled)):
            column.extend(_shared(cells))
        records += len(filled)
    return columns, widths


def _shared(cells: Sequence[str]) -> Iterable[str]:
    """Return the cells with one copy of each text, where that saves memory.

    A counter has no repeats, and Python keeps only one copy of each single character anyway.
    """
    longer = [cell for cell in cells[:_GLANCE] if len(cell) > 1]
    if len(set(longer)) == len(longer):
        return cells
    copies: dict[str, str] = {}
    return map(copies.setdefault, cells, cells)


def _aligned_names(line: str, widths: set[int]) -> list[str]:
    """Return the headings of columns that are parted by spaces, or none if they do not fit every row."""
    for names in (re.split(r"\s{2,}", line.strip()), _WORD.findall(line)):
        if widths == {len(names)} and any(role_of(name) is not Role.UNKNOWN for name in names):
            return names
    return []
