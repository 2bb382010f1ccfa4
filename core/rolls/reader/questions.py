"""What stands in the way of reading a log, and the ways round it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from core.rolls.log import Log
from core.text.errors import InputError
from core.text.formatting import counted

READ_AS = ("totals", "faces", "keys", "tally")
NOTES = ("read", "skip")
_MOST_TRIES = 16


@dataclass(frozen=True)
class Answers:
    """What a person has said about their log."""

    read_as: str | None = None
    columns: tuple[str, ...] = ()
    sheet: str | None = None
    notes: str | None = None  # whether lines that may be rolls or notes are read or skipped
    skip_bad: bool = False
    down: bool = False  # one column after another, where row by row is usual


class Choice(NamedTuple):
    """One answer. `gives` is what came of trying it."""

    words: str
    flag: str
    answers: Mapping[str, object]
    gives: str = ""

    def applied(self, answers: Answers) -> Answers:
        """The answers so far, and this one."""
        return replace(answers, **self.answers)  # type: ignore[arg-type]

    def then(self, other: "Choice") -> "Choice":
        """Both at once."""
        words = f"{self.words}, and {other.words[0].lower()}{other.words[1:]}"
        return Choice(words, f"{self.flag} {other.flag}", {**self.answers, **other.answers})


AS_TOTALS = Choice("Read as totals", "--as totals", {"read_as": "totals"})
AS_FACES = Choice("Read as pairs of faces", "--as faces", {"read_as": "faces"})
AS_KEYS = Choice("Read as one key a roll", "--as keys", {"read_as": "keys"})
AS_TALLY = Choice("Read as a tally of counts", "--as tally", {"read_as": "tally"})
DOWN = Choice("Read down the columns", "--down", {"down": True})
READ_NOTES = Choice("Read them as rolls", "--notes read", {"notes": "read"})
SKIP_NOTES = Choice("Skip them", "--notes skip", {"notes": "skip"})
SKIP_BAD = Choice("Leave out what cannot be read", "--skip-bad", {"skip_bad": True})


class Question(InputError):
    """The log cannot be read without a guess. Each choice is a way out."""

    def __init__(self, cause: str, *choices: Choice) -> None:
        super().__init__(cause, *choices)
        self.cause, self.choices = cause, choices

    def __str__(self) -> str:
        if not self.choices:
            return f"{self.cause} Correct the file."
        ways = (f"\n  {c.flag}: {c.words[0].lower()}{c.words[1:]} ({c.gives})" for c in self.choices)
        return f"{self.cause} Correct the file, or say what to do:{''.join(ways)}"


class NoRolls(InputError):
    """Nothing in the text looks like a roll."""


def with_tried_answers(read: Callable[[Answers], Log], answers: Answers) -> Log:
    """The log, or a question whose every choice is known to give one."""
    try:
        return read(answers)
    except Question as question:
        cause, pending = question.cause, list(question.choices)
    working: dict[bytes, Choice] = {}
    for choice in islice(pending, _MOST_TRIES):  # which grows where an answer leads to another question
        try:
            log = read(choice.applied(answers))
        except Question as further:
            new = [each for each in further.choices if not each.answers.keys() & choice.answers.keys()]
            pending += map(choice.then, new)
        except InputError:
            continue
        else:
            gives = f"{counted(len(log), 'roll')}: {log.opening(8)}"
            working.setdefault(bytes(log.rolls), choice._replace(gives=gives))
    raise Question(cause, *working.values())
