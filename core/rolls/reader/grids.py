"""Cut a file of rows and columns into records."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress
from operator import itemgetter

from core.game.dice import TOTALS
from core.rolls.reader.fields import Field, Records, is_value
from core.rolls.reader.names import Role, role_of
from core.rolls.reader.values import number
from core.text.cells import SEPARATORS, Cells, cut

_TOP = 60  # lines, among which the separator and the headings are looked for
_WORD = re.compile(r"(?i:die|dice) [12](?!\S)|\S+(?: #(?!\S))?")  # a heading, where spaces part them
_MOST_COLUMNS = 500
_LONGEST_ROW = 20_000  # characters


def _separator(top: Sequence[str]) -> str | None:
    """Return the sign that parts at least half of the lines with figures, or None for spaces."""
    with_figures = [line for line in top if re.search(r"\d", line)]
    for sign in SEPARATORS:
        if with_figures and 2 * sum(sign in line for line in with_figures) >= len(with_figures):
            return sign
    return None


def _has_ditto(line: str, separator: str) -> bool:
    """Say whether a cell is a ditto mark. Taken for a quote, it would swallow the rows up to the next."""
    return line.count('"') % 2 == 1 and '"' in map(str.strip, line.split(separator))


def _rows(lines: Sequence[str], separator: str | None) -> list[Cells]:
    """Return the cells of each line. Quotes count only if they are all closed."""
    quotes = "".join(lines).count('"')
    if separator is not None and quotes % 2 == 0:
        with suppress(csv.Error):
            if not quotes or not any(_has_ditto(line, separator) for line in lines):
                return cut(lines, separator)
    return [tuple(line.split(separator)) for line in lines]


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
    """Return the rows of a file as records, or None if it has no rows or they are too wide for records."""
    if max(map(len, lines), default=0) > _LONGEST_ROW:
        return None
    separator = separator or _separator(lines[:_TOP])
    rows = _rows(lines, separator)
    top: Sequence[Sequence[str]] = (
        rows[:_TOP] if separator else [_WORD.findall(line) for line in lines[:_TOP]]
    )
    heading = _heading([*top, []])
    first = 0 if heading is None else heading + 1
    body = list(filter(None, rows[first:]))
    widths = set(map(len, body))
    if not body or max(widths) > _MOST_COLUMNS:
        return None
    names = [] if heading is None else [name.strip() for name in rows[heading]]
    if heading is not None and separator is None:
        names = _aligned_names(lines[heading], widths)
    if not names:
        heading = None
    width = max(*widths, len(names))
    if widths != {width}:
        body = [row + ("",) * (width - len(row)) for row in body]
    names += [""] * (width - len(names))
    fields = [Field(at, name, list(map(itemgetter(at), body))) for at, name in enumerate(names)]
    numbers = list(compress(range(first, len(rows)), rows[first:]))
    above = [at for at in range(first) if at != heading]
    return Records(fields, numbers, above, lambda at: _places(lines[at], rows[at]), heading, separator)


def _aligned_names(line: str, widths: set[int]) -> list[str]:
    """Return the headings of columns that are parted by spaces, or none if they do not fit every row."""
    for names in (re.split(r"\s{2,}", line.strip()), _WORD.findall(line)):
        if widths == {len(names)} and any(role_of(name) is not Role.UNKNOWN for name in names):
            return names
    return []
