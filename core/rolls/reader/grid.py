"""Whether a log is a table with one separator, and which line has its headings."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import zip_longest
from typing import NamedTuple

from core.rolls.reader.roles import FOOTERS, NAMES_ROLLS, Role, role_of, says
from core.rolls.reader.shapes import Cell, Shape, cut_line, cut_row, mask_of

_COMMENT = re.compile(r"(?i)#(?!1|formula|n/a|#|[\w/]+[!?])|//")  # but not a spreadsheet's #N/A


class Grid(NamedTuple):
    """Its rows start at the line after its headings."""

    separator: str
    start: int = 0
    headings: Sequence[str] = ()
    places: Sequence[slice] = ()  # of the columns in a line

    def cut(self, mask: str) -> Shape:
        """As a row, or as free text if it is none."""
        row = cut_row(mask, self.separator)
        first = next((mask[cell.name] for cell in row.cells if cell.values), "")
        if _COMMENT.match(first) or says(first.partition(" ")[0], FOOTERS):
            return Shape(asides=[first])
        if self.separator.startswith(" ") and len(row.cells) != len(self.places):
            return self.aligned(row) or cut_line(mask)
        return cut_line(mask) if len(row.cells) == 1 and row.words else row

    def aligned(self, row: Shape) -> Shape | None:
        """Where only spaces part the cells, an empty one shows by where the others stand."""
        cells = [Cell([], number) for number, _ in enumerate(self.places, 1)]
        for cell in row.cells:
            start, stop = cell.name.start, cell.name.stop
            above = [at for at, place in enumerate(self.places) if place.start < stop and start < place.stop]
            if len(above) != 1 or cells[above[0]].values:
                return None
            cells[above[0]] = cell._replace(number=above[0] + 1)
        return replace(row, cells=cells)


def _heading_score(names: list[str], width: int, separator: str) -> int:
    """Zero for a line that cannot be the headings of rows this wide."""
    filled, roles = [name for name in names if name], [role_of(name) for name in names]
    named = sum(role in NAMES_ROLLS for role in roles)
    if len(names) < width or re.search(r"^# \w|[=:] ?\d", separator.join(names)):
        return 0
    if len(names) == 1:
        return int(roles == [Role.TOTAL])
    if separator == " ":
        return named if len(names) == width and roles.count(Role.NONE) <= width // 3 else 0
    # A title with commas in it can pass for headings, but seldom for one-word ones.
    terse = 2 * sum(" " not in name for name in filled) > len(filled) or len(set(map(mask_of, filled))) == 1
    if 2 * len(filled) < min(width, 4) or not (named or (terse and filled[1:])):
        return 0
    return len(filled) + 2 * (len(roles) - roles.count(Role.NONE))


def _has_values(mask: str, shape: Shape) -> bool:
    """A lone letter, as in 'A,B', is more likely a heading than a key."""
    return any(not cell.is_words and mask[cell.name].strip("TEBteb") for cell in shape.cells if cell.values)


def _needs_cells(rows: list[Shape]) -> bool:
    """Whether rows with no headings have words or gaps in places of their own, and are not just prose."""
    in_prose = 2 * sum(bool(cut_line(words).values) for row in rows for words in row.words) >= len(rows)
    filled = {tuple(bool(cell.values) for cell in row.cells) for row in rows}
    has_gaps = len(filled) > 1 or not all(filled.pop()[:-1])
    return len(rows) > 1 and not in_prose and (has_gaps or any(row.words for row in rows))


def _by_gutters(masks: list[str], rows: list[Shape]) -> Grid | None:
    """Columns with no headings, where a blank cell would shift those after it."""
    overlaid = "".join(map(max, zip_longest(*masks, fillvalue=" ")))
    grid = Grid("  ", places=[cell.name for cell in cut_row(overlaid, "  ").cells])
    aligned = zip(rows, map(grid.aligned, rows), strict=True)
    has_gaps = any(full and not all(c.values for c in full.cells[: len(row.cells)]) for row, full in aligned)
    return grid if has_gaps else None


def _grid(lines: list[str], masks: list[str], separator: str) -> Grid | None:
    shapes = list(map(cache(partial(cut_row, separator=separator)), masks))
    rows = [at for at, shape in enumerate(shapes) if _has_values(masks[at], shape)]
    widths = Counter(len(shapes[at].cells) for at in rows for _ in range(shapes[at].values))
    if not rows or (max(widths) == 1 and widths.total() > 1.2 * len(rows)):
        return None  # the rows have some other separator
    width, weight = widths.most_common(1)[0]
    regular, grid, best = weight >= 0.7 * widths.total(), None, 0
    for at in sorted(set(range(rows[:4][-1])) - set(rows)):
        places = [cell.name for cell in shapes[at].cells]
        names = [lines[at][place] for place in places]
        score = _heading_score(names, width if regular or separator == " " else 2, separator)
        # After a line with a number, such as 'Table,3', only a clear heading counts.
        if score > best + 3 * (at > rows[0]) and (max(widths) > 1 or len(names) == 1):
            grid, best = Grid(separator, at + 1, names, places), score
    if not grid and separator == "  ":
        return _by_gutters([masks[at] for at in rows], [shapes[at] for at in rows])
    full = [shapes[at] for at in rows if len(shapes[at].cells) == width]
    if not grid and regular and separator.strip(" ") and _needs_cells(full):
        return Grid(separator)
    return grid


def grid_of(lines: list[str], masks: list[str]) -> Grid | None:
    """From a log's first lines."""
    separators = [mark for mark in (*"\t;|,", "  ", " ") if any(mark in mask for mask in masks)] or ["\t"]
    return next(filter(None, (_grid(lines, masks, separator) for separator in separators)), None)
