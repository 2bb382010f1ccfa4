"""Read a column of timestamps well enough to tell which of two rows is the later."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime

from core.checking.classes.sheet.cells import Row

_DATES = (
    *("%Y %m %d", "%m %d %Y", "%d %m %Y", "%m %d %y", "%d %m %y"),
    *("%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y"),
)
_CLOCKS = ("%H:%M:%S", "%H:%M", "%I:%M:%S %p", "%I:%M %p")
_STAMP = re.compile(
    r"(?:[a-z]+day,? )?(?P<date>\w+\W+\w+\W+\d+)"
    r"(?:(?:\W+|t| at )(?P<clock>\d+:[\d:]+)(?:\.\d+)? ?(?P<half>[ap]m)?.*)?"
)


def _moment(cell: str, date_form: str) -> datetime | None:
    """Return a cell's date and time. Its zone is left out, since a sheet has only one."""
    match = _STAMP.fullmatch(cell.casefold()[:80])
    if match:
        date = re.sub(r"\W+", " ", match["date"])
        clock = f"{match['clock'] or '0:00'} {match['half'] or ''}".strip()
        for clock_form in _CLOCKS:
            with suppress(ValueError):
                return datetime.strptime(f"{date} {clock}", f"{date_form} {clock_form}")
    return None


class Times:
    """Each way of reading a column's dates, such as day first or month first, that fits the most rows."""

    def __init__(self, rows: Sequence[Row], column: int | None) -> None:
        ways = [{row.line: at for row in rows if (at := _moment(row.cell(column), form))} for form in _DATES]
        most = max(map(len, ways))
        self._ways = [way for way in ways if len(way) == most]

    def latest(self, lines: Iterable[int]) -> int | None:
        """Return the line with the latest time, or None if the times do not settle it."""
        lines = list(lines)
        if not all(line in way for way in self._ways for line in lines):
            return None
        found = {max(lines, key=lambda line: (way[line], line)) for way in self._ways}
        return found.pop() if len(found) == 1 else None
