"""What differs from one casino to the next."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from core.errors import InputError, quoted
from core.text import listed
from core.typed import parse_count, parse_dollars

THREE_FOUR_FIVE = "3-4-5x"
MOST_ODDS = 100
# These two keep every payout far inside 64 bits.
HIGHEST_MAXIMUM = 1_000_000
HIGHEST_PAY = 100_000


def _odds(value: object) -> int | str:
    text = re.sub(r"[x×]|\s", "", str(value).lower()) if isinstance(value, str) else value
    if isinstance(text, str) and re.fullmatch(r"3\W?4\W?5", text):
        return THREE_FOUR_FIVE
    try:
        return parse_count(text, "odds multiple", MOST_ODDS, least=0)
    except InputError:
        allowed = f"{THREE_FOUR_FIVE} or a whole multiple from 0 to {MOST_ODDS}"
        raise InputError(f"The odds must be {allowed}, not {quoted(value)}.") from None


def _one_of(what: str, *choices: object) -> Callable[[object], object]:
    def parse(value: object) -> object:
        text = re.sub(r"[\s_-]", "", str(value).lower()).removesuffix(".0")
        for choice in choices:
            if text == str(choice).lower().replace(" ", ""):
                return choice
        raise InputError(f"The {what} must be {listed(map(repr, choices), 'or')}, not {quoted(value)}.")

    return parse


def _fire(value: object) -> tuple[int, ...]:
    # In 24, 249, 1,000 the commas that a space follows are the ones that separate.
    pays = (
        re.split(r"/|;|, " if re.search(r"/|;|, ", value) else r"[,\s]+", value.strip())
        if isinstance(value, str)
        else value
    )
    if not isinstance(pays, Sequence) or len(pays) != 3:
        raise InputError("The fire bet needs three payouts, for 4, 5 and 6 points, such as 24/249/999.")
    return tuple(parse_count(pay, "fire bet's payout", HIGHEST_PAY) for pay in pays)


PARSERS: dict[str, Callable[[object], Any]] = {
    "minimum": lambda value: parse_dollars(value, "table minimum", 1, HIGHEST_MAXIMUM) // 100,
    "maximum": lambda value: parse_dollars(value, "table maximum", 1, HIGHEST_MAXIMUM) // 100,
    "odds": _odds,
    "field_2": _one_of("field's payout on 2", 2, 3),
    "field_12": _one_of("field's payout on 12", 2, 3),
    "vig": _one_of("vig", "on win", "up front"),
    "rounding": _one_of("rounding", "dollar", "cent"),
    "hardways_work_on_come_out": _one_of("rule on hardways", False, True),
    "bar": _one_of("barred number", 12, 2),
    "crapless": _one_of("crapless rule", False, True),
    "fire_pays": _fire,
    "small_tall_pays": lambda value: parse_count(value, "payout of small and tall", HIGHEST_PAY),
    "all_pays": lambda value: parse_count(value, "payout of the all bet", HIGHEST_PAY),
}


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """Limits are whole dollars, and payouts are 'to 1'."""

    minimum: int = 5
    maximum: int = 5000
    odds: int | str = THREE_FOUR_FIVE
    field_2: int = 2
    field_12: int = 3
    vig: str = "on win"
    rounding: str = "dollar"
    hardways_work_on_come_out: bool = False
    bar: int = 12
    crapless: bool = False
    fire_pays: tuple[int, ...] = (24, 249, 999)
    small_tall_pays: int = 30
    all_pays: int = 150

    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, PARSERS[field.name](getattr(self, field.name)))
        if self.minimum > self.maximum:
            raise InputError(
                f"The table minimum of ${self.minimum:,} is above the maximum of ${self.maximum:,}."
            )


def odds_multiple(rules: HouseRules, number: int) -> int:
    if isinstance(rules.odds, int):
        return rules.odds
    return {6: 5, 8: 5, 5: 4, 9: 4}.get(number, 3)


def written(rule: object) -> str:
    """A rule's value as a person would type it."""
    return "/".join(map(str, rule)) if isinstance(rule, tuple) else str(rule)


def summary(rules: HouseRules) -> str:
    odds = f"{rules.odds}x" if isinstance(rules.odds, int) else rules.odds
    game = "Crapless, " if rules.crapless else ""
    return f"{game}${rules.minimum:,} to ${rules.maximum:,}, {odds if rules.odds else 'no'} odds"


def departures(rules: HouseRules) -> list[str]:
    """The unusual rules that the summary leaves out."""
    names = [field.name for field in fields(rules) if getattr(rules, field.name) != field.default]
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
