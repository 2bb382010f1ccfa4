"""Read the rolls that a user chooses to have thrown, for dice of any size."""

import re

from core.game.dice import SIDES, Roll
from core.rolls.by_hand import parse_rolls
from core.text.errors import InputError, quoted

_PAIR = re.compile(r"(\d{1,2})-(\d{1,2})")


def parse_chosen_rolls(text: str, sides: int) -> list[Roll]:
    """Read rolls such as '3-4, 8-2'. Only the usual dice allow short forms, since '12' may be one face."""
    if sides == SIDES:
        return parse_rolls(text)
    rolls = []
    for word in re.sub(r" ?[-–] ?", "-", text).replace(",", " ").split():
        pair = _PAIR.fullmatch(word)
        if not pair or not all(1 <= int(face) <= sides for face in pair.groups()):
            raise InputError(
                f"Type both faces of each roll, each from 1 to {sides}, like 1-2. Not {quoted(word)}."
            )
        rolls.append(Roll(int(pair[1]), int(pair[2])))
    return rolls
