"""Read a class sheet from a file, or from text that was pasted."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from core.checking.classes.sheet.cells import Row, cuttings, is_figure, separated
from core.checking.classes.sheet.layout import Layout, layout_of
from core.checking.classes.sheet.scores import PERCENT, WINS, readings_of, settled
from core.checking.classes.sheet.source import SheetSource
from core.checking.classes.sheet.students import BadRow, ClassSheet, Count, Student
from core.text.decoding import decode, plain_lines, read_bytes
from core.text.errors import InputError, quoted
from core.text.parsing import parse_count
from core.text.workbooks import Worksheet, is_workbook, sheets

MOST_BYTES = 2_000_000
MOST_ROWS = 2_000
_LONGEST_LINE = 10_000
_SUMMARY = re.compile(r"((class|grand) )?(totals?|sum|average|mean|median|pooled|overall):?", re.IGNORECASE)


def _games_and_losses(layout: Layout, row: Row) -> tuple[int, int | None]:
    """Return a row's games, and its losses if it has them."""
    games, losses = layout.figure_in(row, "games"), layout.figure_in(row, "losses")
    if not games and not losses:
        raise InputError("The number of games is missing.")
    if not losses:
        return parse_count(games), None
    lost = parse_count(losses, "number of losses", least=0)
    if games:
        return parse_count(games), lost
    won = parse_count(layout.figure_in(row, WINS), "number of wins", least=0)
    return parse_count(won + lost), lost


def _readings(layout: Layout, row: Row) -> tuple[str, dict[str, Count]]:
    """Return a row's score as it was written, and each way to read it that its other figures allow."""
    games, losses = _games_and_losses(layout, row)
    heading = next((each for each in (WINS, "score", PERCENT) if layout.figure_in(row, each)), "")
    if not heading:
        if losses is None:
            raise InputError("The wins are missing.")
        if losses > games:
            raise InputError(f"There cannot be more losses ({losses:,}) than games ({games:,}).")
        return "", {WINS: Count.exactly(games - losses, games)}
    score = layout.figure_in(row, heading)
    readings = readings_of(score, games, layout.figure_in(row, "games"), heading)
    if losses is None:
        return score, readings
    if not any(count.fewest <= games - losses <= count.most for count in readings.values()):
        raise InputError(f"{quoted(score)} won and {losses:,} lost do not make {games:,} games.")
    return score, {WINS: Count.exactly(games - losses, games)}


def _kinds_in_column(layout: Layout) -> set[str]:
    """Return the kinds of bare score that the sheet is proved to hold, by its heading or by its rows."""
    kinds = {WINS} & set(layout.figures)
    for row in layout.rows:
        with suppress(InputError):
            score, readings = _readings(layout, row)
            if len(readings) == 1 and not score.endswith("%"):
                kinds.update(readings)
    return kinds


def _check_width(row: Row, width: int) -> None:
    """Refuse a row with a number to spare, as when the comma in 4,929 has cut it in two."""
    if any(map(is_figure, row.cells[width:])):
        raise InputError("It has too many cells. Put quotes round any name or number with a comma in it.")


def _sheet_of(rows: list[Row]) -> ClassSheet:
    """Read each row as a student, or else as a bad row."""
    layout = layout_of(rows)
    kinds = _kinds_in_column(layout)
    width = len(layout.heading.cells) if layout.heading else layout.width
    students, bad_rows = [], []
    notes = [layout.note] if layout.note else []
    for row in layout.rows:
        name = layout.name_in(row)
        if _SUMMARY.fullmatch(name):
            notes.append(f"Line {row.line} ({name}) is left out, as it sums up the others.")
            continue
        try:
            _check_width(row, width)
            count = settled(*_readings(layout, row), kinds)
        except InputError as error:
            bad_rows.append(BadRow(row.line, name, str(error)))
        else:
            students.append(Student(name or f"Line {row.line}", count))
    if not students:
        first = f" Line {bad_rows[0].line}: {bad_rows[0].cause}" if bad_rows else ""
        raise InputError(f"No row could be marked.{first}")
    return ClassSheet(students, bad_rows, notes)


def _check_size(text: str) -> None:
    lines = [line for line in text.split("\n") if line.strip(" \t,;")]
    if len(lines) > MOST_ROWS or len(text) > MOST_BYTES:
        raise InputError(f"The sheet is too long: the limit is {MOST_ROWS:,} rows.")
    if any(len(line) > _LONGEST_LINE for line in text.split("\n")):
        raise InputError(f"A row is too long: the limit is {_LONGEST_LINE:,} characters.")


def _first_to_fit(ways: Iterable[list[Row]]) -> SheetSource:
    """Read the first cutting that finds two numbers in at least half as many rows as any other does.

    The choice goes by the shape of the rows alone, so that a sheet which is refused under its own
    separator is never read under another.
    """
    ways = list(ways)

    def whole_rows(rows: list[Row]) -> int:
        return sum(row.figures >= 2 for row in rows)

    most = max(map(whole_rows, ways))
    return SheetSource(tuple(next(rows for rows in ways if 2 * whole_rows(rows) >= most)))


def open_text(text: str) -> SheetSource:
    """Cut a sheet's text into cells."""
    text = plain_lines(text)
    _check_size(text)
    return _first_to_fit(cuttings(text))


def _read_worksheet(worksheet: Worksheet) -> SheetSource:
    _check_size(worksheet.text)
    sheet = SheetSource(tuple(separated(worksheet.text, "\t")))
    read_sheet(sheet)
    if worksheet.hidden_rows:
        return SheetSource(sheet.rows, notes=("The worksheet's hidden rows are marked too.",))
    return sheet


def _read_workbook(content: bytes) -> SheetSource:
    """Read the first visible worksheet that holds a class, and name any other that does."""
    classes = {}
    errors: list[InputError] = []
    for worksheet in sheets(content):
        if not worksheet.text.strip():
            continue
        if worksheet.hidden:
            errors.insert(0, InputError(f"Sheet {quoted(worksheet.name)} is hidden. Unhide it to mark it."))
            continue
        try:
            classes[worksheet.name] = _read_worksheet(worksheet)
        except InputError as error:
            errors.append(error)
    if not classes:
        raise errors[-1] if errors else InputError("The workbook is empty.")
    first, *others = classes
    notes = [f"This is worksheet {quoted(first)}. To mark {quoted(other)}, paste it." for other in others]
    return SheetSource(classes[first].rows, notes=(*classes[first].notes, *notes))


def open_file(path: Path | str) -> SheetSource:
    """Read a text file or an .xlsx workbook, or standard input for '-'."""
    content = read_bytes(path, MOST_BYTES)
    if is_workbook(content):
        return _read_workbook(content)
    return open_text(decode(content))


def read_sheet(source: SheetSource) -> ClassSheet:
    """Read the students, or raise a SheetQuestion if the columns are neither given nor proved."""
    sheet = _sheet_of(list(source.rows))
    return sheet._replace(notes=[*sheet.notes, *source.notes])


def read_text(text: str, columns: str = "") -> ClassSheet:
    """Open a sheet's text and read it."""
    return read_sheet(open_text(text).with_columns(columns))


def read_file(path: Path | str, columns: str = "") -> ClassSheet:
    """Open a file and read it."""
    return read_sheet(open_file(path).with_columns(columns))
