"""Cut lines of text into rows of cells, and write a text as one cell."""

import csv
from collections.abc import Sequence

SEPARATORS = "\t;|,"  # the surest first. A comma is last, since it also stands inside numbers.
Cells = tuple[str, ...]  # tuples, since the garbage collector need not visit millions of them


def cut(lines: Sequence[str], separator: str, *, strict: bool = False) -> list[Cells]:
    """Return the cells of each line, minding quotes.

    A row whose quoted cell runs over several lines belongs to the first, and the others have no cells.
    If `strict`, a quote that is left open, or that closes in the middle of a cell, raises `csv.Error`.
    """
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    rows = []
    for row in reader:
        rows.append(tuple(row))
        while len(rows) < reader.line_num:
            rows.append(())
    return rows


def as_cell(text: str) -> str:
    """Write a text as one cell of a line that is parted by tabs, with all its characters."""
    text = " ".join(text.split())
    return '"' + text.replace('"', '""') + '"' if '"' in text else text
