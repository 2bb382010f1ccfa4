"""Counts, seeds and money as people type them. The window and the command line share these."""

import re
import secrets
import unicodedata
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real

from core.text.errors import InputError, quoted

Amount = int | float | Decimal | str  # of dollars

MAX_GAMES = 10**12
MAX_SEED = 2**64 - 1
MAX_DOLLARS = 10**9
_LONGEST = 60

_SUFFIXES = {
    **dict.fromkeys(("k", "thousand"), 3),
    **dict.fromkeys(("m", "million"), 6),
    **dict.fromkeys(("b", "bn", "billion"), 9),
    **dict.fromkeys(("t", "trillion"), 12),
}
_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?(?P<digits>[.,]?\d(?:[\d.,'_ ]*\d)?)\.?"
    rf"(?:e(?P<power>[+-]?\d+))? ?(?P<suffix>{'|'.join(_SUFFIXES)})?"
)
# Groups of three, or India's twos and a last three.
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,'_ ])(?:(?:\d{3}(?P=mark))*|(?:\d{2}(?P=mark))*)\d{3}")
_PLAIN = str.maketrans({**dict.fromkeys("’‘ʼ`´", "'"), **dict.fromkeys("−–—", "-"), "\u200b": " "})


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN).replace("²", "^2").replace("³", "^3"))
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").lower().split())


def _ungrouped(digits: str, decimal: bool) -> str | None:
    """The digits with a plain decimal point and no grouping, or None if they are malformed."""
    whole, mark, fraction = re.split(r"([.,])(?=\d+$)|$", digits, maxsplit=1)
    # 1.500 is fifteen hundred, but 1.500M is one and a half million.
    if _GROUPED.fullmatch(digits) and not (decimal and mark == "." and whole.isdigit()):
        return re.sub(r"\D", "", digits)
    if whole.isdigit() or not whole or (_GROUPED.fullmatch(whole) and (not mark or mark not in whole)):
        return re.sub(r"\D", "", whole) + "." + (fraction or "0")
    return None


def _number(value: object, what: str, example: str, *, decimal: bool = False) -> Decimal:
    """With `decimal` the number may have three decimal places, so a lone point never groups digits."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Decimal(max(-(10**99), min(int(value), 10**99)))
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        exact = value if isinstance(value, Decimal) else Decimal(f"{float(value):.15g}")
        if exact.is_finite():
            return exact
    raw = str(value).strip()
    if len(raw) > _LONGEST:
        if re.fullmatch(r"[\d.,'_\s]+", raw[: _LONGEST * 2]):
            return Decimal(10**99)
        raise InputError(f"The {what} is too long to be a number.")
    text = re.sub(r"^10 ?(?:\^|\*\*) ?(?=\d+$)", "1e", _tidy(raw))
    if not text:
        raise InputError(f"Enter the {what}, such as {example}.")
    match = _NUMBER.fullmatch(text)
    if not match:
        raise InputError(f"{quoted(raw)} is not a number. Enter the {what} like {example}.")
    digits = _ungrouped(match["digits"], decimal or bool(match["power"] or match["suffix"]))
    if digits is None:
        raise InputError(f"The digits of {quoted(raw)} are grouped unevenly. Write it like {example}.")
    # Clamped, so that 1e999999999 costs nothing to refuse.
    power = max(-200, min(int(match["power"] or 0), 200)) + _SUFFIXES.get(match["suffix"], 0)
    return Decimal(f"{match['sign']}{digits}e{power}")


def parse_count(value: object, what: str = "number of games", most: int = MAX_GAMES, least: int = 1) -> int:
    """A whole number within bounds. `what` names it in an error."""
    number = _number(value, what, "1,000 or 100k" if most >= 100_000 else str(min(most, 10)))
    if number < 0:
        raise InputError(f"The {what} cannot be negative: it must be at least {least}.")
    if number > most:
        raise InputError(f"The {what} is too large: the limit is {most:,}.")
    if number != number.to_integral_value():
        raise InputError(f"The {what} must be a whole number, not {quoted(value)}.")
    if number < least:
        raise InputError(f"The {what} must be at least {least}, not {'zero' if not number else int(number)}.")
    return int(number)


def parse_seed(value: object) -> int:
    """The given seed, or a fresh one that is short enough to write down."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return secrets.randbelow(10**9)
    return parse_count(value, "seed", MAX_SEED, least=0)


def _without_dollar_sign(value: object) -> object:
    return value.replace("$", "", 1) if isinstance(value, str) else value


def parse_money(value: object, what: str, least: int = 0, most: int = MAX_DOLLARS) -> int:
    """Dollars, with or without a sign for them, as cents. The bounds are dollars."""
    number = _number(_without_dollar_sign(value), what, "25 or $1,000")
    if number < 0:
        raise InputError(f"The {what} cannot be negative.")
    if number > most:
        raise InputError(f"The {what} is too large: the limit is ${most:,}.")
    if number != round(number, 2):
        raise InputError(f"The {what} cannot have a fraction of a cent.")
    if number < least:
        raise InputError(f"The {what} must be at least ${least:,}.")
    return int(number * 100)


def parse_dollars(value: object, what: str, least: int = 0, most: int = MAX_DOLLARS) -> int:
    """Whole dollars, as cents."""
    cents = parse_money(value, what, least, most)
    if cents % 100:
        raise InputError(f"The {what} must be whole dollars.")
    return cents


def parse_number(value: object, what: str) -> float:
    """A decimal number, read as a system's file would read it."""
    number = _number(_without_dollar_sign(value), what, "2 or 1.5", decimal=True)
    if not -MAX_DOLLARS <= number <= MAX_DOLLARS:
        raise InputError(f"The {what} is too large: the limit is {MAX_DOLLARS:,}.")
    return float(number)


def parse_fraction(value: object, what: str) -> Fraction:
    """A decimal number exactly as it was written, or one over another, as 43/7."""
    top, slash, bottom = str(value).partition("/")
    if not slash:
        return Fraction(f"{parse_number(value, what):.12f}")
    if not (divisor := parse_fraction(bottom[:_LONGEST].replace("/", "?"), what)):
        raise InputError(f"The {what} divides by zero.")
    return parse_fraction(top, what) / divisor


def parse_share(value: object, what: str) -> float:
    """A chance, as 0.25 or as 25%."""
    text = str(value).strip()
    share = parse_number(text.removesuffix("%"), what) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise InputError(f"The {what} is a chance, such as 0.25 or 25%, not {quoted(value)}.")
    return share
