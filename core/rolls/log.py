"""A log is the rolls that were read from a file, with an account of all that was not read."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.game.dice import ROLLS, TOTALS
from core.rolls.reader.recipe import Recipe
from core.text.formatting import counted, listed

MOST_BYTES = 100_000_000  # of a file
MOST_ROLLS = 10_000_000
TOO_MANY_ROLLS = f"The log has too many rolls: the limit is {MOST_ROLLS:,}."
_SKIPS_SHOWN = 200
_LONGEST_SKIP = 200  # characters that are kept of a skipped line
_FIELDS_SHOWN = 8
# One byte holds a roll: its code where the faces are known, or else this plus its total.
TOTAL_ONLY = 100
TOTAL_OF_BYTE = bytes(ROLLS[b].total if b < len(ROLLS) else max(0, b - TOTAL_ONLY) for b in range(256))


class Skipped(NamedTuple):
    """A line, or a value in it, that was not read."""

    line: int
    reason: str
    text: str


class Marked(NamedTuple):
    """A line of the file, and the parts of it that were taken as rolls."""

    text: str
    taken: Sequence[slice]


@dataclass
class Log:
    """The rolls of a file, one to a byte, and how they were read.

    Nothing is dropped silently: every number of the file is in `rolls`, in a line that was skipped, or in a
    field that is named in `left_out`.
    """

    rolls: bytearray = field(default_factory=bytearray)
    source: str = ""  # how they were written, or in which columns
    ordered: bool = True  # or else a tally, which has only counts
    skipped: list[Skipped] = field(default_factory=list)  # the first of them
    skips: int = 0
    impossible: int = 0  # how many of the skips were values that no dice can show
    left_out: list[str] = field(default_factory=list)
    preview: list[Marked] = field(default_factory=list)
    labels: list[tuple[int, str]] = field(default_factory=list)  # each run's first roll, and its label
    label_choices: list[str] = field(default_factory=list)  # the columns that could label the rolls
    recipe: Recipe | None = None
    shape: str = ""  # the same for every file of this form
    lines: "array[int]" = field(default_factory=lambda: array("I"))  # each roll's line, counted from 1

    def skip(self, line: int, reason: str, text: str) -> None:
        """Record something that was not read. All are counted, and the first are kept to be shown."""
        self.skips += 1
        if len(self.skipped) < _SKIPS_SHOWN:
            self.skipped.append(Skipped(line, reason, text.strip()[:_LONGEST_SKIP]))

    def __len__(self) -> int:
        return len(self.rolls)

    @property
    def has_faces(self) -> bool:
        """True if both dice of every roll are known."""
        return not any(TOTAL_ONLY + total in self.rolls for total in TOTALS)

    @property
    def totals(self) -> bytearray:
        """The total of each roll, in order."""
        return self.rolls.translate(TOTAL_OF_BYTE)

    def first(self, count: int) -> list[str]:
        """Return the first rolls as text, each as '2-4' or, if only its total is known, as '6'."""
        return [str(ROLLS[b] if b < len(ROLLS) else b - TOTAL_ONLY) for b in self.rolls[:count]]

    def opening(self, count: int) -> str:
        """Return the first rolls on one line, with an ellipsis if more follow."""
        line = " ".join(self.first(count))
        return f"{line} …" if len(self) > count else line

    def __str__(self) -> str:
        kind = "with both faces" if self.has_faces else "as totals"
        sentences = [f"{counted(len(self), 'roll')}, {kind}, {self.source}."]
        if self.left_out:
            fields = self.left_out[:_FIELDS_SHOWN]
            if len(self.left_out) > _FIELDS_SHOWN:
                fields.append("more")
            sentences.append(f"Left out: {listed(fields)}.")
        if self.skips:
            sentences.append(f"Something was skipped on {counted(self.skips, 'line')}.")
        else:
            sentences.append("No line was skipped.")
        return " ".join(sentences)
