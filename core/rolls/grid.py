"""Read rolls from a table: CSV, TSV, or columns set out with spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from operator import itemgetter, methodcaller

from core.dice import Roll
from core.errors import InputError
from core.rolls import tokens
from core.rolls.columns import Column, Layout, choose, is_roll
from core.rolls.headers import FOOTERS, Hint, hint_of, words_of
from core.rolls.log import AS_TOTALS, Hints, Log, doubt

_SPACES = " "
_SEPARATORS = ("\t", ";", "|", ",", _SPACES)
_SAMPLE = 400
_WIDEST = 2_000  # characters: a longer line is a list of rolls, not a row
_SHEET_ERROR = re.compile(r"#n/a|#[\w/]+[!?]|#+")
_CHUNK = 200
_RULE = re.compile(r"[-=+|: ]+")
_WORDY = re.compile(r"[^\W\d_]{2}|[^\W\d_teb]")


def _rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    if separator == _SPACES:
        return map(str.split, lines)
    if '"' not in "".join(lines):
        return map(methodcaller("split", separator), lines)
    return _quoted_rows(lines, separator)


def _quoted_rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    """A row for each line. A cell that runs over lines leaves empty rows, so that line numbers hold."""
    reader, at = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 0
    start = 0
    while at < len(lines):
        try:
            for row in reader:
                yield row
                at += 1
                while at < start + reader.line_num:
                    yield []
                    at += 1
        except csv.Error:
            # A stray quote must not swallow the lines after it.
            yield lines[at].split(separator)
            start = at = at + 1
            rest = (lines[n] for n in range(start, len(lines)))
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)


@lru_cache(4096)
def _wordy(cell: str) -> bool:
    return bool(_WORDY.search(cell)) and not is_roll(cell) and tokens.number(cell) is None


def _is_aside(row: list[str]) -> bool:
    """A title, a heading, a comment or a footer."""
    first = next(filter(None, row), "")
    if first.startswith("#") and not _SHEET_ERROR.fullmatch(first):
        return tokens.number(first[1:]) is None
    if _wordy(first) and FOOTERS.intersection(words_of(first)):
        return True
    return any(map(_wordy, row)) and not any(tokens.number(cell) is not None or is_roll(cell) for cell in row)


def _starts_like_prose(row: list[str], numeric: set[int]) -> bool:
    return 0 in numeric and " " in row[0] and _wordy(row[0])


class _Table:
    """The shape of a table, from its first rows."""

    def __init__(self, lines: list[str], separator: str) -> None:
        self.separator = separator
        numbered = ((n, row) for n, row in enumerate(_rows(lines, separator)) if any(row))
        raw = dict(islice(numbered, _SAMPLE))
        rows = {n: [tokens.bare(cell) for cell in row] for n, row in raw.items()}
        # Weighed by their rolls, so that a few lines of notes never outvote one long line of rolls.
        widths: Counter[int] = Counter()
        for row in rows.values():
            widths[len(row)] += sum(map(is_roll, row))
        self.width, weight = widths.most_common(1)[0] if widths else (0, 0)
        full = [row for row in rows.values() if len(row) == self.width and any(map(is_roll, row))]
        self.numeric = {
            at
            for at in range(self.width)
            if 2 * sum(not _wordy(r[at]) and r[at] != "" for r in full) > len(full)
        }
        headings, self.start = self._headings(raw, rows)
        body = [row for n, row in rows.items() if n >= self.start and any(row) and not _is_aside(row)]
        self.heading_line = self.start if headings else 0
        self.named = any(hint_of(heading) in (Hint.DIE, Hint.TOTAL, Hint.ROLL) for heading in headings)
        self.width = max(self.width, len(headings))
        regular = weight >= 0.7 * widths.total() and len(full) > 1
        self.plausible = bool(body) and (self.width > 1 and (regular or self.named))
        self.single = (
            self.width == 1 and [hint_of(heading) for heading in headings] == [Hint.TOTAL] and regular
        )
        headings += [""] * self.width
        self.columns = [
            Column(at, headings[at], [row[at] if at < len(row) else "" for row in body])
            for at in range(self.width)
        ]

    def _headings(self, raw: dict[int, list[str]], rows: dict[int, list[str]]) -> tuple[list[str], int]:
        best: tuple[int, int] | None = None
        first = 0
        for n, row in rows.items():
            if not any(_wordy(cell) for at, cell in enumerate(row) if at in self.numeric or not self.numeric):
                if any(map(is_roll, row)):
                    first = n
                    break
                continue
            hints = [hint_of(cell) for cell in raw[n]]
            known = sum(hint is not Hint.NONE for hint in hints)
            if any(tokens.number(cell) is not None or (is_roll(cell) and len(cell) > 1) for cell in row):
                continue
            if self.separator == _SPACES and (known < len(row) or len(row) != self.width):
                continue
            if (
                sum(map(bool, row)) >= len(self.numeric) - 1
                and len(row) >= self.width
                and (not best or known >= best[0])
            ):
                best = known, n
        return ([cell.strip() for cell in raw[best[1]]], best[1] + 1) if best else ([], first)


def _roll_of(layout: Layout, cells: tuple[str, ...]) -> bytes | str:
    """The row's rolls, or why it has none."""
    values = [tokens.bare(cell) for cell in cells]
    if layout.singles:
        read = [tokens.as_faces if column.holds_pairs else tokens.as_total for column in layout.singles]
        found = [(value, how(value)) for how, value in zip(read, values, strict=True) if value]
        wrong = [value for value, roll in found if roll is None]
        return tokens.why_not(wrong[0], "total") if wrong else b"".join(roll or b"" for _, roll in found)
    dice, total = values[: len(layout.dice)], values[-1] if layout.total else ""
    if not any(dice):
        # Beside empty dice, a formula's total is 0.
        return b"" if total in ("", "0") else tokens.as_total(total) or tokens.why_not(total, "total")
    if len(dice) == 1:
        roll = tokens.pair(dice[0]) or tokens.joined_pair(dice[0])
        if roll is None:
            return tokens.why_not(dice[0], "faces")
    else:
        first, second = map(tokens.face, dice)
        if not first or not second:
            return tokens.why_not(dice[bool(first)], "face")
        roll = Roll(first, second)
    return (
        tokens.disagreement(roll, total[:30])
        if total and tokens.total(total) != roll.total
        else bytes([roll.code])
    )


class _Reading:
    def __init__(self, table: _Table, layout: Layout, hints: Hints) -> None:
        self._table, self._layout, self._hints = table, layout, hints
        self.log = Log(source=str(layout))
        places = [column.at for column in layout.columns]
        # With one index, itemgetter would not give a tuple.
        self._pick, self._reach = itemgetter(*places, places[0]), max(places)
        self._roll_of = cache(lambda cells: _roll_of(layout, cells[:-1]))

    def read(self, lines: list[str]) -> Log:
        table, rows = self._table, _rows(lines, self._table.separator)
        for number, row in enumerate(islice(rows, table.start), 1):
            if any(row) and number != table.heading_line:
                self.log.skip(number, "a title or note", " ".join(row).strip())
        for start in range(table.start, len(lines), _CHUNK):
            chunk = list(islice(rows, _CHUNK))
            if not self._take_all(list(filter(any, chunk))):
                for number, row in enumerate(chunk, start + 1):
                    self._take(number, row, lines[number - 1].strip())
        return self.log

    def _take_all(self, rows: list[list[str]]) -> bool:
        """The quick way, for rows that each hold a roll and nothing unusual."""
        widths = set(map(len, rows))
        if not widths or min(widths) <= self._reach or max(widths) > self._table.width:
            return False
        found = list(map(self._roll_of, map(self._pick, rows)))
        if not all(roll and isinstance(roll, bytes) for roll in set(found)):
            return False
        starts = [tokens.bare(cell) for cell in set(map(itemgetter(0), rows)) if not "0" <= cell[:1] <= "9"]
        if any(_is_aside([cell, "7"]) or _starts_like_prose([cell], self._table.numeric) for cell in starts):
            return False
        self.log.rolls += b"".join(found)  # type: ignore[arg-type]
        return True

    def _take(self, number: int, row: list[str], text: str) -> None:
        log, hints, width = self.log, self._hints, self._table.width
        cells = [tokens.bare(cell) for cell in row]
        if not any(cells) or _RULE.fullmatch(text):
            return
        found = self._roll_of(self._pick(row + [""] * width))
        aside = _is_aside(cells)
        if not aside and _starts_like_prose(cells, self._table.numeric):
            aside = isinstance(found, str) or not found or hints.notes == "skip"
            # Two faces are hardly an accident, but one number in a line of prose can be.
            if not (aside or self._layout.dice or hints.notes):
                raise doubt(number, text)
        if aside:
            log.skip(number, "a note", text)
        elif any(map(is_roll, cells[width:])) and not any(map(_wordy, cells[width - 1 :])):
            log.refuse(number, f"there are {len(row)} values, where the other rows have {width}", text, hints)
        elif isinstance(found, str):
            guessed = any(column.hint is not Hint.DIE for column in self._layout.dice[1:])
            log.refuse(number, found, text, hints, *[AS_TOTALS] * guessed)
        elif found:
            log.rolls += found
        else:
            log.skip(number, "no roll in this row", text)


def read_grid(lines: list[str], hints: Hints) -> Log | None:
    """None if the lines are not a table."""
    head = lines[: 2 * _SAMPLE]
    if hints.read_as == "keys" or max(map(len, head), default=0) > _WIDEST:
        return None
    for separator in _SEPARATORS:
        if separator != _SPACES and not any(separator in line for line in head):
            continue
        table = _Table(lines[: 50 * _SAMPLE], separator)
        if table.plausible or table.single:
            if not hints.columns and any(
                line.lstrip().startswith(("[", "(")) for line in head[table.start :][:3]
            ):
                return None
            layout = choose(table.columns, hints, table.start + 1, loose=separator == _SPACES)
            return layout and _Reading(table, layout, hints).read(lines)
    if hints.columns and hints.columns != ("1",):
        raise InputError("Columns were named, but this log is not a table.")
    return None
