"""Cut a line into cells of values. It is done on the line's mask, so one cutting serves many lines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.rolls.reader.roles import DICE, NUMBERED, STATES, UNITS, Role, role_in_line, role_of, says
from core.rolls.reader.values import CALLS, MARK, SPOILT, UNSTORED, WAY
from core.text.errors import quoted

_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_TOKEN = re.compile(
    rf"""(?P<comments>(?:^\s*\#(?!1) | (?<![^\W1])\s\# | \s\#\ (?!1))(?!formula|n/a|[\w/]+[!?]).*
        | (?:^|\s)//.*)
    |(?P<dates>1111[-/.]11?[-/.]11?(?:t11:11[:.1]*(?:z|[+-]11:?11)?)? | 11?[-/.]11?[-/.]1111
        | 11?:11(?::11(?:[.,]1+)?)?(?:\ ?[ap]m\b)? | 11?\ ?[ap]m\b | ^\s*(?:11/11?|1/11)(?![/1])
        | ^11?\ (?:{_MONTHS})\b)
    |(?P<numbering>(?:\w+\ )?\#1+ | (?:{NUMBERED}|row|n[or]\.)\ 1+\b | 1+-1+(?=:\ 1)
        | (?:roll|throw)\ ?1+(?=\ ?(?::|[.)]\s|-?>)\s*\S) | (?<=\w)\ ?[(\[]1+[)\]](?=\ ?[:=]))
    |(?P<amounts>[-+]?[$€£]\ ?[-+]?1[1.,]*(?:\ table)? | 1[1.]*% | 1+(?:x?[-/]1+|x\ 1+)*x\ odds)
    |(?P<counts>(?!(?<=1:\ )1+\ rolls)1[1.]*\ (?:{UNITS})\b(?!\ ?=|\ 1))
    |(?P<label>^[\s"']*\b1+s?(?=["']?\ ?(?P<mark>:(?!1\b|[()]\s*$)|[.)](?=\s))(?![^(]*1(?P=mark)\s)\s*\S))
    |(?P<value>{SPOILT} | {re.escape(UNSTORED)} | (?:{"|".join(map(re.escape, CALLS))})\b!* | {WAY}11?(?!\w)
        | 11?\ \(?x1+\b\)?
        | (?<!1[-/])(?<!1\ -\ )1(?:[-/:_+x&]|\ [+x&]\ |\ and\ (?:an?\ )?|\ -\ )1(?![-+/.]?1|\ -\ 1)
          (?:\ ?=\ ?11?)?{MARK}(?!\w)
        | (?:(?<![\w)\]-])[-+])?1+(?:(?<!1\.1)(?<!1\.11)\.1+(?!\.?1))?(?:e[-+]11)?{MARK}(?!\w)
        | (?!(?:bee?t?|ebb|et|tee)\b|[teb](?:1*:|[=>]|\.\ +1)|^[teb]\))[1teb]+(?![\w'’])
        | 11?(?!st|nd|rd|th|d1)[^\W1]{{1,2}}\b)
    |(?P<word>\w+://\S+ | player\ \#?1+\b | (?:{NUMBERED}|player)\ [teb]\b(?!\ ?[,;\t])
        | die\ 1[,;\t|]die\ 1 | (?:die|dice)\ b\b
        | (?:{"|".join(DICE.split())}|würfel)\ \#?1(?=\ ?(?:[:=]|is\b)) | \w+(?:['’]\w+)*)""",
    re.VERBOSE | re.IGNORECASE,
)
_LABELS = re.compile(r"(?:(?<=[^\W1][ -])|^[hlwHLW])1+: +1")
_WORDIEST = 50  # words of a line that tell its wording
BREAKS = set(":=()[]{}<")


class Cell(NamedTuple):
    """Values that stand together, each as its place in the line. A row's cell of words is one such place."""

    values: list[slice]
    number: int  # of its column, from 1
    name: slice = slice(0)  # the word before it or, in a row, the whole cell
    role: Role = Role.NONE
    is_words: bool = False


@dataclass(eq=False)
class Shape:
    """All the lines with one mask."""

    cells: list[Cell] = field(default_factory=list)
    words: tuple[str, ...] = ()
    asides: list[str] = field(default_factory=list)  # what it holds beside its cells, such as comments
    is_row: bool = False  # cut at a table's separator
    headings: Sequence[str] = ()  # over its cells, if it is a row
    section: int = 0  # of the log, by its first record

    @property
    def values(self) -> list[slice]:
        """Of all its cells."""
        return [place for cell in self.cells if not cell.is_words for place in cell.values]

    @property
    def has_numbering(self) -> bool:
        """Such as 'Roll 3:' or '#3'."""
        return "numbering" in self.asides

    @property
    def wording(self) -> str:
        """What it says, but for its numbers."""
        return " ".join(self.words)


def mask_of(text: str) -> str:
    """The text with every digit a 1."""
    return text.encode("utf-8", "replace").translate(bytes.maketrans(b"023456789", b"1" * 9)).decode()


def _goes_on(cell: Cell, gap: str, words: list[str]) -> bool:
    """Whether the value after this gap belongs to the cell before it, as a second list in prose does."""
    if words:
        return gap.startswith("]") and gap.endswith("[") and cell.role is role_in_line(words) is Role.NONE
    if cell.role in (Role.DIE, Role.OTHER) and BREAKS & set(gap):
        return False
    return cell.role is not Role.LABEL and "1" not in gap


def _role_after(shape: Shape, words: list[str], gap: str) -> Role:
    """Of the next value. A program's key is a heading. In 'place 6 and 8 for 12', one word speaks for all."""
    if words and re.fullmatch(r"""=["']?|["']: ?["']?""", gap):
        return role_of(words[-1])
    if words and gap.strip(": ").startswith("[") and says(words[-1], STATES):
        return Role.NONE  # as in 'win: [6, 8, 6]'
    is_joined = len(words) == 1 and says(words[0], "and or for to")
    if is_joined and shape.cells and shape.cells[-1].role is Role.OTHER:
        return Role.OTHER
    return role_in_line(words)


def cut_line(mask: str) -> Shape:
    """Free text: values with no word between them are a cell, named by the words before it."""
    shape, before, name, end = Shape(), list[str](), slice(0), 0
    for number, token in enumerate(_TOKEN.finditer(mask), 1):
        kind, place = str(token.lastgroup), slice(*token.span())
        if kind not in ("word", "label", "value"):
            shape.asides.append(kind)
        if kind in ("word", "counts"):
            before, name = [*before[-9:], token[0]], place
            shape.words = (*shape.words[:_WORDIEST], re.sub("1+", "1", token[0].lower()))
            if shape.words[-2:] == ("point", "off"):  # the point has had its value, and names no other
                before, name = [], slice(0)
        elif kind == "label":
            digits = slice(token[0].index("1"), token[0].rindex("1") + 1)
            shape.cells.append(Cell([digits], number, role=Role.LABEL))
        elif kind == "value" and shape.cells and _goes_on(shape.cells[-1], mask[end : place.start], before):
            shape.cells[-1].values.append(place)
            before, end = [], place.stop
        elif kind == "value":
            gap = mask[name.stop : place.start]
            role = Role.COUNT if mask.startswith(" times", place.stop) else _role_after(shape, before, gap)
            if role is Role.NONE and not shape.cells and _LABELS.match(mask, place.start):
                role = Role.LABEL  # as in 'Period 2: 6 8 7' and 'L2: 6 8 7'
            shape.cells.append(Cell([place], number, name, role))
            before, name, end = [], slice(0), place.stop
    # Other figures come and go, and must not part lines that are otherwise alike.
    figures = [cell for cell in shape.cells if cell.role is Role.OTHER and not cell.values[1:]]
    may_be_a_roll = figures == shape.cells and says(mask, STATES)  # as in 'point 8'
    for cell in figures[may_be_a_roll:]:
        shape.asides.append(f"the number after {quoted(mask[cell.name])}")
        shape.cells.remove(cell)
    return shape


def cut_row(mask: str, separator: str) -> Shape:
    """A table's row: a cell between each two separators, even if it is empty."""
    mark, bracketed, shape = re.escape(separator), r"\[[^\]]{0,200}\]|\([^)]{0,200}\)", Shape(is_row=True)
    pattern = rf'{mark}( *=?"(?:[^"]|"")*" *(?={mark}|$)|(?:{bracketed}|[^{mark}])*)'
    if separator == " ":
        pattern = rf" ((?i:die|dice|d|roll) 1(?= |$)|[^\W1]+ #(?= |$)|(?:{bracketed}|\S)+)"
    for number, match in enumerate(re.finditer(pattern, separator + mask), 1):
        text = match[1].strip(" \t\"'=")
        start, tokens = match.start(1) - 1 + match[1].find(text), [*_TOKEN.finditer(text)]
        whole = slice(start, start + len(text))
        places = [slice(start + token.start(), start + token.end()) for token in tokens]
        is_words = any(token.lastgroup != "value" for token in tokens)
        shape.cells.append(Cell([whole] if is_words else places, number, whole, is_words=is_words))
        shape.words += (text.lower(),) * is_words
    return shape
