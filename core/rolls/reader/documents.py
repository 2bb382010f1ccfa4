"""JSON and workbooks as text, a record to a line, so that one reader serves them all."""

import datetime
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat
from typing import Any, NamedTuple

from core.errors import InputError, quoted
from core.rolls.log import MOST_BYTES
from core.rolls.reader.roles import NAMES_ROLLS, Role, role_of
from core.rolls.reader.values import UNSTORED

_MOST_CELLS = 20_000_000
_DEEPEST = 20
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun")
_MOST_KEYS = 100


class Document(NamedTuple):
    """`left_out` names the parts that are not in the text."""

    text: str
    left_out: list[str]


def _holds_records(value: object) -> bool:
    """A list of anything but the two faces of one roll and their total, at any depth."""
    if isinstance(value, dict):
        return any(map(_holds_records, value.values()))
    if not isinstance(value, list):
        return False
    return len(value) > 3 or any(isinstance(n, list | dict) or (type(n) is int and n > 6) for n in value)


def _is_record(value: dict[str, Any]) -> bool:
    """Whether an object is one roll, and not a hand or a night. Its lists are then something else."""
    lists = {
        key for key, each in value.items() if _holds_records(each) or (key, type(each)) == ("rolls", list)
    }
    named = {key for key in value if role_of(key) in NAMES_ROLLS}
    return not lists or bool(named and not named & lists)


def _listed(value: Any) -> Any:
    """An object whose keys count from 0, as pandas writes a column, is a list."""
    if isinstance(value, dict) and all(key == str(at) for at, key in enumerate(value)):
        return list(value.values())
    return value


def _are_columns(parts: dict[str, Any]) -> bool:
    """Whether these are several lists of one length."""
    are_lists = all(isinstance(each, list) for each in parts.values())
    return len(parts) > 1 and are_lists and len(set(map(len, parts.values()))) == 1


def _records(value: Any, left_out: list[str], depth: int = 0) -> Iterator[str | dict[str, Any]]:
    """Lines of text, or objects."""
    if depth > _DEEPEST:
        raise InputError(f"The JSON nests more than {_DEEPEST} deep.")
    if value is None or isinstance(value, bool):
        raise InputError(f"The JSON list holds {json.dumps(value)}, which is not a roll. Take it out.")
    if isinstance(value, dict):
        inner = {key: _listed(each) for key, each in value.items() if isinstance(each, list | dict) and each}
        named = {key: each for key, each in inner.items() if role_of(key) in NAMES_ROLLS}
        if not _are_columns(named):  # beside the rolls may stand the last of them, or their tally
            named = {key: each for key, each in named.items() if _holds_records(each)} or named
        unnamed = {key: each for key, each in inner.items() if role_of(key) is not Role.OTHER}
        chosen = named or unnamed or inner
        left_out += [key for key in value if chosen and key not in chosen]
        if not inner:
            yield from map("{}: {}".format, value, value.values()) if "".join(value).isdigit() else [value]
        elif _are_columns(named):
            yield from (dict(zip(named, row, strict=False)) for row in zip(*named.values(), strict=False))
        else:
            yield from chain.from_iterable(_records(each, left_out, depth + 1) for each in chosen.values())
    elif not isinstance(value, list):
        yield _cell(value)
    elif (kinds := set(map(type, value))) == {dict} and all(map(_is_record, value[:100])):
        yield from value
    elif kinds == {list} and set(map(type, chain.from_iterable(value))) <= {int, float}:
        yield json.dumps(value)[1:-1].replace("], ", "]\n")
    elif kinds <= {int, float}:
        yield "\n".join(map(str, value))
    else:
        yield from chain.from_iterable(_records(each, left_out, depth + 1) for each in value)


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    inner = {key: each if isinstance(each, dict) else {"": each} for key, each in record.items()}
    return {f"{key} {name}".strip(): value for key, each in inner.items() for name, value in each.items()}


def _as_table(objects: list[Any]) -> Iterator[str]:
    """A row for each object, under their keys."""
    if any(isinstance(value, dict) for record in objects[:100] for value in record.values()):
        objects = list(map(_flat, objects))
    keys = list(dict.fromkeys(chain.from_iterable(objects)))[:_MOST_KEYS]
    columns = ([record.get(key) for record in objects] for key in keys)
    cells = [map(str if set(map(type, each)) <= {int, float, list} else _cell, each) for each in columns]
    return map("\t".join, chain([[*map(_cell, keys), ""]], zip(*cells, repeat(""), strict=False)))


def _parsed(text: str) -> Any:
    """One document, or one a line. If it is neither, the error is the whole text's."""
    try:
        return json.loads(text)
    except ValueError:
        with suppress(ValueError, RecursionError):
            return json.loads(f"[{','.join(line for line in text.splitlines() if line.strip())}]")
        raise


def json_document(text: str) -> Document | None:
    """None unless the text is JSON that could not be read as it stands, line numbers and all."""
    is_flat = not any(word in text for word in ("{", "null", "true", "false"))
    if not re.match(r"\s*\[\s*\[" if is_flat else r"\s*[\[{]", text):
        return None
    left_out: list[str] = []
    try:
        records = list(_records(_parsed(text), left_out))
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        if not re.match(r'\s*\[?\s*\{\s*"', text):
            return None
        if isinstance(error, json.JSONDecodeError):
            raise InputError(f"The JSON is broken on line {error.lineno:,}: {error.msg}.") from None
        raise InputError("The JSON nests too deeply, or holds a number that is too long.") from None
    lines = _as_table(records) if set(map(type, records)) == {dict} else map(str, records)
    return Document("\n".join(lines), [*map(quoted, dict.fromkeys(left_out))])


class Worksheet(NamedTuple):
    """A worksheet, with tabs between its cells."""

    name: str
    text: str
    hidden: bool


def _cell(value: object) -> str:
    if (
        isinstance(value, datetime.datetime)
        and (value.hour, value.minute) == (0, 0)
        and max(value.month, value.day) <= 6
    ):
        return f"{value.day}-{_MONTHS[value.month - 1]}"  # it may have been typed as 2-4
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return "" if value is None else " ".join(str(value).replace('"', "").split())


def _sheet_text(stored: Any, written: Any) -> Iterator[str]:
    """`written` is the same sheet with its formulas, which shows those that have no stored value."""
    for sheet in filter(None, (stored, written)):
        sheet.reset_dimensions()  # some programs state them wrongly
    formulas = written.iter_rows(values_only=True) if written else repeat(())
    for row, typed in zip(stored.iter_rows(), formulas, strict=False):
        cells = [_cell(cell.value) for cell in row]
        for at, (cell, formula) in enumerate(zip(row, typed, strict=False)):
            # A formula that gives an empty text is stored as one.
            if cell.value is None and formula is not None and cell.data_type == "n":
                cells[at] = UNSTORED
        yield "\t".join(cells).rstrip("\t")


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
        for row in _sheet_text(sheet, written and written[sheet.title]):
            if (cells := cells + row.count("\t") + 2) > _MOST_CELLS:
                raise InputError(f"The workbook is too large: the limit is {_MOST_CELLS:,} cells.")
            rows.append(row)
        width = max((row.count("\t") for row in rows), default=0)
        text = "\n".join(row and row + "\t" * min(50, width - row.count("\t")) for row in rows)
        yield Worksheet(sheet.title, text, sheet.sheet_state != "visible")


def sheets(content: bytes) -> list[Worksheet]:
    """Every worksheet of an .xlsx file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_sheets(content))
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do
        raise InputError(
            "This is not an .xlsx workbook, or it is damaged. Save it again, or as CSV."
        ) from error
