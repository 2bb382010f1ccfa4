"""Cut a sheet's text into rows of cells, in each of the ways that it may have been written."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from core.text.cells import SEPARATORS, cut

_FIGURE = r"[+−-]?[.,]?\d[\d.,'’_ ]*(?:e[+-]?\d+)? ?(?:%|k|m|thousand|million)?"
_IS_FIGURE = re.compile(_FIGURE, re.IGNORECASE)
_RULED_LINE = re.compile(r"[\s|:+=-]*|sep=.|```\w*")
_LONGEST_FIGURE = 60


class Row(NamedTuple):
    """A row has its line's number, counted from 1, and its cells."""

    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        """Return the text in a column, which is empty if there is no such column."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column]

    @property
    def figures(self) -> int:
        """How many of the cells are numbers."""
        return sum(map(is_figure, self.cells))


def is_figure(cell: str) -> bool:
    """Say whether a cell looks like a number."""
    return len(cell) <= _LONGEST_FIGURE and bool(_IS_FIGURE.fullmatch(cell))


def _tidy(cell: str) -> str:
    """Return a cell on one line, without what a spreadsheet adds to keep a number as text."""
    cell = " ".join("".join(c for c in cell if c.isprintable() or c.isspace()).split())
    bare = cell.removeprefix("=").strip("'\"")
    return bare if is_figure(bare) else cell


def _rows(lines: Iterable[Sequence[str]]) -> list[Row]:
    """Return each line's cells as a tidy row, but for those that are empty or only rule off the others."""
    rows = [Row(line, [_tidy(cell) for cell in cells]) for line, cells in enumerate(lines, 1)]
    return [row for row in rows if not _RULED_LINE.fullmatch("".join(row.cells))]


def separated(text: str, separator: str) -> list[Row]:
    """Cut the text at a separator, minding quotes."""
    lines = text.split("\n")
    try:
        return _rows(cut([f"{line}\n" for line in lines], separator, strict=True))
    except csv.Error:
        # Each line is cut alone, so that a stray quote cannot swallow the students after it.
        return _rows(cut([line], separator)[0] for line in lines)


def _spaced(line: str) -> list[str]:
    """Cut a line at single spaces, keeping together the words of a name that comes before figures."""
    words = line.replace(" %", "%").split()
    name_ends = next((at for at, word in enumerate(words) if is_figure(word.rstrip(","))), 0)
    if name_ends:
        return [" ".join(words[:name_ends]), *words[name_ends:]]
    return words


def _commas_part_words(text: str) -> bool:
    """Say whether most lines with a comma have one that cannot be inside a number, as that of 4,929 can."""
    lines = [line for line in text.split("\n") if "," in line]
    return 2 * sum(bool(re.search(r"\D,|,\D", line)) for line in lines) > len(lines)


def cuttings(text: str) -> Iterator[list[Row]]:
    """Yield the rows as each separator in the text would cut them, the surest separator first."""
    for separator in SEPARATORS.removesuffix(","):
        if separator in text:
            yield separated(text, separator)
    commas_first = _commas_part_words(text)
    if commas_first:
        yield separated(text, ",")
    lines = text.split("\n")
    yield _rows(re.split(r" {2,}", line.strip()) for line in lines)
    yield _rows(map(_spaced, lines))
    if not commas_first:
        yield separated(text, ",")
