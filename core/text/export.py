"""Write results as CSV or JSON."""

import csv
import io
import json
from collections.abc import Iterable, Sequence


def inert(value: object) -> object:
    """Put an apostrophe before text that starts like a formula, so that a spreadsheet will not run it."""
    if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{value}"
    return value


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """Return the rows as a CSV file, with the byte-order mark by which Excel knows UTF-8.

    Short rows are padded to the width of the first.
    """
    text = io.StringIO()
    writer = csv.writer(text)
    width = 0
    for row in rows:
        width = width or len(row)
        padding = [""] * (width - len(row))
        writer.writerow([inert(value) for value in row] + padding)
    return text.getvalue().encode("utf-8-sig", "replace")


def json_text(document: object) -> str:
    """Return the document as indented JSON. NaN and infinity, which JSON lacks, raise ValueError."""
    return json.dumps(document, indent=2, allow_nan=False)
