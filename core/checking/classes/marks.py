"""Mark a class: judge each student's count of wins, allowing for how many students there are."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from core.checking.classes.sheet.students import ClassSheet, Count
from core.checking.mistakes import Mistake, mistakes_of
from core.game.game_rules import USUAL, GameRules
from core.game.rules import chance_of_winning

ALL_PASS = 0.95  # the least chance that a whole class of right programs passes
_MISTAKE_FITS = 0.01  # a mistake fits a count that has at least this p-value under it


@dataclass(frozen=True)
class Mark:
    """A mark is the verdict on one student. One who fails has the mistakes that would fit, best first."""

    name: str
    count: Count
    p_value: float
    fits: bool
    mistakes: Sequence[Mistake]


@dataclass(frozen=True)
class ClassMarks:
    """The marks of a class, with the sheet and the game that they are of."""

    sheet: ClassSheet
    game: GameRules
    chance: float  # of winning one game
    level: float  # the least p-value that passes
    marks: Sequence[Mark]

    @property
    def passed(self) -> list[Mark]:
        """The students whose counts fit the rules."""
        return [mark for mark in self.marks if mark.fits]

    @property
    def failed(self) -> list[Mark]:
        """The students whose counts do not."""
        return [mark for mark in self.marks if not mark.fits]

    @property
    def pooled(self) -> Count | None:
        """The sum of the counts that fit, or None if none does."""
        counts = [mark.count for mark in self.passed]
        if not counts:
            return None
        return Count(*(sum(figures) for figures in zip(*counts, strict=True)))


def level_for(students: int) -> float:
    """Return the least p-value that passes in a class of this size, by Šidák's correction."""
    return float(1 - ALL_PASS ** (1 / students))


def _mistakes_that_fit(count: Count, game: GameRules, p_if_right: float) -> list[Mistake]:
    """Return the mistakes that explain a count better than the rules do, best first."""
    fits = [(count.p_value(float(mistake.share)), mistake) for mistake in mistakes_of(game)]
    fits.sort(key=lambda fit: -fit[0])
    return [mistake for p, mistake in fits if p >= max(_MISTAKE_FITS, p_if_right)]


def marking(sheet: ClassSheet, game: GameRules = USUAL) -> Generator[float, None, ClassMarks]:
    """Mark each student in turn, yielding the share that is done, and return the marks."""
    chance = float(chance_of_winning(game=game))
    level = level_for(len(sheet.students))
    marks = []
    for student in sheet.students:
        count = student.count
        p = count.p_value(chance)
        fits = p >= level
        mistakes = [] if fits else _mistakes_that_fit(count, game, p)
        marks.append(Mark(student.name, count, p, fits, mistakes))
        yield len(marks) / len(sheet.students)
    return ClassMarks(sheet, game, chance, level, marks)


def mark_class(sheet: ClassSheet, game: GameRules = USUAL) -> ClassMarks:
    """Mark a whole class at once."""
    steps = marking(sheet, game)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            marks: ClassMarks = end.value
            return marks
