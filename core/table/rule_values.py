"""Read the values of house rules, however a person types them.

Each reader takes the value, and the words by which an error names the rule.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from core.table.side_bets.definitions import SIDE_BETS
from core.text.errors import InputError, quoted
from core.text.formatting import listed
from core.text.parsing import parse_count, parse_dollars

THREE_FOUR_FIVE = "3-4-5x"
FULL_DOUBLE = "full double"
MOST_ODDS = 100
# Limits that keep every payout far inside 64 bits.
HIGHEST_MAXIMUM = 1_000_000
HIGHEST_PAY = 100_000
HIGHEST_CENTRE_PAY = 100


def read_odds(value: object, what: str) -> int | str:
    """Read the odds that the house allows: '3-4-5x', 'full double', or a whole multiple such as '10x'."""
    text = re.sub(r"[x×]|\s", "", str(value).lower()) if isinstance(value, str) else value
    if isinstance(text, str) and re.fullmatch(r"3\W?4\W?5", text):
        return THREE_FOUR_FIVE
    if isinstance(text, str) and re.fullmatch(r"full[-_]?(double|2)(odds)?", text):
        return FULL_DOUBLE
    try:
        return parse_count(text, what, MOST_ODDS, least=0)
    except InputError:
        allowed = f"{THREE_FOUR_FIVE}, {FULL_DOUBLE} or a whole multiple from 0 to {MOST_ODDS}"
        raise InputError(f"The odds must be {allowed}, not {quoted(value)}.") from None


def read_fire(value: object, what: str) -> tuple[int, ...]:
    """Read the fire bet's three or four payouts from a list, or from text such as '24/249/999'."""
    pays = value
    if isinstance(value, str):
        # In 24, 249, 1,000 the commas that a space follows are the ones that separate.
        marks = r"/|;|, " if re.search(r"/|;|, ", value) else r"[,\s]+"
        pays = re.split(marks, value.strip())
    if not isinstance(pays, Sequence) or len(pays) not in (3, 4):
        raise InputError(
            "The fire bet needs three payouts, for 4, 5 and 6 points, such as 24/249/999, "
            "or four if it pays from 3 points."
        )
    payouts = tuple(read_pay(pay, what) for pay in pays)
    # Otherwise 10,200,2,500 would pass for four payouts.
    if len(payouts) == 4 and list(payouts) != sorted(payouts):
        raise InputError("The fire bet's payouts must rise, with slashes between them, as in 6/29/149/299.")
    return payouts


def read_side_bets(value: object, what: str) -> tuple[str, ...]:
    """Read the side bets on offer from a list, or from text such as 'fire, repeaters' or 'none'."""
    names = re.split(r"[,/;+]|\band\b", value) if isinstance(value, str) else value
    if not isinstance(names, Collection) or isinstance(names, Mapping):
        raise InputError(f"The {what} must be a list of names, not {quoted(value)}.")
    offered = set()
    for typed in names:
        name = " ".join(re.split(r"[\s_-]+", str(typed).lower())).strip()
        if name in SIDE_BETS:
            offered.add(name)
        elif name not in ("", "none"):
            raise InputError(
                f"There is no side bet {quoted(name)}. "
                f"Name any of {listed(SIDE_BETS, 'and')}, with commas between them, or none."
            )
    return tuple(name for name in SIDE_BETS if name in offered)


def read_limit(value: object, what: str) -> int:
    """Read a table limit, and return it in whole dollars."""
    return parse_dollars(value, what, 1, HIGHEST_MAXIMUM) // 100


def read_pay(value: object, what: str) -> int:
    """Read a side bet's payout, to 1."""
    return parse_count(value, what, HIGHEST_PAY)


def read_centre_pay(value: object, what: str, least: int = 5) -> float:
    """Read a centre bet's payout, such as 30, 7.5, '30 to 1' or '31 for 1', and return it 'to 1'.

    From the `least` payout up, a bet that is split, such as the horn, never loses on a roll that it covers.
    """
    typed = re.fullmatch(r"(\d{1,3})(?:[.,](50?|00?))?\s*(?:(to|for|:)\s*1)?", str(value).strip().lower())
    if typed:
        whole, part, word = typed.groups("")
        pay: float = int(whole)
        if part.startswith("5"):
            pay += 0.5
        if word == "for":  # such a figure includes the stake
            pay -= 1
        if least <= pay <= HIGHEST_CENTRE_PAY:
            return pay
    raise InputError(
        f"The {what} must be from {least} to {HIGHEST_CENTRE_PAY}, in wholes or halves, "
        f"such as 7.5, 15 to 1 or 15 for 1, not {quoted(value)}."
    )
