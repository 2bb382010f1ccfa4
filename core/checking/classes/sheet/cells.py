"""Cut a sheet's text into rows of cells, however they were parted."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from core.text.cells import SEPARATORS, cut
from core.text.errors import InputError
from core.text.parsing import parse_count

_FIGURE = r"[+−-]?[.,]?\d[\d.,'’_ ]*(?:e[+-]?\d+)? ?(?:%|k|m|thousand|million)?"
_IS_FIGURE = re.compile(_FIGURE, re.IGNORECASE)
_RULED_LINE = re.compile(r"[\s|:+=-]*|sep=.|```\w*")
_WITH_UNIT = re.compile(r"(.*[\dk]) (wins?|won|loss(?:es)?|lost|games?)", re.IGNORECASE)
_BLANKS = ("", "-", "–", "—", "n/a")
_LONGEST_FIGURE = 60


class Row(NamedTuple):
    """A row's cells, with the number of its line, counted from 1."""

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


def is_blank(cell: str) -> bool:
    """Say whether a cell is empty, or has only what an export writes for no answer."""
    return cell.lower() in _BLANKS


def without_unit(cell: str) -> tuple[str, str]:
    """Part a cell such as "4934 wins" into its number and its word. Any other cell has an empty word."""
    match = _WITH_UNIT.fullmatch(cell)
    return (match[1], match[2]) if match else (cell, "")


@lru_cache(1 << 16)
def is_figure(cell: str) -> bool:
    """Say whether a cell looks like a number."""
    return len(cell) <= _LONGEST_FIGURE and bool(_IS_FIGURE.fullmatch(without_unit(cell)[0]))


@lru_cache(1 << 16)
def size_of(cell: str) -> float | None:
    """Return roughly how large a cell's number is, for comparing columns, or None if it has none."""
    if is_figure(cell):
        number = without_unit(cell)[0]
        with suppress(InputError):
            return parse_count(number, least=0)
        with suppress(ValueError):
            return min(float(number.rstrip("% ").replace(",", ".").replace("−", "-")), 1e18)
    return None


def _tidy(cell: str) -> str:
    """Return a cell on one line, without what a spreadsheet adds to keep a number as text."""
    if not cell.isprintable():
        cell = "".join(c for c in cell if c.isprintable() or c.isspace())
    cell = " ".join(cell.split())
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


def rows_of(text: str) -> list[Row]:
    """Cut a text at the surest separator that sets a number apart in most rows, or else by its spaces.

    The choice goes by the shape of the rows alone, so that a sheet which is refused under its own
    separator is never read under another.
    """
    separators = [each for each in SEPARATORS if each in text and (each != "," or _commas_part_words(text))]
    ways = []
    for separator in separators:
        rows = separated(text, separator)
        if 2 * sum(len(row.cells) > 1 and row.figures > 0 for row in rows) >= len(rows):
            return rows
        ways.append(rows)
    lines = text.split("\n")
    ways.append(_rows(re.split(r" {2,}", line.strip()) for line in lines))
    ways.append(_rows(map(_spaced, lines)))
    ways.append(separated(text, ","))
    whole = [sum(row.figures >= 2 for row in rows) for rows in ways]
    if not any(whole):
        whole = [sum(len(row.cells) > 1 and row.figures > 0 for row in rows) for rows in ways]
    return next(rows for rows, count in zip(ways, whole, strict=True) if 2 * count >= max(whole))
