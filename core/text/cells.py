"""Cut lines of text into rows of cells, and write a text as one cell."""

import csv
from collections.abc import Iterator, Sequence
from itertools import islice

SEPARATORS = "\t;|,"  # the surest first. A comma is last, since it also stands inside numbers.
_BATCH = 500  # rows


class _Typed(csv.excel):
    """CSV as people type it, with spaces allowed before a quoted cell."""

    skipinitialspace = True


def cut(lines: Sequence[str], separator: str, *, strict: bool = False) -> list[list[str]]:
    """Return the cells of each line, minding quotes.

    A row whose quoted cell runs over several lines belongs to the first, and the others have no cells.
    If `strict`, a quote that is left open, or that closes in the middle of a cell, raises `csv.Error`.
    """
    reader = csv.reader(lines, _Typed, delimiter=separator, strict=strict)
    rows = []
    for row in reader:
        rows.append(row)
        while len(rows) < reader.line_num:
            rows.append([])
    return rows


def cut_in_batches(lines: Sequence[str], separator: str) -> Iterator[list[list[str]]]:
    """Yield the rows that `cut` returns, a few hundred at a time."""
    reader = csv.reader(lines, _Typed, delimiter=separator)
    start = 0
    while rows := list(islice(reader, _BATCH)):
        has_a_row_a_line = start + len(rows) == reader.line_num
        yield rows if has_a_row_a_line else cut(lines[start : reader.line_num], separator)
        start = reader.line_num


def as_cell(text: str) -> str:
    """Write a text as one cell of a line that is parted by tabs, with all its characters."""
    text = " ".join(text.split())
    return '"' + text.replace('"', '""') + '"' if '"' in text else text
