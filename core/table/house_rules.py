"""House rules are what differs from one casino to the next. Each is declared once, in `HouseRules`."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from core.text.errors import InputError, did_you_mean, quoted
from core.text.formatting import listed
from core.text.parsing import parse_count, parse_dollars

T = TypeVar("T")

THREE_FOUR_FIVE = "3-4-5x"
MOST_ODDS = 100
# These two keep every payout far inside 64 bits.
HIGHEST_MAXIMUM = 1_000_000
HIGHEST_PAY = 100_000
# These are the side bets that a table can offer, in the order in which they are kept and shown.
SIDE_BETS = ("fire", "small", "tall", "all", "repeaters", "ride the line", "low dice", "high dice")


def _odds(value: object, what: str) -> int | str:
    """Read the odds that the house allows: '3-4-5x', or a whole multiple such as 10 or '10x'."""
    text = re.sub(r"[x×]|\s", "", str(value).lower()) if isinstance(value, str) else value
    if isinstance(text, str) and re.fullmatch(r"3\W?4\W?5", text):
        return THREE_FOUR_FIVE
    try:
        return parse_count(text, what, MOST_ODDS, least=0)
    except InputError:
        allowed = f"{THREE_FOUR_FIVE} or a whole multiple from 0 to {MOST_ODDS}"
        raise InputError(f"The odds must be {allowed}, not {quoted(value)}.") from None


def _fire(value: object, what: str) -> tuple[int, ...]:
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
    return tuple(_pay(pay, what) for pay in pays)


def _side_bets(value: object, what: str) -> tuple[str, ...]:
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


@dataclass(frozen=True)
class Rule:
    """This gives a house rule's name and values. Its flag, control and check are made from it."""

    label: str
    what: str  # as a message names it
    choices: Mapping[str, object] | None = None  # by their labels
    reader: Callable[[object, str], object] | None = None  # where there are too many to list

    def parse(self, value: object) -> Any:
        """Return the rule's value, however it was typed, or raise InputError."""
        if self.reader:
            return self.reader(value, self.what)
        choices = list((self.choices or {}).values())
        text = re.sub(r"[\s_-]", "", str(value).lower()).removesuffix(".0")
        for choice in choices:
            if text == str(choice).lower().replace(" ", ""):
                return choice
        raise InputError(f"The {self.what} must be {listed(map(repr, choices), 'or')}, not {quoted(value)}.")


def _rule(default: T, label: str, what: str, allowed: Mapping[str, T] | Callable[[object, str], T]) -> T:
    """Declare a field of `HouseRules`. `allowed` is its choices by label, or a function that reads it."""
    rule = (
        Rule(label, what, choices=allowed)
        if isinstance(allowed, Mapping)
        else Rule(label, what, reader=allowed)
    )
    return field(default=default, metadata={"rule": rule})


def _limit(value: object, what: str) -> int:
    """Read a table limit, and return it in whole dollars."""
    return parse_dollars(value, what, 1, HIGHEST_MAXIMUM) // 100


def _pay(value: object, what: str) -> int:
    return parse_count(value, what, HIGHEST_PAY)


_FIELD_PAYS = {f"{pay}:1": pay for pay in (2, 3, 4, 5)}


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """These are one table's rules. Limits are whole dollars, and payouts are 'to 1'."""

    minimum: int = _rule(5, "Table minimum, $", "table minimum", _limit)
    maximum: int = _rule(5000, "Table maximum, $", "table maximum", _limit)
    odds: int | str = _rule(
        _odds(THREE_FOUR_FIVE, "odds"), "Odds (3-4-5x, or 0 to 100)", "odds multiple", _odds
    )
    field_2: int = _rule(2, "The field pays on 2", "field's payout on 2", _FIELD_PAYS)
    field_12: int = _rule(3, "The field pays on 12", "field's payout on 12", _FIELD_PAYS)
    vig: str = _rule("on win", "Vig on buy and lay", "vig", {"On a win": "on win", "Up front": "up front"})
    rounding: str = _rule(
        "dollar", "Payouts round down", "rounding", {"To the dollar": "dollar", "To the cent": "cent"}
    )
    hardways_work_on_come_out: bool = _rule(
        False, "Hardways work on the come-out", "rule on hardways", {"No": False, "Yes": True}
    )
    bar: int = _rule(12, "Don't bets push on", "barred number", {"12": 12, "2": 2})
    crapless: bool = _rule(
        False, "2, 3, 11, 12 are points (crapless)", "crapless rule", {"No": False, "Yes": True}
    )
    fire_pays: tuple[int, ...] = _rule(
        (24, 249, 999), "Fire pays, for 4/5/6 points", "fire bet's payout", _fire
    )
    small_tall_pays: int = _rule(30, "Small and tall pay, to 1", "payout of small and tall", _pay)
    all_pays: int = _rule(150, "All pays, to 1", "payout of the all bet", _pay)
    side_bets: tuple[str, ...] = _rule(
        ("fire", "small", "tall", "all"), "Side bets on offer", "side bets", _side_bets
    )

    def __post_init__(self) -> None:
        for name, rule in HOUSE_RULES.items():
            object.__setattr__(self, name, rule.parse(getattr(self, name)))
        if self.minimum > self.maximum:
            raise InputError(
                f"The table minimum of ${self.minimum:,} is above the maximum of ${self.maximum:,}."
            )


HOUSE_RULES: dict[str, Rule] = {each.name: each.metadata["rule"] for each in fields(HouseRules)}


def house_rules(given: object) -> HouseRules:
    """Return the rules that a caller gave: a `HouseRules`, a mapping of its fields, or None for the usual."""
    if isinstance(given, HouseRules):
        return given
    if given is None:
        return HouseRules()
    if not isinstance(given, Mapping):
        raise InputError(f"The rules must be a HouseRules or a mapping of its fields, not {quoted(given)}.")
    for name in given:
        if name not in HOUSE_RULES:
            raise InputError(f"There is no house rule {quoted(name)}.{did_you_mean(str(name), HOUSE_RULES)}")
    return HouseRules(**given)


def odds_multiple(rules: HouseRules, number: int) -> int:
    """Return how many times the flat bet may be taken in odds on this number."""
    if isinstance(rules.odds, int):
        return rules.odds
    return {6: 5, 8: 5, 5: 4, 9: 4}.get(number, 3)


def written(rule: object) -> str:
    """Write a rule's value as a person would type it."""
    return "/".join(map(str, rule)) if isinstance(rule, tuple) else str(rule)


def odds_offered(rules: HouseRules) -> str:
    """Name the odds that the house takes, as '5x odds' or 'no odds'."""
    if not rules.odds:
        return "no odds"
    return f"{rules.odds}x odds" if isinstance(rules.odds, int) else f"{rules.odds} odds"


def summary(rules: HouseRules) -> str:
    """Give the limits and the odds in a few words, as '$5 to $5,000, 3-4-5x odds'."""
    game = "Crapless, " if rules.crapless else ""
    return f"{game}${rules.minimum:,} to ${rules.maximum:,}, {odds_offered(rules)}"


def departures(rules: HouseRules) -> list[str]:
    """List the rules that differ from the usual ones and that `summary` leaves out."""
    names = [each.name for each in fields(rules) if getattr(rules, each.name) != each.default]
    return [
        f"{name.replace('_', ' ')} {written(getattr(rules, name))}".removesuffix(" True")
        for name in names
        if name not in ("minimum", "maximum", "odds", "crapless")
    ]


PRESETS = {
    "Standard": HouseRules(),
    "Busy resort": HouseRules(minimum=15, field_12=2, vig="up front"),
    "Generous": HouseRules(odds=10, small_tall_pays=34, all_pays=175),
    "Crapless": HouseRules(crapless=True),
    "Classroom": HouseRules(minimum=1, rounding="cent"),
}
