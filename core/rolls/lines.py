"""Tell a line of rolls from a line of notes."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from core.rolls import tokens


class Kind(Enum):
    ROLLS = auto()
    PAIRS = auto()  # every value is one of two in brackets
    NOTE = auto()
    DOUBTFUL = auto()  # words and what may be rolls
    # These two are rolls only in a log that has no others.
    LABELLED = auto()  # otherwise doubtful
    MENTION = auto()  # otherwise a note, as 'Points made: 4, 6' is


class Line(NamedTuple):
    kind: Kind
    values: list[str]
    aside: str = ""  # the part that is not read


_SEPARATORS = str.maketrans(dict.fromkeys(",;|[](){}\"'\t、", " "))
_DECORATION = re.compile(r"[-=*_./+~>•·→:]+")
_VALUE = re.compile(r"[-+]?[0-9teb][0-9teb.+/:=&x-]*|h\d\d?|\d\d?h")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d\d?),0+(?![\d,])")
_NOT_KEYS = {"be", "bee", "beet", "bet", "ebb", "et", "tee"}
# What players write beside a roll, as in '7 out'.
_CALLS = {
    "out",
    "seven",
    "seven-out",
    "point",
    "made",
    "set",
    "hard",
    "easy",
    "yo",
    "craps",
    "natural",
    "winner",
}
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)")
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?"
_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)"
_WHEN = re.compile(rf"[\[(]?(?:(?:{_DATE})(?:[ t,]+{_TIME}z?)?|{_TIME})[\])]?(?:[\s,;:]+|$)")
_DAY = re.compile(r"(?:19|20)\d\d|(?:19|20)\d\d[01]\d[0-3]\d|\d\d?/\d\d?")
_NUMBERED = re.compile(
    r"(?:(?:shooter|hand|roll|throw|round|game|session|player|set) ?#?\d+ ?(?::|-\s|\)|\.\s)|\d{1,7}[.):]\s)"
)
_LIST = re.compile(r"\[[-0-9teb\s,;.\[\]()\"']*\]")
_BRACKETED_PAIR = re.compile(r"[\[(]\s*[\d.]+\s*[,; ]\s*[\d.]+\s*[\])]")


@lru_cache(4096)
def _values_in(word: str) -> tuple[str, ...] | None:
    """The values that a word holds, none if it is decoration, or None if it is a real word."""
    if _DECORATION.fullmatch(word):
        return ()
    if not _VALUE.fullmatch(word) or word in _NOT_KEYS:
        return None
    word = word.removesuffix(".")
    # As in 6-8-4-8, where the dashes only separate.
    chain = re.split("[-/.]", word)
    return tuple(filter(None, chain)) if len(chain) > 2 else (word,)


def _split(text: str) -> tuple[list[str], list[str]]:
    """A text's values and its other words."""
    if ",0" in text:
        text = _DECIMAL_COMMA.sub(r"\1", text)
    for mark in "-+=&":
        if f" {mark} " in text:
            text = re.sub(rf"(?<=\d) \{mark} (?=\d)", mark, text)
    parts = text.translate(_SEPARATORS).split()
    if all(_values_in(word) == (word,) for word in set(parts)):
        return parts, []
    values: list[str] = []
    words = []
    for word in parts:
        if (found := _values_in(word)) is None:
            words.append(word)
        else:
            values += found
    return values, words


def _rolls(text: str, values: list[str], aside: str) -> Line:
    paired = ("[" in text or "(" in text) and 2 * len(_BRACKETED_PAIR.findall(text)) == len(values)
    return Line(Kind.PAIRS if values and paired else Kind.ROLLS, values, aside)


def _is_roll(value: str) -> bool:
    return bool(
        tokens.as_total(value) or tokens.joined_pair(value) or (len(value) > 4 and tokens.as_keys(value))
    )


def read_line(raw: str) -> Line:
    text, aside = raw.strip().lower(), ""
    start = numbered.end() if (numbered := _NUMBERED.match(text)) else 0
    if ("#" in text or "//" in text) and (comment := _COMMENT.search(text, start)):
        text, aside = text[: comment.start()], text[comment.start() :].strip()
    if _DAY.fullmatch(text) and not tokens.pair(text):
        return Line(Kind.NOTE, [], raw)
    if label := _WHEN.match(text) or numbered:
        text, aside = text[label.end() :], f"{label.group()} {aside}".strip()
    values, words = _split(text)
    if not words:
        return _rolls(text, values, aside) if values or not aside else Line(Kind.NOTE, [], raw)
    lists = " ".join(_LIST.findall(text))
    if len(listed := _split(lists)[0]) > 1:
        line = _rolls(lists, listed, f"{_LIST.sub('…', text)} {aside}".strip())
        return line if line.kind is Kind.PAIRS and len(listed) > 2 else line._replace(kind=Kind.LABELLED)
    # A list that goes on over the next lines, or ends one that did.
    if text.endswith("[") or (text.count("[") > text.count("]") and not _split(text.rpartition("[")[2])[1]):
        head, _, tail = text.rpartition("[")
        return Line(Kind.ROLLS, _split(tail)[0], head)
    after, words_after = _split(text.rpartition(":")[2])
    if (
        ":" in text
        and not words_after
        and sum(map(_is_roll, after)) + max(map(len, after), default=0) // 6 > 1
    ):
        return Line(
            Kind.LABELLED if len("".join(after)) > 5 else Kind.MENTION, after, text.rpartition(":")[0]
        )
    rolls = sum(map(_is_roll, values))
    called = rolls and text[0].isdigit() and _CALLS.issuperset(words)
    if called or (rolls > (1 if text[0] == "[" else 2) and rolls >= 1.5 * len(words)):
        return Line(Kind.DOUBTFUL, values, " ".join(words))
    return Line(Kind.NOTE, [], raw)
