"""JSON and workbooks as text, a record to a line, so that one reader serves them all."""

import datetime
import io
import itertools
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from core.errors import InputError, quoted
from core.rolls.log import MOST_BYTES
from core.rolls.reader.roles import NAMES_ROLLS, Role, role_of
from core.rolls.reader.values import UNSTORED

_MOST_CELLS = 20_000_000
_DEEPEST = 20
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun")
_MOST_KEYS = 100
_Record = str | dict[str, Any]  # a line, or an object


class Document(NamedTuple):
    """`left_out` names the parts that are not in the text."""

    text: str
    left_out: list[str]


def _holds_records(value: object) -> bool:
    """A list of anything but the two faces of one roll, at any depth."""
    if isinstance(value, dict):
        return any(map(_holds_records, value.values()))
    return isinstance(value, list) and (
        len(value) > 3
        or any(isinstance(each, list | dict) for each in value)
        or max((n for n in value if type(n) is int), default=0) > 6
    )


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        flat |= (
            {f"{key} {inner}": v for inner, v in value.items()} if isinstance(value, dict) else {key: value}
        )
    return flat


def _as_table(objects: list[Any]) -> Iterator[str]:
    """A row for each object, under their keys."""
    if any(isinstance(value, dict) for record in objects[:100] for value in record.values()):
        objects = list(map(_flat, objects))
    keys = list(dict.fromkeys(chain.from_iterable(objects)))[:_MOST_KEYS]
    columns = ([record.get(key) for record in objects] for key in keys)
    cells = [
        map(str if set(map(type, column)) <= {int, float, list} else _cell, column) for column in columns
    ]
    return map("\t".join, chain([[*map(_cell, keys), ""]], zip(*cells, itertools.repeat(""), strict=False)))


def _holds_rolls(record: dict[str, Any]) -> bool:
    """Whether an object is a hand or a night. Where it names one roll, its lists are something else."""
    roles = {
        (role_of(key) in NAMES_ROLLS, _holds_records(each) or key == "rolls") for key, each in record.items()
    }
    return (True, True) in roles or ((False, True) in roles and (True, False) not in roles)


def _dict_lines(value: dict[str, Any], left_out: list[str], depth: int) -> Iterator[_Record]:
    inner = {key: each for key, each in value.items() if isinstance(each, list | dict) and each}
    named = {key: each for key, each in inner.items() if role_of(key) in NAMES_ROLLS}
    if not inner:
        is_numbered = all(key.isdigit() for key in value)
        yield from (f"{key}: {each}" for key, each in value.items()) if is_numbered else [value]
    elif len(named) > 1 and {(type(each), len(each)) for each in named.values()} == {
        (list, len(next(iter(named.values()))))
    }:
        left_out += value.keys() - named.keys()
        yield from (dict(zip(named, row, strict=True)) for row in zip(*named.values(), strict=True))
    else:
        chosen = (
            named or {key: each for key, each in inner.items() if role_of(key) is not Role.OTHER} or inner
        )
        left_out += [key for key in value if key not in chosen]
        for key, each in chosen.items():
            # Of several lists of bare numbers, only one can be the rolls: each keeps its name, to be weighed.
            is_bare = isinstance(each, list) and not isinstance(each[0], list | dict)
            yield from (
                [str({key: each})]
                if is_bare and len(chosen) > 1 and named
                else _lines(each, left_out, depth + 1)
            )


def _lines(value: Any, left_out: list[str], depth: int = 0) -> Iterator[_Record]:
    if depth > _DEEPEST:
        raise InputError(f"The JSON nests more than {_DEEPEST} deep.")
    if isinstance(value, dict):
        yield from _dict_lines(value, left_out, depth)
        return
    kinds = set(map(type, value)) if isinstance(value, list) else set()
    if kinds == {dict} and not any(map(_holds_rolls, value[:100])):
        yield from value
        return
    if type(None) in kinds or bool in kinds:
        wrong = next(item for item in value if item is None or isinstance(item, bool))
        raise InputError(f"The JSON list holds {json.dumps(wrong)}, which is not a roll. Take it out.")
    if kinds == {list} and set(map(type, chain.from_iterable(value))) <= {int, float}:
        yield json.dumps(value)[1:-1].replace("], ", "]\n")
    elif kinds & {list, dict}:
        for item in value:
            yield from _lines(item, left_out, depth + 1)
    elif kinds <= {int, float} and 1 < len(kinds and value) < 1000:
        yield " ".join(map(str, value))
    else:
        yield from (" ".join(str(item).split()) for item in (value if isinstance(value, list) else [value]))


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
    if not re.match(r"\s*[\[{]", text):
        return None
    if not re.match(r"\s*\[\s*\[", text) and not any(word in text for word in ("{", "null", "true", "false")):
        return None
    left_out: list[str] = []
    try:
        records = list(_lines(_parsed(text), left_out))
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
        and value.time() == datetime.time()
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
    formulas = written.iter_rows(values_only=True) if written else itertools.repeat(())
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
            "This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV."
        ) from error
