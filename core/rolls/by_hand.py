"""Read rolls that are typed one at a time, at the table."""

import re
import unicodedata

from core.game.dice import Roll
from core.rolls.reader.values import FACE_RANGE, KEYS, TOTAL_RANGE, faces, pair, total
from core.text.errors import InputError, quoted

_LONGEST_ROLL = 30  # characters


def parse_throw(text: str) -> Roll | int:
    """Read one typed roll: a Roll for two faces, or an int for a total. '11' and '12' are totals."""
    plain = unicodedata.normalize("NFKC", text[:_LONGEST_ROLL]).replace("–", "-").lower()
    value = " ".join(plain.split()).strip("[]()")
    if found := pair(value) or total(value) or KEYS.get(value) or faces(value):
        return found
    raise InputError(
        f"Type both faces, each {FACE_RANGE}, like 3-4; or a total {TOTAL_RANGE}. Not {quoted(text.strip())}."
    )


def parse_rolls(text: str) -> list[Roll]:
    """Read several typed rolls, such as '3-4, 2-2'. Each must give both faces."""
    rolls = []
    for word in re.sub(r" ?[-–] ?", "-", text).replace(",", " ").split():
        if not isinstance(roll := parse_throw(word), Roll):
            raise InputError(f"Type both faces of each roll, like 3-4; {quoted(word)} is only a total.")
        rolls.append(roll)
    return rolls
