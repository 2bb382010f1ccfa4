"""A column of values, and what it looks like."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress, cycle, islice, pairwise, repeat, zip_longest
from operator import call, getitem, itemgetter

from core.game.dice import TOTALS
from core.game.rules import POINTS
from core.rolls.reader import values
from core.rolls.reader.records import SAMPLE, Records
from core.rolls.reader.roles import Role
from core.rolls.reader.shapes import BREAKS, Shape
from core.text.errors import quoted


def _span(places: list[slice]) -> slice:
    return slice(places[0].start, places[-1].stop) if places else slice(0)


@dataclass(eq=False)
class Column:
    """The values at these `places` of a table's records."""

    records: Records
    table: list[int]
    number: int
    name: str
    role: Role
    places: dict[Shape, list[slice]]
    turns: tuple[bool, ...] = ()  # where a run has several fields that alternate, which of them it takes

    def __post_init__(self) -> None:
        texts, shapes = self.records.texts, self.records.shapes
        self.shape = shapes[self.table[0]]
        self.lengths = [len(self.places[shapes[at]]) for at in self.table[:SAMPLE]]
        self.is_list = not self.turns and sum(self.lengths) > 1.2 * sum(map(bool, self.lengths))
        # Unless it is a run, each record has one field, be it empty or crowded.
        self.is_run = bool(self.turns or self.is_list)
        self.spans = self.places if self.is_run else {s: [_span(each)] for s, each in self.places.items()}
        self.fields = [field.lower() for field in islice(self.read(), SAMPLE)]
        self.values = list(filter(None, self.fields))
        # The punctuation just before its values.
        spots = zip(islice(self.rows(), 60), self.spots(), strict=False)
        self.marks = {texts[at][: place.start].rstrip()[-1:] for at, place in spots}
        self.is_apart, self.is_bracketed = self.marks <= BREAKS, self.marks <= set("([")
        numbers = [n for n in map(values.number, self.values) if n is not None and not self.is_list]
        self.steps = [later - number for number, later in pairwise(numbers)]

    def __str__(self) -> str:
        return quoted(self.name) if self.name else str(self.number)

    def _places(self) -> Iterator[list[slice]]:
        return map(self.spans.__getitem__, map(self.records.shapes.__getitem__, self.table))

    def rows(self) -> Iterator[int]:
        """Each field's record."""
        if not self.is_run:
            return iter(self.table)
        rows = chain.from_iterable(map(repeat, self.table, map(len, self._places())))
        return compress(rows, cycle(self.turns or [True]))

    def spots(self) -> Iterator[slice]:
        """Each field's place in its record."""
        return compress(chain.from_iterable(self._places()), cycle(self.turns or [True]))

    def read(self) -> Iterator[str]:
        """Each field, as it is written."""
        return map(getitem, map(self.records.texts.__getitem__, self.rows()), self.spots())

    def specimens(self) -> "Column":
        """The same column in one record of each shape, which shows every way in which it is written."""
        return replace(self, table=sorted(map(self.records.specimens.__getitem__, self.places)))

    def share(self, test: Callable[[str], object]) -> float:
        """Of its first values, those that pass."""
        return sum(map(bool, map(test, self.values))) / max(1, len(self.values))

    def holds(self, test: Callable[[str], object]) -> bool:
        """Whether it has values, and its first ones all pass."""
        return self.share(test) == 1

    def holds_throughout(self, test: Callable[[str], object]) -> bool:
        """The same, but to the end of the log. The start of a sorted one is no guide."""
        return self.holds(test) and all(test(value.lower()) for value in set(self.read()) if value)

    @cached_property
    def counts(self) -> bool:
        """It numbers the rows, perhaps backwards, with gaps, or afresh for each shooter."""
        steps, ups, restarts = self.steps, self.steps.count(1), self.values[1:].count("1")
        if len(steps) < 4 or self.share(values.PAIR.fullmatch):
            return self.fields[0] in ("0", "1") and ups == len(self.values) - 1 and bool(steps or self.name)
        # Someone may list every roll in order: then a die goes round, and the totals climb and drop back.
        if self.holds(values.face) and {step for step in steps if step < 0} == {-5}:
            return False
        enough = len(steps) * (1 if self.holds(values.face) or self.holds(values.total) else 0.8)
        return (ups + restarts >= enough and ups > restarts) or steps.count(-1) >= enough

    @cached_property
    def is_background(self) -> bool:
        """It hardly changes, like a shooter's number or a bet, or it comes and goes like the point."""
        is_point = not self.fields[0] and all(values.total(value) in POINTS for value in self.values)
        count, different = len(self.values), len(set(self.values))
        has_few = (different == 1 and count > 3) or (different == 2 and count > 9)
        return is_point or has_few or (len(self.steps) > 4 and set(self.steps) <= {0, 1})

    @property
    def holds_faces(self) -> bool:
        """One die in each field."""
        return self.role is Role.DIE or (self.share(values.face) > 0.8 and not self.is_list)

    @property
    def holds_pairs(self) -> bool:
        """Both dice in each field."""
        return self.share(values.faces) > 0.6 and self.share(values.total) < 0.7

    @property
    def lists_the_totals(self) -> bool:
        """From 2 to 12, as a chart or a tally does."""
        return self.values == list(map(str, TOTALS))

    def in_turns(self, count: int) -> list["Column"]:
        """Its values dealt out to so many columns."""
        turns = [tuple(at == turn for at in range(count)) for turn in range(count)]
        return [replace(self, number=self.number + n, turns=each) for n, each in enumerate(turns)]

    def measures(self, hands: "Column") -> bool:
        """Whether it says how many values each row of another column has."""
        return hands.is_list and len(self.fields) > 1 and self.fields == list(map(str, hands.lengths))


def together(columns: Sequence[Column]) -> Column:
    """As one column, row by row."""
    first = columns[0]
    if len(columns) == 1 and not first.turns and max(map(len, first.places.values())) == 1:
        return first
    starts = defaultdict[Shape, dict[int, slice]](dict)
    for shape, places in chain(*(column.places.items() for column in columns)):
        starts[shape] |= {place.start: place for place in places}
    tables = {column.table[0]: column.table for column in columns}
    table = first.table if len(tables) == 1 else sorted(chain(*tables.values()))
    in_order = {shape: [each[start] for start in sorted(each)] for shape, each in starts.items()}
    turns = tuple(map(any, zip(*(column.turns for column in columns), strict=False)))
    return replace(first, table=table, places=in_order, turns=turns or (True,))


def side_by_side(columns: Sequence[Column]) -> Iterator[tuple[str, ...]]:
    """All their fields, one from each at a time."""
    records, table = columns[0].records, columns[0].table
    if len(columns) == 1 or any(column.is_run or column.table is not table for column in columns):
        return zip_longest(*(column.read() for column in columns), fillvalue="")
    # The same, in half the time.
    getters = {shape: itemgetter(*(c.spans[shape][0] for c in columns)) for shape in columns[0].spans}
    shapes, texts = map(records.shapes.__getitem__, table), map(records.texts.__getitem__, table)
    return map(call, map(getters.__getitem__, shapes), texts)


def agreement(dice: Sequence[Column], total: Column) -> float:
    """The share of the first records in which the dice make the total."""
    rows = list(zip(total.fields[:60], *(column.fields for column in dice), strict=False))
    return sum(bool(made and values.pair(values.joined(faces, made))) for made, *faces in rows) / len(rows)


def are_fields(parts: list[Column]) -> bool:
    """Whether one of these counts, repeats the other or is the total of the others, as rolls would not."""
    first, last = parts[0], parts[-1]
    if len(last.values) < 3 or len(set(first.values)) == 1:
        return False
    changes = sum(one != other for one, other in pairwise(first.values))
    is_echo = len(parts) == 2 and first.values == last.values and 2 * changes > len(first.values)
    return first.counts or is_echo or max(agreement(parts[1:], first), agreement(parts[:-1], last)) > 0.9
