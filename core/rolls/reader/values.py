"""One written value, and the rolls that it can stand for. A value is in lower case."""

import re
import unicodedata
from functools import lru_cache

from core.dice import FACES, TOTALS, Roll
from core.errors import InputError, quoted
from core.rolls.log import TOTAL_ONLY

KEYS = {str(total): total for total in range(2, 10)} | {"t": 10, "e": 11, "b": 12}
CALLS = {"yo": 11, "yo eleven": 11, "yo-leven": 11, "snake eyes": 2, "ace deuce": 3, "boxcars": 12}
UNSTORED = "#formula"  # stands for a workbook's formula that has no stored value
_MONTH = "jan|feb|mar|apr|may|jun|mrz|mär|mai"
SPOILT = rf"\d\d?-(?:{_MONTH})\b|\b(?:{_MONTH})-\d\d?\b"  # what a spreadsheet makes of 2-4
_NOTE = r"(?:seven|out|point|made|set|hit|on|off|hard|easy|way|craps|natural|winner|win|loss)"
# What players write after a roll. A longer note counts only where no value follows it directly.
MARK = (
    rf"(?:\ ?[-(]?\ ?{_NOTE}(?:[-\ ]?{_NOTE})*(?:\)|(?=\s*(?:[,;|!.\"]|$)))"
    r"|[-\ ]?(?:seven[-\ ])?out\b|\ (?:hard|easy)\b(?!\ ?\d)|(?:hw|pt|so|[hopwx])\b)?[*!^°†✓✔]*"
)
WAY = r"(?:(?:hard|easy|soft)[-\ ]?|h)"
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(?:\.[0-9]{1,20}(?:e[+-][0-9]{1,2})?)?")
_MARKED = re.compile(rf"({WAY})?([0-9]{{1,2}})({MARK})")
_PAIR = re.compile(rf"([0-9])(?: ?(?:[-+/:x&,;_|]|and(?: an?)?) ?| )([0-9])(?: ?= ?([0-9]{{1,2}}))?{MARK}")
_DAY = re.compile(r"(?:19|20)\d\d(?:[01]\d[0-3]\d)?")


@lru_cache(4096)
def number(value: str) -> float | None:
    """As a spreadsheet may write it: 6, 06, 6.0 or 6.00E+00."""
    return float(value) if _NUMBER.fullmatch(value) else None


def is_number(value: str) -> bool:
    """Zero included."""
    return number(value) is not None


def face(value: str) -> int | None:
    """One die."""
    found = number(value)
    return int(found) if found and found in FACES else None


@lru_cache(4096)
def total(value: str) -> int | None:
    """A total, with any mark that fits it."""
    found = number(value)
    if marked := _MARKED.fullmatch(value):
        found, marks = int(marked[2]), f"{marked[1] or ''}{marked[3]}"
        if ("out" in marks and found != 7) or (re.search(r"hard|\bhw?\b", marks) and found % 2):
            return None
    return int(found) if found and found in TOTALS else KEYS.get(value) or CALLS.get(value)


def is_call(value: str) -> bool:
    """Said in words, as `yo` and `hard 8` are."""
    return value in CALLS or value.startswith(("hard", "easy", "soft"))


def is_pair(value: str) -> bool:
    """Written as two faces, whether or not they are possible ones."""
    return bool(_PAIR.fullmatch(value))


def is_spoilt(value: str) -> bool:
    """Where a roll may have stood before a spreadsheet lost it."""
    return value == UNSTORED or bool(re.fullmatch(SPOILT, value))


def is_day(value: str) -> bool:
    """A year, or a date with no separators."""
    return bool(_DAY.fullmatch(value))


@lru_cache(4096)
def pair(value: str) -> Roll | None:
    """Two faces with a mark between them, and any total that they do make."""
    match = _PAIR.fullmatch(value)
    if not match or int(match[1]) not in FACES or int(match[2]) not in FACES:
        return None
    roll = Roll(int(match[1]), int(match[2]))
    return roll if match[3] is None or int(match[3]) == roll.total else None


def joined_pair(value: str) -> Roll | None:
    """Two faces with nothing between them, as in 24."""
    found = number(value)
    return Roll(*divmod(int(found), 10)) if found and found // 10 in FACES and found % 10 in FACES else None


@lru_cache(4096)
def is_roll(value: str) -> bool:
    """Whether it could be a roll, or a die of one."""
    return bool(face(value) or total(value) or is_pair(value) or joined_pair(value))


def parse_throw(text: str) -> Roll | int:
    """Two faces typed by hand, or a total alone. 11 and 12 are totals."""
    value = " ".join(unicodedata.normalize("NFKC", text[:30]).replace("–", "-").lower().split()).strip("[]()")
    if found := pair(value) or total(value) or joined_pair(value):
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


def as_total(value: str) -> bytes | None:
    """One roll, as a log keeps it."""
    if roll := pair(value):
        return bytes([roll.code])
    return bytes([TOTAL_ONLY + found]) if (found := total(value)) else None


def as_faces(value: str) -> bytes | None:
    """One pair, or a run of digits taken in twos."""
    if roll := pair(value) or joined_pair(value):
        return bytes([roll.code])
    if len(value) % 2 or not re.fullmatch("[1-6]+", value):
        return None
    return bytes(Roll(int(a), int(b)).code for a, b in zip(value[::2], value[1::2], strict=True))


def as_keys(value: str) -> bytes | None:
    """A roll for each character."""
    return bytes(TOTAL_ONLY + KEYS[key] for key in value) if KEYS.keys() >= set(value) else None


def disagreement(roll: Roll, written: str) -> str:
    """Words for a total that its faces do not make."""
    return f"{roll.die1} and {roll.die2} make {roll.total}, not {written[:30]}"


def why_not(value: str, wanted: str) -> str:
    """Why this is not the totals, face, faces or keys that were wanted."""
    if (match := _PAIR.fullmatch(value)) and match[3] and (roll := pair(f"{match[1]}-{match[2]}")):
        return disagreement(roll, match[3])
    if value == UNSTORED:
        return "a formula has no stored value. Open the workbook in a spreadsheet and save it again"
    if is_spoilt(value) or re.match(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}", value):
        return f"{quoted(value)} is a date. A spreadsheet turns 2-4 into one, unless it is formatted as text"
    if is_pair(value) or wanted == "faces":
        return f"{quoted(value)} is not two faces from 1 to 6"
    if wanted == "face":
        return f"{quoted(value)} is not a face from 1 to 6" if value else "a die is missing"
    if wanted == "keys":
        stray = next(key for key in value if key not in KEYS)
        return f"{quoted(stray)} in {quoted(value)} is not one of the keys 2 to 9, T, E and B"
    missed = " (is a separator missing?)" if value.isdecimal() and int(value[:4]) > 21 else ""
    return f"{quoted(value)} is not a total from 2 to 12{missed}"
