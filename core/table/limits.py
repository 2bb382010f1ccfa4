"""What may be bet. One list of limits gives the felt its refusals and a system its largest legal stake."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from core.table.bets import Bet, payout
from core.table.engine import DOLLAR, Tables, whole_dollars
from core.table.lookup import OFF, Array
from core.table.names import spoken, title
from core.text import money

_NO_LIMIT = 2**60


class Limit(NamedTuple):
    cents: Array | int
    reason: str  # {limit} stands for the amount


def minimum(tables: Tables, row: int) -> int:
    return DOLLAR * (1 if tables.lookup.bets[row].from_a_dollar else tables.rules.minimum)


@cache
def proper_step(bet: Bet) -> int:
    """Stakes that are multiples of this many cents are paid in whole dollars."""
    return DOLLAR * payout(bet, None).denominator


def _closed(tables: Tables, bet: Bet, lanes: Array) -> tuple[Array | bool, str] | None:
    """Where the bet can be neither made nor raised, and why."""
    if bet.kind == "come" and bet.number:
        return (
            True,
            "A come bet gets to its number only by travelling. Bet in the come box, or make a put bet.",
        )
    if bet.kind == "dont come" and bet.number:
        return True, "A don't come bet gets to its number only by travelling, and is never raised there."
    if bet.kind in ("come", "dont come"):
        return tables.point.take(lanes) == OFF, f"A {spoken(bet.name)} bet is made only with a point on."
    if bet.kind == "dont pass":
        return tables.point.take(lanes) != OFF, "A don't pass bet is made or raised only on a come-out."
    if bet.backs and bet.follows_point:
        return tables.point.take(
            lanes
        ) == OFF, f"{title(bet.name)} need a point, and a {spoken(bet.backs)} bet."
    if bet.kind == "fire":
        return ~tables.new_shooter.take(lanes), "The fire bet is made before a shooter's first roll."
    if bet.collection:
        when = "before a shooter's first roll or just after a 7"
        return ~tables.after_seven.take(lanes), f"The {bet.name} bet is made {when}."
    return None


def contract(tables: Tables, row: int, lanes: Array) -> Limit | None:
    """The stake below which the bet cannot be lowered."""
    bet = tables.lookup.bets[row]
    if bet.kind == "pass":
        bound, reason = tables.point.take(lanes) != OFF, "With a point on, the pass bet is a contract"
    elif bet.kind in ("come", "put") and bet.number:
        bound, reason = True, f"{title(bet.name)} is a contract"
    elif bet.collection and (closed := _closed(tables, bet, lanes)):
        bound, reason = closed[0], f"The {bet.name} bet is under way"
    else:
        return None
    return Limit(tables.stakes[row].take(lanes) * bound, f"{reason}: it cannot be lowered or taken down.")


def under_way(tables: Tables, row: int, lanes: Array) -> Array | bool:
    """Where a player who is leaving would stay to see the bet decided."""
    bet = tables.lookup.bets[row]
    if bet.follows_point or bet.collection:
        closed = _closed(tables, bet, lanes) if bet.collection else None
        return closed[0] if closed else tables.point.take(lanes) != OFF
    return bool(bet.backs) or (bet.kind in ("come", "dont come", "put") and bool(bet.number))


def house_ceilings(tables: Tables, row: int, lanes: Array) -> Iterator[Limit]:
    bet = tables.lookup.bets[row]
    if closed := _closed(tables, bet, lanes):
        yield Limit(np.where(closed[0], tables.stakes[row].take(lanes), _NO_LIMIT), closed[1])
    if not bet.backs:
        yield Limit(DOLLAR * tables.rules.maximum, "The table maximum is {limit}.")
    elif not tables.rules.odds:
        yield Limit(0, "This table takes no odds.")
    else:
        flat = tables.stakes[tables.lookup.rows[bet.backs]].take(lanes)
        yield Limit(np.sign(flat) * _NO_LIMIT, f"Odds need a {spoken(bet.backs)} bet.")
        yield Limit(
            tables.most_odds(row, lanes), f"The most odds on this {spoken(bet.backs)} bet is {{limit}}."
        )


def affordable(tables: Tables, row: int, lanes: Array) -> Limit:
    stakes = tables.stakes[row].take(lanes)
    funds = tables.rail.take(lanes) + stakes
    paid = tables.vig_up_front(row, stakes)
    if isinstance(paid, int):
        return Limit(whole_dollars(funds), "Your rail covers no more than {limit} here.")
    funds, vig = funds + paid, tables.lookup.bets[row].vig
    # Rounding moves the vig by less than a dollar either way, so step down from just above.
    most = whole_dollars(funds * vig.denominator // (vig.denominator + vig.numerator)) + DOLLAR
    while (over := most + tables.vig_up_front(row, most) > funds).any():
        most -= DOLLAR * over
    return Limit(most, "With the vig, your rail covers no more than {limit} here.")


def house_ceiling(tables: Tables, row: int, lanes: Array) -> Array:
    most = np.full(len(lanes), _NO_LIMIT)
    for limit in house_ceilings(tables, row, lanes):
        np.minimum(most, limit.cents, out=most)
    return most


def refusal(tables: Tables, row: int, lane: int, cents: int) -> str | None:
    """Why this stake cannot be made, or None if it can."""
    lanes = np.array([lane])
    if cents == tables.stakes[row, lane]:
        return None
    if (floor := contract(tables, row, lanes)) and cents < np.min(floor.cents):
        return floor.reason
    least = minimum(tables, row)
    for limit in (*house_ceilings(tables, row, lanes), affordable(tables, row, lanes)):
        if cents > (most := int(np.min(limit.cents))):
            return limit.reason.format(limit=money(most))
    return f"The table minimum for this bet is {money(least)}." if 0 < cents < least else None
