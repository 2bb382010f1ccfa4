"""The ways in which columns make rolls."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import chain, groupby, islice, repeat
from operator import itemgetter
from typing import NamedTuple

from core.rolls.log import TOTAL_OF_BYTE
from core.rolls.reader import values
from core.rolls.reader.columns import Column, side_by_side, together
from core.rolls.reader.questions import Choice, Question
from core.rolls.reader.records import SAMPLE
from core.rolls.reader.shapes import Shape, mask_of
from core.text.formatting import listed

Totals = list[tuple[int, object]]  # each after its record


class Layout(NamedTuple):
    """The columns that hold `rolls`, which follow one another unless they have `dice`."""

    rolls: Sequence[Column]
    dice: Sequence[Column] = ()  # the same columns, or their values taken in twos
    total: Column | None = None  # which the dice must make
    times: Column | None = None  # how often each roll came, in a tally
    once: Column | None = None  # records that agree in this are one roll
    down: bool = False  # the rolls go down one column and then the next
    read: Callable[[str], bytes | None] = values.as_total
    unwanted: Collection[str] = ()  # masks of values that the person has said are no rolls
    doubt: Question | None = None  # to be asked before any of it is believed

    @property
    def columns(self) -> list[Column]:
        """All that are used."""
        return [*self.rolls, *filter(None, [self.total, self.times, self.once])]

    @property
    def shapes(self) -> list[Shape]:
        """Of the lines that have anything in those columns."""
        return list(dict.fromkeys(shape for c in self.columns for shape in c.places if c.places[shape]))

    @property
    def is_lone(self) -> bool:
        """Whether all that each line offers is one number, which could be anything."""
        first, are_keys = self.rolls[0], self.read is values.as_keys
        return len(self.columns) == 1 and not (first.is_list or first.holds_pairs or are_keys)

    def entries(self) -> Iterator[tuple[int, str]]:
        """Each roll's record, and the roll as one value."""
        if not (self.dice or self.times or self.once):
            runs = [together([column]) for column in self.rolls] if self.down else [together(self.rolls)]
            return filter(itemgetter(1), chain(*(zip(run.rows(), run.read(), strict=True) for run in runs)))
        columns = [*(self.dice or self.rolls), *self.columns[len(self.rolls) :]]
        rows, fields = columns[0].rows(), side_by_side(columns)
        if not (self.times or self.once):  # a field with no partner is a fault of the last record
            return zip(
                chain(rows, repeat(columns[-1].table[-1])), map(cache(self._value), fields), strict=False
            )
        records = zip(rows, fields, strict=False)
        if self.once:
            return ((next(same)[0], self._value(row)) for row, same in groupby(records, itemgetter(1)))
        return ((at, value) for at, row in records for value in values.tallied(self._value(row), row[-1]))

    def first_totals(self) -> Totals:
        """Or the value itself, where it is no roll."""
        first: Totals = []
        for at, value in islice(self.entries(), SAMPLE):
            rolls = self.rolls_in(value[: 2 * SAMPLE])  # one value may be a long run of keys
            first += [(at, TOTAL_OF_BYTE[roll]) for roll in rolls] if rolls else [(at, value)]
        return first[:SAMPLE]

    def _value(self, fields: Sequence[str]) -> str:
        count = len(self.dice)
        return values.joined(fields[:count], fields[count] if self.total else "") if count else fields[0]

    def rolls_in(self, value: str) -> bytes | None:
        """As a log keeps them."""
        return None if self.is_unwanted(value) else self.read(value.lower())

    def is_unwanted(self, value: str) -> bool:
        """Whether it is written like one that the person has said is no roll."""
        return bool(self.unwanted) and mask_of(value.lower()) in self.unwanted

    def is_overrun_by(self, shape: Shape) -> bool:
        """Whether a row of numbers goes on past the headings, so that its cells may have slipped."""
        width = len(shape.headings) if self.dice or not self.rolls[1:] else 0
        beyond = shape.cells[width - 1 :] if width else []
        return any(cell.values for cell in beyond[1:]) and not any(cell.is_words for cell in beyond)

    def __str__(self) -> str:
        if self.dice and self.dice[0] is not self.rolls[0]:
            return "taken in twos"
        if not (self.dice or self.times or self.rolls[0].shape.is_row):
            return "written one key a roll" if self.read is values.as_keys else "written one after another"
        names = list(dict.fromkeys(map(str, self.rolls)))
        words = f"from column{'s' * (len(names) > 1)} "
        words += listed(names) if len(names) < 9 else f"{names[0]} to {names[-1]}"
        if self.times:
            return f"{words}, as often as column {self.times} says, in no order"
        if self.total:
            return f"{words}, checked against column {self.total}"
        return f"{words}, one after the other" if self.down else words


def in_doubt(rolls: Sequence[Column], cause: str, *choices: Choice) -> Layout:
    """A layout that is only a question."""
    where = rolls[0].records.where(rolls[0].table[0])
    return Layout(rolls, doubt=Question(f"From {where}, {cause}.", *choices))
