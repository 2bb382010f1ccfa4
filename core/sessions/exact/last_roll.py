"""Solve a session's last roll, and the playing out of the bets that it leaves.

No rule runs after the last roll, so what is still to be won depends on the layout of the felt and not on the
player's money. It is solved once for each layout, and then added to every net that meets that layout. A
layout is a state whose rules have stopped. States, rows, cells and places are those of `state_table.py`.
"""

from typing import NamedTuple

import numpy as np

from core.sessions.exact.chain import padded
from core.sessions.state_table import BROKE, ENDINGS, StateTable, place_of, states_and_nets
from core.stats.arrays import Array, distinct

_NEGLIGIBLE = 1e-16  # a chance that is not worth following
_NODES_AT_ONCE = 2**12  # each ends in dozens of ways, which should all fit in the processor's cache


class Finish(NamedTuple):
    """How some sessions end."""

    nets: Array  # which may repeat
    chances: Array
    visits: Array  # how often each row of the state table is played, on average


class _Moves(NamedTuple):
    """Rolls that lead from one layout to another, in the order of `targets`."""

    sources: Array
    targets: Array
    gains: Array
    chances: Array


class _Gains(NamedTuple):
    """The chance of each amount that is still to be won, in the order of the layout or row that owns it."""

    owners: Array
    cents: Array
    chances: Array


def _matches(wanted: Array, ordered: Array) -> tuple[Array, Array]:
    """Return the indexes into both arrays of every pair of equal entries. The second must be sorted."""
    starts = ordered.searchsorted(wanted)
    counts = ordered.searchsorted(wanted, "right") - starts
    in_ordered = (starts - (counts.cumsum() - counts)).repeat(counts)
    in_ordered += np.arange(len(in_ordered))
    return np.arange(len(wanted)).repeat(counts), in_ordered


def _summed(values: Array, chances: Array) -> tuple[Array, Array]:
    """Return the different values in ascending order, and the chance of each."""
    if values.size and np.ptp(values) < 8 * len(values):  # counting is then much faster than sorting
        lowest = values.min()
        sums = np.bincount(values - lowest, chances)
        found = np.flatnonzero(sums != 0)
        return found + lowest, sums.take(found)
    different, back = np.unique(values, return_inverse=True)
    return different, np.bincount(back, chances)


def _visits(state_table: StateTable, rows: Array, chances: Array) -> Array:
    """Return how often each row is played, from these different rows until every bet is decided."""
    visits = np.zeros(0)
    while rows.size:
        visits = padded(visits, len(state_table.state.all))
        visits[rows] += chances
        cells, weights = state_table.cells_of(rows)
        arriving = np.bincount(state_table.following.all[cells].ravel(), (weights * chances[:, None]).ravel())
        layouts = np.flatnonzero(arriving > _NEGLIGIBLE)
        layouts = layouts[layouts > BROKE]
        rows = state_table.rows(layouts, np.zeros_like(layouts)) if layouts.size else layouts
        chances = arriving.take(layouts)
    return visits


def _moves(state_table: StateTable, rows: Array) -> _Moves:
    """Return the moves from the layouts of these rows. Rolls that change nothing are passed over."""
    cells, weights = state_table.cells_of(rows)
    sources = state_table.state.all.take(cells // state_table.width)
    targets, gains = state_table.following.all.take(cells), state_table.gain.all.take(cells)
    weights[targets == sources] = 0
    weights /= weights.sum(axis=1, keepdims=True)
    possible = weights > 0
    order = targets[possible].argsort(kind="stable")
    return _Moves(*(column[possible].take(order) for column in (sources, targets, gains, weights)))


def _leading_to(places: Array, moves: _Moves) -> tuple[Array, Array, Array]:
    """Return each way to come to these places: the place before, the index of the one after, and the chance.

    A place here is a layout and the amount that is still to be won from it.
    """
    layouts, cents = states_and_nets(places)
    after, move = _matches(layouts, moves.targets)
    before = place_of(moves.sources.take(move), cents.take(after) + moves.gains.take(move))
    return before, after, moves.chances.take(move)


def _gains_of_layouts(moves: _Moves) -> _Gains:
    """Work backward from the empty felt to what can be won from each layout.

    A bet that is played out comes down when it is decided, so the amounts are finite in number.
    """
    ended = place_of(np.array(ENDINGS), np.zeros(len(ENDINGS), np.int64))
    places = fresh = ended
    while fresh.size:
        fresh = np.setdiff1d(distinct(_leading_to(fresh, moves)[0]), places, assume_unique=True)
        places = np.sort(np.concatenate([places, fresh]))
    before, after, weights = _leading_to(places, moves)
    before = places.searchsorted(before)
    chances = np.zeros(len(places))
    in_so_many_moves = np.isin(places, ended).astype(float)
    while in_so_many_moves.max() > _NEGLIGIBLE:
        chances += in_so_many_moves
        in_so_many_moves = np.bincount(before, in_so_many_moves.take(after) * weights, len(places))
    return _Gains(*states_and_nets(places), chances)


def _gains_of_rows(state_table: StateTable, rows: Array, of_layouts: _Gains) -> _Gains:
    """Return what can be won from each of these rows, by its roll and by the layout that it leaves."""
    cells, weights = (grid.ravel() for grid in state_table.cells_of(rows))
    cell, later = _matches(state_table.following.all.take(cells), of_layouts.owners)
    cents = state_table.gain.all.take(cells).take(cell) + of_layouts.cents.take(later)
    places, chances = _summed(
        place_of(cell // state_table.width, cents), weights.take(cell) * of_layouts.chances.take(later)
    )
    indexes, cents = states_and_nets(places)
    return _Gains(rows.take(indexes), cents, chances)


def play_out(state_table: StateTable, rows: Array, nets: Array, chances: Array) -> Finish:
    """Finish the sessions that have these nets and chances, and whose last roll is played by these rows."""
    if not rows.size:
        return Finish(nets, chances, np.zeros(len(state_table.state.all)))
    visits = _visits(state_table, *_summed(rows, chances))
    layout_rows = np.flatnonzero((visits > 0) & ~state_table.playing.all)
    of_layouts = _gains_of_layouts(_moves(state_table, layout_rows))
    order = rows.argsort(kind="stable")
    endings = []
    for start in range(0, len(order), _NODES_AT_ONCE):
        part = order[start : start + _NODES_AT_ONCE]
        gains = _gains_of_rows(state_table, distinct(rows.take(part)), of_layouts)
        session, gain = _matches(rows.take(part), gains.owners)
        final_nets = nets.take(part).take(session) + gains.cents.take(gain)
        endings.append(_summed(final_nets, chances.take(part).take(session) * gains.chances.take(gain)))
    final_nets, final_chances = map(np.concatenate, zip(*endings, strict=True))
    return Finish(final_nets, final_chances, visits)
