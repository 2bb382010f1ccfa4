"""Cut a line into cells of values. It is done on the line's mask, so one cutting serves many lines."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from core.errors import quoted
from core.rolls.reader.roles import NUMBERED, Role, role_in_line
from core.rolls.reader.values import CALLS, MARK, SPOILT, UNSTORED, WAY

_TOKEN = re.compile(
    rf"""(?P<comments>^\s*\#(?!1|formula|n/a|[\w/]+[!?]).* | (?<![^\W1])\s\#(?!formula).*
        | \s\#\ (?!1).* | (?:^|\s)//.*)
    |(?P<dates>1111[-/.]11?[-/.]11?(?:t11:11[:.1]*(?:z|[+-]11:?11)?)? | 11?[-/.]11?[-/.]1111
        | 11?:11(?::11(?:[.,]1+)?)?(?:\ ?[ap]m\b)? | 11?\ ?[ap]m\b | ^\s*(?:11/11?|1/11)(?![/1]))
    |(?P<numbering>(?:\w+\ )?\#1+ | (?!player)(?:{"|".join(NUMBERED.split())})\ 1+\b
        | (?:roll|throw)\ ?1+(?=\ ?(?::|[.)]\s|-?>)\s*\S)
        | (?<=\w)\[1+\](?=\ ?=) | (?<=\w\ )\(1+\)(?=:\s) | ^1+-1+(?=:\ 1-1))
    |(?P<label>^[\s"']*\b1+(?=["']?\ ?(?::(?!1\b)|[.)]\s)\s*\S))
    |(?P<value>{SPOILT} | {re.escape(UNSTORED)}
        | (?:{"|".join(map(re.escape, sorted(CALLS, reverse=True)))})\b!*
        | (?<!1[-/])(?<!1\ -\ )1(?:[-/:_]|\ ?[+x&]\ ?|\ and\ (?:an?\ )?|\ -\ )1(?![-+/.]?1|\ -\ 1)
          (?:\ ?=\ ?11?)?{MARK}(?!\w)
        | {WAY}11?(?!\w)
        | (?:(?<![\w)\]-])[-+])?1+(?:(?<!1\.1)(?<!1\.11)\.1+(?!\.?1))?(?:e[-+]11)?{MARK}(?![\w%]|\.1+%)
        | (?!(?:bee?t?|ebb|et|tee)\b)[1teb]+(?![\w'’]) | 11?(?!st|nd|rd|th|d1)[^\W1]{{1,2}}\b)
    |(?P<word>\w+://\S+ | [-+]?[$€£]\ ?[-+]?1[1.,]* | 1[1.]*% | player\ \#?1+\b
        | (?:die|dice|würfel)\ \#?1(?=\ ?(?:[:=]|is\b)) | \w[\w'’]*)""",
    re.VERBOSE | re.IGNORECASE,
)
_BREAK = re.compile(r"[:=()\[\]{}<]|^\.")  # between two values, any of these starts a new cell
_BRACKETED = r"\[[^\]\n]{0,200}\]|\([^)\n]{0,200}\)"


class Cell(NamedTuple):
    """Values that stand together, each as its place in the line. A row's cell of words is one such place."""

    values: list[slice]
    number: int  # of its column, from 1
    role: Role = Role.NONE
    name: slice = slice(0)  # the word before it
    bracket: str = ""
    is_words: bool = False


@dataclass(eq=False)
class Shape:
    """All the lines with one mask."""

    cells: list[Cell] = field(default_factory=list)
    words: tuple[str, ...] = ()
    asides: list[str] = field(default_factory=list)  # what it holds beside its cells, such as comments
    values: int = 0
    is_row: bool = False  # cut at a table's separator


def mask_of(text: str) -> str:
    """The text with every digit a 1."""
    return text.encode("utf-8", "replace").translate(bytes.maketrans(b"023456789", b"1" * 9)).decode()


def cut_line(mask: str) -> Shape:
    """Free text: values with only separators between them are a cell, named by the words before it."""
    shape, before, name, end, last = Shape(), list[str](), slice(0), 0, ""
    for number, token in enumerate(_TOKEN.finditer(mask), 1):
        kind, place, gap = str(token.lastgroup), slice(*token.span()), mask[end : token.start()]
        if kind == "word":
            before, name = [*before[-9:], token[0].lower()], place
            shape.words += (re.sub("1+", "1", before[-1]),)
        elif kind == "label":
            shape.cells.append(Cell([slice(token[0].index("1"), place.stop)], number, Role.LABEL))
        elif kind != "value":
            shape.asides.append(kind)
        elif last == "value" and not _BREAK.search(gap):
            shape.cells[-1].values.append(place)
        else:
            after = re.match(r"(?: ([a-z]+))?", mask[place.stop : place.stop + 20].lower())
            bracket = "".join(re.findall(r"([(\[])[\s\"']*$", gap))
            role = role_in_line(before, (after and after[1]) or "")
            shape.cells.append(Cell([place], number, role, name, bracket))
            before, name = [], slice(0)
        end, last = place.stop, kind
    # Other figures come and go, and must not part lines that are otherwise alike.
    figures = [cell for cell in shape.cells if cell.role is Role.OTHER and not cell.values[1:]]
    shape.asides += [
        f"the number after {quoted(mask[c.name])}" if c.name.stop else "amounts" for c in figures
    ]
    shape.cells = [cell for cell in shape.cells if cell not in figures]
    shape.values = sum(len(cell.values) for cell in shape.cells)
    return shape


def cut_row(mask: str, separator: str) -> Shape:
    """A table's row: a cell between each two separators, even if it is empty."""
    mark, shape = re.escape(separator), Shape(is_row=True)
    pattern = rf'{mark}( *=?"(?:[^"]|"")*" *(?={mark}|$)|(?:{_BRACKETED}|[^{mark}])*)'
    if separator == " ":
        pattern = rf" ((?i:die|dice|d) 1(?= |$)|[^\W1]+ #(?= |$)|(?:{_BRACKETED}|\S)+)"
    elif separator == "  ":
        pattern = r"  (\S+(?: \S+)*)"
    for number, match in enumerate(re.finditer(pattern, separator + mask), 1):
        text = match[1].strip(" \t\"'=")
        start, tokens = match.start(1) - len(separator) + match[1].find(text), [*_TOKEN.finditer(text)]
        places = [slice(start + token.start(), start + token.end()) for token in tokens]
        whole = slice(start, start + len(text))
        if all(token.lastgroup == "value" for token in tokens):
            shape.cells.append(Cell(places, number, name=whole))
            shape.values += len(places)
        else:
            shape.cells.append(Cell([whole], number, name=whole, is_words=True))
            shape.words += (text.lower(),)
    return shape
