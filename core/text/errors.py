"""The errors whose messages are shown to the user, and the helpers that word them."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The user's input is bad. The message names the cause and is fit to show as it is."""


def quoted(text: object, most: int = 30) -> str:
    """Put a user's text in quotes for a message, cut to `most` characters and with nothing unprintable."""
    plain = "".join(c if c.isprintable() else " " for c in str(text)[: most + 1])
    return f"'{plain[:most]}…'" if len(plain) > most else f"'{plain}'"


def did_you_mean(word: str, known: Iterable[str], likeness: float = 0.55) -> str:
    """Return " Did you mean 'x'?" for the nearest known name, or an empty string if none is near."""
    nearest = get_close_matches(word[:60], list(known), n=1, cutoff=likeness)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


class RunFailed(RuntimeError):
    """A run could not go on, through no fault of its input. The message is one line, fit to show."""
