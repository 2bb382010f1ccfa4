"""Turn a text, a file of JSON or a sheet into plain lines, which the user sees and a recipe reads."""

import hashlib
import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from core.rolls.reader.fields import Records
from core.rolls.reader.grids import grid_of
from core.rolls.reader.json_logs import json_lines
from core.rolls.reader.printouts import Printout
from core.rolls.reader.questions import Shown
from core.text.errors import InputError
from core.text.workbooks import Worksheet

SHOWN_LINES = 2_000
SHOWN_WIDTH = 4_000  # characters of a line
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_DRAWN_DICE = "⚀⚁⚂⚃⚄⚅"
_PLAIN_SIGNS = str.maketrans("–—−‐‑“”" + _DRAWN_DICE, '-----""123456')
_LIST_OF_LISTS = re.compile(r"\s*\[\s*\[[\d\s,\[\]]*")


@dataclass
class Document:
    """A document is the lines of a text or of one sheet. It keeps the ways in which they have been cut up."""

    lines: list[str]
    separator: str | None = None  # between cells, where it is known
    is_json: bool = False
    sheet: str | None = None
    is_hidden: bool = False
    hidden_rows: dict[int, str] = field(default_factory=dict)  # which are blank in `lines`
    typed: list[str] = field(default_factory=list)  # the lines before they were made plain, if that differs

    @cached_property
    def start(self) -> "Document":
        """The part that is shown. It is enough to tell which readings are worth trying."""
        if len(self.lines) <= SHOWN_LINES and max(map(len, self.lines), default=0) <= SHOWN_WIDTH:
            return self
        return replace(self, lines=[line[:SHOWN_WIDTH] for line in self.lines[:SHOWN_LINES]], hidden_rows={})

    @cached_property
    def grid(self) -> Records | None:
        """The lines as rows and columns."""
        return grid_of(self.lines, self.separator)

    @cached_property
    def printout(self) -> Printout:
        """The lines as sentences with numbers in them."""
        return Printout(self.lines)

    @cached_property
    def shown(self) -> Shown:
        """The start of the file, with a fingerprint of its headings or of its commonest line."""
        grid = self.start.grid
        if grid and grid.heading is not None and len(grid.fields) > 1:
            names = [each.name.lower() for each in grid.fields]
        else:
            shapes = self.start.printout.commonest_shapes() or [()]
            names = sorted(set(shapes[0]))
        form = repr((names, grid and grid.separator)).encode(errors="replace")
        return Shown(self.start.lines, hashlib.sha256(form).hexdigest()[:12])

    def as_typed(self, at: int, label: str, start: int = 0) -> str:
        """Return a label in the characters that were typed. It stands on line `at`, at or after `start`."""
        line = self.lines[at]
        if not label or not self.typed or self.typed[at] == line:
            return label
        written = label if label in line[start:] else label.replace('"', '""')  # as in a quoted cell
        before, found, _ = line[start:].partition(written)
        if not found:
            return label
        offsets = [0, *accumulate(map(_parts_in, self.typed[at]))]
        first = _parts_in(line[:start] + before)
        typed = self.typed[at][bisect_left(offsets, first) : bisect_left(offsets, first + _parts_in(found))]
        return typed if written == label else typed.replace('""', '"')

    def with_hidden_rows(self) -> "Document":
        """Return the document with its hidden rows put back."""
        lines = [self.hidden_rows.get(at, line) for at, line in enumerate(self.lines)]
        return replace(self, lines=lines, hidden_rows={})


def _parts_in(text: str) -> int:
    """Count the letters and accents of a text, which are as many in its plain form as in its typed one."""
    return len(unicodedata.normalize("NFKD", text))


def _plain(text: str) -> str:
    """Write digits, dashes and spaces in their usual forms."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS)


def _typed_json_lines(typed: str) -> list[str] | None:
    """Return the lines of JSON as it was typed, or None if it is JSON only once its signs are plain."""
    try:
        return json_lines(typed)
    except InputError:
        return None


def of_text(text: str) -> Document:
    """Return the document of a text whose lines end in newlines."""
    typed = _COLOUR.sub("", text)
    text = _plain(typed)
    if typed != text and (lines := _typed_json_lines(typed)):
        return Document(list(map(_plain, lines)), separator="\t", is_json=True, typed=lines)
    if lines := json_lines(text):
        return Document(lines, separator="\t", is_json=True)
    if _LIST_OF_LISTS.fullmatch(text):
        parts = re.split(r"(\[[^\[\]]*\])", re.sub(r"\n\s*", " ", text))
        if not re.search(r"\d", "".join(set(parts[::2]))):  # no number stands outside the inner lists
            return Document(parts[1::2])
    return Document(text.split("\n"), typed=[] if typed == text else typed.split("\n"))


def of_sheet(sheet: Worksheet) -> Document:
    """Return the document of a worksheet."""
    text = _COLOUR.sub("", sheet.text)
    lines = _plain(text).split("\n")
    typed = [] if text.isascii() else text.split("\n")
    hidden = {at: lines[at] for at in sheet.hidden_rows if at < len(lines) and lines[at].strip()}
    visible = ["" if at in hidden else line for at, line in enumerate(lines)]
    return Document(visible, "\t", sheet=sheet.name, is_hidden=sheet.hidden, hidden_rows=hidden, typed=typed)
