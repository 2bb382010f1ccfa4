"""A log as records, and its records as tables: all the lines of one shape."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import cache
from itertools import count, repeat

from core.rolls.reader.grid import grid_of
from core.rolls.reader.roles import NAMES_ROLLS, Role, role_of
from core.rolls.reader.shapes import Shape, cut_line, mask_of
from core.rolls.reader.tidying import tidy

SAMPLE = 400  # records of each table that the chooser looks at
_LONGEST = 2_000  # characters: a longer line is no row, and is quicker to cut up a dozen numbers at a time
# A piece ends between two values if it can, and otherwise at any mark that leaves more than a pair.
_DOZEN = re.compile(
    r"""(?:\D*+\d++){12} (?: .{0,200}? (?: [,;|] | (?<![a-df-su-z\ +=-]) \s+ (?=[(\[\d"']) )
        | \W (?=(?:\D*+\d++){12}) ) | .+""",
    re.IGNORECASE | re.VERBOSE,
)


def _pieces(line: str) -> list[str]:
    """Of a long line. Each has the words that lead up to its first value."""
    if len(line) <= _LONGEST or not (first := cut_line(mask_of(line[:200])).values):
        return [line]
    lead = line[: first[0].start].rstrip("([\"'")
    return [lead + dozen for dozen in _DOZEN.findall(line, len(lead))]


def _outline(shape: Shape) -> object:
    """What the lines of one table have in common. Shooters' names and remarks may differ."""
    if shape.is_row:
        return "rows"
    names = [word for word in shape.words if role_of(word) in NAMES_ROLLS][:1]
    names += shape.words if shape.cells[0].role is Role.DIE else ()
    return not shape.words, *names, *((cell.role, cell.name.stop > 0) for cell in shape.cells)


class Records:
    """Each has a text, a shape and a line, of which it is nearly always all. `tables` list them by place."""

    def __init__(self, text: str, *, from_json: bool = False) -> None:
        self._from_json, self.texts = from_json, tidy(text).split("\n")
        self.lines: Sequence[int] = range(1, len(self.texts) + 1)
        grid = None
        if max(map(len, self.texts[:SAMPLE])) <= _LONGEST:
            grid = grid_of(self.texts, list(map(mask_of, self.texts[:SAMPLE])))
        if not grid and max(map(len, self.texts)) > _LONGEST:
            pieces = list(map(_pieces, self.texts))
            self.lines = [line for line, each in enumerate(pieces, 1) for _ in each]
            self.texts = [piece for each in pieces for piece in each]
        masks = mask_of("\n".join(self.texts)).split("\n")
        self.shapes = list(map(cache(grid.cut if grid else cut_line), masks))
        self._start, self.headings = (grid.start, grid.headings) if grid else (0, ())
        for at, title in enumerate(self.texts[: self._start]):
            is_reported = at < self._start - 1 and any(map(str.isalnum, title))
            self.shapes[at] = Shape(asides=[title] if is_reported else [])
        self.tables = self._tables()

    def _tables(self) -> list[list[int]]:
        shapes, tables = set(self.shapes), defaultdict[object, list[int]](list)
        # A row like the others belongs with them, even with a word where its roll should be.
        names = {shape.words[0] for shape in shapes if shape.is_row and shape.values and shape.words}
        members = [s for s in shapes if s.values or (s.is_row and s.words[1:] and s.words[0] in names)]
        table_of = {shape: tables[_outline(shape)] for shape in members}
        # Each record's place joins its table, with no loop in Python.
        deque(map(list.append, map(table_of.get, self.shapes, repeat([])), count()), maxlen=0)
        return sorted(tables.values())

    def where(self, at: int) -> str:
        """A record's place, as a message names it."""
        line = self.lines[at]
        return f"entry {line - self._start:,} of the JSON" if self._from_json else f"line {line:,}"
