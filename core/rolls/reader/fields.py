"""Hold a file's records field by field, whether they are the rows of a grid or the lines of a printout."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from core.rolls.reader.names import Role, role_of
from core.rolls.reader.values import could_be_roll, face, joint, number
from core.text.errors import InputError, quoted
from core.text.formatting import listed

SAMPLE = 400  # values, from which the kind of a field is judged
_OPENING = 60  # records, on which a sum is tried; the rest are checked as they are read
_FEWEST_TO_COUNT = 5  # rolls such as 6, 7, 8 count up by chance


def most(test: Callable[[str], object], values: Sequence[str]) -> bool:
    """Tell whether there are values, and at least half of them pass a test."""
    return bool(values) and 2 * sum(1 for value in values if test(value)) >= len(values)


def split_cell(cell: str) -> list[str]:
    """Return the values of a cell that holds a list, such as '[6, 8, 4]'."""
    return cell.strip("[]()").replace(",", " ").split()


def holds_rolls(cell: str) -> bool:
    """Tell whether a cell could be a roll, a die or a list of rolls."""
    parts = split_cell(cell)[:SAMPLE]
    return could_be_roll(cell) or (len(parts) > 1 and all(map(could_be_roll, parts)))


def is_value(cell: str) -> bool:
    """Tell whether a cell holds figures, where a heading would hold words."""
    return number(cell) is not None or joint(cell) is not None or holds_rolls(cell)


def counts_up(values: Sequence[str]) -> bool:
    """Tell whether values number their records: 1, 2, 3, perhaps with repeats or starting again."""
    numbers = [found for found in map(number, values) if found is not None]
    if not numbers:
        return False
    steps = list(pairwise(numbers))
    if numbers[0] in (0, 1):
        return all(after - before in (0, 1) or after == numbers[0] for before, after in steps)
    return len(numbers) >= _FEWEST_TO_COUNT and all(after == before + 1 for before, after in steps)


@dataclass(eq=False)
class Field:
    """A field is one column of the records. Its cells are as they were written."""

    position: int  # from 0
    name: str
    cells: Sequence[str]

    @cached_property
    def sample(self) -> list[str]:
        """The first values that are not empty."""
        return [cell.lower() for cell in islice(filter(None, map(str.strip, self.cells)), SAMPLE)]

    @cached_property
    def opening(self) -> list[str]:
        """The values of the first records, empty or not."""
        return [self.value(record) for record in range(min(_OPENING, len(self.cells)))]

    @property
    def role(self) -> Role:
        """What the field's name says of it."""
        return role_of(self.name)

    @cached_property
    def has_numbers(self) -> bool:
        """True of a field of figures, and false of one of words."""
        return most(is_value, self.sample)

    @cached_property
    def in_range(self) -> bool:
        """True if most values could be rolls or dice."""
        return most(holds_rolls, self.sample)

    @cached_property
    def has_faces(self) -> bool:
        """True if most values could be one die."""
        return most(face, self.sample)

    @cached_property
    def is_counter(self) -> bool:
        """True if the field numbers the records, upwards or downwards."""
        return counts_up(self.sample) or self.counts_down

    @cached_property
    def counts_down(self) -> bool:
        """True if the field numbers the records from the last to the first."""
        return len(set(self.sample)) == len(self.sample) > 2 and counts_up(self.sample[::-1])

    @property
    def title(self) -> str:
        """How a message names the field: by its heading, or else by its number."""
        return quoted(self.name) if self.name else str(self.position + 1)

    def value(self, record: int) -> str:
        """Return one record's value, in lower case and with no space round it."""
        return self.cells[record].strip().lower()

    def __str__(self) -> str:
        return f"column {self.title}"


@dataclass
class Records:
    """The records of a file. Lines are counted from 0."""

    fields: list[Field]
    lines: Sequence[int]  # of each record
    other_lines: list[int]  # titles, footers and notes
    places: Callable[[int], list[slice]]  # gives where each field is in a line
    heading: int | None = None  # the line that names the fields
    separator: str | None = None  # None for spaces, and for a printout
    is_printout: bool = False
    run_on: Sequence[int] = ()  # lines that go on with a quoted cell

    @property
    def of_numbers(self) -> list[Field]:
        """The fields that hold figures."""
        return [field for field in self.fields if field.has_numbers]

    @property
    def numbered_rolls(self) -> list[Field]:
        """The fields named as one of a row of rolls, such as 'Roll 2', '2nd throw' or 'R2'."""
        found = []
        for field in self.fields:
            word, numbers = re.subn(r"#? ?\d+(?:st|nd|rd|th)?", "", field.name.lower())
            if numbers and field.sample and (word in ("", "r") or role_of(word) is Role.ROLL):
                found.append(field)
        return found

    @property
    def is_a_grid(self) -> bool:
        """False of sentences, whose words only happen to be parted by spaces."""
        if self.separator or self.heading is not None:
            return True
        return all(field.has_numbers and all(field.cells[:SAMPLE]) for field in self.fields)

    def field(self, wanted: str) -> Field:
        """Return the field that a user named by its number or its heading."""
        wanted = wanted.strip()
        for field in self.fields:
            if wanted == str(field.position + 1):
                return field
        named = [field for field in self.fields if field.name.lower() == wanted.lower()]
        if len(named) == 1:
            return named[0]
        if named:
            raise InputError(f"Several columns are called {quoted(wanted)}. Give the column's number.")
        known = listed(field.title for field in self.fields[:12])
        raise InputError(f"There is no column {quoted(wanted)}. The columns are {known}.")
