"""The errors that are fit to show to a person."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show as it is."""


def quoted(text: object, most: int = 30) -> str:
    """A user's text, short enough and plain enough to stand in a message."""
    plain = "".join(c if c.isprintable() else " " for c in str(text)[: most + 1])
    return f"'{plain[:most]}…'" if len(plain) > most else f"'{plain}'"


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.55) -> str:
    """A sentence to append to a message, or nothing where no name is near."""
    nearest = get_close_matches(word[:60], list(known), n=1, cutoff=likeness)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


class RunFailed(RuntimeError):
    """A run could not go on, through no fault of its input. The message is one line, fit to show."""
