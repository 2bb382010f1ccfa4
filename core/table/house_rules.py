"""House rules are what differs from one casino to the next. Each is declared once, in `HouseRules`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import partial
from typing import Any, TypeVar

from core.table.rule_values import (
    FULL_DOUBLE,
    THREE_FOUR_FIVE,
    read_centre_pay,
    read_fire,
    read_limit,
    read_odds,
    read_pay,
    read_side_bets,
)
from core.table.rule_values import HIGHEST_MAXIMUM as HIGHEST_MAXIMUM
from core.text.errors import InputError, did_you_mean, quoted
from core.text.formatting import listed

T = TypeVar("T")

# The groups in which the rules are shown.
TABLE, NUMBERS, CENTRE, SIDE = GROUPS = ("The table", "Field, buy and lay", "Centre bets", "Side bets")


@dataclass(frozen=True)
class Rule:
    """A house rule's name and values. Its flag, control and check are made from it."""

    group: str  # one of GROUPS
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


def _rule(
    default: T, group: str, label: str, what: str, allowed: Mapping[str, T] | Callable[[object, str], T]
) -> T:
    """Declare a field of `HouseRules`. `allowed` is its choices by label, or a function that reads it."""
    rule = (
        Rule(group, label, what, choices=allowed)
        if isinstance(allowed, Mapping)
        else Rule(group, label, what, reader=allowed)
    )
    return field(default=default, metadata={"rule": rule})


def _centre_pay(default: float, bet: str, least: int = 5) -> float:
    """Declare a field of `HouseRules` that says what a bet in the centre of the table pays."""
    reader = partial(read_centre_pay, least=least)
    return _rule(default, CENTRE, f"{bet.capitalize()} pays, to 1", f"payout of {bet}", reader)


_FIELD_PAYS = {f"{pay}:1": pay for pay in (2, 3, 4, 5)}
_VIGS = {"On a win": "on win", "Up front": "up front", "Up front on lays only": "up front on lays"}
_ROUNDINGS = {"To the dollar": "dollar", "To the cent": "cent"}
_NO_OR_YES = {"No": False, "Yes": True}


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """One table's rules. Limits are whole dollars, and payouts are 'to 1'."""

    minimum: int = _rule(5, TABLE, "Table minimum, $", "table minimum", read_limit)
    maximum: int = _rule(5000, TABLE, "Table maximum, $", "table maximum", read_limit)
    odds: int | str = _rule(
        read_odds(THREE_FOUR_FIVE, "odds"),
        TABLE,
        "Odds (3-4-5x, full double, 0 to 100)",
        "odds multiple",
        read_odds,
    )
    field_2: int = _rule(2, NUMBERS, "The field pays on 2", "field's payout on 2", _FIELD_PAYS)
    field_12: int = _rule(3, NUMBERS, "The field pays on 12", "field's payout on 12", _FIELD_PAYS)
    vig: str = _rule("on win", NUMBERS, "Vig on buy and lay", "vig", _VIGS)
    auto_buy: bool = _rule(False, NUMBERS, "A placed 4 or 10 is bought for you", "rule on buying", _NO_OR_YES)
    rounding: str = _rule("dollar", TABLE, "Payouts round down", "rounding", _ROUNDINGS)
    bar: int = _rule(12, TABLE, "Don't bets push on", "barred number", {"12": 12, "2": 2})
    crapless: bool = _rule(False, TABLE, "2, 3, 11, 12 are points (crapless)", "crapless rule", _NO_OR_YES)
    two_twelve_pays: float = _centre_pay(30, "2 or 12")
    three_eleven_pays: float = _centre_pay(15, "3 or 11")
    any_craps_pays: float = _centre_pay(7, "any craps")
    hard_hop_pays: float = _centre_pay(30, "a hard hop")
    easy_hop_pays: float = _centre_pay(15, "an easy hop")
    any_seven_pays: float = _centre_pay(4, "any seven", least=4)
    hard_4_10_pays: float = _centre_pay(7, "hard 4 or 10")
    hard_6_8_pays: float = _centre_pay(9, "hard 6 or 8")
    hardways_work_on_come_out: bool = _rule(
        False, CENTRE, "Hardways work on the come-out", "rule on hardways", _NO_OR_YES
    )
    side_bets: tuple[str, ...] = _rule(
        ("fire", "small", "tall", "all"), SIDE, "Side bets on offer", "side bets", read_side_bets
    )
    fire_pays: tuple[int, ...] = _rule(
        (24, 249, 999), SIDE, "Fire pays, for 4/5/6 or 3/4/5/6 points", "fire bet's payout", read_fire
    )
    small_tall_pays: int = _rule(30, SIDE, "Small and tall pay, to 1", "payout of small and tall", read_pay)
    all_pays: int = _rule(150, SIDE, "All pays, to 1", "payout of the all bet", read_pay)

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


def odds_multiple(rules: HouseRules, number: int) -> Fraction | int:
    """Return how many times the flat bet may be taken in odds on this number."""
    if isinstance(rules.odds, int):
        return rules.odds
    if rules.odds == FULL_DOUBLE:
        return Fraction(5, 2) if number in (6, 8) else 2
    return {6: 5, 8: 5, 5: 4, 9: 4}.get(number, 3)


def written(rule: object) -> str:
    """Write a rule's value as a person would type it."""
    if isinstance(rule, tuple):
        return "/".join(map(str, rule)) or "none"
    return str(rule)


def odds_offered(rules: HouseRules) -> str:
    """Name the odds that the house takes, as '5x odds' or 'no odds'."""
    if not rules.odds:
        return "no odds"
    return f"{rules.odds}x odds" if isinstance(rules.odds, int) else f"{rules.odds} odds"


def summary(rules: HouseRules) -> str:
    """Give the limits and the odds in a few words, as '$5 to $5,000, 3-4-5x odds'."""
    game = "Crapless, " if rules.crapless else ""
    return f"{game}${rules.minimum:,} to ${rules.maximum:,}, {odds_offered(rules)}"


# How a player tells of a rule, where its label would not do.
_SAID = {
    "field_2": "the field pays {} to 1 on 2",
    "field_12": "the field pays {} to 1 on 12",
    "vig": "vig {}",
    "auto_buy": "a placed 4 or 10 is bought for you",
    "rounding": "payouts to the {}",
    "bar": "don't bets push on {}",
    "hardways_work_on_come_out": "hardways work on the come-out",
    "side_bets": "side bets: {}",
    "fire_pays": "fire pays {}",
}


def _departures(rules: HouseRules) -> list[str]:
    """List the rules that differ from the usual ones and that `summary` leaves out."""
    names = [each.name for each in fields(rules) if getattr(rules, each.name) != each.default]
    return [
        _said(name, getattr(rules, name))
        for name in names
        if name not in ("minimum", "maximum", "odds", "crapless")
    ]


def _said(name: str, value: object) -> str:
    from_label = HOUSE_RULES[name].label.lower().removesuffix(", to 1") + " {}"
    if HOUSE_RULES[name].label.endswith(", to 1"):
        from_label += " to 1"
    return _SAID.get(name, from_label).format(written(value))


UNNAMED = "Unnamed casino"  # stands for the name of rules that are not saved


def described(rules: HouseRules, casino: str = "") -> str:
    """Give all that sets these rules apart, after the casino's name if there is one."""
    words = ", ".join([summary(rules), *_departures(rules)])
    return f"{casino} ({words})" if casino not in ("", UNNAMED) else words


USUAL_TABLE = "Usual $15 table"
PRESETS = {
    "Standard": HouseRules(),
    USUAL_TABLE: HouseRules(minimum=15),
    "Busy resort": HouseRules(minimum=15, field_12=2, vig="up front"),
    "Generous": HouseRules(odds=10, small_tall_pays=34, all_pays=175),
    "Crapless": HouseRules(crapless=True),
    "Classroom": HouseRules(minimum=1, rounding="cent"),
}
