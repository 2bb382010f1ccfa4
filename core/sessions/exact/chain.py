"""Build a session's Markov chain from its state table, as far as the solver needs it.

A node is a position and a net. A position is how things stand once the bets for a roll are made, so several
states can share one. An edge is a roll that leads from one node to another, with its chance. A node is
closed until it is given its edges, and is then open. Rows, cells and places are those of `state_table.py`.
"""

from typing import NamedTuple

import numpy as np

from core.sessions.setup import Setup
from core.sessions.state import is_bust
from core.sessions.state_table import BROKE, FARTHEST, StateTable, TooLarge, place_of
from core.stats.arrays import Array, Growing, distinct, look_up

TOTALS_KEPT = ("gain", "wagered", "on_felt", "rolls", "cuts", "skips")
_OF_BETTING = ("cuts", "skips")  # these differ between the states that come to one position
_EDGES_AT_ONCE = 2**15  # what they carry stays in the processor's cache


def padded(values: Array, length: int) -> Array:
    """Return the values with zeros added to make up this length."""
    return values if len(values) == length else np.append(values, np.zeros(length - len(values)))


def mean_totals(state_table: StateTable, visits: Array) -> dict[str, float]:
    """Return the mean of each of a session's totals, given the expected visits to each row."""
    cells, chances = state_table.cells_of(np.arange(len(visits)))
    by_cell = (visits[:, None] * chances).ravel()
    return {name: float(by_cell @ getattr(state_table, name).all[: cells.size]) for name in TOTALS_KEPT}


class Endings(NamedTuple):
    """The chances of leaving, and of going bust: just before a roll, and on it."""

    leaves_before: float
    leaves_on: float
    busts_before: float
    busts_on: float


class _Edges:
    """Edges from nodes, each with its target and its chance."""

    def __init__(self) -> None:
        self.sources, self.targets, self.weights = Growing(np.int32), Growing(np.int32), Growing(float)

    def __len__(self) -> int:
        return len(self.sources.all)

    def add(self, sources: Array, targets: Array, weights: Array) -> None:
        self.sources.extend(sources)
        self.targets.extend(targets)
        self.weights.extend(weights)

    def keep_from(self, wanted: Array) -> None:
        """Keep only the edges from the nodes that this mask picks."""
        kept = wanted[self.sources.all]
        for column in (self.sources, self.targets, self.weights):
            column.keep(kept)

    def carry(self, chances: Array, targets: int) -> Array:
        """Return the chance that arrives at each of this many targets."""
        arriving = np.zeros(targets)
        for start in range(0, len(self), _EDGES_AT_ONCE):
            part = slice(start, start + _EDGES_AT_ONCE)
            moving = look_up(chances, self.sources.all[part])
            moving *= self.weights.all[part]
            np.add.at(arriving, self.targets.all[part], moving)
        return arriving


class Chain:
    """A chain grows as its nodes are opened. `spread` moves chances along its edges by one roll."""

    def __init__(self, state_table: StateTable, setup: Setup, most_nodes: int) -> None:
        self.state_table = state_table
        self._setup = setup
        self._most_nodes = most_nodes
        self._places, self._nodes = np.zeros((2, 0), np.int64)  # sorted by place
        # An entry for each node. Its state and row are those of the first that came to it.
        self.states, self.nets, self.rows = Growing(), Growing(), Growing()
        self.bust = Growing(bool)
        self._corrections = {name: Growing(float) for name in _OF_BETTING}
        self.closed = np.zeros(0, np.int64)  # the nodes that have not ended, and have no edges
        self._edges = _Edges()
        self._ending_edges = _Edges()  # those that end a session again, with a field of `Endings` as target

    def __len__(self) -> int:
        return len(self.states.all)

    @property
    def edges(self) -> int:
        """Return the number of edges that the open nodes have."""
        return len(self._edges)

    def nodes(self, states: Array, nets: Array) -> tuple[Array, dict[str, Array]]:
        """Return the node of each state with that net, adding any that is new.

        With them comes how many more bets each state cuts or skips than the first state that came to its
        node.
        """
        state_table = self.state_table
        if np.abs(nets).max() > FARTHEST:
            raise TooLarge
        _, first, back = np.unique(place_of(states, nets), return_index=True, return_inverse=True)
        states, nets = states.take(first), nets.take(first)
        rows = state_table.rows(states, nets)
        # A session that will go bust before the roll has not ended yet.
        positions = np.where(states <= BROKE, states, state_table.position.all.take(rows) + BROKE + 1)
        places, first, alike = np.unique(place_of(positions, nets), return_index=True, return_inverse=True)
        at = self._places.searchsorted(places)
        fresh = np.append(self._places, -1).take(at) != places
        if fresh.any():
            added = self._add(*(array.take(first[fresh]) for array in (states, nets, rows)))
            self._places = np.insert(self._places, at[fresh], places[fresh])
            self._nodes = np.insert(self._nodes, at[fresh], added)
            at += fresh.cumsum() - fresh
        nodes = self._nodes.take(at).take(alike)
        own_cells = rows * state_table.width
        shared_cells = self.rows.all.take(nodes) * state_table.width
        more = {}
        for name in _OF_BETTING:
            counts = getattr(state_table, name).all
            more[name] = (counts.take(own_cells) - counts.take(shared_cells)).take(back)
        return nodes.take(back), more

    def _add(self, states: Array, nets: Array, rows: Array) -> Array:
        """Add a closed node for each of these states, and return their numbers."""
        added = len(self) + np.arange(len(states))
        if added[-1] >= self._most_nodes:
            raise TooLarge
        self.states.extend(states)
        self.nets.extend(nets)
        self.rows.extend(rows)
        self.bust.extend((states <= BROKE) & is_bust(states == BROKE, nets, self._setup))
        for column in self._corrections.values():
            column.extend(np.zeros(len(states)))
        self.closed = np.append(self.closed, added[states > BROKE])
        return added

    def open(self, chosen: Array) -> None:
        """Give edges to the closed nodes that this mask picks."""
        state_table = self.state_table
        nodes = self.closed[chosen]
        self.closed = self.closed[~chosen]
        nets = self.nets.all.take(nodes)
        different, back = np.unique(self.rows.all.take(nodes), return_inverse=True)
        cells, weights = self._different_cells(different)
        owners, columns = weights.take(back, axis=0).nonzero()
        cells, weights = cells[back[owners], columns], weights[back[owners], columns]
        targets, more = self.nodes(
            state_table.following.all.take(cells), nets.take(owners) + state_table.gain.all.take(cells)
        )
        sources = nodes.take(owners)
        self._edges.add(sources, targets, weights)
        ends = self.states.all.take(targets) <= BROKE
        rolled = state_table.lasted.all.take(cells[ends])  # 0 where it ended before the dice were thrown
        ways_to_end = 2 * self.bust.all.take(targets[ends]) + rolled  # in the order of `Endings`
        self._ending_edges.add(sources[ends], ways_to_end, weights[ends])
        for name, counts in more.items():
            self._corrections[name].all[nodes] = np.bincount(owners, weights * counts, len(nodes))

    def _different_cells(self, rows: Array) -> tuple[Array, Array]:
        """Return the cells of these rows and their chances, as two grids by row and column.

        Where several cells of a row lead to one place, the first has all their chance, so they make one
        edge.
        """
        state_table = self.state_table
        cells, chances = state_table.cells_of(rows)
        leads = place_of(state_table.following.all.take(cells), state_table.gain.all.take(cells))
        firsts = np.stack(
            [(leads == leads[:, [at]]).argmax(axis=1) for at in range(state_table.width)], axis=1
        )
        firsts += np.arange(len(rows))[:, None] * state_table.width
        return cells, np.bincount(firsts.ravel(), chances.ravel(), cells.size).reshape(cells.shape)

    def keep_open(self, wanted: Array) -> None:
        """Close every node that this mask leaves out, if that saves most of the work."""
        sources = self._edges.sources.all
        kept = wanted[sources]  # `take` would first copy the sources as wider integers
        if 2 * np.count_nonzero(kept) < len(kept):
            self.closed = np.concatenate([self.closed, distinct(sources[~kept])])
            self._edges.keep_from(wanted)
            self._ending_edges.keep_from(wanted)

    def forget_edges(self) -> None:
        """Free the memory of the edges, once no more chances are to be spread."""
        self._edges, self._ending_edges = _Edges(), _Edges()

    def spread(self, chances: Array) -> Array:
        """Return each node's chance a roll later. The chance at a closed or ended node is dropped."""
        return self._edges.carry(chances, len(self))

    def endings(self, chances: Array) -> Endings:
        """Return the chance of each way to end by the next roll, given the chance of each node."""
        return Endings(*self._ending_edges.carry(chances, len(Endings._fields)).tolist())

    def means(self, visits: Array) -> dict[str, float]:
        """Return the mean of each of a session's totals, given the expected visits to each node."""
        means = mean_totals(self.state_table, np.bincount(self.rows.all, visits * (self.states.all > BROKE)))
        for name, column in self._corrections.items():
            means[name] += float(visits @ column.all)
        return means
