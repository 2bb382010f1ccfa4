"""Gather the rows that are one student's, and keep the latest."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.checking.classes.sheet.cells import Row, is_blank
from core.checking.classes.sheet.headings import Label
from core.checking.classes.sheet.people import People
from core.checking.classes.sheet.students import Note
from core.checking.classes.sheet.times import Times
from core.text.formatting import listed

_NOBODY = ("anonymous", "unknown", "0")


class _Who(NamedTuple):
    """What a row says of its student, in lower case. `keys` are e-mails and IDs, by their columns."""

    name: str
    keys: dict[int, str]
    groups: dict[int, str]

    def is_same(self, other: "_Who") -> bool:
        """Say whether two rows are one student's. A name is enough only if nothing else tells them apart."""
        if self.keys.items() & other.keys.items():
            mine, theirs = (set(re.findall(r"\w+", who.name)) for who in (self, other))
            return not mine or not theirs or bool(mine & theirs)
        mine_too, theirs_too = self.keys | self.groups, other.keys | other.groups
        differ = any(mine_too[at] != theirs_too[at] for at in mine_too.keys() & theirs_too.keys())
        return bool(self.name) and self.name == other.name and not differ


def _who(people: People, row: Row) -> _Who:
    def cells(*columns: int) -> dict[int, str]:
        texts = {at: row.cell(at).casefold() for at in columns}
        return {at: text for at, text in texts.items() if not is_blank(text) and text not in _NOBODY}

    name = " ".join(cells(*people.columns(Label.NAME)).values())
    keys = cells(*people.columns(Label.EMAIL), *people.columns(Label.ID))
    return _Who(name, keys, cells(*people.columns(Label.GROUP)))


def _by_student(people: People, rows: Sequence[Row]) -> list[list[Row]]:
    """Return each student's rows. A row that could be either of two students' is kept apart."""
    whos = {row.line: _who(people, row) for row in rows}
    students: list[list[Row]] = []
    known_by: dict[str, set[int]] = defaultdict(set)
    for row in sorted(rows, key=lambda row: -len(whos[row.line].keys)):
        who = whos[row.line]
        handles = [handle for handle in (who.name, *who.keys.values()) if handle]
        near = {at for handle in handles for at in known_by[handle]}
        same = [at for at in near if who.is_same(whos[students[at][0].line])]
        if len(same) != 1:
            same = [len(students)]
            students.append([])
        students[same[0]].append(row)
        for handle in handles:
            known_by[handle].add(same[0])
    return sorted(map(sorted, students))


def latest_rows(
    people: People, rows: Sequence[Row], is_empty: Callable[[Row], bool]
) -> tuple[list[Row], list[Note]]:
    """Return one row for each student, and a note on each who handed in more than once."""
    students = [[row for row in own if not is_empty(row)] or own[-1:] for own in _by_student(people, rows)]
    times = Times(rows if any(len(own) > 1 for own in students) else (), people.time)
    kept, notes = [], []
    for own in students:
        by_line = {row.line: row for row in own}
        by_time = times.latest(by_line)
        latest = by_line[by_time or max(by_line)]
        kept.append(latest)
        if len(own) > 1:
            often = "twice" if len(own) == 2 else f"{len(own)} times"
            why = "has the latest time" if by_time else "comes last"
            words = f"Handed in {often}, on lines {listed(by_line)}. Line {latest.line} {why}, and is marked."
            notes.append(Note(people.name_in(latest), words))
    return kept, notes
