"""From the amount that an action names to the stake on one bet: sharing a total, and rounding."""

from typing import Any

import numpy as np

from core.game.rules import points
from core.strategy.scope import TOLERANCE, Scope, Value
from core.strategy.targets import Target
from core.table.compiled_bets import POINT_SLOTS
from core.table.definition import proper_step, share_of
from core.text.formatting import DOLLAR


def is_total(sharing: Any) -> bool:
    """Whether the action says 'in all'."""
    return sharing is not None and sharing.data == "in_all"


def is_up(rounding: Any) -> bool:
    """Whether the action says 'rounded up'."""
    return rounding is not None and rounding.children[0] == "rounded up"


def _whole(count: Any, *, up: bool) -> Any:
    return np.ceil(count - TOLERANCE) if up else np.floor(count + TOLERANCE)


def shared(total: Value, targets: list[Target], *, up: bool = False, standing: bool = False) -> Value:
    """The part of a total that falls to the bet in hand: equal units at proper stakes, as a dealer splits it.

    With `standing`, only the bets that have a stake take part.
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
    """An equal part of a total for each bet that is meant."""

    def part(scope: Scope) -> Any:
        return total(scope) / sum(meant for target in targets for _, meant in target.rows(scope))

    return part


def rounded(dollars: Value, rounding: Any) -> Value:
    """The amount as a stake that the bet in hand pays in full, if the action asks for rounding."""
    if rounding is None:
        return dollars
    up = is_up(rounding)

    def proper(scope: Scope) -> Any:
        tables = scope.player.tables
        bet = tables.compiled.bets[scope.row or 0]
        by_point = [
            proper_step(bet, n if n in points(crapless=tables.rules.crapless) else None)
            for n in range(POINT_SLOTS)
        ]
        step = np.take(by_point, scope.read(tables.point)) / DOLLAR
        return _whole(dollars(scope) / step, up=up) * step

    return proper
