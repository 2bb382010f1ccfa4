"""Say which rolls a written value stands for. A value is in lower case, with no space round it.

The range of a die comes from `FACES` and `TOTALS` alone. The patterns here match any figures.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from core.game.dice import FACES, TOTALS, TOTALS_IN_WORDS, Roll
from core.rolls.log import TOTAL_ONLY
from core.text.errors import quoted
from core.text.workbooks import UNSTORED

KEYS = dict(zip("23456789teb", TOTALS, strict=False))
CALLS = {"yo eleven": 11, "yo-leven": 11, "yo": 11, "snake eyes": 2, "ace deuce": 3, "boxcars": 12}
FACE_RANGE = f"from {FACES[0]} to {FACES[-1]}"
TOTAL_RANGE = f"from {TOTALS[0]} to {TOTALS[-1]}"
_IN_WORDS = {word: total for total, word in TOTALS_IN_WORDS.items()}

_NOTE = r"(?:seven|out|point|made|set|hit|on|off|hard|easy|way|craps|natural|winner|win|loss|lose)"
# Players write these after a roll. A longer note counts only where no value follows it directly.
MARK = (
    rf"(?: ?[-(]? ?{_NOTE}(?:[- ]?{_NOTE}){{0,3}}(?:\)|(?=\s*(?:[,;|!.\"]|$)))"
    r"|[- ]?(?:seven[- ])?out\b| (?:hard|easy|[wl])\b(?! ?\d|=)|(?:hw|pt|so|[hopwlx])\b)?[*!^°†✓✔]*"
)
WAY = r"(?:(?:hard|easy|soft)[- ]?|[hwl])"  # and these before it
_NUMBER = re.compile(r"-?[0-9]{1,15}(?:[.,][0-9]{1,20})?(?:e[+-][0-9]{1,2})?")
_MARKED = re.compile(rf"({WAY})?([0-9]{{1,2}})(?:\.0+)?({MARK})\.?")
_PAIR = re.compile(
    r"(?:(?P<before>\d\d?) ?(?:= ?|(?=[(\[])))?"
    r"[(\[]? ?(?P<die1>\d\d?)(?:\.0+)?(?P<joint>\s*(?:[-+/:x&,;_|]|and(?: an?)?)\s*|\s+)"
    r"(?P<die2>\d\d?)(?:\.0+)? ?[)\]]?"
    rf"(?: ?[=(] ?(?P<after>\d\d?)\)?)?{MARK}\.?"
)
_DASHED = re.compile(r"\d\d?(?: ?- ?\d\d?){2,}")
_SPOILT = re.compile(r"\d-[a-zä]{3}\b|\b[a-zä]{3}-\d|\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}")

# A notation turns a value into its rolls, as a log keeps them, or into None if it is not so written.
Notation = Callable[[str], bytes | None]


def number(value: str) -> float | None:
    """Return a number as a spreadsheet may write it: 6, 06, 6.0, 6,0 or 6.00E+00."""
    if not _NUMBER.fullmatch(value) or re.fullmatch(r"\d,[1-9]", value):  # 2,4 is two faces
        return None
    return float(value.replace(",", "."))


@lru_cache(4096)
def face(value: str) -> int | None:
    """Return the face of one die, or None."""
    found = number(value)
    return int(found) if found and found in FACES else None


@lru_cache(4096)
def total(value: str) -> int | None:
    """Return a total, which may have a player's mark that fits it, or None."""
    found = number(value)
    if marked := _MARKED.fullmatch(value):
        found = int(marked[2])
        marks = (marked[1] or "") + marked[3]
        if "out" in marks and found != 7:
            return None
        if found % 2 and re.search(r"hard|\bhw?\b", marks):
            return None
    if found and found in TOTALS:
        return int(found)
    return CALLS.get(value) or _IN_WORDS.get(value)


def _roll(die1: str, die2: str) -> Roll | None:
    if int(die1) in FACES and int(die2) in FACES:
        return Roll(int(die1), int(die2))
    return None


@lru_cache(4096)
def pair(value: str) -> Roll | None:
    """Return two faces that have a sign between them. A total that is written beside them must agree."""
    match = _PAIR.fullmatch(value)
    roll = _roll(match["die1"], match["die2"]) if match else None
    if match is None or roll is None:
        return None
    stated = filter(None, (match["before"], match["after"]))
    return roll if all(int(each) == roll.total for each in stated) else None


def joint(value: str) -> str | None:
    """Return the sign between the two numbers of a value that is written like a pair, or None."""
    match = _PAIR.fullmatch(value)
    return match["joint"].strip() if match else None


@lru_cache(4096)
def faces(value: str) -> Roll | None:
    """Return a pair, or two faces with nothing between them, as in 24."""
    glued = re.fullmatch(rf"(\d)(\d)(?:\.0+)?{MARK}\.?", value)
    return _roll(glued[1], glued[2]) if glued else pair(value)


def as_totals(value: str) -> bytes | None:
    """Read a total, or totals joined by dashes. A pair among totals is one roll."""
    if found := total(value) or KEYS.get(value):
        return bytes([TOTAL_ONLY + found])
    if roll := pair(value):
        return bytes([roll.code])
    if is_dashed(value) or re.fullmatch(r"\d\d?-\d\d?", value):
        totals = [int(part) for part in value.split("-")]
        if all(each in TOTALS for each in totals):
            return bytes(TOTAL_ONLY + each for each in totals)
    return None


def as_one_roll(value: str) -> bytes | None:
    """Read one total or one pair, and nothing longer."""
    return as_totals(value) if total(value) or pair(value) or value in KEYS else None


def as_faces(value: str) -> bytes | None:
    """Read one pair, or a run of digits in twos."""
    if roll := faces(value):
        return bytes([roll.code])
    if len(value) % 2 or not value.isdecimal() or not all(map(face, set(value))):
        return None
    return bytes(Roll(int(a), int(b)).code for a, b in zip(value[::2], value[1::2], strict=True))


def as_keys(value: str) -> bytes | None:
    """Read a roll from each character."""
    if not set(value) <= KEYS.keys() or (len(value) > 1 and value.isalpha()):  # "bet" is a word
        return None
    return value.translate({ord(key): TOTAL_ONLY + each for key, each in KEYS.items()}).encode("latin-1")


NOTATIONS: dict[str, Notation] = {"totals": as_totals, "faces": as_faces, "keys": as_keys}


def is_dashed(value: str) -> bool:
    """Tell whether a value is three or more numbers joined by dashes."""
    return bool(_DASHED.fullmatch(value))


@lru_cache(4096)
def could_be_roll(value: str) -> bool:
    """Tell whether a value is in the range of a total, of one die or of two."""
    return bool(face(value) or total(value) or faces(value) or is_dashed(value))


def why_not(value: str, notation: Notation) -> str:
    """Say why a notation finds no roll in a value."""
    if UNSTORED in value:
        return "a formula has no stored value. Open the workbook in a spreadsheet and save it again"
    if _SPOILT.search(value):
        return f"{quoted(value)} is a date. A spreadsheet turns 2-4 into one, unless it is formatted as text"
    if match := _PAIR.fullmatch(value):
        if roll := _roll(match["die1"], match["die2"]):
            return f"{roll.die1} and {roll.die2} make {roll.total}, not {match['after'] or match['before']}"
        wrong = match["die2"] if face(match["die1"]) else match["die1"]
        return f"{quoted(wrong)} in {quoted(value)} is not a face of a die"
    if notation is as_faces or "?" in value:
        return f"{quoted(value)} is not two faces {FACE_RANGE}"
    if notation is as_keys:
        return f"{quoted(value)} is not made of the keys 2 to 9, T, E and B"
    hint = " (is a separator missing?)" if value.isdecimal() and len(value) > 2 else ""
    return f"{quoted(value)} is not a total {TOTAL_RANGE}{hint}"
