"""Gather a printout's lines of one shape into records. A line's shape is the names of its numbers."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import compress, count
from operator import itemgetter, not_

from core.rolls.reader.fields import Field, Records
from core.rolls.reader.prose import Number, numbers_in

LONGEST_LINE = 400  # characters
_MOST_SHAPES = 6
Shape = tuple[str, ...]


class Printout:
    """The numbers on each different line of a file."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.numbers: dict[str, list[Number]] = {}
        self._shapes: dict[str, Shape] = {}
        for line in set(lines):
            self.numbers[line] = numbers_in(line[:LONGEST_LINE])
            self._shapes[line] = tuple(each.name for each in self.numbers[line])

    def commonest_shapes(self) -> list[Shape]:
        """Return the shapes of the lines that have numbers, the commonest first."""
        counts = Counter(filter(None, map(self._shapes.__getitem__, self.lines)))
        return [shape for shape, _ in counts.most_common(_MOST_SHAPES)]

    def records(self, shape: Shape) -> Records:
        """Return the lines of one shape as records."""
        values = {}
        for line, numbers in self.numbers.items():
            if self._shapes[line] == shape and len(line) <= LONGEST_LINE:
                values[line] = [each.value for each in numbers]
        is_own = list(map(values.__contains__, self.lines))
        own = array("I", compress(count(), is_own))
        others = list(compress(count(), map(not_, is_own)))
        rows = list(map(values.__getitem__, compress(self.lines, is_own)))
        fields = [Field(at, name, list(map(itemgetter(at), rows))) for at, name in enumerate(shape)]
        return Records(fields, own, others, self._places, is_printout=True)

    def _places(self, at: int) -> list[slice]:
        return [each.place for each in self.numbers[self.lines[at]]]
