"""What is known while a system's text is checked: its names, its bets and how much work it asks for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from lark import Token

from core.stats.arrays import Array
from core.strategy.errors import MOST_STEPS, MOST_VARIABLES, Node, fault
from core.strategy.playing.quantities import DECIDED, LAST_ROLL, QUANTITIES
from core.strategy.playing.refusals import Refusal
from core.table.bets import bets_of
from core.table.definition import Bet
from core.table.house_rules import HouseRules
from core.table.names import every_bet
from core.text.errors import quoted


class Variable(NamedTuple):
    """A name declared with 'remember'. Its slot is where it starts among the numbers that a session keeps."""

    slot: int
    per_number: bool
    is_list: bool = False


@dataclass
class Context:
    """The notes that one program keeps as its text is checked, and a few more that it adds in play."""

    rules: HouseRules | None  # None checks a system for any table
    parameters: dict[str, float | Array] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    local: list[str] = field(default_factory=list)  # the names that a loop or a 'when' rule provides
    made: set[str] = field(default_factory=set)  # the bets that can be made
    faces: str = ""  # why the system needs faces, if it does
    remembered: set[str] = field(default_factory=set)  # the quantities that it reads of earlier rolls
    conditions: set[int] = field(default_factory=set)  # the lines that have a trigger or an 'if'
    fired: set[int] = field(default_factory=set)  # those of them that have acted so far
    refused: set[Refusal] = field(default_factory=set)  # what the house has not allowed so far
    own: set[str] | None = None  # of several systems played together, the bets that the present one can make
    used: set[str] = field(default_factory=set)  # the names whose value is read somewhere
    shooter_slots: dict[str, int] = field(default_factory=dict)  # for 'won this shooter' and its like
    slots: int = 0  # how many numbers each session keeps
    decided: bool = False  # in a win or lose rule
    winners: frozenset[str] = frozenset()  # in a win rule, the bets that it waits for
    in_amount: bool = False  # in the amount of a bet, where odds may be named
    just_rolled: bool = False  # in a rule that runs straight after a roll
    _steps: int = 0
    _repeats: int = 1

    @property
    def bets(self) -> dict[str, Bet]:
        """The bets that the table takes, by name. With no house rules, these are all the bets there are."""
        return bets_of(self.rules) if self.rules else every_bet()

    @property
    def names(self) -> list[str]:
        """Every name that can be read at the place being checked."""
        return [*self.local, *self.variables, *self.parameters, *QUANTITIES]

    def reads(self, quantity: str) -> None:
        """Note that the system reads a quantity. A roll that has only just come need not be remembered."""
        if quantity not in LAST_ROLL:
            self.remembered.add(quantity)
        elif not self.just_rolled:
            self.remembered.add("total")

    def allot(self, count: int) -> slice:
        """Reserve this many more slots among the numbers that a session keeps, and return them."""
        self.slots += count
        return slice(self.slots - count, self.slots)

    def check_new(self, name: Token) -> None:
        """Refuse a name that is taken, or one too many."""
        if name in QUANTITIES or name in DECIDED:
            raise fault(name, f"{quoted(name)} is a word of the language. Choose another name.")
        if name in self.names:
            raise fault(name, f"The name {quoted(name)} is already in use.")
        if len(self.variables) + len(self.parameters) >= MOST_VARIABLES:
            raise fault(name, f"Too many variables and parameters: the limit is {MOST_VARIABLES}.")

    def count(self, node: Node, steps: int = 1) -> None:
        """Add to the work of one roll, and refuse too much."""
        self._steps += steps * self._repeats
        if self._steps > MOST_STEPS:
            raise fault(node, f"The system does too much on one roll: the limit is {MOST_STEPS:,} steps.")

    @contextmanager
    def repeated(self, times: int, *names: str) -> Iterator[None]:
        """Check, inside this block, a part that runs this many times on a roll and has these local names."""
        outer_repeats = self._repeats
        outer_names = self.local
        self._repeats = outer_repeats * max(1, times)
        self.local = [*outer_names, *names]
        yield
        self._repeats = outer_repeats
        self.local = outer_names
