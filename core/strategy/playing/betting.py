"""Make the stakes that a system asks for, or the nearest that the house and the player's money allow.

A lane is one of the sessions that are played at once, and a row is a bet's index in the table's arrays. The
rail is the player's money that is not staked. Amounts here are cents.

`player.leeway`, where it is kept, records how far the rail could differ without changing what happens, so
that the result can be used again for other amounts of money. Every test of the rail must be reported to it.
"""

from collections.abc import Iterator

import numpy as np

from core.stats.arrays import Array
from core.strategy.playing.player import Deed, Move, Place, Player
from core.strategy.playing.refusals import Cause, Refusal, refusal_of
from core.table import limits
from core.table.definition import Bet, share_of, spoken
from core.table.pressing import Cents
from core.text.formatting import DOLLAR, money


def cut_to(most: Cents, bet: Bet) -> Cents:
    """Return the stake that is made on a bet when more than `most` is asked for."""
    step = share_of(bet)
    stake: Cents = most // step * step
    return stake


def make_stake(
    player: Player,
    row: int,
    lanes: Array,
    wanted: Array,
    place: Place,
    refused: set[Refusal] | None = None,
    *,
    fixed: bool = False,
) -> None:
    """Set the stake on one bet in these lanes, and add what the house will not allow to `refused`.

    A stake that is too large is cut to the most that is possible. One that is then not legal is skipped, and
    the old stake stays. `place` is that of the action that asks. A `fixed` amount is the same however a
    session goes, so a refusal can quote it.
    """
    tables = player.tables
    before = tables.stakes[row] if len(lanes) == len(tables.rail) else tables.stakes[row].take(lanes)
    changed = (wanted != before).nonzero()[0]
    if not changed.size:
        return
    if changed.size < lanes.size:
        lanes, wanted, before = lanes.take(changed), wanted.take(changed), before.take(changed)

    least = limits.minimum(tables, row)
    allowed = limits.house_ceiling(tables, row, lanes)
    most = np.minimum(allowed, limits.affordable(tables, row, lanes).cents)
    if player.leeway:
        spare = tables.rail.take(lanes) - tables.cost(row, lanes, np.minimum(wanted, allowed))
        player.leeway.compare(lanes, spare)
        player.leeway.pin(lanes[spare < 0])

    stakes = wanted
    too_large = wanted > most
    any_too_large = np.count_nonzero(too_large)
    if any_too_large:
        stakes = np.where(too_large, np.maximum(cut_to(most, tables.compiled.bets[row]), before), wanted)
    legal = (stakes >= least) | (wanted == 0)
    if floor := limits.contract(tables, row, lanes):
        legal &= stakes >= floor.cents

    refusals = []
    if np.count_nonzero(~legal | (wanted > allowed)):
        refusals = _refusals(player, row, lanes, wanted, allowed, place.line, fixed=fixed)
    if refused is not None:
        refused.update(refusals)
    if player.moves is not None:
        words = _shortfall(player, row, int(wanted[0]), int(stakes[0]), bool(legal[0]))
        name, old = tables.compiled.bets[row].name, int(before[0])
        new = int(stakes[0]) if legal[0] else old
        refusal = min(refusals, default=None)
        player.moves.append(Move(place, Deed.STAKE, name, old, new, words=words, refusal=refusal))

    if any_too_large:
        player.cuts[lanes[too_large & legal]] += 1
    if player.staked_slot is not None:
        raised_by = np.where(legal, np.maximum(stakes - before, 0), 0)
        player.variables[player.staked_slot, lanes] += raised_by / DOLLAR
    if np.count_nonzero(legal) < legal.size:
        player.skips[lanes[~legal]] += 1
        lacks_money = too_large & (most < allowed) & (wanted >= least)
        player.short[lanes[~legal & lacks_money]] = True
        lanes, stakes = lanes[legal], stakes[legal]
    tables.stake(row, lanes, stakes)


def _refusals(
    player: Player, row: int, lanes: Array, wanted: Array, allowed: Array, line: int, *, fixed: bool
) -> list[Refusal]:
    """Return a refusal for each house rule that stands in the way in any lane."""
    cents = int(wanted[0]) if fixed else None
    causes = _causes(player, row, lanes, wanted, allowed, fixed=fixed)
    return [refusal_of(line, player.tables, row, cause, cents) for cause, where in causes if where.any()]


def _has_left(player: Player, lanes: Array, spare: Array, where: Array) -> Array:
    """Narrow the mask `where` to the lanes in which `spare`, an amount of money to spare, is not negative."""
    if player.leeway:
        player.leeway.compare(lanes[where], spare[where])
    has_left: Array = where & (spare >= 0)
    return has_left


def _causes(
    player: Player, row: int, lanes: Array, wanted: Array, allowed: Array, *, fixed: bool
) -> Iterator[tuple[Cause, Array]]:
    """Yield each house rule, with a mask of the lanes where it stops a player who does have the money."""
    tables = player.tables
    bet = tables.compiled.bets[row]
    least = limits.minimum(tables, row)
    rail = tables.rail.take(lanes)
    too_little = (wanted > 0) & (wanted < least)
    if not fixed:  # the system may be asking for so little because that is all the money left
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


def _shortfall(player: Player, row: int, wanted: int, stake: int, legal: bool) -> str:
    """Return the words that tell a watcher why a stake was cut or skipped, or nothing if it was made."""
    name = spoken(player.tables.compiled.bets[row].name)
    if legal and stake == wanted:
        return ""
    reason = limits.refusal(player.tables, row, 0, wanted)
    if legal:
        return f"Bet {money(stake)} on {name}, cut from {money(wanted)}. {reason}"
    return f"Skipped {money(wanted)} on {name}. {reason}"
