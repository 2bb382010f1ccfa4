"""Sort a printout's lines by shape. A line's shape is what is left of it when its numbers are blanked.

A line that lists a whole game has no fixed shape, so it is cut into a piece for each number, and a last piece
for its words. Any other line is one piece.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from core.checking.referee.drawings import with_faces_written
from core.checking.referee.source import lines_of
from core.checking.referee.words import plainly_says, word_for
from core.text.decoding import plain_lines

_COLOURS = re.compile(r"(?:\x1b|←|␛|\^\[|\\033|\\e|\\x1b|\\u001b)\[[\d;?]*[A-Za-z]|\[\d+(?:;\d+)*m\b")
_CLOCK = re.compile(r"\b\d\d?:\d\d:\d\d(?:[.,]\d+)?\b|\b\d{4}-\d\d-\d\d(?:T[\d:.]+)?|\b\d\d?/\d\d?/\d{4}\b")
_SIGNS = {ord(face): f"[{pips}]" for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)} | {
    ord("−"): "-",
    ord("#"): "№",  # since # stands for a number in a shape
    0xFE0F: "",
    0x20E3: "",
}
NUMBER = re.compile(
    r"((?:(?<![\w)\]>-])-[$€£¥]?)?"
    r"(?:(?<!\d,)[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)(?:\.\d+)?"  # with commas between its thousands
    r"|(?<!\d,)\d{1,15},(?:\d{1,15}(?= ?[%€])|(?!1[0-6]\b)\d{2,15}(?!,?\d))"  # with a decimal comma
    r"|\d{1,15}(?:\.\d+(?:[eE]-\d+)?)?))"
)
_SHORT = 20  # lines, which may be too few for every shape to come twice
_STRANGE_GAPS = 3  # make a line no list, though it starts like one, as a banner of the rules may
_FEWEST_LENGTHS = 3  # of lines that start alike, for them to be lists


class Line(NamedTuple):
    """A line as its numbers, and the gaps before, between and after them."""

    gaps: tuple[str, ...]
    written: tuple[str, ...]
    numbers: tuple[float, ...]


@dataclass(eq=False)
class Shape:
    """All the pieces that differ only in their numbers."""

    name: str
    gaps: tuple[str, ...]
    is_listed: bool  # it is part of a line that is a list
    ats: list[int] = field(default_factory=list)  # where its pieces are among all the pieces
    rows: list[tuple[float, ...]] = field(default_factory=list)  # the numbers of each

    @cached_property
    def slots(self) -> list["Slot"]:
        """The numbers in each of its places."""
        return [Slot(self, place, values) for place, values in enumerate(zip(*self.rows, strict=True))]

    @cached_property
    def says(self) -> bool | None:
        """Whether its words plainly announce a win or a loss. A line of fixed numbers states the rules."""
        is_rules = len(self.rows) > 1 and len(self.slots) > 1 and not any(slot.varies for slot in self.slots)
        return None if is_rules or (self.is_listed and self.slots) else plainly_says(self.name)


@dataclass(eq=False)
class Slot:
    """One place in a shape, with the number that each piece has there."""

    shape: Shape
    place: int
    values: tuple[float, ...]

    @property
    def before(self) -> str:
        """The words between the number before and this one."""
        return self.shape.gaps[self.place]

    @property
    def after(self) -> str:
        """The words between this number and the next."""
        return self.shape.gaps[self.place + 1]

    @cached_property
    def varies(self) -> bool:
        """Whether the number ever changes."""
        return len(set(self.values)) > 1

    @cached_property
    def label(self) -> str:
        """The words that name the number. They follow it in a line such as '49 wins, 51 losses'."""
        gaps = self.shape.gaps
        words_follow = word_for(gaps[-1]) is not None and word_for(gaps[0]) is None
        return self.after if words_follow else re.split(r"[.!?。](?=.*\w)", self.before)[-1]


class Piece(NamedTuple):
    """A line, or part of a list."""

    shape: Shape
    numbers: tuple[float, ...]
    written: tuple[str, ...]
    line: int  # counted from 1


@dataclass
class Printout:
    """Pieces in the order of printing, and their shapes in the order of first appearance."""

    pieces: list[Piece] = field(default_factory=list)
    shapes: dict[str, Shape] = field(default_factory=dict)

    def add(self, name: str, text: Line, line: int, *, is_listed: bool = False) -> None:
        """Add a piece of the shape with this name."""
        shape = self.shapes.get(name)
        if shape is None:
            shape = self.shapes[name] = Shape(name, text.gaps, is_listed)
        shape.ats.append(len(self.pieces))
        shape.rows.append(text.numbers)
        self.pieces.append(Piece(shape, text.numbers, text.written, line))

    def opening(self, pieces: int) -> "Printout":
        """Return the printout of only the first few pieces."""
        opening = Printout()
        for shape, numbers, written, line in self.pieces[:pieces]:
            opening.add(shape.name, Line(shape.gaps, written, numbers), line, is_listed=shape.is_listed)
        return opening


def texts_of(text: str) -> list[str]:
    """Return the lines of a printout, without their colours."""
    return lines_of(_COLOURS.sub("", plain_lines(text)))


def plain(text: str) -> str:
    """Return a line with ordinary digits and single spaces, and with no date or time."""
    text = _CLOCK.sub("(time)", unicodedata.normalize("NFKC", text).translate(_SIGNS))
    text = re.sub(r"(?<=[\[(|$]) | (?=[\])|,])", "", " ".join(text.split()))  # padding that lines numbers up
    return re.sub(r"\b([Aa])n (?=\d)", r"\1 ", text)


def with_a_point(written: str) -> str:
    """Return a number as Python writes it: with a decimal point, and with no commas or currency."""
    written = re.sub(r"[$€£¥]", "", written)
    if re.fullmatch(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", written):
        return written.replace(",", "")
    return written.replace(",", ".")


def parsed(text: str) -> Line:
    """Return the numbers of a line, and its gaps."""
    parts = NUMBER.split(plain(text))
    gaps, written = parts[::2], parts[1::2]
    for place, number in enumerate(written):
        if number[0] == "-" and not number[1].isdigit():
            gaps[place] += number[1]  # so that -$5 has the shape of $5
    numbers = (int(each) if each.isdecimal() else float(with_a_point(each)) for each in written)
    return Line(tuple(gaps), tuple(written), tuple(numbers))


def _openings_of_lists(lines: list[Line]) -> set[str]:
    """Return the first gaps of the lines that come in many lengths, and repeat a gap."""
    lengths = defaultdict(set)
    repeating = set()
    for gaps in {line.gaps for line in lines if line.numbers}:
        lengths[gaps[0]].add(len(gaps))
        if len(set(gaps[1:-1])) < len(gaps[1:-1]):
            repeating.add(gaps[0])
    counts = Counter(line.gaps[0] for line in lines if line.numbers)
    common = {opening for opening in repeating if counts[opening] >= counts.total() / 12}  # unlike a banner
    return {opening for opening in common if len(lengths[opening]) >= _FEWEST_LENGTHS}


def _add_list(printout: Printout, text: Line, line: int) -> None:
    for place, gap in enumerate(text.gaps[:-1]):
        unit = text.gaps[place + 1].lstrip()[:1]
        gaps = (gap, unit if unit in "%€$" else "")
        piece = Line(gaps, text.written[place : place + 1], text.numbers[place : place + 1])
        # The next word tells the die of "You rolled a 3 and" from the total of "You rolled a 7 before".
        word = "".join(re.findall(r"^ [^\W\d]+", text.gaps[place + 1]))
        printout.add(
            f"{'…' if place else ''}{gap}#{word if word_for(word) is None else ''}…",
            piece,
            line,
            is_listed=True,
        )
    worded = dict.fromkeys(gap for gap in text.gaps[:-1] if re.search(r"[^\W\d]", gap))
    name = "#…".join([*(worded or [""]), text.gaps[-1]]) + " ⏎"
    printout.add(name, Line((name,), (), ()), line, is_listed=True)


def _is_cut_short(texts: list[str]) -> bool:
    """Say whether the last line is only the start of a line that the program prints."""
    last = texts[-1].rstrip()
    others = {text.rstrip() for text in texts[:-1]}
    if last in others:
        return False
    shape, shapes = NUMBER.sub("#", plain(last)), {NUMBER.sub("#", plain(text)) for text in texts[-200:-1]}
    is_start_of_shape = shape not in shapes and any(other.startswith(shape) for other in shapes)
    return (is_start_of_shape and len(texts) > _SHORT) or any(text.startswith(last) for text in others)


def printouts_of(texts: list[str], *, ends_in_mid_line: bool) -> list[Printout]:
    """Return the ways to cut the lines into pieces: as lists, if any look like lists, and then whole."""
    if ends_in_mid_line and _is_cut_short(texts):
        texts = texts[:-1]
    texts = with_faces_written(texts)
    different = {text: parsed(text) for text in set(texts)}
    lines = [(number, different[text]) for number, text in enumerate(texts, 1) if text.strip()]
    lists = _openings_of_lists([line for _, line in lines])
    if ends_in_mid_line and lines and lines[-1][1].gaps[0] in lists and lines[-1][1].gaps[-1] in ("", ","):
        lines.pop()  # a list that may have been cut short
    return [_printout_of(lines, lists), _printout_of(lines, set())] if lists else [_printout_of(lines, lists)]


def _printout_of(lines: list[tuple[int, Line]], lists: set[str]) -> Printout:
    printout = Printout()
    listed = [set(text.gaps) for _, text in lines if text.numbers and text.gaps[0] in lists]
    uses = Counter(gap for gaps in listed for gap in gaps)
    rare = {gap for gap, count in uses.items() if count <= len(listed) / 12}
    before = ""
    for number, text in lines:
        name = "#".join(text.gaps)
        if name == "#" and "#" not in before and before.endswith(("?", ":", ">")):
            # An answer on a line of its own belongs to its question, or it would share a bare roll's shape.
            printout.add(f"{before} ⏎ #", text._replace(gaps=(before, "")), number)
        elif name == "#" and not isinstance(text.numbers[0], int):
            printout.add("#.#", text, number)  # a fraction, which is no bare roll
        elif text.numbers and text.gaps[0] in lists and len(rare.intersection(text.gaps)) < _STRANGE_GAPS:
            _add_list(printout, text, number)
        else:
            printout.add(name, text, number)
        before = name
    return printout
