"""A log as records, and its records as tables: all the lines of one shape."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, pairwise

from core.rolls.reader.grid import grid_of
from core.rolls.reader.shapes import Shape, cut_line, mask_of

SAMPLE = 400  # records of each table that the chooser looks at
_LONGEST = 20_000  # characters: a longer line is taken a value at a time
_RECORD = re.compile(r"[(\[][^()\[\]\d]*\d[^()\[\]\d]+\d[^()\[\]]*[)\]](?: ?= ?\d+)?|\d-\d ?\(\d\d?\)")
# Up to a label, or to the end of a word that is not a run of keys.
_LEAD = re.compile(r"[^(\[]*(?::\s|[a-df-su-z] |[^\W\d]{3}\b(?<![\dteb]{4}))|\d+[.)]\s|", re.IGNORECASE)


@dataclass(eq=False)
class Table:
    """`sample` has the text and the shape of its first records, and `start` says where they begin."""

    is_grid: bool = False  # its lines are rows with a separator, and not free text
    headings: Sequence[str] = ()
    shapes: list[Shape] = field(default_factory=list)
    sample: list[tuple[str, Shape]] = field(default_factory=list)
    start: str = ""


def _unfolded(line: str) -> list[str]:
    """A line that holds many records, as those records. Each has the words that led up to the first."""
    lead = _LEAD.findall(line[:200])[0]
    rest = line[len(lead) :]
    if ends := [match.end() for match in _RECORD.finditer(rest)][:-1]:
        return [lead + rest[start:end] for start, end in pairwise([0, *ends, len(rest)])]
    # The rarest separator is the one between rolls, where another may stand between two faces.
    marks = [mark for mark in ";,\t |" if rest.count(mark) > len(rest) / 200] or ["-"]
    parts = rest.strip("[] ").split(min(marks, key=rest.count))
    return [f"{lead} {part}" for part in parts] if lead else parts


class Records:
    """`texts`, `shapes` and `lines` have an entry for each record, which is nearly always a line."""

    def __init__(self, text: str, *, from_json: bool = False) -> None:
        self._from_json, self.texts, masks = from_json, text.split("\n"), mask_of(text).split("\n")
        self.lines: Sequence[int] = range(1, len(masks) + 1)
        grid = grid_of(self.texts, masks[:SAMPLE]) if max(map(len, masks[:SAMPLE])) < _LONGEST / 10 else None
        self._start = grid.start if grid else 0
        self.shapes = list(map(cache(grid.cut), masks) if grid else map(cache(cut_line), self._unfold(masks)))
        for at, title in enumerate(masks[: self._start]):
            is_reported = at < self._start - 1 and any(map(str.isalnum, title))
            self.shapes[at] = Shape(asides=[title] if is_reported else [])
        self.tables = self._tables(grid.headings if grid else ())

    def _unfold(self, masks: list[str]) -> list[str]:
        """Part the records that share a line. Returns the masks of all."""
        crowded = {mask for mask in set(masks) if len(mask) > _LONGEST or _RECORD.findall(mask)[1:]}
        if not crowded:
            return masks
        parts = [_unfolded(t) if mask in crowded else [t] for t, mask in zip(self.texts, masks, strict=True)]
        self.texts = [record for records in parts for record in records]
        self.lines = [line for line, records in enumerate(parts, 1) for _ in records]
        return mask_of("\n".join(self.texts)).split("\n")

    def _tables(self, headings: Sequence[str]) -> list[Table]:
        tables = defaultdict[object, Table](Table, {"rows": Table(is_grid=True, headings=headings)})
        counts, table_of = Counter(self.shapes), {}
        # A row like the others belongs with them, even with a word where its roll should be.
        names = {shape.words[0] for shape in counts if shape.is_row and shape.values and shape.words}
        for shape in counts:
            if shape.values or (shape.is_row and shape.words[1:] and shape.words[0] in names):
                outline = (not shape.words, *((cell.role, cell.bracket) for cell in shape.cells))
                table_of[shape] = tables["rows" if shape.is_row else outline]
                table_of[shape].shapes.append(shape)
        wanted = sum(min(SAMPLE, sum(map(counts.__getitem__, table.shapes))) for table in tables.values())
        places = (n for n, s in enumerate(self.shapes) if s in table_of and len(table_of[s].sample) < SAMPLE)
        for at in islice(places, wanted):
            table = table_of[self.shapes[at]]
            table.start = table.start or self.where(at)
            table.sample.append((self.texts[at], self.shapes[at]))
        return [table for table in tables.values() if table.shapes]

    def where(self, at: int) -> str:
        """A record's place, as a message names it."""
        line = self.lines[at]
        return f"entry {line - self._start:,} of the JSON" if self._from_json else f"line {line:,}"
