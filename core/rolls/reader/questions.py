"""Say what stands in the way of reading a log, and which recipes would read it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from core.rolls.log import Marked
from core.rolls.reader.recipe import Recipe
from core.text.errors import InputError
from core.text.formatting import counted, shell_word

# A way out of a doubt is a change to some fields of the recipe.
Way = dict[str, Any]
SKIP_BAD: Way = {"skip_bad": True}
SKIP_NOTES: Way = {"notes": "skip"}
READ_NOTES: Way = {"notes": "read"}


class Doubt(Exception):
    """A recipe does not settle how to read the file. The `ways` have not been tried yet."""

    def __init__(self, cause: str, *ways: Way) -> None:
        super().__init__(cause)
        self.cause = cause
        self.ways = ways


class NoRolls(InputError):
    """Nothing in the file looks like a roll."""

    def __init__(self, message: str = "No rolls were found. Write them like 6 8 4, or like 2-4 3-5.") -> None:
        super().__init__(message)


@dataclass(frozen=True)
class Shown:
    """The start of a file as it is displayed. Files of one form have the same `shape`."""

    lines: list[str] = field(default_factory=list)
    shape: str = ""


class Proposal(NamedTuple):
    """A proposal is a recipe that has been tried, with what it gave."""

    words: str
    recipe: Recipe
    rolls: int
    opening: str
    preview: list[Marked]

    @property
    def outcome(self) -> str:
        """The count and the first rolls, such as "8 rolls: 6 8 4 …"."""
        return f"{counted(self.rolls, 'roll')}: {self.opening}"

    def __str__(self) -> str:
        flags = " ".join(map(shell_word, self.recipe.flags()))
        return f"{flags}: {self.words} ({self.outcome})"


class Question(InputError):
    """The log cannot be read without a guess. The proposals are the ways out, likeliest first."""

    def __init__(self, cause: str, proposals: tuple[Proposal, ...], shown: Shown) -> None:
        super().__init__(cause, proposals, shown)
        self.cause = cause
        self.proposals = proposals
        self.shown = shown

    def __str__(self) -> str:
        if not self.proposals:
            return f"{self.cause} Correct the file."
        ways = "".join(f"\n  {proposal}" for proposal in self.proposals)
        return f"{self.cause} Correct the file, or say how to read it:{ways}"

    def as_json(self) -> dict[str, object]:
        """Return the question, and the flags and the count of rolls of each answer."""
        answers = [{"flags": each.recipe.flags(), "rolls": each.rolls} for each in self.proposals]
        return {"question": self.cause, "answers": answers}
