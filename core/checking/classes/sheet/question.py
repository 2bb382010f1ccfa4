"""The question that is asked of a sheet which does not prove its columns."""

from typing import NamedTuple

from core.checking.classes.sheet.source import SheetSource
from core.text.errors import InputError
from core.text.formatting import counted, shell_word


class Answer(NamedTuple):
    """A choice of columns that has been tried, with what it gave."""

    columns: str  # as `--columns` takes it
    words: str
    students: int
    opening: str  # the first counts

    @property
    def outcome(self) -> str:
        """How many students it reads, and their first counts."""
        return f"{counted(self.students, 'student')}: {self.opening}"

    def __str__(self) -> str:
        return f"--columns {shell_word(self.columns)}: {self.words} ({self.outcome})"


class SheetQuestion(InputError):
    """The sheet cannot be read without a guess. The likeliest answer is first."""

    def __init__(self, cause: str, answers: tuple[Answer, ...], source: SheetSource) -> None:
        super().__init__(cause, answers, source)
        self.cause = cause
        self.answers = answers
        self.source = source

    def __str__(self) -> str:
        if not self.answers:
            return f"{self.cause} Name the columns, as in --columns wins=B,games=C or wins=B,games=10000."
        return f"{self.cause} Say how to read it:" + "".join(f"\n  {answer}" for answer in self.answers)

    def as_json(self) -> dict[str, object]:
        """Return the question, and the flags and the number of students of each answer."""
        answers = [
            {"flags": ["--columns", each.columns], "words": each.words, "students": each.students}
            for each in self.answers
        ]
        return {"question": self.cause, "answers": answers}
