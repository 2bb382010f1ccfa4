"""Write results as CSV or JSON."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def inert(value: object) -> object:
    """Put an apostrophe before text that starts like a formula, so that a spreadsheet will not run it.

    Text that already has such an apostrophe gets one more, so that `as_typed` can always undo this.
    """
    if isinstance(value, str) and _FORMULA.match(value):
        return f"'{value}"
    return value


def as_typed(text: str) -> str:
    """Return the text that `inert` was given."""
    return text.removeprefix("'") if _FORMULA.match(text) else text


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
