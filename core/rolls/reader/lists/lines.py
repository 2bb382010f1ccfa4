"""Cut one line of a list into its label and its values."""

import re
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from core.rolls.reader.names import Role, role_of
from core.rolls.reader.prose import (
    EMPTY_BRACKETS,
    is_named_otherwise,
    loose_rolls,
    sign_before_rolls,
    without_asides,
)
from core.rolls.reader.recipe import Recipe
from core.rolls.reader.values import (
    CALLS,
    MARK,
    WAY,
    as_faces,
    as_keys,
    as_totals,
    could_be_roll,
    is_dashed,
    total,
)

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
_ANY_OTHER = rf"{EMPTY_BRACKETS}|[(\[]\d+[)\]]|^\s*\d+\)|[^{_BETWEEN}]+"
_VALUE = re.compile(rf"{_BRACKETED}{MARK}|(?:{'|'.join(_UNBRACKETED)})(?![^{_BETWEEN}])|{_ANY_OTHER}")
_TOTAL = re.compile(rf"(?:{'|'.join(_UNBRACKETED)})(?![^{_BETWEEN}])|{EMPTY_BRACKETS}|[^{_BETWEEN}]+")
_LABEL = re.compile(
    r"(?:[^:]{0,60}[^\d\s:][^:]{0,20}|\s*\d+\s*|\s+):(?!\d\b(?<=\d:\d))|\s*[a-z_]+ ?= ?(?=[\[(])"
)
_ONLY_FIGURES = re.compile(r"(?:[\d\s,;|]++|(?<=\b\d)-(?=\d\b(?!-))(?<!-\d-))*+")
_DITTO = re.compile(rf'(?<![^{_BETWEEN}])(?:"|"{{3,}})(?![^{_BETWEEN}])')  # a quote round nothing
_LAST_STOP = re.compile(r"(?<=\d)\.(?=\s*$)")
_AS_SPACES = str.maketrans(",;|", "   ")
_NUMBERED_WORDS = ("set", "roll", "throw", "toss", "#")  # besides those for who threw, where or when


class ListLine(NamedTuple):
    """A line of a list. It is a note unless most of its values begin like rolls."""

    label: str
    values: list[str]
    is_note: bool = False
    has_aside: bool = False  # a date, a time, a link or a comment
    before_label: tuple[str, ...] = ()  # values before the colon that could be rolls
    earlier_label: str = ""  # the name in front of those, if they are read


@lru_cache(4096)
def _is_like_a_roll(value: str) -> bool:
    return bool(re.match(r"[(\[ ]*\d|[teb]+\d|#formula", value) or as_totals(value))


def _is_a_word(value: str) -> bool:
    """Tell whether a value could be part of a name, as 'Ann' and '#2' could."""
    return bool(re.search(r"[^\W\d]|^#\d", value)) and not value[0].isdigit() and not total(value)


def _takes_a_number(name: str) -> bool:
    """Tell whether a name ends in a word that is usually numbered, as 'Seat' is."""
    word = name.lower().rpartition(" ")[2]
    return word.isalpha() and (word == "set" or role_of(word) is Role.TURN)


def _text_of(line: str, recipe: Recipe) -> str:
    """Return a line with the sign of a comment blanked, if the recipe takes that comment as rolls."""
    if recipe.notes == "read" and (sign := sign_before_rolls(line)):
        return line[: sign.start] + " " * len(line[sign]) + line[sign.stop :]
    return line


def _rolls_in_label(label: str, recipe: Recipe) -> list[re.Match[str]]:
    """Return the values of a label from the first that could be a roll to the last.

    A lone number belongs to the label if it ends it, or if the word before it explains it: 'Set 2 night 4'.
    """
    if recipe.drop == "label":
        return []
    values = list(_pattern(recipe).finditer(label.rstrip(":= ")))
    words = ["", *(value[0].strip() for value in values), ""]
    found = []
    for at, (before, value, after) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        is_numbering = (
            before in _NUMBERED_WORDS or is_named_otherwise(before) or (at == 0 and value[-1] in ".)")
        )
        if not _could_be_rolls(value) or is_numbering:
            continue
        if after or is_dashed(value) or _could_be_rolls(before):
            found.append(at)
    return values[found[0] : found[-1] + 1] if found else []


def _could_be_rolls(value: str) -> bool:
    is_a_run = len(value) > 2 and (as_keys(value) or as_faces(value))
    return bool(re.search(r"\d", value) and (could_be_roll(value) or as_totals(value) or is_a_run))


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
    if recipe.drop not in ("name", "numbered"):
        return 0
    rolls = list(dropwhile(lambda value: _is_a_word(value[0]), _pattern(recipe).finditer(text)))
    if (
        recipe.drop == "numbered"
        and len(rolls) > 1
        and _takes_a_number(text[: rolls[0].start()].strip(" \t,;|"))
    ):
        return rolls[1].start()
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
    line = _text_of(line, recipe)
    plain = without_asides(line)
    text = _punctuated(plain, line)
    start = _label_end(text, recipe)
    values = [value.strip() for value in _pattern(recipe).findall(text, start)]
    label, earlier_label = _label_of(line[:start]), ""
    early = _rolls_in_label(text[:start], recipe)
    before_label = tuple(value[0].strip() for value in early)
    if early and recipe.notes == "read":
        values = [*before_label, *values]
        label, earlier_label = _label_of(line[early[-1].end() : start]), _label_of(line[: early[0].start()])
    is_note = 2 * sum(map(_is_like_a_roll, values)) <= len(values)
    if any(value.isalpha() and not as_totals(value) for value in values) and not loose_rolls(line):
        is_note = True  # as in '8 rolls, 1 seven'
    has_aside = plain != line.lower().replace('"', " ")
    return ListLine(label, values, is_note, has_aside, before_label, earlier_label)


def places_of(line: str, recipe: Recipe) -> list[slice]:
    """Return where each of a line's values stands."""
    line = _text_of(line, recipe)
    text = _punctuated(without_asides(line), line)
    start = _label_end(text, recipe)
    early = _rolls_in_label(text[:start], recipe) if recipe.notes == "read" else []
    return [slice(*match.span()) for match in (*early, *_pattern(recipe).finditer(text, start))]
