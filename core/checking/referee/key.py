"""A key says what each shape of line means: which of its numbers are a roll, and what it announces."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.text.errors import InputError
from core.text.formatting import listed


class Places(NamedTuple):
    """Where a line has its roll. Its numbers are counted from 0, and a single face is one die of two."""

    faces: tuple[int, ...] = ()
    total: int | None = None

    @property
    def all(self) -> tuple[int, ...]:
        """Every place that the roll takes up."""
        return self.faces if self.total is None else (*self.faces, self.total)


NO_ROLL = Places()


def _named(places: tuple[int, ...]) -> str:
    return f"number{'s' if len(places) > 1 else ''} {listed(place + 1 for place in places)}"


@dataclass(frozen=True)
class Meaning:
    """What the lines of one shape are taken to mean."""

    roll: Places = NO_ROLL
    won: bool | None = None  # None if they announce neither a win nor a loss
    ignored: bool = False  # their numbers are no part of the game, and are not checked

    def words(self, numbers: int = 1) -> str:
        """Return the meaning as a user reads it, for a line with this many numbers."""
        if self.ignored:
            return "Ignore its numbers"
        parts = []
        if self.roll.all:
            kinds = {0: "a roll", 1: "one die", 2: "two dice"}
            what = "two dice and their total" if len(self.roll.all) == 3 else kinds[len(self.roll.faces)]
            parts.append(what if len(self.roll.all) == numbers else f"{what} ({_named(self.roll.all)})")
        if self.won is not None:
            parts.append("a win" if self.won else "a loss")
        return ", then ".join(parts).capitalize() or "No roll or result"


Settled = Mapping[str, Meaning]  # the meanings that a user has chosen, by shape


@dataclass(frozen=True)
class Entry:
    """One shape in a key. In `shape`, # stands for a number, and … for the rest of a line that is a list."""

    shape: str
    sample: str
    lines: tuple[int, ...]  # counted from 1
    numbers: int  # in each line
    meaning: Meaning
    choices: tuple[Meaning, ...]  # the meanings that it could be given, with its own among them
    is_settled: bool  # by the user
    note: str  # what its other numbers were found to be, such as "the point"
    is_doubted: bool  # the ruling is unsure because of this shape

    @property
    def words(self) -> str:
        """Its meaning as a user reads it."""
        return self.meaning.words(self.numbers)


def settled_as_json(settled: Settled) -> dict[str, Any]:
    """Return a settled key as a record that can be stored."""
    return {
        shape: {
            "faces": list(meaning.roll.faces),
            "total": meaning.roll.total,
            "won": meaning.won,
            "ignored": meaning.ignored,
        }
        for shape, meaning in settled.items()
    }


def settled_of_json(record: Mapping[str, Any]) -> dict[str, Meaning]:
    """Return the key that `settled_as_json` stored, or raise InputError if the record is damaged."""
    try:
        return {shape: _meaning_of_json(meaning) for shape, meaning in record.items()}
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError("The stored key to this printout is damaged.") from None


def _meaning_of_json(record: Mapping[str, Any]) -> Meaning:
    roll = Places(tuple(record["faces"]), record["total"])
    are_places = all(isinstance(place, int) and place >= 0 for place in roll.all)
    if not are_places or len(roll.faces) > 2 or record["won"] not in (True, False, None):
        raise ValueError(record)
    return Meaning(roll, record["won"], bool(record["ignored"]))
