"""One written value, and the roll that it can stand for."""

import re
import unicodedata
from functools import lru_cache

from core.dice import FACES, TOTALS, Roll
from core.errors import InputError, quoted
from core.rolls.log import TOTAL_ONLY

KEYS = {str(total): total for total in range(2, 10)} | {"t": 10, "e": 11, "b": 12}

_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(?:[.,][0-9]{1,20}(?:e[+-][0-9]{1,2})?)?")
_FACE = r"([0-9]{1,2})(?:\.0+)?"
_PAIR = re.compile(rf"{_FACE}(?: ?(?:[-+/:x&,;_|]|and) ?| ){_FACE}(?: ?[=(] ?([0-9]{{1,2}}))?")
_HARD = re.compile(r"h(4|6|8|10)|(4|6|8|10)h")
_WRAPPING = " \t\"'=[](){}"


def bare(cell: str) -> str:
    return cell.strip(_WRAPPING).lower()


@lru_cache(4096)
def number(token: str) -> float | None:
    """As a spreadsheet may write it: 6, 06, 6.0, 6,00 or 6.00E+00."""
    return float(token.replace(",", ".")) if _NUMBER.fullmatch(token) else None


def face(token: str) -> int | None:
    value = number(token)
    return int(value) if value and value in FACES else None


def total(token: str) -> int | None:
    if hard := _HARD.fullmatch(token):
        return int(hard[1] or hard[2])
    value = number(token)
    return int(value) if value and value in TOTALS else KEYS.get(token)


def is_pair(token: str) -> bool:
    """Written as two faces, whether or not they are possible ones."""
    match = _PAIR.fullmatch(token)
    # 6,0 is a number, and 21:05 a time.
    return bool(match and len(match[1]) == len(match[2]) == 1 and not token.endswith(",0"))


def pair(token: str) -> Roll | None:
    """Two faces with a mark between them."""
    match = _PAIR.fullmatch(token)
    if not match or int(match[1]) not in FACES or int(match[2]) not in FACES:
        return None
    roll = Roll(int(match[1]), int(match[2]))
    return roll if match[3] is None or int(match[3]) == roll.total else None


def joined_pair(token: str) -> Roll | None:
    """Two faces with nothing between them, as in 24."""
    value = number(token)
    return Roll(*divmod(int(value), 10)) if value and value // 10 in FACES and value % 10 in FACES else None


def parse_dice(text: str) -> Roll:
    """Two faces typed by hand."""
    token = " ".join(bare(unicodedata.normalize("NFKC", text[:30])).replace("–", "-").split())
    if roll := pair(token) or joined_pair(token):
        return roll
    raise InputError(f"Type both faces, each from 1 to 6, like 3-4 or 34; not {quoted(text.strip())}.")


def as_total(token: str) -> bytes | None:
    if roll := pair(token):
        return bytes([roll.code])
    return bytes([TOTAL_ONLY + value]) if (value := total(token)) else None


def as_faces(token: str) -> bytes | None:
    if roll := pair(token) or joined_pair(token):
        return bytes([roll.code])
    if len(token) % 2 or not re.fullmatch("[1-6]+", token):
        return None
    return bytes(Roll(int(a), int(b)).code for a, b in zip(token[::2], token[1::2], strict=True))


def as_keys(token: str) -> bytes | None:
    return bytes(TOTAL_ONLY + KEYS[key] for key in token) if KEYS.keys() >= set(token) else None


def disagreement(roll: Roll, written: object) -> str:
    return f"{roll.die1} and {roll.die2} make {roll.total}, not {written}"


def why_not(token: str, wanted: str) -> str:
    """Why this is not the total, face or pair that was wanted."""
    if (match := _PAIR.fullmatch(token)) and match[3] and (roll := pair(f"{match[1]}-{match[2]}")):
        return disagreement(roll, match[3])
    if re.fullmatch(r"\d{4}-\d\d-\d\d.*|\d\d?[-. ]+[a-z]{3}|[a-z]{3}[- ]\d\d?", token):
        return f"{quoted(token)} is a date. A spreadsheet turns 2-4 into one, unless it is formatted as text"
    if is_pair(token) or wanted == "faces":
        return f"{quoted(token)} is not two faces from 1 to 6"
    if wanted == "face":
        return f"{quoted(token)} is not a face from 1 to 6" if token else "a die is missing"
    if wanted == "keys":
        stray = next(key for key in token if key not in KEYS)
        return f"{quoted(stray)} in {quoted(token)} is not one of the keys 2 to 9, T, E and B"
    missed = " (is a separator missing?)" if token.isdigit() and int(token[:4]) > 21 else ""
    return f"{quoted(token)} is not a total from 2 to 12{missed}"
