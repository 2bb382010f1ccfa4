"""Rolls that are typed one at a time, at the table."""

import re
import unicodedata

from core.game.dice import Roll
from core.rolls.reader.values import faces, pair, total
from core.text.errors import InputError, quoted


def parse_throw(text: str) -> Roll | int:
    """Two faces typed by hand, or a total alone. 11 and 12 are totals."""
    value = " ".join(unicodedata.normalize("NFKC", text[:30]).replace("–", "-").lower().split()).strip("[]()")
    if found := pair(value) or total(value) or faces(value):
        return found
    raise InputError(
        f"Type both faces, each from 1 to 6, like 3-4; or a total from 2 to 12. Not {quoted(text.strip())}."
    )


def parse_rolls(text: str) -> list[Roll]:
    """Several rolls typed by hand, each with both faces."""
    rolls = []
    for word in re.sub(r" ?[-–] ?", "-", text).replace(",", " ").split():
        if not isinstance(roll := parse_throw(word), Roll):
            raise InputError(f"Type both faces of each roll, like 3-4; {quoted(word)} is only a total.")
        rolls.append(roll)
    return rolls
