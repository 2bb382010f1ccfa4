"""Parse JSON as people save it. A long list of objects can be cut out, and parsed a batch at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from core.text.errors import InputError

_DEEPEST = 20
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_SPACE = re.compile(r"[\s,]*")
_LAST_COMMA = re.compile(r",(?=\s*[\]}])")
_JOINT = re.compile(r"\}[ \t\n]*+,?[ \t\n]*+\{")
_BATCH = 100_000  # characters
STAND_IN: dict[str, Any] = {"\0": []}  # for the objects that were cut out, and as deep as they may be


def _depth(text: str) -> int:
    """Return the most brackets that are open at once, outside strings."""
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    marks = np.frombuffer(unescaped.encode(errors="replace").translate(None, _NOT_STRUCTURE), "S1")
    is_quote = marks == b'"'
    brackets = marks[~is_quote & ~np.logical_xor.accumulate(is_quote)]
    opens = (brackets == b"[") | (brackets == b"{")
    return int(np.cumsum(np.where(opens, np.int8(1), np.int8(-1)), dtype=np.int32).max(initial=0))


def parsed(text: str) -> Any:
    """Return the value of a text, or a list of its values if it has one on each line."""
    text = _LAST_COMMA.sub("", text)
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


class LongList(NamedTuple):
    """What seems to be a list of objects with the same `joint` between each two, such as '}, {'.

    It runs from just inside the first object's brace to the last one's. Only parsing shows that it is a list.
    """

    text: str
    start: int
    end: int
    joint: str

    @property
    def rest(self) -> str:
        """The text round the list, with STAND_IN in place of its objects."""
        return f"{self.text[: self.start - 1]}{json.dumps(STAND_IN)}{self.text[self.end + 1 :]}"

    def batches(self) -> Iterator[list[str]]:
        """Yield the text inside each object's braces, a batch at a time."""
        at = self.start
        while (stop := self.text.find(self.joint, at + _BATCH, self.end)) >= 0:
            yield self.text[at:stop].split(self.joint)
            at = stop + len(self.joint)
        yield self.text[at : self.end].split(self.joint)


def long_list_in(text: str) -> LongList | None:
    """Return the objects that seem to fill a list, or to fill the text with one on each line."""
    first_joint = _JOINT.search(text)
    if first_joint is None:
        return None
    joint = first_joint[0]
    start = text.rfind("{", 0, first_joint.start()) + 1
    end = text.find("}", text.rfind(joint) + 1)
    if not start or end < 0:
        return None
    before, after = text[: start - 1].strip(), text[end + 1 :].strip()
    if not before and not after:
        return LongList(f"[{text.strip()}]", 2, len(text.strip()), joint)
    fills_a_list = before.endswith("[") and after.startswith("]") and "," in joint
    return LongList(text, start, end, joint) if fills_a_list else None


def objects_of(insides: list[str]) -> list[dict[str, Any]] | None:
    """Return the object that has each text inside its braces, or None unless each is exactly one object."""
    text = "[{" + "},{".join(insides) + "}]"
    objects = parsed(text)
    # With no brace to spare, none can be in a string or round an inner object.
    are_proved = len(objects) == text.count("{") == len(insides) and set(map(type, objects)) == {dict}
    return objects if are_proved else None
