"""A lesson is a grid of working that is revealed a column at a time, and then summed in a last row."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from core.analysis.lessons.derivation import Branch, fraction_words
from core.analysis.wording import decimals, share_words
from core.stats.estimates import Estimate

HIDDEN = "?"


class Figure(NamedTuple):
    """A figure is one exact number, with a run's estimate of it if there is one.

    `working` is how the number is reached, such as "5/11". With None, the fraction in lowest terms is shown.
    """

    exact: Fraction
    working: str | None = None
    simulated: Estimate | None = None

    @property
    def fraction(self) -> str:
        """This is the working or the fraction. It is empty if that would be too long to read."""
        return fraction_words(self.exact) if self.working is None else self.working


@dataclass(frozen=True)
class Column:
    """A column is one step of a lesson. It has a figure for each row, and may have one for the last row."""

    heading: str
    words: str
    figures: list[Figure]
    total: Figure | None = None
    in_rolls: bool = False  # the figures are numbers of rolls, not chances


@dataclass(frozen=True)
class Lesson:
    """A lesson answers one question. Its steps are its columns, from the left, and then its conclusion.

    `branches` are the rows' branches, if the rows are first rolls. `games` is the size of the run beside it.
    """

    question: str
    heading: str
    names: list[str]
    columns: list[Column]
    conclusion: str
    games: int
    branches: tuple[Branch, ...] = ()

    @property
    def steps(self) -> list[str]:
        """These are the words of each step."""
        return [*(column.words for column in self.columns), self.conclusion]

    def grid(self, step: int, compare_all: bool = True) -> list[tuple[str, ...]]:
        """Return the headings and then the rows, as they stand at this step. The first step is 0.

        A run's figures stand beside each revealed column, or without `compare_all` only beside the newest.
        """
        concluded = step >= len(self.columns)
        revealed = self.columns[: step + 1]
        compared = [column for column in revealed if _has_estimates(column, concluded)]
        if not compare_all:
            compared = compared[-1:]
        texts = [[self.heading, *self.names, "All games"]]
        for column in self.columns:
            texts.append(self._exact_texts(column, column in revealed, concluded))
            if column in compared:
                texts.append(self._simulated_texts(column, concluded))
        return list(zip(*texts, strict=True))

    def _exact_texts(self, column: Column, revealed: bool, concluded: bool) -> list[str]:
        texts = [f"{column.heading},\nexact"]
        for figure in column.figures:
            texts.append(exact_words(figure, column.in_rolls, self.games) if revealed else HIDDEN)
        if column.total is None:
            texts.append("")
        elif concluded:
            texts.append(exact_words(column.total, column.in_rolls, self.games))
        else:
            texts.append(HIDDEN)
        return texts

    def _simulated_texts(self, column: Column, concluded: bool) -> list[str]:
        texts = [f"{column.heading},\nsimulated"]
        for figure in (*column.figures, column.total if concluded else None):
            if figure is None or figure.simulated is None:
                texts.append("")
            else:
                texts.append(_simulated_words(figure.simulated, column.in_rolls, self.games))
        return texts


def _has_estimates(column: Column, concluded: bool) -> bool:
    if concluded and column.total and column.total.simulated:
        return True
    return any(figure.simulated for figure in column.figures)


def rolls_words(rolls: float | Fraction, games: int) -> str:
    """Write an average number of rolls, no finer than a run of this many games can tell."""
    return f"{float(rolls):,.{decimals(games) + 1}f}"


def exact_words(figure: Figure, in_rolls: bool, games: int) -> str:
    """Write a figure as its fraction and then in the form of a run's figures, as in "5/11 = 45.5%"."""
    rounded = rolls_words(figure.exact, games) if in_rolls else share_words(figure.exact, games)
    if not figure.fraction or figure.fraction.isdigit():
        return rounded
    return f"{figure.fraction} = {rounded}"


def _simulated_words(estimate: Estimate, in_rolls: bool, games: int) -> str:
    """Write an estimate with a margin that covers its 95% interval, as in "45.1% ± 2.6"."""
    margin = max(estimate.value - estimate.low, estimate.high - estimate.value)
    if in_rolls:
        value = rolls_words(estimate.value, games)
        places = decimals(games) + 1
    else:
        value = share_words(estimate.value, games)
        places = decimals(games)
        margin *= 100
    if not margin:
        return value
    rounded_up = math.ceil(margin * 10**places) / 10**places
    return f"{value} ± {rounded_up:.{places}f}"
