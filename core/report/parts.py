"""A report, and the parts that it is made of."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, NamedTuple, Protocol, runtime_checkable

from core.report.kinds import Kind


def is_known(value: float | None) -> bool:
    """Say whether a value is a number that can be written. None and infinity are not."""
    return value is not None and math.isfinite(value)


@dataclass(frozen=True)
class Figure:
    """One number of a result. `key` names it in CSV and JSON, and `label` everywhere else.

    An estimate has its 95% `interval`. An `exact` figure may have one too, which bounds its error.
    """

    key: str
    label: str
    kind: Kind
    value: float | None
    interval: Sequence[float] | None = None
    _: KW_ONLY
    exact: bool = False
    expected: float | None = None  # what theory says of a figure that was simulated or counted
    note: str = ""
    unknown: str = "not known"  # written in place of a value that is None or infinite
    leads: bool = False  # a leading figure gets a card in the window
    shown: bool = True  # if not, only CSV and JSON have it

    @property
    def numbers(self) -> list[float]:
        """Every number that is written for this figure."""
        numbers = (self.value, self.expected, *(() if self.exact else self.interval or ()))
        return [number for number in numbers if number is not None and is_known(number)]

    def _write(self, value: float | None) -> str:
        if value is None or not is_known(value):
            return self.unknown
        return self.kind.alike_for(self.numbers).write(value)

    @property
    def words(self) -> str:
        """The value, as it is written."""
        return self._write(self.value)

    @property
    def expected_words(self) -> str:
        """The expected value as it is written, or no text."""
        return "" if self.expected is None else self._write(self.expected)

    @property
    def certainty(self) -> str:
        """'exact', or the interval. It is empty for a plain count, and for an unknown value."""
        if self.value == math.inf and self.interval and is_known(self.interval[0]):
            return f"{self._write(self.interval[0])} or more"
        if not is_known(self.value):
            return ""
        if self.exact:
            return "exact"
        if self.interval is None:
            return ""
        if not all(map(is_known, self.interval)):
            return "too little data"
        return self.kind.alike_for(self.numbers).write_interval(*self.interval)


def alike(figures: Sequence[Figure]) -> list[Figure]:
    """Return figures that stand in one row, with one precision for each kind."""
    return [
        replace(figure, kind=figure.kind.alike_for(_numbers_of_kind(figure.kind, figures)))
        for figure in figures
    ]


def _numbers_of_kind(kind: Kind, figures: Sequence[Figure]) -> list[float]:
    return [number for figure in figures if figure.kind == kind for number in figure.numbers]


class Column(NamedTuple):
    """A column of a grid. One with no `kind` holds text, yes or no, or whole figures."""

    key: str
    label: str
    kind: Kind | None = None
    shown: bool = True  # if not, only CSV and JSON have it


Cell = str | float | Figure | None
Row = Sequence[Cell]


@dataclass(frozen=True)
class Grid:
    """Rows of cells under columns. Rows that are costly to make can be given as a function."""

    key: str
    columns: Sequence[Column]
    rows: Sequence[Row] | Callable[[], Iterable[Row]]
    _: KW_ONLY
    caption: str = ""
    shown: bool = True  # if not, only CSV and JSON have it
    most_shown: int | None = None  # rows that people are shown; CSV and JSON have them all
    in_json: bool = True

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows() if callable(self.rows) else self.rows)


@runtime_checkable
class Described(Protocol):
    """A term such as the dice, which is an object in JSON and goes by its title in CSV."""

    @property
    def title(self) -> str: ...

    def as_json(self) -> dict[str, Any]: ...


class Terms(NamedTuple):
    """All that it takes to get a result again: in `words`, and as `values` by their keys in JSON."""

    words: str = ""
    values: Mapping[str, object] = {}


@dataclass(frozen=True)
class Report:
    """All that a result says, in the order in which it is said.

    `sentences` give the answer, and `notes` what qualifies it. A `listing` is text whose lines are never
    wrapped. `sections` are reports within this one, singly or in lists, by their keys in JSON. `more_json`
    gives keys that only a program wants, and has the last word on any key. Sections that are
    `abreast` have their figures side by side on paper.
    """

    title: str
    terms: Terms = field(default_factory=Terms)
    sentences: Sequence[str] = ()
    figures: Sequence[Figure] = ()
    grids: Sequence[Grid] = ()
    notes: Sequence[str] = ()
    listing: str = ""
    sections: Mapping[str, "Report | Sequence[Report]"] = field(default_factory=dict)
    more_json: Callable[[], Mapping[str, object]] = dict
    abreast: bool = False

    def figure(self, key: str) -> Figure:
        """Return the figure with this key."""
        return {figure.key: figure for figure in self.figures}[key]

    def grid(self, key: str) -> Grid:
        """Return the grid with this key."""
        return {grid.key: grid for grid in self.grids}[key]

    @property
    def leading(self) -> list[Figure]:
        """The figures that get a card in the window."""
        return [figure for figure in self.figures if figure.leads]

    @property
    def all_sections(self) -> list["Report"]:
        """The reports within this one, in order."""
        groups = ([each] if isinstance(each, Report) else each for each in self.sections.values())
        return [section for group in groups for section in group]
