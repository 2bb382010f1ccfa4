"""What a bet is made of, and what can be read off one. `bets` lists the bets themselves."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from core.game.dice import ROLLS, TOTALS, Roll
from core.text.formatting import DOLLAR


class Result(IntEnum):
    """What can happen to a stake."""

    WON = 1
    LOST = 2
    PUSHED = 3
    RETURNED = 4  # odds that were off when their flat bet was decided
    MOVED = 5


class Outcome(NamedTuple):
    """What a roll does to a stake. `to` is where it travels."""

    result: Result
    gain: Fraction = Fraction(0)  # for each dollar staked, before vig and rounding
    to: str | None = None


LOSE = Outcome(Result.LOST, Fraction(-1))
PUSH = Outcome(Result.PUSHED)
Decide = Callable[[int | None, Roll], Outcome | None]


class When(Enum):
    """The moments at which something holds of a bet. `limits` tells them from a table."""

    ALWAYS = auto()
    NEVER = auto()
    POINT_ON = auto()
    COME_OUT = auto()
    NOT_NEW_SHOOTER = auto()
    NOT_AFTER_SEVEN = auto()  # nor before the first roll


class Ban(NamedTuple):
    """When something may not be done to a bet, and what the dealer says. {bet} or {Bet} is its name."""

    when: When
    reason: str

    def said_of(self, name: str) -> str:
        """The reason, naming this bet."""
        return self.reason.format(bet=spoken(name), Bet=title(name))


@dataclass(frozen=True)
class Collection:
    """A side bet: it marks numbers until a roll ends it, and pays by how many it has."""

    numbers: tuple[int, ...]
    marks: Callable[[int | None, int], bool]  # does this total, with this point, mark its number?
    ends: Callable[[int | None, int], bool]
    pays: Mapping[int, int]

    @property
    def complete(self) -> int:
        """The count of marks that ends it with its best pay."""
        return max(self.pays)

    def outcome(self, marked: int) -> Outcome:
        """On ending with this many marks."""
        return win(self.pays[marked]) if marked in self.pays else LOSE


@dataclass(frozen=True, eq=False)
class Bet:
    """All that is particular to one bet. Nothing elsewhere goes by its kind's name."""

    kind: str
    decide: Decide
    number: int | str | None = None
    stays_up: bool = False  # after a win
    push_stays: bool = False
    follows_point: bool = False  # decided by the table's point
    can_be_called: bool = False
    works_on_come_out: bool = True
    from_a_dollar: bool = False
    vig: Fraction = Fraction(0)  # for each dollar staked
    backs: str | None = None  # the flat bet behind which these odds go
    lays: bool = False
    collection: Collection | None = None
    closed: Ban | None = None  # from being made or raised
    contract: Ban | None = None  # from being lowered
    played_out: When = When.NEVER  # by a player who is leaving
    starts_as: str | None = None  # the bet that travels here
    proper_units: bool = False  # a unit, or a stake that is cut, is rounded to a proper stake
    nicknames: tuple[str, ...] = ()

    @cached_property
    def name(self) -> str:
        """As it is looked up and saved."""
        return self.kind if self.number is None else f"{self.kind} {self.number}"

    def works(self, point: int | None, call: bool | None) -> bool:
        """With this point, and this call or none."""
        return (point is not None or self.works_on_come_out) if call is None else call


def win(gain: Fraction | int) -> Outcome:
    """The outcome that pays this much for each dollar."""
    return Outcome(Result.WON, Fraction(gain))


def payout(bet: Bet, point: int | None) -> Fraction:
    """What a dollar on the bet wins at best with this point on, or 0 where it cannot win."""
    return max([Fraction(0), *(outcome.gain for roll in ROLLS if (outcome := bet.decide(point, roll)))])


def depends_on_faces(bet: Bet) -> bool:
    """Whether a total alone cannot settle it."""
    return len({(roll.total, bet.decide(None, roll)) for roll in ROLLS}) > len(TOTALS)


def winning_totals(bet: Bet) -> list[int]:
    """On a come-out."""
    return sorted({roll.total for roll in ROLLS if (bet.decide(None, roll) or LOSE).result is Result.WON})


def spoken(name: str) -> str:
    """A name with its apostrophe."""
    return name.replace("dont", "don't").replace("c and e", "C and E")


def title(name: str) -> str:
    """A name to start a sentence."""
    return name[0].upper() + spoken(name)[1:]


@lru_cache(1024)
def proper_step(bet: Bet, point: int | None = None, rounding: str = "dollar") -> int:
    """The least stake, in cents, of which every multiple is paid in full."""
    smallest_paid = DOLLAR if rounding == "dollar" else 1
    outcomes = {bet.decide(point, roll) for roll in ROLLS}
    wins = [outcome.gain for outcome in outcomes if outcome and outcome.result is Result.WON]
    return DOLLAR * math.lcm(*((gain * DOLLAR / smallest_paid).denominator for gain in wins))


def share_of(bet: Bet) -> int:
    """Its part of a total that is split into equal units, in cents: $6 on the 6 for each $5 on the 5."""
    return proper_step(bet) if bet.proper_units else DOLLAR
