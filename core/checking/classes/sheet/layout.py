"""Find a sheet's row of headings, and the students' rows under it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial

from core.checking.classes.sheet.cells import Row, is_blank, is_figure
from core.checking.classes.sheet.headings import Label, label_of, role_proved
from core.text.errors import InputError, quoted
from core.text.export import as_typed

MOST_COLUMNS = 500
OWN_COLUMN = "student: "  # in a report, it keeps a sheet's own heading apart from the other keys
ROUNDING_COLUMN = ("wins_could_be", "Wins could be")  # its key in a report, and its heading in a gradebook
_SOME = 0.25  # of a column's cells make it one of numbers, though the rest say "absent"
_TOP = 30  # rows among which the headings are sought
_SUMMARY = re.compile(
    r"((class|grand|overall|group) )?(totals?|sum|average|mean|median|pooled|overall):?|points possible",
    re.IGNORECASE,
)
_EXPORT_STARTS = ["section", "item", "value"]  # the first headings of a report that Craps wrote


def letter_of(column: int) -> str:
    """Return a column's letter in a spreadsheet: A for 0, and AA for 26."""
    before, last = divmod(column, 26)
    return (letter_of(before - 1) if before else "") + chr(ord("A") + last)


@dataclass(frozen=True)
class Layout:
    """The students' rows, and what stands round them. A sheet with no headings has an empty `heading`."""

    rows: Sequence[Row]
    heading: Row
    titles: Sequence[Row] = ()  # above the headings
    summaries: Sequence[Row] = ()
    under_others: Sequence[Row] = ()  # below a second row of headings, which differs from the first
    is_export: bool = False

    @cached_property
    def width(self) -> int:
        """The number of headings, or else the number of cells that a usual row has."""
        widths = [len(row.cells) for row in self.rows if row.figures]
        return len(self.heading.cells) or max(sorted(set(widths)), key=widths.count)

    @cached_property
    def filled(self) -> Callable[[int], Sequence[str]]:
        """Gives the cells of a column that hold something. Each column is gathered only once."""
        return cache(partial(_filled, self.rows))

    @cached_property
    def numbers(self) -> list[int]:
        """The columns that hold numbers."""
        return _columns_of_numbers(self.rows, self.width)

    def title_of(self, column: int) -> str:
        """Name a column in a sentence, by its letter and any heading."""
        heading = self.heading.cell(column)
        return f"column {letter_of(column)}" + (f" ({quoted(heading, 60)})" if heading else "")


def _filled(rows: Sequence[Row], column: int) -> list[str]:
    return [cell for row in rows if not is_blank(cell := row.cell(column))]


def _columns_of_numbers(rows: Sequence[Row], width: int) -> list[int]:
    columns = []
    for column in range(width):
        cells = _filled(rows, column)
        if cells and sum(map(is_figure, cells)) >= _SOME * len(cells):
            columns.append(column)
    return columns


def _roles_named(row: Row) -> int:
    return len({role_proved(cell) for cell in row.cells if not is_figure(cell)} - {None})


def _heading_at(rows: Sequence[Row]) -> int | None:
    """Return the place of the row that best names the columns of numbers below it, if any row does."""
    best, most = None, (0, 0)
    past_figures = False
    for at, row in enumerate(rows[:_TOP]):
        below = rows[at + 1 : at + _TOP]
        numbers = _columns_of_numbers(below, max((len(each.cells) for each in below), default=0))
        over = [cell for cell in map(row.cell, numbers) if not is_blank(cell) and not is_figure(cell)]
        named = _roles_named(row) + any(map(label_of, row.cells))
        is_wide = sum(map(bool, row.cells)) >= 2
        covers = 2 * len(over) > len(numbers) and not past_figures
        if over and is_wide and (covers or named >= 2) and (named, len(over)) > most:
            best, most = at, (named, len(over))
        past_figures = past_figures or row.figures >= 2
    return best


def _of_export(heading: Row, rows: Sequence[Row]) -> Layout:
    """Keep just the students of a report that Craps wrote."""
    students = [Row(row.line, list(map(as_typed, row.cells))) for row in rows if row.cell(0) == "students"]
    own = [key.removeprefix(OWN_COLUMN) for key in heading.cells if key.startswith(OWN_COLUMN)]
    hidden = ("section", "name") if Label.NAME in map(label_of, own) else ("section",)
    headings = ["" if key in hidden else key.removeprefix(OWN_COLUMN) for key in heading.cells]
    return Layout(students, Row(heading.line, headings), is_export=True)


def _sums_up(row: Row) -> bool:
    """Say whether a row is named Total or the like. A student called Sum has a last name next."""
    first, *rest = [cell for cell in row.cells if not is_blank(cell)] or [""]
    return bool(_SUMMARY.fullmatch(first)) and all(map(is_figure, rest[:1]))


def _split(rows: Sequence[Row]) -> Layout:
    if rows and rows[0].cells[:3] == _EXPORT_STARTS:
        return _of_export(rows[0], rows[1:])
    at = _heading_at(rows)
    if at is None:
        whole = (at for at, row in enumerate(rows) if row.figures >= 2)
        first = next(whole, 0)
        while first and rows[first - 1].figures and len(rows[first - 1].cells) == len(rows[first].cells):
            first -= 1
        heading, titles, body = Row(0, []), rows[:first], rows[first:]
    else:
        heading, titles = rows[at], rows[:at]
        body = [row for row in rows[at + 1 :] if row.cells != heading.cells]
    end = next((at for at, row in enumerate(body) if not row.figures and _roles_named(row) >= 2), len(body))
    students = [row for row in body[:end] if not _sums_up(row)]
    return Layout(students, heading, titles, list(filter(_sums_up, body[:end])), body[end + 1 :])


def layout_of(rows: Sequence[Row]) -> Layout:
    """Find the layout of these rows, or raise an InputError if they cannot hold a count."""
    if any(len(row.cells) > MOST_COLUMNS for row in rows):
        raise InputError(f"The sheet is too wide: the limit is {MOST_COLUMNS} columns.")
    layout = _split(rows)
    if sum(row.figures for row in layout.rows) < (1 if layout.heading.cells else 2):
        raise InputError(
            "No student was found. Each row needs a name, the wins (or percentage) and the games."
        )
    return layout
