"""Cut one line of a list into its label and its values."""

import re
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from core.rolls.reader.prose import loose_rolls, without_asides
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.values import CALLS, MARK, WAY, as_totals, total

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
_DITTO = re.compile(rf'(?<![^{_BETWEEN}])(?:"|"{{3,}})(?![^{_BETWEEN}])')  # a quote round nothing
_LAST_STOP = re.compile(r"(?<=\d)\.(?=\s*$)")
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


def _is_a_word(value: str) -> bool:
    return bool(re.search(r"[^\W\d]", value)) and not value[0].isdigit() and not total(value)


def _punctuated(plain: str, line: str) -> str:
    """Return the plain form of a line without its last full stop, and with its ditto marks put back."""
    text = _LAST_STOP.sub(" ", plain)
    for ditto in _DITTO.finditer(line):
        text = text[: ditto.start()] + ditto[0] + text[ditto.end() :]
    return text


def _pattern(recipe: Recipe) -> re.Pattern[str]:
    """Return the pattern of a value. Among totals, brackets only hold a list together."""
    return _TOTAL if recipe.read_as == "totals" else _VALUE


def _label_end(text: str, recipe: Recipe) -> int:
    """Return where the label ends: at its colon or, if the recipe says that it is a name, at the rolls."""
    if label := _LABEL.match(text):
        return label.end()
    if recipe.drop != "name":
        return 0
    rolls = list(dropwhile(lambda value: _is_a_word(value[0]), _pattern(recipe).finditer(text)))
    is_a_hand = len(rolls) > 1 and all(_is_like_a_roll(value[0]) for value in rolls)
    return rolls[0].start() if rolls and (is_a_hand or loose_rolls(text)) else 0


def _label_of(opening: str) -> str:
    """Return a label as it was typed, less the sign that ends it and the quotes of a spreadsheet's cell."""
    label = opening.strip(" \t,;|").removesuffix(":").removesuffix("=").strip()
    if cell := re.fullmatch(r'"((?:[^"]|"")*)"?', label):
        return cell[1].replace('""', '"')
    return label


def cut(line: str, recipe: Recipe) -> ListLine:
    """Return the label and the values of a line."""
    if _ONLY_FIGURES.fullmatch(line):  # long logs are mostly this, and it is many times quicker
        return ListLine("", line.translate(_AS_SPACES).split())
    plain = without_asides(line)
    text = _punctuated(plain, line)
    start = _label_end(text, recipe)
    values = [value.strip() for value in _pattern(recipe).findall(text, start)]
    is_note = 2 * sum(map(_is_like_a_roll, values)) <= len(values)
    if any(value.isalpha() and not as_totals(value) for value in values) and not loose_rolls(line):
        is_note = True  # as in '8 rolls, 1 seven'
    has_aside = plain != line.lower().replace('"', " ")
    return ListLine(_label_of(line[:start]), values, is_note, has_aside)


def places_of(line: str, recipe: Recipe) -> list[slice]:
    """Return where each of a line's values stands."""
    text = _punctuated(without_asides(line), line)
    return [slice(*match.span()) for match in _pattern(recipe).finditer(text, _label_end(text, recipe))]
