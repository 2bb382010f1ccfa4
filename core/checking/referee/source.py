"""The text of a printout's file, and the limits on its size."""

import re
from pathlib import Path

from core.text.decoding import decode, read_bytes
from core.text.errors import InputError, quoted
from core.text.formatting import listed
from core.text.workbooks import is_workbook, sheets

MOST_LINES = 200_000
MOST_BYTES = 30_000_000
_LONGEST_LINE = 2_000  # characters


def lines_of(text: str) -> list[str]:
    """Return a text's lines. Refuse it if it has too many, or too long a one."""
    lines = text.removesuffix("\n").split("\n", MOST_LINES)
    if len(lines) > MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
        limit = f"{MOST_LINES:,} lines of {_LONGEST_LINE:,} characters"
        raise InputError(f"The printout is too long: the limit is {limit}. A few hundred games are plenty.")
    return lines


def text_of(path: Path | str, sheet: str | None = None) -> str:
    """Return the text of a file, of standard input for '-', or of a workbook's sheet by name or number."""
    content = read_bytes(path, MOST_BYTES)
    text = _sheet_text(content, sheet) if is_workbook(content) else decode(content)
    lines_of(text)
    return text


def _sheet_text(content: bytes, wanted: str | None) -> str:
    found = sheets(content)
    if wanted is None:
        with_figures = [sheet for sheet in found if re.search(r"\d", sheet.text)]
        return min(with_figures, key=lambda sheet: sheet.hidden).text if with_figures else ""
    texts = {str(number): sheet.text for number, sheet in enumerate(found, 1)}
    texts |= {sheet.name.lower(): sheet.text for sheet in found}
    if wanted.lower() not in texts:
        names = listed(quoted(sheet.name) for sheet in found)
        raise InputError(f"There is no sheet {quoted(wanted)}. The sheets are {names}.")
    return texts[wanted.lower()]
