"""What a class sheet gives: each student's count, and the rows that could not be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.stats.binomial import p_value
from core.stats.estimates import Estimate, wilson

Identity = tuple[tuple[str, str], ...]  # the heading and the text of each column that says who a student is


class Count(NamedTuple):
    """A count of wins. If it came from a rounded percentage, it may be anywhere from `fewest` to `most`."""

    wins: int
    games: int
    fewest: int
    most: int

    @classmethod
    def exactly(cls, wins: int, games: int) -> "Count":
        """Make a count that was not rounded."""
        return cls(wins, games, wins, wins)

    @property
    def is_rounded(self) -> bool:
        """Say whether more than one number of wins would have been written the same way."""
        return self.fewest < self.most

    @property
    def share(self) -> Estimate:
        """Return the share of games won, with a 95% interval that is widened by any rounding."""
        low = wilson(self.fewest, self.games).low
        high = wilson(self.most, self.games).high
        return Estimate(self.wins / self.games, low, high)

    def p_value(self, chance: float) -> float:
        """Return the two-sided p-value at this chance of winning. Rounding gets the benefit of the doubt."""
        likeliest = int((self.games + 1) * chance)
        return p_value(min(max(likeliest, self.fewest), self.most), self.games, chance)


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
