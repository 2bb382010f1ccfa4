"""Make the stakes that a system asks for, or the nearest that the table and the rail allow."""

import numpy as np

from core.arrays import Array
from core.formatting import DOLLAR, money
from core.strategy.player import Move, Player
from core.table import limits
from core.table.definition import share_of, spoken


def make_stake(player: Player, row: int, lanes: Array, wanted: Array, line: int) -> bool:
    """Returns whether any lane now has just the stake, above zero, that it asked for."""
    tables = player.tables
    before = tables.stakes[row] if len(lanes) == len(tables.rail) else tables.stakes[row].take(lanes)
    changed = (wanted != before).nonzero()[0]
    stood = np.count_nonzero(wanted) > np.count_nonzero(wanted.take(changed))
    if not changed.size:
        return bool(stood)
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
    if player.moves is not None:
        player.moves.append(Move(line, _words(player, row, int(wanted[0]), int(stakes[0]), bool(legal[0]))))
    if stakes is not wanted:
        player.cuts[lanes[over & legal]] += 1
    in_full = bool(stood or np.count_nonzero(legal & ~over & (wanted != 0)))
    if player.staked_slot is not None:
        player.variables[player.staked_slot, lanes] += np.maximum(stakes - before, 0) * legal / DOLLAR
    if np.count_nonzero(legal) < legal.size:
        player.skips[lanes[~legal]] += 1
        player.short[lanes[~legal & over & (most < allowed) & (wanted >= least)]] = True
        lanes, stakes = lanes[legal], stakes[legal]
    tables.stake(row, lanes, stakes)
    return in_full


def _words(player: Player, row: int, wanted: int, stake: int, legal: bool) -> str:
    name = spoken(player.tables.compiled.bets[row].name)
    if legal and stake == wanted:
        return f"Bet {money(stake)} on {name}" if stake else f"Took down {name}"
    reason = limits.refusal(player.tables, row, 0, wanted)
    if legal:
        return f"Bet {money(stake)} on {name}, cut from {money(wanted)}. {reason}"
    return f"Skipped {money(wanted)} on {name}. {reason}"
