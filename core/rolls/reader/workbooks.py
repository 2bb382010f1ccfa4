"""Write a workbook's sheets out as text, with tabs between the cells."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import repeat
from typing import Any, NamedTuple

from core.rolls.log import MOST_BYTES
from core.rolls.reader.values import UNSTORED
from core.text.errors import InputError

_MOST_CELLS = 20_000_000
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun")


class Worksheet(NamedTuple):
    """A worksheet's text has a line for each row. Its hidden rows are counted from 0."""

    name: str
    text: str
    hidden: bool
    hidden_rows: list[int]


def cell_text(value: object) -> str:
    """Return a cell's value on one line, with no tab or quote."""
    if isinstance(value, datetime.datetime) and max(value.month, value.day) <= 6 and not value.hour:
        return f"{value.day}-{_MONTHS[value.month - 1]}"  # it may have been typed as 2-4
    return "" if value is None else " ".join(str(value).replace('"', "").split())


def _rows(stored: Any, written: Any) -> Iterator[str]:
    """Yield each row. `written` is the same sheet with its formulas, to show any with no stored value."""
    for sheet in filter(None, (stored, written)):
        sheet.reset_dimensions()  # some programs state them wrongly
    for row, typed in zip(stored.iter_rows(), written.values if written else repeat(()), strict=False):
        cells = [cell_text(cell.value) for cell in row]
        for at, (cell, formula) in enumerate(zip(row, typed, strict=False)):
            # A formula that gives an empty text is stored as one.
            if cell.value is None and formula is not None and cell.data_type == "n":
                cells[at] = UNSTORED
        yield "\t".join(cells).rstrip("\t")


def _hidden_rows(content: bytes, sheet: Any) -> list[int]:
    """Return the rows that are hidden, which openpyxl does not tell of a sheet that it streams."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        markup = archive.read(sheet._worksheet_path)
    hidden = rb'<(?:\w+:)?row(?=[^>]* hidden="(?:1|true)")[^>]* r="(\d+)"'
    return [int(row) - 1 for row in re.findall(hidden, markup)]


def _sheets(content: bytes) -> Iterator[Worksheet]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
            raise InputError(f"The workbook is too large: the limit is {MOST_BYTES // 10**6} MB unpacked.")
        has_formulas = any(re.search(rb"<(?:\w+:)?f[ >]", archive.read(name)) for name in archive.namelist())
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    written = openpyxl.load_workbook(io.BytesIO(content), read_only=True) if has_formulas else None
    cells = 0
    for sheet in book.worksheets:
        rows = []
        for row in _rows(sheet, written and written[sheet.title]):
            if (cells := cells + row.count("\t") + 2) > _MOST_CELLS:
                raise InputError(f"The workbook is too large: the limit is {_MOST_CELLS:,} cells.")
            rows.append(row)
        width = max((row.count("\t") for row in rows), default=0)
        text = "\n".join(row and row + "\t" * min(50, width - row.count("\t")) for row in rows)
        yield Worksheet(sheet.title, text, sheet.sheet_state != "visible", _hidden_rows(content, sheet))


def sheets(content: bytes) -> list[Worksheet]:
    """Return every worksheet of an .xlsx file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_sheets(content))
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do
        raise InputError("This is no .xlsx workbook, or is damaged. Save it again, or as CSV.") from error
