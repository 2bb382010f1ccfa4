"""A class's marks, whether it handed in counts or printouts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from core.checking.claims import Claim
from core.checking.classes.printouts.hand_ins import Printouts
from core.checking.classes.sheet.source import SheetSource
from core.checking.classes.sheet.students import BadRow, Identity, Note
from core.checking.levels import level_for
from core.checking.rulings import Ruling
from core.checking.win_count import Count
from core.game.game_rules import GameRules
from core.game.rules import chance_of_winning

Source = SheetSource | Printouts


@dataclass(frozen=True)
class Mark:
    """The ruling on one student. It rests on a `claim`, or on the printout at `path` in the source."""

    name: str
    identity: Identity
    ruling: Ruling
    games: int
    feedback: str  # one sentence
    claim: Claim | None = None
    path: str = ""


class Match(NamedTuple):
    """Students whose work is alike, by their places among the marks. The words follow their names."""

    places: Sequence[int]
    words: str


@dataclass(frozen=True)
class ClassMarks:
    """The marks of a class, with the source and the game from which they can be made again."""

    source: Source
    game: GameRules
    marks: Sequence[Mark]
    bad_rows: Sequence[BadRow] = ()  # students who could not be marked. One with no printout has line 0.
    used: str = ""  # a sentence on what was read, which is always to be shown
    notes: Sequence[str] = ()
    remarks: Sequence[Note] = ()  # on who was late, or handed in twice
    matches: Sequence[Match] = ()
    left_alone: Mapping[str, str] = field(default_factory=dict)  # why each such file was, by its path

    @property
    def is_of_counts(self) -> bool:
        """True for a sheet, and False for printouts."""
        return isinstance(self.source, SheetSource)

    @property
    def chance(self) -> float:
        """The share of games that a right program wins."""
        return float(chance_of_winning(game=self.game))

    @property
    def level(self) -> float:
        """The p-value below which a count is wrong in this class."""
        return level_for(len(self.marks))

    def ruled(self, ruling: Ruling) -> list[Mark]:
        """Return the marks with this ruling."""
        return [mark for mark in self.marks if mark.ruling is ruling]

    @property
    def pooled(self) -> Count | None:
        """The sum of the counts that are not wrong, or None if there are none."""
        counts = [mark.claim.count for mark in self.marks if mark.claim and mark.ruling is not Ruling.WRONG]
        if not counts:
            return None
        return Count(*(sum(figures) for figures in zip(*counts, strict=True)))

    def with_namesakes_apart(self) -> "ClassMarks":
        """Return the same marks, with an ID or an e-mail after each name that several students have."""
        names = Counter(mark.name for mark in self.marks)
        holders = Counter(own for mark in self.marks for own in mark.identity)

        def told_apart(mark: Mark) -> Mark:
            unique = [text for heading, text in mark.identity if text and holders[heading, text] == 1]
            if names[mark.name] > 1 and unique:
                return replace(mark, name=f"{mark.name} ({unique[0]})")
            return mark

        return replace(self, marks=list(map(told_apart, self.marks)))

    def with_names_hidden(self) -> "ClassMarks":
        """Return the same marks, with a number for each student and for each file that was left alone.

        The source and the marks' paths are kept, so that a row can still open its printout.
        """
        everyone: list[Mark | BadRow] = [*self.marks, *self.bad_rows]
        numbered = [f"Student {number}" for number in range(1, len(everyone) + 1)]
        names = [each.name for each in everyone]
        alias = {name: new for name, new in zip(names, numbered, strict=True) if names.count(name) == 1}
        aliases = iter(numbered)
        return replace(
            self,
            marks=[replace(mark, name=next(aliases), identity=()) for mark in self.marks],
            bad_rows=[row._replace(name=next(aliases), identity=()) for row in self.bad_rows],
            remarks=[Note(alias.get(name, "A student"), words) for name, words in self.remarks],
            left_alone={f"File {at}": why for at, why in enumerate(self.left_alone.values(), 1)},
        )
