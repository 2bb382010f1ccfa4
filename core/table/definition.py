"""Define what a bet is made of, and what can be read off one. `bets` lists the bets themselves."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from core.game.dice import ROLLS, TOTALS, Roll
from core.game.rules import Event
from core.text.formatting import DOLLAR, listed, money


class Result(IntEnum):
    """A result is one of the things that a roll can do to a stake."""

    WON = 1
    LOST = 2
    PUSHED = 3
    RETURNED = 4  # odds that were off when their flat bet was decided
    MOVED = 5


class Outcome(NamedTuple):
    """An outcome is what a roll does to a stake. If the stake travels, `to` names the bet that it becomes."""

    result: Result
    gain: Fraction = Fraction(0)  # for each dollar staked, before vig and rounding
    to: str | None = None


LOSE = Outcome(Result.LOST, Fraction(-1))
PUSH = Outcome(Result.PUSHED)
# Given the point and a roll, this returns a bet's outcome, or None if the roll leaves the bet alone.
Decide = Callable[[int | None, Roll], Outcome | None]
State = TypeVar("State")  # what a side bet remembers


class When(Enum):
    """The moments at which a rule about a bet can apply. `limits` tests a table for them."""

    ALWAYS = auto()
    NEVER = auto()
    POINT_ON = auto()
    COME_OUT = auto()
    NOT_NEW_SHOOTER = auto()
    NOT_AFTER_SEVEN = auto()  # nor before the first roll


class Ban(NamedTuple):
    """A ban says when something may not be done to a bet, and gives the dealer's reason.

    In the reason, {bet} stands for the bet's name, and {Bet} for the same with a capital.
    """

    when: When
    reason: str

    def said_of(self, name: str) -> str:
        """Return the reason with this bet's name filled in."""
        return self.reason.format(bet=spoken(name), Bet=title(name))


@dataclass(frozen=True, eq=False)
class StateMachine(ABC, Generic[State]):
    """A state machine decides a side bet, such as fire, that has to remember earlier rolls.

    A state is all that the bet remembers: a whole number, or a sorted tuple of them, which is also how it is
    saved. There must be few enough states to list, and a bet never returns to one that it has left.
    """

    pays: Mapping[int, int]  # to 1, by the count of marks, repeats or wins; any other count loses
    numbers: tuple[int, ...] = ()  # those that it marks off, which its spot shows

    @property
    @abstractmethod
    def start(self) -> State:
        """The state of a bet that has just been made."""

    @abstractmethod
    def after(self, state: State, total: int, event: Event) -> State | Outcome:
        """Return the state after a roll, or the bet's outcome if the roll ends it."""

    @abstractmethod
    def terms(self) -> str:
        """Tell a player what wins the bet and what loses it."""

    def marked(self, state: State) -> tuple[int, ...]:
        """Return those of its `numbers` that are marked off in this state."""
        return ()

    def progress(self, state: State) -> str:
        """Say in a few characters how far the bet has got, if its marks do not show that."""
        return ""

    @property
    def complete(self) -> int:
        """The count that ends the bet with its best payout."""
        return max(self.pays)

    def outcome(self, count: int) -> Outcome:
        """Return the outcome of the bet if it ends with this count."""
        return win(self.pays[count]) if count in self.pays else LOSE


@dataclass(frozen=True, eq=False)
class Bet:
    """A bet holds all that is particular to it, so that no other code needs to test for its name.

    Its `kind` is its name without a number: 'place 6' has the kind 'place' and the number 6.
    """

    kind: str
    decide: Decide
    number: int | str | None = None
    stays_up: bool = False  # after a win
    push_stays: bool = False  # it stays up after a push
    follows_point: bool = False  # decided by the table's point
    can_be_called: bool = False  # the player may call it on or off
    works_on_come_out: bool = True
    from_a_dollar: bool = False  # its minimum is $1, not the table's
    vig: Fraction = Fraction(0)  # for each dollar staked
    vig_up_front: bool = False  # the vig is paid on betting, and so on losers too
    backs: str | None = None  # the flat bet behind which these odds go
    lays: bool = False  # it lays the odds, betting on the 7 against a number
    machine: StateMachine[Any] | None = None  # decides a side bet that takes many rolls
    closed: Ban | None = None  # when it cannot be made or raised
    contract: Ban | None = None  # when it cannot be lowered
    played_out: When = When.NEVER  # when a player who is leaving stays to see it decided
    starts_as: str | None = None  # the bet that travels here
    proper_units: bool = False  # a unit, or a stake that is cut, is rounded to a proper stake
    customary_step: int = 0  # its proper stake in cents, where its payout does not show that
    nicknames: tuple[str, ...] = ()

    @cached_property
    def name(self) -> str:
        """The name by which the bet is looked up and saved, such as 'dont come 6'."""
        return self.kind if self.number is None else f"{self.kind} {self.number}"

    def works(self, point: int | None, call: bool | None) -> bool:
        """Say whether the next roll can decide the bet. `call` is True for on, False for off, or None."""
        if call is not None:
            return call
        return point is not None or self.works_on_come_out


def win(gain: Fraction | int) -> Outcome:
    """Return the outcome that pays this much for each dollar staked."""
    return Outcome(Result.WON, Fraction(gain))


def payout(bet: Bet, point: int | None) -> Fraction:
    """Return the most that one roll can win for a dollar on the bet, or 0 if no roll wins with this point."""
    outcomes = [bet.decide(point, roll) for roll in ROLLS]
    gains = [outcome.gain for outcome in outcomes if outcome]
    return max([Fraction(0), *gains])


def depends_on_faces(bet: Bet) -> bool:
    """Say whether two rolls with the same total can settle the bet differently, as with a hardway."""
    return len({(roll.total, bet.decide(None, roll)) for roll in ROLLS}) > len(TOTALS)


def winning_totals(bet: Bet) -> list[int]:
    """Return the totals that can win the bet on a come-out, lowest first."""
    return sorted({roll.total for roll in ROLLS if (bet.decide(None, roll) or LOSE).result is Result.WON})


def spoken(name: str) -> str:
    """Write a bet's name as it reads in a sentence: 'dont pass' becomes "don't pass"."""
    return name.replace("dont", "don't").replace("c and e", "C and E")


def title(name: str) -> str:
    """Write a bet's name with a capital, to start a sentence."""
    return name[0].upper() + spoken(name)[1:]


def stakes_in_words(stakes: Mapping[str, int]) -> str:
    """List stakes in cents, as '$15 on pass and $18 on place 6'."""
    return listed(f"{money(cents)} on {spoken(name)}" for name, cents in stakes.items())


@lru_cache(1024)
def proper_step(bet: Bet, point: int | None = None, rounding: str | None = None) -> int:
    """Return the least stake, in cents, of which every multiple is paid with nothing lost to rounding.

    Without a house's `rounding`, return the step in which the bet is sized at any table. That one is paid in
    whole dollars, and stays $5 for a placed 4 that the house buys for the player.
    """
    if rounding is None and bet.customary_step:
        return bet.customary_step
    smallest_paid = 1 if rounding == "cent" else DOLLAR
    outcomes = {bet.decide(point, roll) for roll in ROLLS}
    wins = [outcome.gain for outcome in outcomes if outcome and outcome.result is Result.WON]
    return DOLLAR * math.lcm(*((gain * DOLLAR / smallest_paid).denominator for gain in wins))


def share_of(bet: Bet) -> int:
    """Return the bet's part, in cents, of a total that is split into equal units.

    A place bet's part is its proper stake, so the 6 gets $6 for each $5 on the 5. Any other bet's is $1.
    """
    return proper_step(bet) if bet.proper_units else DOLLAR
