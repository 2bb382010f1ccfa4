"""Open a class sheet from a file, or from text that was pasted."""

from pathlib import Path

from core.checking.classes.sheet.cells import rows_of, separated
from core.checking.classes.sheet.layout import layout_of
from core.checking.classes.sheet.people import People
from core.checking.classes.sheet.proof import Unproved, proved_columns
from core.checking.classes.sheet.source import SheetSource
from core.text.decoding import decode, plain_lines, read_bytes
from core.text.errors import InputError, quoted
from core.text.workbooks import Worksheet, is_workbook, sheets

MOST_BYTES = 2_000_000
MOST_ROWS = 2_000
_LONGEST_LINE = 10_000


def _check_size(text: str) -> None:
    lines = [line for line in text.split("\n") if line.strip(" \t,;")]
    if len(lines) > MOST_ROWS or len(text) > MOST_BYTES:
        raise InputError(f"The sheet is too long: the limit is {MOST_ROWS:,} rows.")
    if any(len(line) > _LONGEST_LINE for line in text.split("\n")):
        raise InputError(f"A row is too long: the limit is {_LONGEST_LINE:,} characters.")


def open_text(text: str) -> SheetSource:
    """Cut a sheet's text into cells."""
    text = plain_lines(text)
    _check_size(text)
    return SheetSource(tuple(rows_of(text)))


def _is_proved(worksheet: Worksheet) -> bool:
    """Say whether a worksheet proves its columns, or raise an InputError if it can hold no class."""
    _check_size(worksheet.text)
    layout = layout_of(separated(worksheet.text, "\t"))
    try:
        proved_columns(layout, People(layout).other_numbers)
    except Unproved:
        return False
    return True


def _open_workbook(content: bytes) -> SheetSource:
    """Open the first visible worksheet that holds a class, or else the first that may. Name the others."""
    found = []
    errors: list[InputError] = []
    for worksheet in sheets(content, as_shown=True):
        if not worksheet.text.strip():
            continue
        if worksheet.hidden:
            errors.insert(0, InputError(f"Sheet {quoted(worksheet.name)} is hidden. Unhide it to mark it."))
            continue
        try:
            found.append((_is_proved(worksheet), worksheet))
        except InputError as error:
            errors.append(error)
    if not found:
        raise errors[-1] if errors else InputError("The workbook is empty.")
    first, *others = (worksheet for _, worksheet in sorted(found, key=lambda pair: not pair[0]))
    notes = [
        f"This is worksheet {quoted(first.name)}. To mark {quoted(each.name)}, paste it." for each in others
    ]
    if first.hidden_rows:
        notes.append("The worksheet's hidden rows are marked too.")
    return SheetSource(tuple(separated(first.text, "\t")), notes=tuple(notes))


def open_file(path: Path | str) -> SheetSource:
    """Open a text file or an .xlsx workbook, or standard input for '-'."""
    content = read_bytes(path, MOST_BYTES)
    if is_workbook(content):
        return _open_workbook(content)
    return open_text(decode(content))
