"""Cut a line into cells of values.

It is done on the line's mask, in which every digit is a 1, so that one cutting serves all lines that differ
only in their numbers.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from core.errors import quoted
from core.rolls.reader.roles import NUMBERED, Role, role_in_line, role_of
from core.rolls.reader.values import CALLS, MARK, SPOILT, UNSTORED, WAY, is_pair

_TO_ONES = bytes.maketrans(b"0234567890", b"1111111111")
_WHEN = r"""
    1111[-/.]11?[-/.]11?(?:t11:11[:.1]*(?:z|[+-]11:?11)?)? | 11?[-/.]11?[-/.]1111
    | 11?:11(?::11(?:[.,]1+)?)?(?:\ ?[ap]m\b)? | 11?\ ?[ap]m\b | ^\s*(?:11/11?|1/11)(?![/1])"""
_TOKEN = re.compile(
    rf"""(?P<comment>^\s*\#(?!1|formula|n/a|[\w/]+[!?]).* | (?<![^\W1])\s\#(?!formula).*
        | \s\#\ (?!1).* | (?:^|\s)//.*)
    |(?P<when>{_WHEN})
    |(?P<value>{SPOILT} | {re.escape(UNSTORED)}
        | (?:{"|".join(map(re.escape, sorted(CALLS, reverse=True)))})\b!*
        | (?<!1[-/])(?<!1\ -\ )1(?:[-/:_]|\ ?[+x&]\ ?|\ and\ (?:an?\ )?|\ -\ )1(?![-+/.]?1|\ -\ 1)
          (?:\ ?=\ ?11?)?{MARK}(?!\w)
        | {WAY}11?(?!\w)
        | (?:(?<![\w)\]-])[-+])?1+(?:(?<!1\.1)(?<!1\.11)\.1+(?:e[-+]11)?(?!\.?1))?{MARK}(?![\w%]|\.1+%)
        | (?!(?:bee?t?|ebb|et|tee)\b)[1teb]+(?![\w'’]) | 11?(?!st|nd|rd|th|d1)[^\W1]{{1,2}}\b)
    |(?P<word>\w+://\S+ | [-+]?[$€£]\ ?[-+]?1[1.,]* | 1[1.]*% | (?:die|dice|würfel)\ \#?1(?=\ ?(?:[:=]|is\b))
        | \w[\w'’]*)""",
    re.VERBOSE | re.IGNORECASE,
)
_BREAK = re.compile(r"[:=()\[\]{}<]|^\.")  # between two values, any of these starts a new cell
_LABEL_END = re.compile(r"[\"']? ?(?::|[.)]\s)")


class Cell(NamedTuple):
    """Values that stand together, each as its place in the line. A cell of words has none."""

    values: list[slice]
    place: slice
    number: int  # of its column, from 1
    role: Role = Role.NONE
    before: tuple[str, ...] = ()  # the words that lead up to it
    bracket: str = ""
    is_pair: bool = False

    @property
    def is_list(self) -> bool:
        """Whether it has room for several values."""
        return len(self.values) > 1 or self.bracket == "["


@dataclass(eq=False)
class Shape:
    """All the lines with one mask."""

    cells: list[Cell]
    words: tuple[str, ...]
    asides: list[str] = field(default_factory=list)  # what it holds beside its cells, such as a comment
    is_row: bool = False  # cut at a table's separator

    @property
    def values(self) -> int:
        """How many it holds."""
        return sum(len(cell.values) for cell in self.cells)


def mask_of(text: str) -> str:
    """The text with every digit a 1."""
    return text.encode("utf-8", "replace").translate(_TO_ONES).decode("utf-8")


class _Token(NamedTuple):
    kind: str
    place: slice


def _tokens(mask: str, start: int = 0) -> Iterator[_Token]:
    for match in _TOKEN.finditer(mask):
        yield _Token(match.lastgroup or "", slice(start + match.start(), start + match.end()))


def _is_label(mask: str, value: slice, words: Sequence[str]) -> bool:
    """As in '3. ', '#3' and 'Shooter 3:', which number what follows."""
    if mask[value.start - 1 : value.start] == "#":
        return True
    if words and words[-1] in NUMBERED and re.search(r"\w $", mask[: value.start]):
        return True
    end = _LABEL_END.match(mask, value.stop)
    if not end or not mask[value].isalnum() or not mask[end.end() :].strip():
        return False
    if words:
        return words[-1] in (*NUMBERED, "roll", "throw") or (
            ":" in end[0] and role_of(words[-1]) is not Role.ROLL
        )
    return not mask[: value.start].strip(" \t\"'")


def cut_line(mask: str) -> Shape:
    """Free text: values with only separators between them are a cell, named by the words before it."""
    shape, before, after = Shape([], ()), list[str](), dict[int, str]()
    words: list[str] = []
    end, joins = 0, False
    for number, (kind, place) in enumerate(_tokens(mask), 1):
        gap, end = mask[end : place.start], place.stop
        if kind == "word":
            word = mask[place].lower()
            if joins and gap == " ":
                after[len(shape.cells) - 1] = word
            before.append(word)
            words.append(word)
        elif kind != "value":
            shape.asides.append("comments" if kind == "comment" else "dates and times")
        elif joins and not _BREAK.search(gap):
            shape.cells[-1].values.append(place)
        else:
            role = Role.LABEL if _is_label(mask, place, before) else Role.NONE
            bracket = gap.strip(" \t\"'")[-1:]
            shape.cells.append(
                Cell(
                    [place],
                    place,
                    number,
                    role,
                    tuple(before),
                    bracket * (bracket in "(["),
                    is_pair(mask[place].partition("=")[0].strip()),
                )
            )
            before = []
        joins = kind == "value" and shape.cells[-1].role is not Role.LABEL
    for at, cell in enumerate(shape.cells):
        if cell.role is not Role.LABEL:
            role = role_in_line(list(cell.before), after.get(at, ""), several=cell.is_list)
            shape.cells[at] = cell._replace(role=role)
    # Labels and other figures come and go, and must not part lines that are otherwise alike.
    # But in a tally, '7: 12' needs its label.
    keeps_label = len(shape.cells) == 2 and not shape.cells[0].before and not shape.cells[1].is_list
    asides = [
        cell
        for cell in shape.cells[keeps_label:]
        if cell.role in (Role.LABEL, Role.OTHER) and not cell.is_list
    ]
    if len(asides) < len(shape.cells):
        shape.cells = [cell for cell in shape.cells if cell not in asides]
        shape.asides += [
            f"the number after {quoted(c.before[-1])}" if c.before else "the lines' numbers" for c in asides
        ]
    only_numbered = len(words) == 1 and asides and asides[0].role is Role.LABEL and words != ["player"]
    shape.words = () if only_numbered and asides[0].before else tuple(words)
    return shape


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    whole = r"\[[^\]\n]{0,200}\]|\([^)\n]{0,200}\)"
    if separator == " ":
        return re.compile(rf"((?i:die|dice|d) 1(?= |$)|\w+ #(?= |$)|(?:{whole}|\S)+)")
    mark = re.escape(separator)
    return re.compile(rf'(?:^|{mark})( *=?"(?:[^"]|"")*" *(?={mark}|$)|(?:{whole}|[^{mark}])*)')


def cut_row(mask: str, separator: str) -> Shape:
    """A table's row: a cell between each two separators, even if it is empty."""
    shape, words = Shape([], (), is_row=True), []
    # The pattern finds an empty first cell only if something stands in it.
    padded = " " * mask.startswith(separator) * (separator != " ")
    for number, match in enumerate(_cell_pattern(separator).finditer(padded + mask), 1):
        start, text = match.start(1) - len(padded), match[1]
        inner = text.strip(" \t\"'=")
        start = max(0, start + text.find(inner))
        tokens = list(_tokens(inner, start))
        plain = all(token.kind == "value" for token in tokens)
        values = [token.place for token in tokens] if plain else []
        shape.cells.append(Cell(values, slice(start, start + len(inner)), number))
        if not plain:
            words.append(inner.lower())
    shape.words = tuple(words)
    return shape
