"""Results as the bytes of a file."""

import csv
import io
import json
from collections.abc import Iterable, Sequence


def inert(value: object) -> object:
    """A cell that a spreadsheet will not run, though its text starts like a formula."""
    if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠")):
        return f"'{value}"
    return value


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """CSV as wide as its first row, with the byte-order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer, width = csv.writer(text), 0
    for row in rows:
        width = width or len(row)
        writer.writerow([*map(inert, row), *[""] * (width - len(row))])
    return text.getvalue().encode("utf-8-sig", "replace")


def json_text(document: object) -> str:
    """Strict JSON, with no NaN or infinity."""
    return json.dumps(document, indent=2, allow_nan=False)
