"""What a class sheet gives: each student's count, and the rows that could not be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.checking.win_count import Count

Identity = tuple[tuple[str, str], ...]  # the heading and the text of each column that says who a student is


@dataclass(frozen=True)
class Student:
    """One student's latest hand-in. Every student of a sheet has the same headings in `identity`."""

    name: str
    count: Count
    identity: Identity = ()


class BadRow(NamedTuple):
    """A row that could not be marked, with the cause. Lines are counted from 1."""

    line: int
    name: str
    cause: str
    identity: Identity = ()


class Note(NamedTuple):
    """A remark on a student's rows. Its words leave out the name, so that names can be hidden."""

    name: str
    words: str


class ClassSheet(NamedTuple):
    """All that was read from a sheet. Neither `notes` nor `used` names a student."""

    students: Sequence[Student]
    bad_rows: Sequence[BadRow] = ()
    notes: Sequence[str] = ()
    used: str = ""  # a sentence that says which columns were used, which is always to be shown
    columns: str = ""  # the same, as `--columns` takes it
    repeats: Sequence[Note] = ()  # who handed in more than once, and which line counts
