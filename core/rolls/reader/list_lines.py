"""Cut one line of a list into its label and its values."""

import re
from functools import lru_cache
from typing import NamedTuple

from core.rolls.reader.prose import loose_rolls, without_asides
from core.rolls.reader.values import CALLS, MARK, WAY, as_totals

_BETWEEN = r"\s,;|\[\](){}"
_TOTAL_AFTER = r"(?: ?= ?\d\d?| ?\(\d\d?\))?"
_BRACKETED = rf"(?:\d\d? ?(?:= ?)?)?[(\[] ?\d(?: ?[-+,;] ?|\s+)\d ?[)\]]{_TOTAL_AFTER}"
_UNBRACKETED = (
    r"\d\d?(?: ?- ?\d\d?){2,}",
    rf"\d(?: [-+] |[-+/])\d{_TOTAL_AFTER}{MARK}",
    rf"{WAY}?\d\d?(?:\.0+)?{MARK}",
    *CALLS,
)
# A number in brackets of its own, or before one, is kept with them: it is a count or a bet, and no total.
_ANY_OTHER = rf"[(\[]\d+[)\]]|^\s*\d+\)|[^{_BETWEEN}]+"
_VALUE = re.compile(rf"{_BRACKETED}{MARK}|(?:{'|'.join(_UNBRACKETED)})(?![^{_BETWEEN}])|{_ANY_OTHER}")
_TOTAL = re.compile(rf"(?:{'|'.join(_UNBRACKETED)})(?![^{_BETWEEN}])|[^{_BETWEEN}]+")
_LABEL = re.compile(
    r"(?:[^:]{0,60}[^\d\s:][^:]{0,20}|\s*\d+\s*|\s+):(?!\d\b(?<=\d:\d))|\s*[a-z_]+ ?= ?(?=[\[(])"
)
_ONLY_FIGURES = re.compile(r"(?:[\d\s,;|]|(?<=\b\d)-(?=\d\b(?!-))(?<!-\d-))*+")
_AS_SPACES = str.maketrans(",;|", "   ")


class ListLine(NamedTuple):
    """This is a line of a list. It is a note unless most of its values begin like rolls."""

    label: str
    values: list[str]
    is_note: bool = False
    has_aside: bool = False  # a date, a time, a link or a comment


@lru_cache(4096)
def _is_like_a_roll(value: str) -> bool:
    return bool(re.match(r"[(\[ ]*\d|[teb]+\d|#formula", value) or as_totals(value))


def _label_end(text: str) -> int:
    label = _LABEL.match(text)
    return label.end() if label else 0


def _pattern(read_as: str | None) -> re.Pattern[str]:
    """Return the pattern of a value. Among totals, brackets only hold a list together."""
    return _TOTAL if read_as == "totals" else _VALUE


def cut(line: str, read_as: str | None) -> ListLine:
    """Return the label and the values of a line."""
    if _ONLY_FIGURES.fullmatch(line):  # long logs are mostly this, and it is many times quicker
        return ListLine("", line.translate(_AS_SPACES).split())
    text = without_asides(line)
    start = _label_end(text)
    values = [value.strip() for value in _pattern(read_as).findall(text, start)]
    is_note = 2 * sum(map(_is_like_a_roll, values)) <= len(values)
    if any(value.isalpha() and not as_totals(value) for value in values) and not loose_rolls(line):
        is_note = True  # as in '8 rolls, 1 seven'
    has_aside = text != line.lower().replace('"', " ")
    return ListLine(line[:start].strip(' \t:="'), values, is_note, has_aside)


def places_of(line: str, read_as: str | None) -> list[slice]:
    """Return where each of a line's values stands."""
    text = without_asides(line)
    return [slice(*match.span()) for match in _pattern(read_as).finditer(text, _label_end(text))]
