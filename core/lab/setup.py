"""The terms on which every system in a comparison plays."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from core.errors import InputError
from core.table.rules import HIGHEST_MAXIMUM, HouseRules, departures, summary
from core.text import counted, json_dollars, money
from core.typed import parse_count, parse_dollars, parse_money, parse_seed

MOST_SYSTEMS = 8
MOST_ROLLS = 1_000_000
MOST_SESSIONS = 100_000_000
ROLLS_AN_HOUR = 100
BANKROLL, ROLLS, SESSIONS = 300, 200, 10_000


def _optional(parse: Callable[[object], int]) -> Callable[[object], int | None]:
    return lambda value: (
        None if value is None or (isinstance(value, str) and not value.strip()) else parse(value)
    )


PARSERS: dict[str, Callable[[object], Any]] = {
    "bankroll": lambda value: parse_money(value, "bankroll", 1),
    "rolls": lambda value: parse_count(value, "number of rolls", MOST_ROLLS),
    "sessions": lambda value: parse_count(value, "number of sessions", MOST_SESSIONS),
    "seed": parse_seed,
    "unit": _optional(lambda value: parse_dollars(value, "unit", 1, HIGHEST_MAXIMUM)),
    "stop_win": _optional(lambda value: parse_money(value, "win goal", 1)),
    "stop_loss": _optional(lambda value: parse_money(value, "loss limit", 1)),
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
    stop_win: int | None = None
    stop_loss: int | None = None

    @property
    def minimum(self) -> int:
        return 100 * self.rules.minimum

    def __str__(self) -> str:
        extras = (("unit", self.unit), ("win goal", self.stop_win), ("loss limit", self.stop_loss))
        terms = [
            f"{money(self.bankroll)} bankroll",
            summary(self.rules),
            *departures(self.rules),
            counted(self.rolls, "roll"),
        ]
        return ", ".join(
            [*terms, *(f"{name} {money(cents)}" for name, cents in extras if cents), f"seed {self.seed}"]
        )

    def as_json(self) -> dict[str, Any]:
        stops = {"stop_win": self.stop_win, "stop_loss": self.stop_loss}
        return {
            "bankroll": json_dollars(self.bankroll),
            "unit": json_dollars(self.unit or self.minimum),
            "rolls": self.rolls,
            **{name: cents and json_dollars(cents) for name, cents in stops.items()},
            "seed": self.seed,
            "rules": asdict(self.rules),
        }


def setup_of(rules: HouseRules, **typed: object) -> Setup:
    return Setup(rules, **{name: parse(typed.get(name)) for name, parse in PARSERS.items()})


def check_company(count: int) -> None:
    if not 1 <= count <= MOST_SYSTEMS:
        raise InputError(f"Choose from 1 to {MOST_SYSTEMS} systems, not {count}.")


def hours(rolls: int) -> str:
    if rolls < ROLLS_AN_HOUR:
        return f"about {counted(max(1, round(60 * rolls / ROLLS_AN_HOUR)), 'minute')}"
    length = round(rolls / ROLLS_AN_HOUR, 1)
    return f"about {length:,g} hour{'' if length == 1 else 's'}"
