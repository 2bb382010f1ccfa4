"""Turn the amount that an action names into the stake on one bet, by sharing a total or by rounding.

Amounts are dollars. The functions returned here run in play, once for each bet. The bet in hand is the one
being staked, `scope.row`. A proper stake is one that the bet pays in full, as $6 is on the 6.
"""

from typing import Any

import numpy as np

from core.game.rules import points
from core.strategy.errors import Node
from core.strategy.playing.arithmetic import bounded
from core.strategy.playing.bet_amounts import stake_for
from core.strategy.playing.scope import TOLERANCE, Scope, Value
from core.strategy.playing.targets import Target
from core.table import limits
from core.table.compiled_bets import POINT_SLOTS
from core.table.definition import proper_step, share_of
from core.text.formatting import DOLLAR


def is_total(sharing: Any) -> bool:
    """Return whether an action's sharing word is 'in all'."""
    return sharing is not None and sharing.data == "in_all"


def is_up(rounding: Any) -> bool:
    """Return whether an action's rounding words are 'rounded up'."""
    return rounding is not None and rounding.children[0] == "rounded up"


def _whole(count: Any, *, up: bool) -> Any:
    """Round to a whole number, taking a count within the tolerance of one to be that number."""
    return np.ceil(count - TOLERANCE) if up else np.floor(count + TOLERANCE)


def shared(total: Value, targets: list[Target], *, up: bool = False, standing: bool = False) -> Value:
    """Return a function that gives the part of a total that falls to the bet in hand.

    The total is split as a dealer splits it, in equal units at proper stakes: $22 inside is $5, $6, $6 and
    $5. With `standing`, only the bets that have a stake take part.
    """

    def part(scope: Scope) -> Any:
        tables = scope.player.tables
        bets = tables.compiled.bets
        shares: Any = 0
        for target in targets:
            for row, meant in target.rows(scope):
                takes_part = meant & (scope.read(tables.stakes[row]) != 0) if standing else meant
                shares = shares + share_of(bets[row]) * takes_part
        cents = total(scope) * DOLLAR
        # Too little for one unit still asks for one, so that it is counted if the table refuses it.
        units = np.maximum(_whole(cents / shares, up=up), np.sign(cents))
        return units * share_of(bets[scope.row or 0]) / DOLLAR

    return part


def divided(total: Value, targets: list[Target]) -> Value:
    """Return a function that gives an equal part of a total to each bet that is meant."""

    def part(scope: Scope) -> Any:
        return total(scope) / sum(meant for target in targets for _, meant in target.rows(scope))

    return part


def enough_to_win(win: Value, node: Node) -> Value:
    """Return a function that gives the whole dollars to lay on the bet in hand, to win an amount."""
    return lambda scope: np.ceil(bounded(win(scope) * stake_for(scope, to_win=True), node) - TOLERANCE)


def rounded(dollars: Value, rounding: Any) -> Value:
    """Return a function that rounds an amount to a proper stake, or `dollars` if no rounding is asked for."""
    if rounding is None:
        return dollars
    up = is_up(rounding)

    def proper(scope: Scope) -> Any:
        step = _proper_cents(scope) / DOLLAR
        return _whole(dollars(scope) / step, up=up) * step

    return proper


def _proper_cents(scope: Scope) -> Any:
    """Return the size of a proper stake on the bet in hand, in cents. For odds it depends on the point."""
    tables = scope.player.tables
    bet = tables.compiled.bets[scope.row or 0]
    possible = points(crapless=tables.rules.crapless)
    by_point = [proper_step(bet, n if n in possible else None) for n in range(POINT_SLOTS)]
    return np.take(by_point, scope.read(tables.point))


def least_proper_stake(scope: Scope) -> Any:
    """Return the minimum of the bet in hand, made proper on a place bet: $18 on the 6 at a $15 table."""
    step = share_of(scope.player.tables.compiled.bets[scope.row or 0])
    least = limits.minimum(scope.player.tables, scope.row or 0)
    return _whole(least / step, up=True) * step / DOLLAR
