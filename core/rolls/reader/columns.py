"""A table's columns, what each looks like, and the layouts in which some of them make rolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from core.errors import quoted
from core.formatting import listed
from core.game import POINTS
from core.rolls.reader import values
from core.rolls.reader.questions import Question
from core.rolls.reader.records import Table
from core.rolls.reader.roles import Role, role_of
from core.rolls.reader.shapes import Shape

_WIDEST = 60  # values in a cell that may each be a column


@dataclass(eq=False)
class Column:
    """One cell of every record, or the part of its values from `start` to `stop`."""

    table: Table
    cell: int
    number: int
    name: str
    role: Role
    start: int = 0
    stop: int | None = None

    def __post_init__(self) -> None:
        self.rows = [[text[at].lower() for at in self.places(shape)] for text, shape in self.table.sample]
        self.values = [value for row in self.rows for value in row]
        self.firsts = [row[0] if row else "" for row in self.rows]
        self.is_list = len(self.values) > 1.2 * sum(map(bool, self.rows))
        numbers = [n for n in map(values.number, self.firsts) if n is not None and not self.is_list]
        self.steps = [later - number for number, later in pairwise(numbers)]

    def __str__(self) -> str:
        return quoted(self.name) if self.name else str(self.number)

    def places(self, shape: Shape) -> list[slice]:
        """Where its values are in a record."""
        return shape.cells[self.cell].values[self.start : self.stop] if self.cell < len(shape.cells) else []

    def share(self, test: Callable[[str], object]) -> float:
        """Of its values, those that pass."""
        some = self.values[:2000]
        return sum(bool(test(value)) for value in some) / max(1, len(some))

    @cached_property
    def counts(self) -> bool:
        """It numbers the rows, perhaps backwards, with gaps, or afresh for each shooter."""
        if not self.name and any(map(values.PAIR.fullmatch, self.firsts)):
            return False  # as in '9-10' under '8-6', where only one dash parts two values
        steps, ups = self.steps, self.steps.count(1)
        if len(steps) < 4:
            starts = self.firsts[0] in ("0", "1") and not self.is_list and not self.start
            return starts and ups == len(steps) and bool(steps or (self.name and not self.stop))
        restarts = self.firsts[1:].count("1")
        enough = len(steps) * (1 if self.share(values.face) == 1 else 0.8)  # a die may climb by luck
        return (ups + restarts >= enough and ups > restarts) or steps.count(-1) >= enough

    @property
    def counts_down(self) -> bool:
        """As in a log that has its newest roll first."""
        return self.counts and 2 * self.steps.count(-1) > len(self.steps)

    @cached_property
    def is_background(self) -> bool:
        """It hardly changes, like a shooter's number or a bet, or it comes and goes like the point."""
        if self.role in (Role.DIE, Role.TOTAL):
            return False
        has_gaps = not self.firsts[0] and self.firsts.count("") > 0.2 * len(self.firsts)
        is_point = has_gaps and self.share(lambda value: values.total(value) in POINTS) == 1
        has_few = len(self.values) > 9 and len(set(self.values)) <= 2
        return is_point or has_few or (len(self.steps) > 4 and set(self.steps) <= {0, 1})

    @property
    def holds_faces(self) -> bool:
        """One die in each record."""
        return self.role is Role.DIE or (self.share(values.face) > 0.8 and not self.is_list)

    @cached_property
    def holds_pairs(self) -> bool:
        """Both dice in one value, in each record."""
        return self.share(values.faces) > 0.6 and self.share(values.total) < 0.7 and not self.is_list


def _parted(whole: Column) -> list[Column]:
    """A cell that nearly always has the same few values, or that starts by counting, is several columns."""
    lengths, shape = [len(row) for row in whole.rows if row], whole.table.sample[0][1]
    if not whole.is_list or (len(whole.rows) == 1 and not (shape.words or shape.cells[1:])):
        return [whole]
    usual = mode(lengths)
    # A few long rows are hands, whose columns would show patterns by chance.
    is_long = usual > min(_WIDEST, 2 * len(lengths))
    regular = usual * lengths.count(usual) >= 0.7 * len(whole.values) and not is_long
    shift, width = 0 if shape.is_row else 1, usual if regular else min(_WIDEST, *lengths)
    stops = enumerate([*range(1, width), None])
    parts = [
        replace(whole, number=whole.number + shift * start, start=start, stop=stop) for start, stop in stops
    ]
    is_numbered = width > 1 and len(lengths) > 1 and parts[0].counts and whole.share(values.face) < 1
    return parts if regular or is_numbered else [whole]


def columns_of(table: Table) -> list[Column]:
    """Every column, with its sample."""
    text, widest = max(table.sample, key=lambda record: len(record[1].cells))
    columns = []
    for at, cell in enumerate(widest.cells):
        name = "".join(table.headings[at : at + 1]) if widest.is_row else text[cell.name]
        role = role_of(name) if widest.is_row else cell.role
        columns += _parted(Column(table, at, cell.number, name, role))
    return columns


class Layout(NamedTuple):
    """The columns that hold `rolls`: the dice of one roll, or else rolls that follow one another."""

    rolls: Sequence[Column]
    are_dice: bool = False
    total: Column | None = None  # which the dice must make
    times: Column | None = None  # how often each roll came, in a tally
    once: Column | None = None  # records that agree in this are one roll
    down: bool = False  # the rolls go down one column and then the next
    doubt: Question | None = None  # to be asked before any of it is believed

    @property
    def table(self) -> Table:
        """That the columns are of."""
        return self.rolls[0].table

    @property
    def columns(self) -> list[Column]:
        """All that are used."""
        return [*self.rolls, *filter(None, [self.total, self.times, self.once])]

    def places(self, shape: Shape) -> list[slice]:
        """Of a record's fields. Where each column has one, several values in it make one that is no roll."""
        each = [column.places(shape) for column in self.columns]
        if self.are_dice or self.times or self.once or self.down:
            return [slice(found[0].start, found[-1].stop) if found else slice(0) for found in each]
        return [place for found in each for place in found]

    def is_overrun_by(self, shape: Shape) -> bool:
        """Whether a row of numbers goes on past the headings, so that its cells may have slipped."""
        beyond = shape.cells[len(self.table.headings) :] if self.table.headings and not shape.words else []
        return any(cell.values for cell in beyond) and (self.are_dice or len(self.rolls) == 1)

    def values(self, fields: Sequence[str]) -> list[str]:
        """The rolls in a record with these fields, each as one value."""
        fields, count = [field.lower() for field in fields], len(self.rolls)
        if self.are_dice:
            return [values.joined(fields[:count], fields[count] if self.total else "")]
        return fields[:count] if self.times or self.once else fields

    def __str__(self) -> str:
        names = list(dict.fromkeys(map(str, self.rolls)))
        words = f"from column{'s' * (len(names) > 1)} "
        words += listed(names) if len(names) < 9 else f"{names[0]} to {names[-1]}"
        if self.times:
            return f"{words}, as often as column {self.times} says, in no order"
        if self.total:
            return f"{words}, checked against column {self.total}"
        return f"{words}, one after the other" if self.down else words
