"""A log as it was understood, and the questions that stand in the way of that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from core.dice import ROLLS, TOTALS
from core.errors import InputError, quoted
from core.formatting import counted

MOST_BYTES = 100_000_000  # of a file, and of a workbook once unpacked
MOST_ROLLS = 10_000_000
READ_AS = ("totals", "faces", "keys")
NOTES = ("read", "skip")
_SKIPS_SHOWN = 200

# One byte holds a roll: its code where the faces are known, or else this plus its total.
TOTAL_ONLY = 100
_TOTAL_OF = bytes(ROLLS[b].total if b < len(ROLLS) else max(0, b - TOTAL_ONLY) for b in range(256))


@dataclass(frozen=True)
class Hints:
    """A person's answers to the reader's questions."""

    read_as: str | None = None
    columns: tuple[str, ...] = ()
    sheet: str | None = None
    notes: str | None = None  # whether lines that mix words and rolls are read or skipped
    skip_bad: bool = False


class Choice(NamedTuple):
    words: str
    flag: str
    hints: Mapping[str, object]

    def applied(self, hints: Hints) -> Hints:
        return replace(hints, **self.hints)  # type: ignore[arg-type]


AS_TOTALS = Choice("Read as totals", "--as totals", {"read_as": "totals"})
AS_FACES = Choice("Read as pairs of faces", "--as faces", {"read_as": "faces"})
AS_KEYS = Choice("Read as one key a roll", "--as keys", {"read_as": "keys"})
_READ_NOTES = Choice("Read the numbers on such lines as rolls", "--notes read", {"notes": "read"})
_SKIP_NOTES = Choice("Skip such lines", "--notes skip", {"notes": "skip"})
SKIP_BAD = Choice("Leave out what cannot be read", "--skip-bad", {"skip_bad": True})


class Question(InputError):
    """The log cannot be read without a guess. Each choice is a way out."""

    def __init__(self, cause: str, *choices: Choice) -> None:
        super().__init__(cause, *choices)
        self.cause, self.choices = cause, choices

    def __str__(self) -> str:
        ways = "".join(
            f"\n  {choice.flag}: {choice.words[0].lower()}{choice.words[1:]}" for choice in self.choices
        )
        return f"{self.cause} Correct the file, or say what to do:{ways}"


def doubt(line: int, text: str) -> Question:
    cause = f"On line {line:,}, {quoted(text.strip(), 50)} could be rolls or a note."
    return Question(cause, _READ_NOTES, _SKIP_NOTES)


class NoRolls(InputError):
    pass


class Skipped(NamedTuple):
    line: int
    reason: str
    text: str


@dataclass
class Log:
    rolls: bytearray = field(default_factory=bytearray)
    source: str = ""  # how they were written, or in which columns
    skipped: list[Skipped] = field(default_factory=list)  # the first of them
    skips: int = 0

    def skip(self, line: int, reason: str, text: str) -> None:
        self.skips += 1
        if len(self.skipped) < _SKIPS_SHOWN:
            self.skipped.append(Skipped(line, reason, text[:200]))

    def refuse(self, line: int, cause: str, text: str, hints: Hints, *other_ways: Choice) -> None:
        """Something that is no roll: a question, unless the person has said to leave such things out."""
        if not hints.skip_bad:
            raise Question(f"On line {line:,}, {cause}.", *other_ways, SKIP_BAD)
        self.skip(line, cause, text)

    def __len__(self) -> int:
        return len(self.rolls)

    @property
    def has_faces(self) -> bool:
        return not any(TOTAL_ONLY + total in self.rolls for total in TOTALS)

    @property
    def totals(self) -> bytearray:
        return self.rolls.translate(_TOTAL_OF)

    def first(self, count: int) -> list[str]:
        return [str(ROLLS[b] if b < len(ROLLS) else b - TOTAL_ONLY) for b in self.rolls[:count]]

    def __str__(self) -> str:
        skips = (
            f"{counted(self.skips, 'line')} skipped, in whole or part"
            if self.skips
            else "Nothing was skipped"
        )
        kind = "with both faces" if self.has_faces else "as totals"
        return f"{counted(len(self), 'roll')}, {kind}, {self.source}. {skips}."
