"""JSON and workbooks, turned into lines of text so that one reader serves them all."""

import datetime
import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import Any

from core.errors import InputError
from core.rolls.headers import Hint, hint_of
from core.rolls.log import MOST_BYTES

_MOST_CELLS = 20_000_000
_DEEPEST = 20
_MOST_KEYS = 100


def _cell(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return "" if value is None else " ".join(str(value).replace('"', "").split())


def _row(values: Iterable[object]) -> str:
    return "\t".join(map(_cell, values))


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in record.items():
        flat |= (
            {f"{key} {inner}": v for inner, v in value.items()} if isinstance(value, dict) else {key: value}
        )
    return flat


def _holds_a_list(value: object) -> bool:
    """More than the two faces of one roll."""
    return isinstance(value, list) and (len(value) != 2 or not all(type(n) is int and n <= 6 for n in value))


def _records(records: list[dict[str, Any]]) -> Iterator[str]:
    if any(isinstance(value, dict) for value in records[0].values()):
        records = list(map(_flat, records))
    keys = list(dict.fromkeys(chain.from_iterable(records)))[:_MOST_KEYS]
    columns = ([record.get(key) for record in records] for key in keys)
    cells = [
        map(str if set(map(type, column)) <= {int, float, list} else _cell, column) for column in columns
    ]
    return chain([_row(keys)], map("\t".join, zip(*cells, strict=True)))


def _json_lines(value: Any, depth: int = 0) -> Iterator[str]:
    if depth > _DEEPEST:
        raise InputError(f"The JSON nests more than {_DEEPEST} deep.")
    if isinstance(value, dict):
        lists = {key: v for key, v in value.items() if isinstance(v, list | dict) and v}
        hints = {key: hint_of(key) for key in lists}
        named = {key: v for key, v in lists.items() if hints[key] in (Hint.DIE, Hint.TOTAL, Hint.ROLL)}
        if (
            len(named) > 1
            and all(isinstance(v, list) for v in named.values())
            and len({len(v) for v in named.values()}) == 1
        ):
            yield from map(_row, (named, *zip(*named.values(), strict=True)))
            return
        for key, inner in value.items():
            if key in (named or lists):
                yield from _json_lines(inner, depth + 1)
            else:
                yield f"# {_cell(key)[:60]}"
    elif not isinstance(value, list):
        yield _cell(value)
    elif set(map(type, value)) == {dict}:
        if any(_holds_a_list(v) for record in value[:100] for v in record.values()):
            for record in value:
                yield from _json_lines(record, depth + 1)
        else:
            yield from _records(value)
    elif not set(map(type, value)) & {list, dict}:
        for item in value:
            if item is None or isinstance(item, bool):
                raise InputError(f"The JSON list holds {json.dumps(item)}, which is not a roll. Take it out.")
        if all(isinstance(item, int | float) for item in value):
            yield str(value)
        else:
            yield from map(_cell, value)
    elif set(map(type, value)) == {list} and set(map(type, chain.from_iterable(value))) <= {int, float}:
        # Two faces and their total make a table; any other lists are pairs, or runs of totals.
        sums = (
            len(value) > 1
            and set(map(len, value)) == {3}
            and 2 * sum(a + b == c for a, b, c in value) >= len(value)
        )
        yield from map(lru_cache(1024)(_row if sums else str), map(tuple, value))
    else:
        for item in value:
            yield from _json_lines(item, depth + 1)


def _parsed(text: str) -> Any:
    """One document, or one a line. If it is neither, the error is the whole text's."""
    try:
        return json.loads(text)
    except ValueError:
        with suppress(ValueError, RecursionError):
            return [json.loads(line) for line in text.splitlines() if line.strip()]
        raise


def json_lines(text: str) -> list[str] | None:
    """None unless the text is JSON that the line reader could not take as it stands, line numbers and all."""
    if not re.match(r"\s*[\[{]", text):
        return None
    if not re.match(r"\s*\[\s*\[", text) and not any(word in text for word in ("{", "null", "true", "false")):
        return None
    try:
        document = _parsed(text)
    except (ValueError, RecursionError) as error:
        if not re.match(r'\s*\[?\s*\{\s*"', text):
            return None
        if isinstance(error, json.JSONDecodeError):
            raise InputError(f"The JSON is broken on line {error.lineno:,}: {error.msg}.") from None
        raise InputError("The JSON nests too deeply, or holds a number that is too long.") from None
    return list(_json_lines(document))


def sheets(content: bytes) -> dict[str, list[str]]:
    import openpyxl

    found: dict[str, list[str]] = {}
    cells = 0
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
                raise InputError(
                    f"The workbook is too large: the limit is {MOST_BYTES // 10**6} MB unpacked."
                )
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True
            ).worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = []
                for row in sheet.iter_rows(values_only=True):
                    if (cells := cells + len(row) + 1) > _MOST_CELLS:
                        raise InputError(f"The workbook is too large: the limit is {_MOST_CELLS:,} cells.")
                    rows.append(_row(row).rstrip("\t"))
                width = max((row.count("\t") for row in rows), default=0)
                found[sheet.title] = [row and row + "\t" * min(50, width - row.count("\t")) for row in rows]
    except InputError:
        raise
    except Exception as error:  # openpyxl raises whatever its parsers do
        raise InputError(
            "This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV."
        ) from error
    return found
