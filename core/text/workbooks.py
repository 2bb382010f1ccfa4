"""Recognise a workbook, and write its sheets out as text, with tabs between the cells."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from itertools import repeat
from typing import Any, NamedTuple

from core.text.cells import as_cell
from core.text.errors import InputError, quoted

UNSTORED = "#formula"  # stands for a formula that has no stored value
_ZIPPED = b"PK\3\4"  # how an .xlsx file starts
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"  # how an .xls file starts, and one with a password
_MOST_MEGABYTES = 100  # once unpacked
_MOST_CELLS = 20_000_000
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun")
_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"


class Worksheet(NamedTuple):
    """A worksheet's text has a line for each row. Its hidden rows are counted from 0."""

    name: str
    text: str
    hidden: bool
    hidden_rows: list[int]


def is_workbook(content: bytes) -> bool:
    """Say whether a file's bytes are for `sheets` to read or refuse, and are not text."""
    return content.startswith((_ZIPPED, _OLD_OR_LOCKED))


def _cell_text(value: object) -> str:
    """Return a cell's value as it stands in a line."""
    if isinstance(value, datetime.datetime) and max(value.month, value.day) <= 6 and not value.hour:
        return f"{value.day}-{_MONTHS[value.month - 1]}"  # it may have been typed as 2-4
    return "" if value is None else as_cell(str(value))


def _shown_text(cell: Any) -> str:
    """Return a cell with the percent sign and the last zeros of its format, which tell how it was rounded.

    Digits that the format hides are kept.
    """
    if isinstance(cell.value, datetime.datetime):
        return str(cell.value)
    if type(cell.value) not in (int, float):
        return _cell_text(cell.value)
    form = cell.number_format.split(";")[0]
    codes = re.sub(r'"[^"]*"|[\\_*].|\[.*?\]', "", form)  # without the text that it only prints
    number = (Decimal(f"{cell.value:.15g}") * (100 if "%" in codes else 1)).normalize()
    whole, _, digits = f"{number:f}".partition(".")
    zeros = re.search(r"\.(0+)", codes)
    if zeros and (digits or "%" in form or len(zeros[1]) < 3):  # 100.000 could be taken for thousands
        digits = digits.ljust(len(zeros[1]), "0")
    return whole + (f".{digits}" if digits else "") + ("%" if "%" in form else "")


def _rows(stored: Any, written: Any, as_shown: bool) -> Iterator[str]:
    """Yield each row. `written` is the same sheet with its formulas, to show any with no stored value."""
    for sheet in filter(None, (stored, written)):
        sheet.reset_dimensions()  # some programs state them wrongly
    for row, typed in zip(stored.iter_rows(), written.values if written else repeat(()), strict=False):
        cells = [_shown_text(cell) if as_shown else _cell_text(cell.value) for cell in row]
        for at, (cell, formula) in enumerate(zip(row, typed, strict=False)):
            # A formula that gives an empty text is stored as one.
            if cell.value is None and formula is not None and cell.data_type == "n":
                cells[at] = UNSTORED
        yield "\t".join(cells).rstrip("\t")


def _markup(content: bytes, sheet: Any) -> bytes:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return archive.read(sheet._worksheet_path)


def _hidden_rows(markup: bytes) -> list[int]:
    """Return the rows that are hidden, which openpyxl does not tell of a sheet that it streams."""
    hidden = rb'<(?:\w+:)?row(?=[^>]* hidden="(?:1|true)")[^>]* r="(\d+)"'
    return [int(row) - 1 for row in re.findall(hidden, markup)]


def _unreadable(cause: str) -> InputError:
    return InputError(
        f"The workbook cannot be read: {cause}. Save it as an Excel Workbook (.xlsx) or as CSV."
    )


def _declared_sheets(archive: zipfile.ZipFile) -> int:
    """Return how many sheets a workbook says that it has. Refuse the forms that openpyxl does not read."""
    names = archive.namelist()
    if "content.xml" in names:
        raise _unreadable("it is an OpenDocument file")
    index = next((name for name in names if re.search(r"workbook\d*\.xml$", name)), None)
    if index is None:
        raise _unreadable("the file is of another kind, such as .xlsb, .docx or .zip")
    markup = archive.read(index)
    if _STRICT in markup:
        raise _unreadable("it was saved as Strict Open XML")
    return len(re.findall(rb"<(?:\w+:)?sheet\s", markup))


def _sheets(content: bytes, as_shown: bool) -> Iterator[Worksheet]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_MEGABYTES * 10**6:
            raise InputError(f"The workbook is too large: the limit is {_MOST_MEGABYTES} MB unpacked.")
        declared = _declared_sheets(archive)
        has_formulas = any(re.search(rb"<(?:\w+:)?f[ >]", archive.read(name)) for name in archive.namelist())
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    if len(book.sheetnames) < declared:  # openpyxl passes over a sheet that it cannot find
        raise _unreadable("a sheet is missing from the file")
    written = openpyxl.load_workbook(io.BytesIO(content), read_only=True) if has_formulas else None
    cells = 0
    for sheet in book.worksheets:
        rows = []
        for row in _rows(sheet, written and written[sheet.title], as_shown):
            if (cells := cells + row.count("\t") + 2) > _MOST_CELLS:
                raise InputError(f"The workbook is too large: the limit is {_MOST_CELLS:,} cells.")
            rows.append(row)
        width = max((row.count("\t") for row in rows), default=0)
        text = "\n".join(row and row + "\t" * min(50, width - row.count("\t")) for row in rows)
        markup = _markup(content, sheet)
        if not rows and re.search(rb"<(?:\w+:)?v>", markup):
            raise _unreadable(f"the cells of sheet {quoted(sheet.title)} are in an unknown form")
        yield Worksheet(sheet.title, text, sheet.sheet_state != "visible", _hidden_rows(markup))


def sheets(content: bytes, *, as_shown: bool = False) -> list[Worksheet]:
    """Return every worksheet of an .xlsx file, or say why it cannot be read.

    With `as_shown`, a number follows its format, so that 0.49 may be 49.00%.
    """
    if content.startswith(_OLD_OR_LOCKED):
        raise InputError("This is an old or a locked workbook. Save it as .xlsx or CSV, without a password.")
    try:
        with warnings.catch_warnings(action="ignore"):
            found = list(_sheets(content, as_shown))
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do
        raise _unreadable("the file is damaged or cut short") from error
    if not found:
        raise _unreadable("no sheet of cells was found in it")
    return found
