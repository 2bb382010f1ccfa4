"""Say what may be bet. The same limits give a player the dealer's refusals and a system its largest stake.

The engine plays many tables at once. A lane is one table's index in its arrays, and a row is one bet's. Money
is in cents.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.stats.arrays import Array
from core.table.compiled_bets import OFF
from core.table.definition import When, spoken
from core.table.engine import Tables, whole_dollars
from core.text.formatting import DOLLAR, money

_NO_LIMIT = 2**60


class Limit(NamedTuple):
    """A limit is a bound on a stake in each lane, with the reason to give a player who passes it."""

    cents: Array | int
    reason: str  # {limit} stands for the amount


def minimum(tables: Tables, row: int) -> int:
    """Return the least stake that this bet takes, in cents."""
    return DOLLAR * (1 if tables.compiled.bets[row].from_a_dollar else tables.rules.minimum)


def maximum(tables: Tables) -> int:
    """Return the table maximum in cents. Odds have a limit of their own."""
    return DOLLAR * tables.rules.maximum


def _holds(when: When, tables: Tables, lanes: Array) -> Array | bool:
    """Say, for each lane, whether its table is at such a moment."""
    if when is When.POINT_ON:
        return tables.point.take(lanes) > OFF
    if when is When.COME_OUT:
        return tables.point.take(lanes) <= OFF
    if when is When.NOT_NEW_SHOOTER:
        return ~tables.new_shooter.take(lanes)
    if when is When.NOT_AFTER_SEVEN:
        return ~tables.after_seven.take(lanes)
    return when is When.ALWAYS


def contract(tables: Tables, row: int, lanes: Array) -> Limit | None:
    """Return the stake below which the bet cannot be lowered, or None if it is never a contract."""
    bet = tables.compiled.bets[row]
    if not bet.contract:
        return None
    bound = np.where(_holds(bet.contract.when, tables, lanes), tables.stakes[row].take(lanes), 0)
    return Limit(bound, f"{bet.contract.said_of(bet.name)}: it cannot be lowered or taken down.")


def bound_stakes(tables: Tables) -> Array:
    """Return, for each lane, the sum of the stakes that cannot be taken down."""
    lanes, bound = np.arange(len(tables.rail)), np.zeros_like(tables.rail)
    for row in range(len(tables.stakes)):
        if floor := contract(tables, row, lanes):
            bound += floor.cents
    return bound


def under_way(tables: Tables, row: int, lanes: Array) -> Array | bool:
    """Say, for each lane, whether a player who is leaving would stay to see the bet decided."""
    return _holds(tables.compiled.bets[row].played_out, tables, lanes)


def is_closed(tables: Tables, row: int, lanes: Array) -> Array:
    """Say, for each lane, whether the bet is closed to being made or raised just now."""
    ban = tables.compiled.bets[row].closed
    return np.broadcast_to(_holds(ban.when if ban else When.NEVER, tables, lanes), lanes.shape)


def house_ceilings(tables: Tables, row: int, lanes: Array) -> Iterator[Limit]:
    """Yield each upper limit that the house puts on this bet, in the order that a dealer would name them."""
    bet = tables.compiled.bets[row]
    if bet.closed:
        closed = _holds(bet.closed.when, tables, lanes)
        yield Limit(np.where(closed, tables.stakes[row].take(lanes), _NO_LIMIT), bet.closed.said_of(bet.name))
    if not bet.backs:
        yield Limit(maximum(tables), "The table maximum is {limit}.")
    elif not tables.rules.odds:
        yield Limit(0, "This table takes no odds.")
    else:
        flat = tables.stakes[tables.compiled.rows[bet.backs]].take(lanes)
        yield Limit(np.where(flat, _NO_LIMIT, 0), f"Odds need a {spoken(bet.backs)} bet.")
        yield Limit(
            tables.most_odds(row, lanes), f"The most odds on this {spoken(bet.backs)} bet is {{limit}}."
        )


def affordable(tables: Tables, row: int, lanes: Array) -> Limit:
    """Return the largest stake that the rail covers, with any vig that is paid up front."""
    stakes = tables.stakes[row].take(lanes)
    funds = tables.rail.take(lanes) + stakes
    paid = tables.vig_up_front(row, stakes)
    if isinstance(paid, int):  # a plain 0, because this bet pays no vig up front
        return Limit(whole_dollars(funds), "Your rail covers no more than {limit} here.")
    funds = funds + paid
    vig = tables.compiled.bets[row].vig
    # Rounding moves the vig by less than a dollar either way, so step down from just above.
    most = whole_dollars(funds * vig.denominator // (vig.denominator + vig.numerator)) + DOLLAR
    while (over := most + tables.vig_up_front(row, most) > funds).any():
        most[over] -= DOLLAR
    return Limit(most, "With the vig, your rail covers no more than {limit} here.")


def house_ceiling(tables: Tables, row: int, lanes: Array) -> Array:
    """Return, for each lane, the largest stake that the house allows."""
    most = np.full(len(lanes), _NO_LIMIT)
    for limit in house_ceilings(tables, row, lanes):
        np.minimum(most, limit.cents, out=most)
    return most


def refusal(tables: Tables, row: int, lane: int, cents: int) -> str | None:
    """Say why this stake cannot be made in this lane, or return None if it can."""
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
