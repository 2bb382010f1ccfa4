"""Read counts, seeds and money as people type them, for the window and the command line alike.

Each function takes `what`, the name by which an error calls the value, such as 'bankroll'.
"""

import re
import secrets
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Integral, Real

from core.text.errors import InputError, quoted

Amount = int | float | Decimal | str  # of dollars

MAX_GAMES = 10**12
MAX_SEED = 2**64 - 1
MAX_DOLLARS = 10**9
_LONGEST = 60  # characters in a typed number
_HUGE = 10**99  # stands for any number that is far past every limit
_LARGEST_POWER = 200

# Each suffix stands for a power of ten.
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
    """Return text in lower case, with plain digits, signs and spaces, and without invisible characters."""
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN).replace("²", "^2").replace("³", "^3"))
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").lower().split())


def _ungrouped(digits: str, decimal: bool) -> str | None:
    """Return the digits with a plain decimal point and no grouping, or None if they are malformed."""
    whole, mark, fraction = re.split(r"([.,])(?=\d+$)|$", digits, maxsplit=1)
    # 1.500 is fifteen hundred, but 1.500M is one and a half million.
    if _GROUPED.fullmatch(digits) and not (decimal and mark == "." and whole.isdigit()):
        return re.sub(r"\D", "", digits)
    if whole.isdigit() or not whole or (_GROUPED.fullmatch(whole) and (not mark or mark not in whole)):
        return re.sub(r"\D", "", whole) + "." + (fraction or "0")
    return None


def _number(value: object, what: str, example: str, *, decimal: bool = False) -> Decimal:
    """Read a number, or text such as '1,000', '1e6' or '2.5k'. An error offers `example` as a model.

    '1.500' is usually fifteen hundred. With `decimal` it is one and a half, because the number may have three
    decimal places.
    """
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Decimal(max(-_HUGE, min(int(value), _HUGE)))
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        exact = value if isinstance(value, Decimal) else Decimal(f"{float(value):.15g}")
        if exact.is_finite():
            return exact
    return _typed_number(str(value).strip(), what, example, decimal=decimal)


@lru_cache(4096)  # a sheet repeats its numbers, and is read in several ways
def _typed_number(raw: str, what: str, example: str, *, decimal: bool) -> Decimal:
    """Read text as a sign, digits, a power of ten and a suffix, of which only the digits are needed."""
    if len(raw) > _LONGEST:
        if re.fullmatch(r"[\d.,'_\s]+", raw[: _LONGEST * 2]):
            return Decimal(_HUGE)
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
    power = max(-_LARGEST_POWER, min(int(match["power"] or 0), _LARGEST_POWER))
    power += _SUFFIXES.get(match["suffix"], 0)
    return Decimal(f"{match['sign']}{digits}e{power}")


def parse_count(value: object, what: str = "number of games", most: int = MAX_GAMES, least: int = 1) -> int:
    """Read a whole number from `least` to `most`."""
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
    """Read a seed. If none is given, make a fresh one that is short enough to write down."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return secrets.randbelow(10**9)
    return parse_count(value, "seed", MAX_SEED, least=0)


def _without_dollar_sign(value: object) -> object:
    return value.replace("$", "", 1) if isinstance(value, str) else value


def parse_money(value: object, what: str, least: int = 0, most: int = MAX_DOLLARS) -> int:
    """Read an amount of dollars, with or without a $, and return it in cents. The bounds are in dollars."""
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
    """Read an amount that must be whole dollars, and return it in cents."""
    cents = parse_money(value, what, least, most)
    if cents % 100:
        raise InputError(f"The {what} must be whole dollars.")
    return cents


def parse_number(value: object, what: str) -> float:
    """Read a decimal number. As in a system's file, '1.500' is one and a half."""
    number = _number(_without_dollar_sign(value), what, "2 or 1.5", decimal=True)
    if not -MAX_DOLLARS <= number <= MAX_DOLLARS:
        raise InputError(f"The {what} is too large: the limit is {MAX_DOLLARS:,}.")
    return float(number)


def parse_fraction(value: object, what: str) -> Fraction:
    """Read a decimal number, or a fraction such as '43/7', without the rounding of a float."""
    top, slash, bottom = str(value).partition("/")
    if not slash:
        return Fraction(f"{parse_number(value, what):.12f}")
    # A second slash is spoilt, so that it is refused as no number.
    divisor = parse_fraction(bottom[:_LONGEST].replace("/", "?"), what)
    if not divisor:
        raise InputError(f"The {what} divides by zero.")
    return parse_fraction(top, what) / divisor


def parse_share(value: object, what: str) -> float:
    """Read a chance that is written as 0.25 or as 25%."""
    text = str(value).strip()
    share = parse_number(text.removesuffix("%"), what) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1:
        raise InputError(f"The {what} is a chance, such as 0.25 or 25%, not {quoted(value)}.")
    return share
