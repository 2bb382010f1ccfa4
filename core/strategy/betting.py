"""Make the stakes that a system asks for, or the nearest that the table and the rail allow."""

from collections.abc import Iterator

import numpy as np

from core.stats.arrays import Array
from core.strategy.player import Move, Player
from core.strategy.refusals import Cause, Refusal, refusal_of
from core.table import limits
from core.table.definition import share_of, spoken
from core.text.formatting import DOLLAR, money


def make_stake(
    player: Player,
    row: int,
    lanes: Array,
    wanted: Array,
    line: int,
    refused: set[Refusal] | None = None,
    *,
    fixed: bool = False,
) -> None:
    """Make one bet in these lanes, and add what the house will not allow to `refused`.

    A `fixed` amount is the same however a session goes.
    """
    tables = player.tables
    before = tables.stakes[row] if len(lanes) == len(tables.rail) else tables.stakes[row].take(lanes)
    changed = (wanted != before).nonzero()[0]
    if not changed.size:
        return
    if changed.size < lanes.size:
        lanes, wanted, before = lanes.take(changed), wanted.take(changed), before.take(changed)
    bet, least = tables.compiled.bets[row], limits.minimum(tables, row)
    allowed = limits.house_ceiling(tables, row, lanes)
    most = np.minimum(allowed, limits.affordable(tables, row, lanes).cents)
    if player.leeway:
        spare = tables.rail.take(lanes) - tables.cost(row, lanes, np.minimum(wanted, allowed))
        player.leeway.compare(lanes, spare)
        player.leeway.pin(lanes[spare < 0])
    over, stakes = wanted > most, wanted
    if np.count_nonzero(over):
        step = share_of(bet)
        stakes = np.where(over, np.maximum(most // step * step, before), wanted)
    legal = (stakes >= least) | (wanted == 0)
    if floor := limits.contract(tables, row, lanes):
        legal &= stakes >= floor.cents
    refusals = []
    if np.count_nonzero(~legal | (wanted > allowed)):
        for cause, where in _causes(player, row, lanes, wanted, allowed, fixed=fixed):
            if where.any():
                cents = int(wanted[0]) if fixed else None
                refusals.append(refusal_of(line, tables, row, cause, cents))
    if refused is not None:
        refused.update(refusals)
    if player.moves is not None:
        words = _words(player, row, int(wanted[0]), int(stakes[0]), bool(legal[0]))
        player.moves.append(Move(line, words, min(refusals, default=None)))
    if stakes is not wanted:
        player.cuts[lanes[over & legal]] += 1
    if player.staked_slot is not None:
        player.variables[player.staked_slot, lanes] += np.maximum(stakes - before, 0) * legal / DOLLAR
    if np.count_nonzero(legal) < legal.size:
        player.skips[lanes[~legal]] += 1
        player.short[lanes[~legal & over & (most < allowed) & (wanted >= least)]] = True
        lanes, stakes = lanes[legal], stakes[legal]
    tables.stake(row, lanes, stakes)


def _has_left(player: Player, lanes: Array, spare: Array, where: Array) -> Array:
    """Those of `where` in which `spare`, which rises with the money, is at least zero."""
    if player.leeway:
        player.leeway.compare(lanes[where], spare[where])
    has_left: Array = where & (spare >= 0)
    return has_left


def _causes(
    player: Player, row: int, lanes: Array, wanted: Array, allowed: Array, *, fixed: bool
) -> Iterator[tuple[Cause, Array]]:
    """Each rule of the house, with where it stands in the way of a player who has the money."""
    tables = player.tables
    bet, least, rail = tables.compiled.bets[row], limits.minimum(tables, row), tables.rail.take(lanes)
    too_little = (wanted > 0) & (wanted < least)
    if not fixed:  # it may be all that is left
        too_little = _has_left(player, lanes, rail + tables.stakes[row].take(lanes) - least, too_little)
    yield Cause.MINIMUM, too_little
    if floor := limits.contract(tables, row, lanes):
        yield Cause.CONTRACT, wanted < floor.cents
    spare = rail - tables.cost(row, lanes, np.minimum(wanted, allowed))
    if bet.backs:  # the flat bet may have been cut or skipped for lack of money
        spare = spare - DOLLAR * tables.rules.minimum
    too_much = _has_left(player, lanes, spare, wanted > allowed)
    closed = limits.is_closed(tables, row, lanes)
    yield Cause.CLOSED, too_much & closed
    too_much = too_much & ~closed
    if bet.backs:
        no_flat_bet = tables.stakes[tables.compiled.rows[bet.backs]].take(lanes) == 0
        yield Cause.NO_FLAT_BET, too_much & no_flat_bet
        too_much = too_much & ~no_flat_bet
    yield Cause.MAXIMUM, too_much


def _words(player: Player, row: int, wanted: int, stake: int, legal: bool) -> str:
    name = spoken(player.tables.compiled.bets[row].name)
    if legal and stake == wanted:
        return f"Bet {money(stake)} on {name}" if stake else f"Took down {name}"
    reason = limits.refusal(player.tables, row, 0, wanted)
    if legal:
        return f"Bet {money(stake)} on {name}, cut from {money(wanted)}. {reason}"
    return f"Skipped {money(wanted)} on {name}. {reason}"
