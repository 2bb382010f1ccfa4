"""A log as records, and its records as tables: all the lines of one shape."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from core.rolls.reader.roles import FOOTERS, NAMES_ROLLS, Role, role_in_line, role_of, words_of
from core.rolls.reader.shapes import Shape, cut_line, cut_row, mask_of
from core.rolls.reader.values import CALLS

SAMPLE = 400  # records of each table that the chooser looks at
_LONGEST = 20_000  # characters: a longer line is taken a value at a time
_BRACKETED = re.compile(r"[(\[][^()\[\]\d]*\d[^()\[\]\d]+\d[^()\[\]]*[)\]](?: ?= ?\d+)?|(?:\d-\d ?\(\d\d?\))")


@dataclass(eq=False)
class Table:
    """`sample` has the place, the text and the shape of its first records."""

    headings: list[str] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    sample: list[tuple[int, str, Shape]] = field(default_factory=list)

    @property
    def is_delimited(self) -> bool:
        """Whether its lines are rows with a separator, and not free text."""
        return self.shapes[0].is_row


class _Grid(NamedTuple):
    separator: str
    headings: list[str]
    heading_at: int  # -1 where there are none


def _heading_score(names: list[str], width: int, separator: str) -> int:
    """Zero for a line that cannot be the headings of rows this wide."""
    filled, roles = [name for name in names if name], [role_of(name) for name in names]
    named = sum(role in NAMES_ROLLS for role in roles)
    if re.search(r"^# \w|[=:] ?\d", separator.join(names)) or any(name.lower() in CALLS for name in names):
        return 0  # a comment, or values with their names
    if len(names) == 1:
        return int(width == 1 and roles == [Role.TOTAL])
    if separator == " ":
        return named * (len(names) == width and roles.count(Role.NONE) <= width // 3)
    # A title with commas in it can pass for headings, but seldom for one-word ones.
    terse = 2 * sum(" " not in name for name in filled) > len(filled) or len(set(map(mask_of, filled))) == 1
    if len(names) < width or 2 * len(filled) < min(width, 4) or not (named or (terse and filled[1:])):
        return 0
    return len(filled) + 2 * (len(roles) - roles.count(Role.NONE))


def _grid(lines: list[str], masks: list[str], separator: str) -> _Grid | None:
    """The table that this separator makes of the first lines, if it has headings, words or gaps to keep."""
    shapes = list(map(cache(partial(cut_row, separator=separator)), masks))
    rows = [
        at
        for at, shape in enumerate(shapes)
        if any("1" in masks[at][c.place] for c in shape.cells if c.values)
    ]
    widths: Counter[int] = Counter()
    for at in rows:
        widths[len(shapes[at].cells)] += shapes[at].values
    if not rows:
        return None
    width, weight = widths.most_common(1)[0]
    regular, grid, best = weight >= 0.7 * widths.total(), None, 0
    if max(widths) == 1 and weight > 1.2 * len(rows):
        return None  # the rows have some other separator
    for at in sorted(set(range(rows[min(3, len(rows) - 1)])) - set(rows)):
        names = [lines[at][cell.place] for cell in shapes[at].cells]
        score = _heading_score(names, width if regular or separator == " " else 2, separator)
        # After a line with a number, such as 'Table,3', only a clear heading counts.
        if score > best + 3 * (at > rows[0]) and (max(widths) > 1 or len(names) == 1):
            grid, best = _Grid(separator, names, at), score
    full = [at for at in rows if len(shapes[at].cells) == width]
    others = [masks[at][cell.place] for at in full for cell in shapes[at].cells if not cell.values]
    in_prose = 2 * sum(bool(cut_line(text).values) for text in others) >= len(full)
    if not grid and separator != " " and regular and full[1:] and others and not in_prose:
        return _Grid(separator, [], -1)
    return grid


def _find_grid(lines: list[str], masks: list[str]) -> _Grid | None:
    head = masks[:SAMPLE]
    if max(map(len, head)) > _LONGEST // 10:
        return None
    present = [separator for separator in "\t;|, " if any(separator in mask for mask in head)]
    return next(filter(None, (_grid(lines, head, separator) for separator in present or "\t")), None)


def _folded(line: str) -> list[str]:
    """A line that holds many records, as those records."""
    ends = [match.end() for match in _BRACKETED.finditer(line)][:-1]
    if ends:
        # As in 'INSERT INTO rolls VALUES', which is about all the records and not the first alone.
        lead = re.match(r"(?:(?:\W*\w+ +){3,}|[^(\[]*:\s*)(?=[(\[])", line[: ends[0]])
        if lead and role_in_line(words_of(lead[0]), "", several=True) is Role.OTHER:
            return [line]
        ends = [lead.end(), *ends] if lead else ends
        return [piece for start, end in pairwise([0, *ends, len(line)]) for piece in _folded(line[start:end])]
    label = re.match(r"(?:.{0,200}[:\[])?", line)
    assert label
    if len(line) <= _LONGEST or role_of(label[0]) is Role.OTHER:
        return [line]
    # The rarest separator is the one between rolls, where another may stand between two faces.
    rest = line[label.end() :].rstrip("] ")
    marks = [mark for mark in ";,\t |" if rest.count(mark) > len(rest) / 200]
    return [label[0], *rest.split(min(marks, key=rest.count, default="-" if "-" in rest else "\n"))]


class Records:
    """`texts` and `shapes` have an entry for each record, which is nearly always a line."""

    def __init__(self, text: str, *, from_json: bool = False) -> None:
        self.from_json = from_json
        self.texts, masks = text.split("\n"), mask_of(text).split("\n")
        self._turns = [(0, 1)]  # a record's place and its line, wherever the two part company
        self._cut = cache(cut_line)
        grid = _find_grid(self.texts, masks)
        self.heading_at = grid.heading_at if grid else -1
        if not grid:
            masks = self._regroup(masks)
        known = {mask: self._shape(mask, grid) for mask in dict.fromkeys(masks)}
        self.shapes = list(map(known.__getitem__, masks))
        for at in range(self.heading_at + 1):
            self.shapes[at] = Shape(
                [],
                ("title",)
                * (at < self.heading_at and bool(known[masks[at]].words or known[masks[at]].values)),
            )
        self.tables = self._tables(grid)

    def _shape(self, mask: str, grid: _Grid | None) -> Shape:
        if not grid:
            return self._cut(mask)
        row = cut_row(mask, grid.separator)
        first = next((mask[cell.place] for cell in row.cells if mask[cell.place]), "")
        if re.match(r"#(?!1|formula|n/a|#|[\w/]+[!?])|//", first.lower()) or FOOTERS.issuperset(
            words_of(first)[:1] or "?"
        ):
            return Shape([], (first,))  # a comment or a footer
        is_prose = row.words and (
            len(row.cells) == 1 or (grid.separator == " " and len(row.cells) != len(grid.headings))
        )
        return self._cut(mask) if is_prose else row

    def _is_one_die(self, mask: str) -> bool:
        return len(mask) < 200 and [(c.role, len(c.values)) for c in self._cut(mask).cells] == [(Role.DIE, 1)]

    def _regroup(self, masks: list[str]) -> list[str]:
        """Part the records that share a line, and join two dice that each have their own."""
        distinct = set(masks)
        crowded = {mask for mask in distinct if len(mask) > _LONGEST or len(_BRACKETED.findall(mask)) > 1}
        dice = set(filter(self._is_one_die, distinct))
        if not crowded and not dice:
            return masks
        texts: list[str] = []
        waiting = False  # for a second die
        for number, (line, mask) in enumerate(zip(self.texts, masks, strict=True), 1):
            if waiting and mask in dice:
                texts[-1], line = f"{texts[-1]} {line}", ""
            waiting = bool(line) and mask in dice
            if mask in crowded:
                self._turns.append((len(texts), -number))
                texts += _folded(line)
                self._turns.append((len(texts), number + 1))
            else:
                texts.append(line)
        self.texts = texts
        return mask_of("\n".join(texts)).split("\n")

    def _tables(self, grid: _Grid | None) -> list[Table]:
        tables: dict[object, Table] = defaultdict(Table)
        table_of = {}
        sizes: Counter[Table] = Counter()
        for shape, count in Counter(self.shapes).items():
            if shape.values:
                cells = (
                    (c.role, c.bracket, bool(c.before) and (c.is_list or c.is_pair)) for c in shape.cells
                )
                key = shape.is_row or (bool(shape.words), *cells)
                table = table_of[shape] = tables[key]
                table.shapes.append(shape)
                sizes[table] += count
                table.headings = grid.headings if grid and shape.is_row else []
        wanted = sum(min(size, SAMPLE) for size in sizes.values())
        places = (
            (at, shape)
            for at, shape in enumerate(self.shapes)
            if shape in table_of and len(table_of[shape].sample) < SAMPLE
        )
        for at, shape in islice(places, wanted):
            table_of[shape].sample.append((at, self.texts[at], shape))
        return list(tables.values())

    def line_of(self, at: int) -> int:
        """The line that this record is on."""
        start, line = self._turn(at)
        return -line if line < 0 else line + at - start  # negative for all the records of one line

    def shares_line(self, at: int) -> bool:
        """Whether other records are on its line."""
        return self._turn(at)[1] < 0

    def _turn(self, at: int) -> tuple[int, int]:
        return self._turns[bisect(self._turns, at, key=itemgetter(0)) - 1]

    def where(self, at: int) -> str:
        """A record's place, as a message names it."""
        return (
            f"entry {self.line_of(at) - self.heading_at - 1:,} of the JSON"
            if self.from_json
            else f"line {self.line_of(at):,}"
        )
