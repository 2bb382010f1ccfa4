"""One written value, and the rolls that it can stand for. A value is in lower case."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat

from core.game.dice import FACES, TOTALS, Roll
from core.rolls.log import MOST_ROLLS, TOO_MANY_ROLLS, TOTAL_ONLY
from core.text.errors import InputError, quoted

KEYS = {str(total): total for total in range(2, 10)} | {"t": 10, "e": 11, "b": 12}
CALLS = {"yo eleven": 11, "yo-leven": 11, "yo": 11, "snake eyes": 2, "ace deuce": 3, "boxcars": 12}
UNSTORED = "#formula"  # stands for a workbook's formula that has no stored value
_MONTH = "jan|feb|mar|apr|may|jun|mrz|mär|mai"
SPOILT = rf"\d\d?-(?:{_MONTH})\b|\b(?:{_MONTH})-\d\d?\b"  # what a spreadsheet makes of 2-4
_NOTE = r"(?:seven|out|point|made|set|hit|on|off|hard|easy|way|craps|natural|winner|win|loss|lose)"
# What players write after a roll. A longer note counts only where no value follows it directly.
MARK = (
    rf"(?:\ ?[-(]?\ ?{_NOTE}(?:[-\ ]?{_NOTE})*(?:\)|(?=\s*(?:[,;|!.\"]|$)))"
    r"|[-\ ]?(?:seven[-\ ])?out\b|\ (?:hard|easy|[wl])\b(?!\ ?\d|=)|(?:hw|pt|so|[hopwlx])\b)?[*!^°†✓✔]*"
)
WAY = r"(?:(?:hard|easy|soft)[-\ ]?|[hwl])"
_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,20})?(?:e[+-][0-9]{1,2})?")
_MARKED = re.compile(rf"({WAY})?([0-9]{{1,2}})(?:\.0+)?({MARK})")
PAIR = re.compile(
    rf"([0-9])(?! x\d)(?: ?(?:[-+/:x&,;_|]|and(?: an?)?) ?| )([0-9])(?: ?= ?([0-9]{{1,2}}))?{MARK}"
)


@lru_cache(4096)
def number(value: str) -> float | None:
    """As a spreadsheet may write it: 6, 06, 6.0 or 6.00E+00."""
    return float(value) if _NUMBER.fullmatch(value) else None


def face(value: str) -> int | None:
    """One die."""
    return int(found) if (found := number(value)) and found in FACES else None


@lru_cache(4096)
def total(value: str) -> int | None:
    """A total, with any mark that fits it."""
    found = number(value)
    if marked := _MARKED.fullmatch(value):
        found, marks = int(marked[2]), f"{marked[1] or ''}{marked[3]}"
        if ("out" in marks and found != 7) or (re.search(r"hard|\bhw?\b", marks) and found % 2):
            return None
    return int(found) if found and found in TOTALS else KEYS.get(value) or CALLS.get(value)


@lru_cache(4096)
def pair(value: str) -> Roll | None:
    """Two faces with a mark between them, and any total that they do make."""
    match = PAIR.fullmatch(value)
    if not match or int(match[1]) not in FACES or int(match[2]) not in FACES:
        return None
    roll = Roll(int(match[1]), int(match[2]))
    return roll if match[3] is None or int(match[3]) == roll.total else None


@lru_cache(4096)
def faces(value: str) -> Roll | None:
    """A pair, or two faces with nothing between them, as in 24."""
    marked = _MARKED.fullmatch(value)
    digits = marked[2] if marked and marked[3] and not marked[1] else f"{number(value) or 0:g}"
    return pair(value) or pair("-".join(digits))


def joined(dice: Sequence[str], written: str = "") -> str:
    """One value, such as 2-4=6, from the fields that hold a roll's dice and its total."""
    dice, written = [die.lower() for die in dice], written.lower()
    if not any(dice):
        return "" if written == "0" else written  # beside empty dice, a formula's total is 0
    both = "-".join(str((face if dice[1:] else faces)(die) or die or "?") for die in dice)
    return both if written in ("", UNSTORED, both) else f"{both}={total(written) or written}"


def tallied(value: str, count: str) -> Iterable[str]:
    """A tally's row as so many values."""
    times = number(count.lower() or "0")
    if times is None or times < 0 or times % 1 or (times and not value):
        return [f"{count} times"]
    if times > MOST_ROLLS:
        raise InputError(TOO_MANY_ROLLS)
    return repeat(value, int(times))


def as_total(value: str) -> bytes | None:
    """One roll, as a log keeps it."""
    if roll := pair(value):
        return bytes([roll.code])
    return bytes([TOTAL_ONLY + found]) if (found := total(value)) else None


def total_of(value: str) -> int | None:
    """Of a pair or a total."""
    return total(value) or (roll.total if (roll := faces(value)) else None)


def as_faces(value: str) -> bytes | None:
    """One pair, or a run of digits taken in twos."""
    if len(value) % 2 == 0 and re.fullmatch("[1-6]+", value):
        return bytes(Roll(int(a), int(b)).code for a, b in zip(value[::2], value[1::2], strict=True))
    return bytes([roll.code]) if (roll := faces(value)) else None


def as_keys(value: str) -> bytes | None:
    """A roll for each character."""
    return bytes(TOTAL_ONLY + KEYS[key] for key in value) if KEYS.keys() >= set(value) else None


@lru_cache(4096)
def is_roll(value: str) -> bool:
    """Whether it is written like a roll, a die of one, or a run of them."""
    is_run = len(value) > 4 and (as_keys(value) or as_faces(value))
    return bool(face(value) or total(value) or PAIR.fullmatch(value) or faces(value) or is_run)


def why_not(value: str, wanted: object) -> str:
    """Why the `wanted` reader, such as `as_total`, finds no roll in this."""
    dice, _, written = value.partition("=")
    if roll := pair(dice.strip()):
        return f"{roll.die1} and {roll.die2} make {roll.total}, not {written.strip()[:30]}"
    if value.endswith(" times"):
        return f"{quoted(value.removesuffix(' times'))} is not the count of a roll"
    if UNSTORED in value:
        return "a formula has no stored value. Open the workbook in a spreadsheet and save it again"
    if re.search(rf"{SPOILT}|\d{{4}}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{{4}}", value):
        return f"{quoted(dice)} is a date. A spreadsheet turns 2-4 into one, unless it is formatted as text"
    if two := re.fullmatch(r"(.+?)-(.*)", dice):
        wrong = next((die for die in map(str.strip, two.groups()) if not face(die)), dice)
        if wrong == "?":
            return "a die is missing"
        within = "" if "?" in dice else f" in {quoted(dice)}"
        return f"{quoted(wrong)}{within} is not a face of a die"
    if wanted is as_faces or PAIR.fullmatch(dice):
        return f"{quoted(dice)} is not two faces from 1 to 6"
    if wanted is as_keys:
        stray = next(key for key in value if key not in KEYS)
        return f"{quoted(stray)} in {quoted(value)} is not one of the keys 2 to 9, T, E and B"
    missed = " (is a separator missing?)" if value.isdecimal() and int(value[:4]) > 21 else ""
    return f"{quoted(value)} is not a total from 2 to 12{missed}"
