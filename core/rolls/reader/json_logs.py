"""JSON as text, a record to a line, so that it is read like any other log."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat
from typing import Any

from core.rolls.reader.roles import NAMES_ROLLS, role_of
from core.rolls.reader.workbooks import cell_text
from core.text.errors import InputError

_DEEPEST, _MOST_KEYS = 20, 100
_COME_OUT = re.compile("come.?out", re.IGNORECASE)


def _is_record(value: dict[str, Any]) -> bool:
    """Whether an object is one roll, and not a hand or a night. A roll has no list longer than its dice."""
    long = {key for key, each in value.items() if re.search(r"\[[^\]]{11}|\[[\[{]", json.dumps(each))}
    named = {key for key in value if role_of(key) in NAMES_ROLLS}
    return not isinstance(value.get("rolls"), list) and (bool(named - long) or not long)


def _listed(value: Any) -> Any:
    """An object whose keys count from 0, as pandas writes a column, is a list."""
    is_numbered = isinstance(value, dict) and all(key == str(at) for at, key in enumerate(value))
    return list(value.values()) if is_numbered else value


def _parts(value: dict[str, Any]) -> dict[str, Any]:
    """The lists and objects in an object that are likeliest to hold its rolls."""
    inner = {key: each for key, each in value.items() if isinstance(each, list | dict) and each}
    named = [key for key in inner if role_of(key) in NAMES_ROLLS]
    chosen = [key for key in named if isinstance(inner[key], list)] or named or inner
    # A game's first roll may be kept apart from the others.
    first = {
        key: each
        for key, each in value.items()
        if inner and _COME_OUT.match(key) and each not in (0, 1, None)
    }
    return first | {key: _listed(inner[key]) for key in chosen}


def _are_columns(parts: dict[str, Any]) -> bool:
    are_lists = all(isinstance(each, list) and role_of(key) in NAMES_ROLLS for key, each in parts.items())
    return len(parts) > 1 and are_lists and len(set(map(len, parts.values()))) == 1


def _records(value: Any, name: str, left_out: list[str], depth: int = 0) -> Iterator[str | dict[str, Any]]:
    """Lines of text or objects. A line starts with its name if others stand beside it."""
    if depth > _DEEPEST:
        raise InputError(f"The JSON nests more than {_DEEPEST} deep.")
    if isinstance(value, dict) and (parts := _parts(value)):
        left_out += [key for key in value if key not in parts]
        if _are_columns(parts):
            yield from (dict(zip(parts, row, strict=True)) for row in zip(*parts.values(), strict=True))
            return
        for key, each in parts.items():
            yield from _records(each, f"{cell_text(key)}: " if len(parts) > 1 else name, left_out, depth + 1)
    elif isinstance(value, dict):
        yield from map("{}: {}".format, value, value.values()) if "".join(value).isdigit() else [value]
    elif not isinstance(value, list) or "{" not in str(value[:100]):
        text = json.dumps(value, ensure_ascii=False)
        if empty := re.search(r"(?:null|true|false)(?=[,\]]|$)", text):
            raise InputError(f"The JSON list holds {empty[0]}, which is not a roll. Take it out.")
        yield name + re.sub(r"^\[(\[.*\])\]$", r"\1", text).replace("], ", f"]\n{name}")
    elif set(map(type, value)) == {dict} and all(map(_is_record, value[:100])):
        yield from value
    else:
        yield from chain.from_iterable(_records(each, name, left_out, depth + 1) for each in value)


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    inner = {key: each if isinstance(each, dict) else {"": each} for key, each in record.items()}
    return {f"{key} {name}".strip(): value for key, each in inner.items() for name, value in each.items()}


def _as_table(objects: list[Any]) -> Iterator[str]:
    """A row for each object, under their keys."""
    if any(isinstance(value, dict) for record in objects[:100] for value in record.values()):
        objects = list(map(_flat, objects))
    keys = list(dict.fromkeys(chain.from_iterable(objects)))[:_MOST_KEYS]
    columns = (list(map(dict.get, objects, repeat(key))) for key in keys)
    cells = [each if set(map(type, each)) <= {int, float, list} else map(cell_text, each) for each in columns]
    rows = chain([tuple(map(cell_text, keys))], zip(*cells, strict=True))
    return map(("%s\t" * len(keys)).__mod__, rows)


def _parsed(text: str) -> Any:
    """One document, or one a line. If it is neither, the error is the whole text's."""
    try:
        return json.loads(text)
    except ValueError:
        with suppress(ValueError, RecursionError):
            return json.loads(f"[{','.join(filter(str.strip, text.splitlines()))}]")
        raise


def json_as_text(text: str, left_out: list[str]) -> str | None:
    """None unless it is JSON that cannot be read as it stands. Keys that are not in it join `left_out`."""
    if re.fullmatch(r"\s*\[\s*\[[\d\s\[\],.]*\]\s*", text):  # lists of numbers need only a line each
        line = " ".join(text.split()) if "\n" in text.strip() else text.strip()
        return line[1:].replace("], ", "]\n").replace("],", "]\n")
    if not re.match(r"\s*[\[{]" if re.search(r"\{|null|true|false", text) else r"\s*\[\s*\[", text):
        return None
    try:
        document = _parsed(text)
    except (ValueError, RecursionError) as error:
        if not re.match(r'\s*\[?\s*\{\s*"', text):
            return None
        if isinstance(error, json.JSONDecodeError):
            raise InputError(f"The JSON is broken on line {error.lineno:,}: {error.msg}.") from None
        raise InputError("The JSON nests too deeply, or holds a number that is too long.") from None
    records = list(_records(document, "", left_out))
    return "\n".join(_as_table(records) if set(map(type, records)) == {dict} else map(str, records))
