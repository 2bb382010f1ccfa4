"""A table's columns, what each looks like, and the ways in which some of them make rolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from core.dice import Roll
from core.errors import quoted
from core.formatting import listed
from core.rolls.reader import values
from core.rolls.reader.records import Table
from core.rolls.reader.roles import Role, role_of
from core.rolls.reader.shapes import Shape

_WIDEST = 60  # values in a cell that may each be a column
_ALL = slice(None)


@dataclass(eq=False)
class Column:
    """One cell of every record, or a `part` of its values. `rows` are its values in the table's sample."""

    cell: int
    part: slice
    number: int
    name: str
    role: Role
    rows: list[list[str]] = field(default_factory=list)

    def __str__(self) -> str:
        return quoted(self.name) if self.name else str(self.number)

    def places(self, shape: Shape) -> list[slice]:
        """Where its values are. Words in their stead count as one, so that they are not passed over."""
        if self.cell >= len(shape.cells):
            return []
        cell = shape.cells[self.cell]
        words = [cell.place] if cell.place.stop > cell.place.start else []
        return (cell.values or words)[self.part]

    @cached_property
    def values(self) -> list[str]:
        """All in the sample."""
        return [value for row in self.rows for value in row]

    @cached_property
    def firsts(self) -> list[str]:
        """One for each record, empty where it has none."""
        return [row[0] if row else "" for row in self.rows]

    def share(self, test: Callable[[str], object]) -> float:
        """Of its values, those that pass."""
        some = self.values[:2000]
        return sum(bool(test(value)) for value in some) / max(1, len(some))

    @cached_property
    def is_list(self) -> bool:
        """Whether its records tend to hold several values."""
        return len(self.values) > 1.2 * sum(map(bool, self.rows))

    @cached_property
    def steps(self) -> list[float]:
        """From each number to the next."""
        numbers = [n for value in self.firsts if (n := values.number(value)) is not None]
        return [] if self.is_list else [b - a for a, b in pairwise(numbers)]

    @cached_property
    def counts(self) -> bool:
        """It numbers the rows, perhaps backwards, with gaps, or afresh for each shooter."""
        steps = self.steps
        if len(steps) < 4:
            starts = values.number(self.firsts[0]) in (0, 1) and not self.is_list
            return bool(steps or (self.name and self.part == _ALL)) and starts and set(steps) <= {1}
        ups, restarts = steps.count(1), sum(values.number(value) == 1 for value in self.firsts[1:])
        return (ups + restarts >= 0.8 * len(steps) and ups > restarts) or steps.count(-1) >= 0.8 * len(steps)

    @property
    def creeps(self) -> bool:
        """It hardly changes, like a shooter's or a table's number."""
        return len(self.steps) > 4 and set(self.steps) <= {0, 1}

    @cached_property
    def holds_faces(self) -> bool:
        """One die in each record."""
        return self.role is Role.DIE or (self.share(values.face) > 0.85 and not self.is_list)

    @cached_property
    def holds_pairs(self) -> bool:
        """Both dice in one value, in each record."""
        joined = self.share(values.joined_pair) > 0.7 and self.share(values.total) < 0.7
        return (joined or self.share(values.is_pair) > 0.5) and not self.is_list


def _filled(column: Column, table: Table) -> Column:
    column.rows = [[text[place].lower() for place in column.places(shape)] for _, text, shape in table.sample]
    return column


def _parted(whole: Column, table: Table) -> list[Column]:
    """A cell that nearly always has the same few values is that many columns."""
    lengths = [len(row) for row in whole.rows if row]
    usual = max(set(lengths), key=lambda n: n * lengths.count(n), default=0)
    regular = usual * lengths.count(usual) >= 0.7 * len(whole.values) and usual <= _WIDEST
    alone = len(lengths) == 1 and not table.shapes[0].words and len(table.shapes[0].cells) == 1
    if not whole.is_list or alone:
        return [whole]
    width = usual if regular else 2
    parts = [slice(n, n + 1 if n < width - 1 else None) for n in range(width)]
    shift = 0 if table.is_delimited else 1
    found = [
        _filled(replace(whole, part=part, number=whole.number + shift * n), table)
        for n, part in enumerate(parts)
    ]
    numbered = (
        found[0].counts
        and all(len(row) > 1 for row in whole.rows)
        and (len(lengths) > 2 or whole.share(values.face) < 1)
    )
    return found if regular or numbered else [whole]


def columns_of(table: Table) -> list[Column]:
    """Every column, with its sample."""
    _, text, widest = max(table.sample, key=lambda record: len(record[2].cells))
    found = []
    for at, cell in enumerate(widest.cells):
        name, role = (
            " ".join(text[: cell.place.start].split()[-1:]).strip("\"'{[(:=#, ") * bool(cell.before),
            cell.role,
        )
        if table.is_delimited:
            name = table.headings[at] if at < len(table.headings) else ""
            role = role_of(name)
        elif cell.before and not name:
            name = cell.before[-1]
        found += _parted(_filled(Column(at, _ALL, cell.number, name, role), table), table)
    return found


class Layout(NamedTuple):
    """`dice` (two columns of faces, or one of pairs) with a `total` to check; or `runs` of rolls."""

    dice: Sequence[Column] = ()
    total: Column | None = None
    runs: Sequence[Column] = ()
    down: bool = False  # the runs go down one column and then the next
    times: Column | None = None  # how often each roll came, in a tally
    once: Column | None = None  # records that agree in this are one roll

    @property
    def rolls(self) -> Sequence[Column]:
        """The columns that hold them."""
        return self.dice or self.runs

    @property
    def columns(self) -> list[Column]:
        """All that are used."""
        return [*self.rolls, *filter(None, [self.total, self.times, self.once])]

    def __str__(self) -> str:
        names = list(dict.fromkeys(map(str, self.rolls)))
        which = listed(names) if len(names) < 9 else f"{names[0]} to {names[-1]}"
        words = f"from column{'s' * (len(names) > 1)} {which}"
        if self.times:
            return f"counted {words} and {self.times}, in no order"
        if self.total:
            return f"{words}, checked against column {self.total}"
        return f"{words}, one after the other" if self.down else words


def roll_in(dice: Sequence[str]) -> Roll | None:
    """Of two faces, or of one value that holds both."""
    if len(dice) == 1:
        return values.pair(dice[0]) or values.joined_pair(dice[0])
    first, second = map(values.face, dice)
    return Roll(first, second) if first and second else None


def agreement(dice: Sequence[Column], total: Column) -> float:
    """The share of records in which these dice make that total."""
    rolls = map(roll_in, zip(*(column.firsts for column in dice), strict=True))
    made = [
        roll and roll.total == values.total(value) for roll, value in zip(rolls, total.firsts, strict=True)
    ]
    return sum(map(bool, made)) / len(made)
