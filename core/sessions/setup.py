"""The terms on which a system plays a session, and how they are read as people type them."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from core.game.dice import FAIR, Dice, checked_dice
from core.report.parts import Terms
from core.sessions.stop_rules import STOP_RULES
from core.table.house_rules import HIGHEST_MAXIMUM, HouseRules, described, house_rules
from core.text.errors import InputError
from core.text.formatting import DOLLAR, counted, hours_words, json_dollars, money
from core.text.parsing import parse_count, parse_dollars, parse_money, parse_number, parse_seed

MOST_SYSTEMS = 8
MOST_ROLLS = 1_000_000
MOST_SESSIONS = 100_000_000
_FASTEST_PACE = 10_000

# The defaults.
BANKROLL = 300  # dollars
USUAL_ROLLS = 200
SESSIONS = 10_000
PACE = 100  # rolls an hour


def _hours(value: object) -> float:
    hours = parse_number(value, "number of hours")
    if hours <= 0:
        raise InputError("The number of hours must be above zero.")
    return hours


def _optional(parse: Callable[[object], Any], default: object = None) -> Callable[[object], Any]:
    """Return a parser like `parse` that gives the default for a missing or blank value."""

    def parse_or_default(value: object) -> Any:
        blank = value is None or (isinstance(value, str) and not value.strip())
        return default if blank else parse(value)

    return parse_or_default


PARSERS: dict[str, Callable[[object], Any]] = {
    "bankroll": lambda value: parse_money(value, "bankroll", 1),
    "rolls": _optional(lambda value: parse_count(value, "number of rolls", MOST_ROLLS)),
    "hours": _optional(_hours),
    "pace": _optional(lambda value: parse_count(value, "pace in rolls an hour", _FASTEST_PACE), PACE),
    "sessions": _optional(lambda value: parse_count(value, "number of sessions", MOST_SESSIONS), SESSIONS),
    "seed": parse_seed,
    "unit": _optional(lambda value: parse_dollars(value, "unit", 1, HIGHEST_MAXIMUM)),
    **{name: _optional(rule.parse) for name, rule in STOP_RULES.items()},
}


@dataclass(frozen=True)
class Setup:
    """The terms of a run of sessions: the table, the money, the length and when to leave.

    Money is in cents. `setup_of` makes one from typed values, and checks them.
    """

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
    casino: str = ""  # the name of the rules, which only the window gives

    @property
    def minimum(self) -> int:
        """The table minimum, in cents."""
        return DOLLAR * self.rules.minimum

    @property
    def goal(self) -> int | None:
        """The total that the player wants to leave with, or None if there is no goal."""
        return dict(self.stops).get("goal")

    @property
    def open_ended(self) -> bool:
        """Return whether the session has no set length, and runs to a goal or a number of shooters."""
        return self.rolls == MOST_ROLLS and any(STOP_RULES[name].is_a_length for name, _ in self.stops)

    @property
    def terms(self) -> str:
        """Describe the terms in one line, leaving out the seed and the number of sessions."""
        terms = [f"{money(self.bankroll)} bankroll", described(self.rules, self.casino)]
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
        """Return the terms by the names that `setup_of` takes, with money in dollars."""
        stops: dict[str, float | None] = dict.fromkeys(STOP_RULES)
        for name, value in self.stops:
            stops[name] = json_dollars(value) if STOP_RULES[name].with_money else value
        document = {
            "bankroll": json_dollars(self.bankroll),
            "unit": json_dollars(self.unit or self.minimum),
            "rolls": self.rolls,
            **stops,
            "pace": self.pace,
            "seed": self.seed,
            **({"casino": self.casino} if self.casino else {}),
            "rules": asdict(self.rules),
        }
        if not self.dice.fair:
            document["dice"] = self.dice.as_json()
        return document

    def as_terms(self, *, seeded: bool = True) -> Terms:
        """Return the terms of a report. One for which no dice were thrown is not `seeded`."""
        words = f"Fair dice, {self.terms}" if self.dice.fair else self.terms
        values = self.as_json() | self.dice.as_term
        if seeded:
            return Terms(f"{words}, seed {self.seed}", values)
        del values["seed"]
        return Terms(words, values)


def _length(values: dict[str, Any]) -> int:
    """Return the most rolls that a session may have, from the rolls, the hours or the default."""
    if values["rolls"] and values["hours"]:
        raise InputError("Give the session's length in rolls or in hours, not both.")
    if values["hours"]:
        rolls = max(1, round(values["hours"] * values["pace"]))
        return parse_count(rolls, "number of rolls in those hours", MOST_ROLLS)
    if values["rolls"]:
        return int(values["rolls"])
    open_ended = any(values[name] and rule.is_a_length for name, rule in STOP_RULES.items())
    return MOST_ROLLS if open_ended else USUAL_ROLLS


def setup_of(rules: object, dice: object = None, **typed: object) -> Setup:
    """Make a setup from values as a person typed them: `casino` and those in `PARSERS`, and no others."""
    values = {name: parse(typed.get(name)) for name, parse in PARSERS.items()}
    setup = Setup(
        rules=house_rules(rules),
        bankroll=values["bankroll"],
        rolls=_length(values),
        sessions=values["sessions"],
        seed=values["seed"],
        unit=values["unit"],
        stops=tuple((name, values[name]) for name in STOP_RULES if values[name]),
        pace=values["pace"],
        dice=checked_dice(dice),
        casino=str(typed.get("casino", "")),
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
    """Say how long this many rolls take, in minutes or hours."""
    return hours_words(rolls / pace)
