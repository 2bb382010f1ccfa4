"""Work out, in play, the amounts that depend on bets: a unit, odds, and the stakes that stand.

Results are dollars, for each session of a scope. A row is a bet's index in the table's arrays, and the bet in
hand, `scope.row`, is the one being staked.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from core.stats.arrays import Array
from core.strategy.playing.scope import Scope
from core.strategy.playing.targets import Target
from core.strategy.writing.units import unit_on
from core.table.compiled_bets import OFF
from core.text.formatting import DOLLAR


def unit(scope: Scope) -> float:
    """Return the betting unit. On a place bet it is rounded up to be paid in full: $15 is $18 on the 6."""
    cents = scope.player.unit
    if scope.row is not None:
        cents = unit_on(scope.player.tables.compiled.bets[scope.row], cents)
    return cents / DOLLAR


def most_odds(scope: Scope) -> Any:
    """Return the largest stake on the odds bet in hand that is within the limit and is paid in full."""
    tables = scope.player.tables
    row = scope.row or 0
    return tables.paid_in_full(row, scope.lanes, tables.most_odds(row, scope.lanes)) / DOLLAR


def times_odds(multiple: Any, scope: Scope) -> Any:
    """Return odds of a multiple of the flat bet. Behind a don't bet, return the lay that wins that much."""
    tables = scope.player.tables
    bet = tables.compiled.bets[scope.row or 0]
    flat = scope.read(tables.stakes[tables.compiled.rows[bet.backs or ""]])
    return flat * (multiple / DOLLAR) * stake_for(scope, to_win=bet.lays)


def stake_for(scope: Scope, *, to_win: bool) -> Any:
    """Return the stake that wins a dollar on the bet in hand, or without `to_win` simply one dollar.

    Either is 0 while the bet cannot win, as pass odds cannot on a come-out.
    """
    tables = scope.player.tables
    row = scope.row or 0
    pays = tables.compiled.pays[row]
    can_win = pays > 0
    by_point = np.divide(1, pays, out=np.zeros_like(pays), where=can_win) if to_win else can_win
    if tables.compiled.bets[row].follows_point:
        return by_point.take(scope.read(tables.point))
    return by_point[OFF]


def stake_on(target: Target, scope: Scope) -> Any:
    """Return the sum of the stakes on a target's bets."""
    return sum(_stakes(target, scope)) / DOLLAR


def count_of(target: Target, scope: Scope) -> Any:
    """Return how many of a target's bets have a stake."""
    return sum(stakes != 0 for stakes in _stakes(target, scope))


def _stakes(target: Target, scope: Scope) -> Iterator[Array]:
    """Yield the cents on each of a target's bets, with 0 for the sessions in which that bet is not meant."""
    for row, meant in target.rows(scope):
        stakes = scope.read(scope.player.tables.stakes[row])
        yield stakes if meant is True else np.where(meant, stakes, 0)
