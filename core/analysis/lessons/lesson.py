"""A lesson is a grid of working that is revealed a column at a time, and then summed in a last row."""

import math
import textwrap
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from core.analysis.lessons.derivation import Branch, fraction_words
from core.report.kinds import Chance, Count
from core.report.tables import Table
from core.stats.estimates import Estimate

HIDDEN = "?"
_HEADING_WIDTH = 12  # characters in a line


class Worked(NamedTuple):
    """A fraction that has been worked out, with a run's estimate of it if there is one.

    `working` is how it is reached, such as "5/11". With None, the fraction in lowest terms is shown.
    """

    exact: Fraction
    working: str | None = None
    simulated: Estimate | None = None

    def words(self, kind: Chance | Count) -> str:
        """Write the fraction, unless it is too long to read, and then its value, as in "5/11 = 45.5%"."""
        fraction = fraction_words(self.exact) if self.working is None else self.working
        rounded = kind.write(float(self.exact))
        if not fraction or fraction.isdigit():
            return rounded
        return f"{fraction} = {rounded}"

    def brief_words(self, kind: Chance | Count) -> str:
        """Write the fraction alone, or its value if the fraction is too long to read."""
        return fraction_words(self.exact) or kind.write(float(self.exact))

    def simulated_words(self, kind: Chance | Count) -> str:
        """Write the run's estimate with a margin that covers its 95% interval, as in "45.1% ± 2.6"."""
        if self.simulated is None:
            return ""
        value, low, high = self.simulated
        margin = max(value - low, high - value)
        if not margin:
            return kind.write(value)
        if isinstance(kind, Chance):
            margin *= 100
        rounded_up = math.ceil(margin * 10**kind.places) / 10**kind.places
        return f"{kind.write(value)} ± {rounded_up:.{kind.places}f}"


@dataclass(frozen=True)
class Step:
    """One column of a lesson. It has a figure for each row, and may have one for the last row."""

    heading: str
    words: str
    kind: Chance | Count
    figures: list[Worked]
    total: Worked | None = None


@dataclass(frozen=True)
class Lesson:
    """A lesson answers one question. Its steps are its columns, from the left, and then its conclusion.

    `answer` is the figure that it explains, in a few characters. `branches` are the rows' branches, if the
    rows are first rolls.
    """

    question: str
    answer: str
    heading: str
    names: list[str]
    columns: list[Step]
    conclusion: str
    branches: tuple[Branch, ...] = ()

    @property
    def steps(self) -> list[str]:
        """The words of each step."""
        return [*(column.words for column in self.columns), self.conclusion]

    def table(self, step: int) -> Table:
        """Return the working as it stands at this step. The first step is 0.

        A run's figures stand beside the newest column that has any, which leaves room for large type.
        """
        concluded = step >= len(self.columns)
        revealed = self.columns[: step + 1]
        compared = [column for column in revealed if _has_estimates(column, concluded)][-1:]
        texts = [[self.heading, *self.names, "All games"]]
        for column in self.columns:
            texts.append(_exact_texts(column, column in revealed, concluded))
            if column in compared:
                texts.append(_simulated_texts(column, concluded))
        headings, *rows = zip(*texts, strict=True)
        return Table(headings, rows)


def _exact_texts(column: Step, revealed: bool, concluded: bool) -> list[str]:
    texts = [figure.words(column.kind) if revealed else HIDDEN for figure in column.figures]
    total = ""
    if column.total:
        total = column.total.words(column.kind) if concluded else HIDDEN
    return [textwrap.fill(column.heading, _HEADING_WIDTH), *texts, total]


def _simulated_texts(column: Step, concluded: bool) -> list[str]:
    texts = [figure.simulated_words(column.kind) for figure in column.figures]
    total = column.total.simulated_words(column.kind) if column.total and concluded else ""
    return ["Seen in\nthe run", *texts, total]


def _has_estimates(column: Step, concluded: bool) -> bool:
    if concluded and column.total and column.total.simulated:
        return True
    return any(figure.simulated for figure in column.figures)
