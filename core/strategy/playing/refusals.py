"""Say, in a player's words, what the house would not let a system's lines do.

Lack of money is not a refusal. A row is a bet's index in the table's arrays.
"""

from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from core.table import limits
from core.table.definition import Bet, spoken
from core.table.engine import Tables
from core.table.house_rules import odds_offered
from core.text.formatting import money


class Cause(IntEnum):
    """The house rule behind a refusal. If a line meets several, the first in this list is the one told."""

    MINIMUM = auto()
    CLOSED = auto()
    NO_FLAT_BET = auto()
    MAXIMUM = auto()
    CONTRACT = auto()
    NO_SUCH_BET = auto()


class Refusal(NamedTuple):
    """One thing that the house refused a line of a system.

    Refusals sort by their fields, and the least stands for all of its line's. So what is told does not depend
    on the order in which sessions met them.
    """

    line: int
    cause: Cause
    row: int
    cents: int  # zero where the amount varies
    words: str  # as in 'asks for $10 on the 4; the minimum is $15'

    def __str__(self) -> str:
        return f"Line {self.line} {self.words}."


def one_for_each_line(refusals: Iterable[Refusal]) -> list[Refusal]:
    """Return the refusal that stands for each line, from the top."""
    least: dict[int, Refusal] = {}
    for refusal in sorted(set(refusals)):
        least.setdefault(refusal.line, refusal)
    return list(least.values())


def _called(bet: Bet) -> str:
    return f"the {bet.number}" if bet.kind == "place" else spoken(bet.name)


def _reason(tables: Tables, row: int, cause: Cause) -> str:
    """Return the house rule as a clause, such as 'the minimum is $15'."""
    bet = tables.compiled.bets[row]
    if cause is Cause.MINIMUM:
        return f"the minimum is {money(limits.minimum(tables, row))}"
    if cause is Cause.NO_FLAT_BET:
        return f"odds need a {spoken(bet.backs or '')} bet"
    if ban := {Cause.CLOSED: bet.closed, Cause.CONTRACT: bet.contract}.get(cause):
        said = ban.said_of(bet.name).removesuffix(".")
        return said[0].lower() + said[1:]
    if bet.backs:
        return f"the table takes {odds_offered(tables.rules)}"
    return f"the maximum is {money(limits.maximum(tables))}"


def refusal_of(line: int, tables: Tables, row: int, cause: Cause, cents: int | None) -> Refusal:
    """Return the refusal of a stake on one bet.

    `cents` is None for an amount that varies in play, since any one figure would depend on the dice.
    """
    bet = _called(tables.compiled.bets[row])
    if cents == 0:
        asked = f"to take down {bet}"
    elif cents:
        asked = f"for {money(cents)} on {bet}"
    else:
        amounts = {Cause.MINIMUM: "too little", Cause.MAXIMUM: "too much", Cause.CONTRACT: "a lower stake"}
        asked = f"for {amounts.get(cause, 'a stake')} on {bet}"
    return Refusal(line, cause, row, cents or 0, f"asks {asked}; {_reason(tables, row, cause)}")


def no_such_bet(line: int, kind: str) -> Refusal:
    """Return the refusal of a number, worked out in play, that has no bet of this kind."""
    words = f"asks for a {spoken(kind)} bet that does not exist; its number is not one that can be bet"
    return Refusal(line, Cause.NO_SUCH_BET, 0, 0, words)
