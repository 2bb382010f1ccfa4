"""A recipe says how to read a file: which sheet, which fields or pattern of line, and what a roll is."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from core.text.errors import InputError

READ_AS = ("totals", "faces", "keys", "tally")
NOTES = ("read", "skip")
ENDS = ("first", "last", "name", "numbered", "label")
_FLAGS_WITH_TEXT = {
    "sheet": "--sheet",
    "pattern": "--pattern",
    "read_as": "--as",
    "drop": "--drop",
    "notes": "--notes",
    "by": "--by",
}


@dataclass(frozen=True)
class Recipe:
    """What a person has said about their log. An empty recipe reads only what is proved."""

    read_as: str | None = None  # one of READ_AS
    columns: tuple[str, ...] = ()  # each by its number or its heading
    sheet: str | None = None
    notes: str | None = None  # whether lines that could be rolls or notes are read or skipped
    skip_bad: bool = False
    down: bool = False  # one column after another, where row by row is usual
    pattern: str | None = None  # such as "threw {total}"
    by: str | None = None  # the column that labels each roll
    drop: str | None = None  # one of ENDS: the part of each line that is not a roll

    def flags(self) -> list[str]:
        """Return the words that ask for this recipe on the command line."""
        words = []
        if self.columns:
            words += _flag_with("--columns", ",".join(self.columns))
        if self.down:
            words.append("--down")
        for name, flag in _FLAGS_WITH_TEXT.items():
            if getattr(self, name) is not None:
                words += _flag_with(flag, getattr(self, name))
        if self.skip_bad:
            words.append("--skip-bad")
        return words

    def as_json(self) -> dict[str, Any]:
        """Return the recipe as a record that can be stored."""
        return asdict(self) | {"columns": list(self.columns)}

    @classmethod
    def of_json(cls, record: Mapping[str, Any]) -> "Recipe":
        """Return the recipe that `as_json` stored, or raise InputError if the record is damaged."""
        try:
            recipe = cls(**{**record, "columns": tuple(record.get("columns", ()))})
            is_whole = all(isinstance(word, str) for word in recipe.flags())
        except (TypeError, AttributeError):
            is_whole = False
        if not is_whole:
            raise InputError("The stored way to read this log is damaged.")
        return recipe


def _flag_with(flag: str, value: str) -> list[str]:
    """Return a flag and its value, as one word if the value could be taken for another flag."""
    return [f"{flag}={value}"] if value.startswith("-") else [flag, value]
