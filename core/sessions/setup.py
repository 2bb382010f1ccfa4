"""The terms on which a system plays a session."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from core.game.dice import FAIR, Dice, checked_dice
from core.sessions.stop_rules import STOP_RULES
from core.table.house_rules import HIGHEST_MAXIMUM, HouseRules, departures, house_rules, summary
from core.text.errors import InputError
from core.text.formatting import DOLLAR, counted, json_dollars, money
from core.text.parsing import parse_count, parse_dollars, parse_money, parse_number, parse_seed

MOST_SYSTEMS = 8
MOST_ROLLS = 1_000_000
MOST_SESSIONS = 100_000_000
BANKROLL, USUAL_ROLLS, SESSIONS, PACE = 300, 200, 10_000, 100


def _hours(value: object) -> float:
    hours = parse_number(value, "number of hours")
    if hours <= 0:
        raise InputError("The number of hours must be above zero.")
    return hours


def _optional(parse: Callable[[object], Any], default: object = None) -> Callable[[object], Any]:
    def parse_or_default(value: object) -> Any:
        blank = value is None or (isinstance(value, str) and not value.strip())
        return default if blank else parse(value)

    return parse_or_default


PARSERS: dict[str, Callable[[object], Any]] = {
    "bankroll": lambda value: parse_money(value, "bankroll", 1),
    "rolls": _optional(lambda value: parse_count(value, "number of rolls", MOST_ROLLS)),
    "hours": _optional(_hours),
    "pace": _optional(lambda value: parse_count(value, "pace in rolls an hour", 10_000), PACE),
    "sessions": _optional(lambda value: parse_count(value, "number of sessions", MOST_SESSIONS), SESSIONS),
    "seed": parse_seed,
    "unit": _optional(lambda value: parse_dollars(value, "unit", 1, HIGHEST_MAXIMUM)),
    **{name: _optional(rule.parse) for name, rule in STOP_RULES.items()},
}


@dataclass(frozen=True)
class Setup:
    """Money is cents."""

    rules: HouseRules
    bankroll: int
    rolls: int
    sessions: int
    seed: int
    unit: int | None = None
    stops: tuple[tuple[str, int], ...] = ()  # by their names in STOP_RULES
    pace: int = PACE  # rolls an hour
    dice: Dice = FAIR
    plays_out: bool = True  # or else the dice simply run out, and stakes count at face value

    @property
    def minimum(self) -> int:
        """The table minimum."""
        return DOLLAR * self.rules.minimum

    @property
    def goal(self) -> int | None:
        """The total that the player wants to leave with."""
        return dict(self.stops).get("goal")

    @property
    def open_ended(self) -> bool:
        """Whether only a stop rule, and the limit on any session, ends it."""
        return self.rolls == MOST_ROLLS and any(STOP_RULES[name].is_a_length for name, _ in self.stops)

    @property
    def terms(self) -> str:
        """All but the seed, in words."""
        terms = [f"{money(self.bankroll)} bankroll", summary(self.rules), *departures(self.rules)]
        if not self.open_ended:
            terms.append(counted(self.rolls, "roll"))
        if self.pace != PACE:
            terms.append(f"{counted(self.pace, 'roll')} an hour")
        if self.unit:
            terms.append(f"unit {money(self.unit)}")
        terms += [STOP_RULES[name].words(value) for name, value in self.stops]
        return ", ".join(filter(None, [self.dice.warning, *terms]))

    def __str__(self) -> str:
        return f"{self.terms}, seed {self.seed}"

    def as_json(self) -> dict[str, Any]:
        """In dollars, by the names that `setup_of` takes."""
        stops = {name: json_dollars(n) if STOP_RULES[name].with_money else n for name, n in self.stops}
        return {
            "bankroll": json_dollars(self.bankroll),
            "unit": json_dollars(self.unit or self.minimum),
            "rolls": self.rolls,
            **{name: stops.get(name) for name in STOP_RULES},
            "pace": self.pace,
            "seed": self.seed,
            "rules": asdict(self.rules),
            **({} if self.dice.fair else {"dice": self.dice.as_json()}),
        }


def _length(values: dict[str, Any]) -> int:
    if values["rolls"] and values["hours"]:
        raise InputError("Give the session's length in rolls or in hours, not both.")
    if values["hours"]:
        rolls = max(1, round(values["hours"] * values["pace"]))
        return parse_count(rolls, "number of rolls in those hours", MOST_ROLLS)
    open_ended = any(values[name] and rule.is_a_length for name, rule in STOP_RULES.items())
    return values["rolls"] or (MOST_ROLLS if open_ended else USUAL_ROLLS)


def setup_of(rules: object, dice: object = None, **typed: object) -> Setup:
    """The terms, from values as a person typed them. Other names are ignored."""
    values = {name: parse(typed.get(name)) for name, parse in PARSERS.items()}
    setup = Setup(
        house_rules(rules),
        values["bankroll"],
        _length(values),
        values["sessions"],
        values["seed"],
        values["unit"],
        tuple((name, values[name]) for name in STOP_RULES if values[name]),
        values["pace"],
        checked_dice(dice),
    )
    if setup.goal:
        check_goal(setup.bankroll, setup.goal)
    return setup


def check_goal(bankroll: int, goal: int) -> None:
    """Refuse a goal that is met already."""
    if goal <= bankroll:
        raise InputError(
            f"The goal of {money(goal)} is the total to leave with, "
            f"so it must be above the bankroll of {money(bankroll)}."
        )


def check_system_count(count: int) -> None:
    """Refuse a comparison of no systems, or of too many."""
    if not 1 <= count <= MOST_SYSTEMS:
        raise InputError(f"Choose from 1 to {MOST_SYSTEMS} systems, not {count}.")


def time_at_table(rolls: float, pace: int = PACE) -> str:
    """How long these rolls take, in minutes or hours."""
    if round(60 * rolls / pace) < 60:
        return counted(max(1, round(60 * rolls / pace)), "minute")
    hours = f"{rolls / pace:,.1f}".removesuffix(".0")
    return "1 hour" if hours == "1" else f"{hours} hours"
