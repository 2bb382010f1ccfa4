"""Write JSON out as lines: a row for each object, under a heading for each key."""

import re
from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from functools import cache
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from core.rolls.reader.json_text import STAND_IN, LongList, long_list_in, objects_of, parsed
from core.text.cells import as_cell
from core.text.errors import InputError

_MOST_KEYS = 500
_BATCH = 2_000  # objects
_NOT_JSON = re.compile(r"^[ \t]*(?://|```).*", re.MULTILINE)
_START = re.compile(r'\s*(?:\[\s*)*\{\s*"')
# A run is objects that follow one another, with the keys that lead to them, as in 'hands/'.
_Run = tuple[str, list[dict[str, Any]]]


class _Block(NamedTuple):
    """Objects written out as lines, under just the headings that they use."""

    headings: list[str]
    lines: list[str]


def _is_flat(value: Any) -> bool:
    """Tell whether a value fits in one cell: it is no object, and no list of lists or objects."""
    if isinstance(value, list):
        return not {dict, list} & set(map(type, value))
    return not isinstance(value, dict)


def _are_flat(objects: list[dict[str, Any]]) -> bool:
    """Tell whether each value of these objects fits in one cell."""
    values = list(chain.from_iterable(map(dict.values, objects)))
    kinds = set(map(type, values))
    lists = [value for value in values if type(value) is list] if list in kinds else []
    return dict not in kinds and _is_flat(list(chain.from_iterable(lists)))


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
    if below and _are_columns(list(below.values())):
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


def _column(objects: list[dict[str, Any]], key: str) -> Iterator[str]:
    """Return the cell that each object has under a key."""
    values = list(map(dict.get, objects, repeat(key), repeat("")))
    kinds = set(map(type, values))
    if kinds == {int}:
        return map(str, values)
    if kinds <= {int, str}:
        return map(cache(_cell), values)
    if kinds == {list} and set(map(type, chain.from_iterable(values))) == {int}:
        return map(cache(lambda numbers: _cell(list(numbers))), map(tuple, values))
    return map(_cell, values)


def _block(path: str, objects: list[dict[str, Any]]) -> _Block:
    keys = dict.fromkeys(chain.from_iterable(objects))
    _check_keys(keys)
    rows = zip(*(_column(objects, key) for key in keys), strict=True) if keys else [()] * len(objects)
    return _Block([path + key for key in keys], list(map("\t".join, rows)))


def _check_keys(keys: Sized) -> None:
    if len(keys) > _MOST_KEYS:
        raise InputError(f"The JSON has too many different keys: the limit is {_MOST_KEYS}.")


def _runs_in(text: str) -> Iterator[_Run]:
    return _runs(parsed(text), "", is_outermost=True)


def _rows_in(text: str) -> Iterator[dict[str, Any]]:
    """Yield every object, with its whole headings for keys."""
    for path, objects in _runs_in(text):
        for each in objects:
            yield {path + key: value for key, value in each.items()} if path else each


def _blocks_at_once(text: str) -> list[_Block]:
    blocks = []
    rows = _rows_in(text)
    while batch := list(islice(rows, _BATCH)):
        blocks.append(_block("", batch))
    return blocks


def _blocks_in_batches(long_list: LongList) -> list[_Block] | None:
    """Return the blocks without holding every object at once, or None if it is no list of flat objects."""
    runs = list(_runs_in(long_list.rest))
    if sum(objects == [STAND_IN] for _, objects in runs) != 1:
        return None
    blocks = []
    for path, objects in runs:
        if objects != [STAND_IN]:
            blocks.append(_block(path, objects))
            continue
        for batch in long_list.batches():
            different = list(dict.fromkeys(batch))  # two dice can be written in only 36 ways
            found = objects_of(different)
            if found is None or not all(found) or not _are_flat(found):
                return None
            headings, lines = _block(path, found)
            line_of = dict(zip(different, lines, strict=True))
            blocks.append(_Block(headings, list(map(line_of.__getitem__, batch))))
    return blocks


def _blocks(text: str) -> list[_Block]:
    if long_list := long_list_in(text):
        with suppress(InputError):  # only the whole text can tell on which line it is broken
            if blocks := _blocks_in_batches(long_list):
                return blocks
    return _blocks_at_once(text)


def _lines_under(headings: list[str], block: _Block) -> Iterable[str]:
    """Return a block's lines with each cell under its heading, and an empty cell under every other."""
    if block.headings == headings:
        return block.lines
    rows = [line.split("\t") for line in block.lines]
    columns = dict(zip(block.headings, zip(*rows, strict=True), strict=False))
    blank = [""] * len(rows)
    return map("\t".join, zip(*(columns.get(heading, blank) for heading in headings), strict=True))


def json_lines(text: str) -> list[str] | None:
    """Return JSON that holds objects as lines of cells parted by tabs, or None for any other text."""
    if "{" not in text:
        return None
    if "/" in text or "`" in text:
        text = _NOT_JSON.sub("", text)
    if not _START.match(text):
        return None
    blocks = _blocks(text)
    headings = list(dict.fromkeys(heading for block in blocks for heading in block.headings))
    _check_keys(headings)
    lines = ["\t".join(map(_cell, headings))]
    for block in blocks if headings else ():
        lines += _lines_under(headings, block)
    return lines
