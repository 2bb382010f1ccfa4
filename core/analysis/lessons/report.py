"""Every figure of the lessons, as one report."""

from collections.abc import Iterator

from core.analysis.lessons.derivation import fraction_words
from core.analysis.lessons.lesson import Worked
from core.analysis.lessons.topics import LESSONS
from core.analysis.result import Analysis
from core.analysis.wording import dice_words
from core.report.kinds import COUNT, Count
from core.report.parts import Column, Grid, Report, Row, Terms
from core.text.formatting import counted

_DECIMAL = Count(places=5)  # chances and means of rolls share these columns
_COLUMNS = (
    Column("lesson", "Lesson"),
    Column("row", "Row"),
    Column("figure", "Figure"),
    Column("exact", "Exact", _DECIMAL),
    # A spreadsheet would read a fraction such as 2/9 as a date, so its two parts get a column each.
    Column("numerator", "Numerator", COUNT),
    Column("denominator", "Denominator", COUNT),
    Column("simulated", "Simulated", _DECIMAL),
    Column("low_95", "Low", _DECIMAL),
    Column("high_95", "High", _DECIMAL),
    Column("games", "Games", COUNT, shown=False),
    Column("game", "Game", shown=False),
    Column("dice", "Dice", shown=False),
)


def game_and_dice(analysis: Analysis) -> str:
    """Name the game and the dice that are explained."""
    title = analysis.game.title
    return f"{title[0].upper()}{title[1:]}. {dice_words(analysis.dice)}"


def _terms(analysis: Analysis) -> Terms:
    """Name the game and the dice, and the run that stands beside them."""
    beside = ". Run some games to see simulated figures too."
    if analysis.games:
        beside = f", beside a run of {counted(analysis.games, 'game')}, with 95% margins."
    values = {"games": analysis.games, **analysis.dice.as_term, "game": analysis.game}
    return Terms(game_and_dice(analysis) + beside, values)


def _numbers(figure: Worked) -> Row:
    exact = figure.exact
    parts = (exact.numerator, exact.denominator) if fraction_words(exact) else (None, None)
    return [float(exact), *parts, *(figure.simulated or (None, None, None))]


def _rows(analysis: Analysis) -> Iterator[Row]:
    made_with: Row = [analysis.games, analysis.game.title, analysis.dice.title]
    for title, work_out in LESSONS.items():
        lesson = work_out(analysis)
        for column in lesson.columns:
            named = list(zip(lesson.names, column.figures, strict=True))
            if column.total:
                named.append(("All games", column.total))
            for name, figure in named:
                yield [title, name, column.heading, *_numbers(figure), *made_with]


def report_of(analysis: Analysis) -> Report:
    """Return the lessons on a run's game, with a row for each of their figures."""
    return Report("the working", _terms(analysis), grids=[Grid("working", _COLUMNS, lambda: _rows(analysis))])
