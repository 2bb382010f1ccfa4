"""Write JSON out as lines: a row for each object, under a heading for each key."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from core.text.cells import as_cell
from core.text.errors import InputError

_DEEPEST = 20
_MOST_KEYS = 500
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_NOT_JSON = re.compile(r"^[ \t]*(?://|```).*", re.MULTILINE)
_START = re.compile(r'\s*(?:\[\s*)*\{\s*"')
_SPACE = re.compile(r"[\s,]*")
# A run is objects that follow one another, with the keys that lead to them, as in 'hands/'.
_Run = tuple[str, list[dict[str, Any]]]


def _depth(text: str) -> int:
    """Return the most brackets that are open at once, outside strings."""
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    marks = np.frombuffer(unescaped.encode(errors="replace").translate(None, _NOT_STRUCTURE), "S1")
    is_quote = marks == b'"'
    brackets = marks[~is_quote & ~np.logical_xor.accumulate(is_quote)]
    opens = (brackets == b"[") | (brackets == b"{")
    return int(np.cumsum(np.where(opens, 1, -1)).max(initial=0))


def _parsed(text: str) -> Any:
    """Return the value of a text, or a list of its values if it has one on each line."""
    # Checked first, because each version of Python gives up at another depth.
    if _depth(text) > _DEEPEST:
        raise InputError(f"The JSON nests too deep: the limit is {_DEEPEST}.")
    decoder = json.JSONDecoder(strict=False)
    values = []
    at = len(text) - len(text.lstrip())
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            values.append(value)
            if space := _SPACE.match(text, at):
                at = space.end()
    except json.JSONDecodeError as error:
        raise InputError(f"The JSON is broken on line {error.lineno}: {error.msg}.") from None
    except ValueError:
        raise InputError("The JSON holds a number that is too long.") from None
    return values[0] if len(values) == 1 else values


def _is_flat(value: Any) -> bool:
    """Tell whether a value fits in one cell: it is no object, and no list of lists or objects."""
    if isinstance(value, list):
        return not {dict, list} & set(map(type, value))
    return not isinstance(value, dict)


def _runs_of_list(items: list[Any], path: str) -> Iterator[_Run]:
    kinds = set(map(type, items))
    if dict not in kinds:
        yield "", [{path.rstrip("/"): item} for item in items]
    elif kinds == {dict} and not {dict, list} & set(map(type, chain.from_iterable(map(dict.values, items)))):
        yield path, items
    else:
        for item in items:
            yield from _runs(item, path)


def _runs(value: Any, path: str, *, is_outermost: bool = False) -> Iterator[_Run]:
    """Yield the objects in a value. An object's own row comes before the rows of the lists that it holds."""
    if not isinstance(value, dict):
        yield from _runs_of_list(value if isinstance(value, list) else [value], path)
        return
    row = {}
    below = {}
    for key, item in value.items():
        if isinstance(item, dict) and all(map(_is_flat, item.values())) and not is_outermost:
            row.update({f"{key}/{inner}": cell for inner, cell in item.items()})
        elif _is_flat(item) and not (is_outermost and isinstance(item, list)):
            row[key] = item
        else:
            below[key] = item
    if row:
        yield path, [row]
    if _are_columns(list(below.values())):
        yield path, [dict(zip(below, cells, strict=True)) for cells in zip(*below.values(), strict=True)]
        return
    for key, item in below.items():
        yield from _runs(item, f"{path}{key}/")


def _are_columns(items: list[Any]) -> bool:
    """Tell whether these are plain lists of one length, which stand side by side."""
    are_lists = all(isinstance(item, list) and _is_flat(item) for item in items)
    return are_lists and len(set(map(len, items))) == 1


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return as_cell(f"[{', '.join(map(str, value))}]")
    return "null" if value is None else as_cell(str(value))


def _column(objects: list[dict[str, Any]], key: str | None) -> Iterator[str]:
    """Return the cell that each object has under a key."""
    values = [each.get(key, "") for each in objects] if key is not None else [""] * len(objects)
    are_whole_numbers = set(map(type, values)) == {int}
    return map(str if are_whole_numbers else _cell, values)


def json_lines(text: str) -> list[str] | None:
    """Return JSON that holds objects as lines of cells parted by tabs, or None for any other text."""
    if "{" not in text:
        return None
    text = _NOT_JSON.sub("", text)
    if not _START.match(text):
        return None
    runs = list(_runs(_parsed(re.sub(r",(?=\s*[\]}])", "", text)), "", is_outermost=True))
    headings: dict[str, None] = {}
    for path, objects in runs:
        headings.update({path + key: None for key in dict.fromkeys(chain.from_iterable(objects))})
    if len(headings) > _MOST_KEYS:
        raise InputError(f"The JSON has too many different keys: the limit is {_MOST_KEYS}.")
    lines = ["\t".join(map(_cell, headings))]
    for path, objects in runs:
        keys = [heading.removeprefix(path) if heading.startswith(path) else None for heading in headings]
        columns = [_column(objects, key) for key in keys]
        lines += map("\t".join, zip(*columns, strict=True))
    return lines
