"""Build a session's Markov chain from its state table, as far as the solver needs it.

A node is a position and a net. A position is how things stand once the bets for a roll are made, so several
states can share one. An edge is a roll that leads from one node to another, with its chance. A node is
closed until it is given its edges, and is then open. Rows, cells and places are those of `state_table.py`.
"""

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
        # The chances of going bust just before the next roll, and on it.
        self.busts_before, self.busts_on = Growing(float), Growing(float)
        self.leaves_before, self.leaves_on = Growing(float), Growing(float)  # the same, of any other ending
        self._corrections = {name: Growing(float) for name in _OF_BETTING}
        self.closed = np.zeros(0, np.int64)  # the nodes that have not ended, and have no edges
        # An entry for each edge.
        self._sources, self._targets, self._weights = Growing(np.int32), Growing(np.int32), Growing(float)

    def __len__(self) -> int:
        return len(self.states.all)

    @property
    def edges(self) -> int:
        """Return the number of edges that the open nodes have."""
        return len(self._sources.all)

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
        endings = self.busts_before, self.busts_on, self.leaves_before, self.leaves_on
        for column in (*endings, *self._corrections.values()):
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
        self._sources.extend(nodes.take(owners))
        self._targets.extend(targets)
        self._weights.extend(weights)
        rolled = state_table.lasted.all.take(cells)  # 0 where the session ended before the dice were thrown
        busts = weights * self.bust.all.take(targets)
        self.busts_on.all[nodes] = np.bincount(owners, busts * rolled, len(nodes))
        self.busts_before.all[nodes] = np.bincount(owners, busts * (1 - rolled), len(nodes))
        leaves = weights * (self.states.all.take(targets) <= BROKE) - busts
        self.leaves_on.all[nodes] = np.bincount(owners, leaves * rolled, len(nodes))
        self.leaves_before.all[nodes] = np.bincount(owners, leaves * (1 - rolled), len(nodes))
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
        kept = wanted.take(self._sources.all)
        if 2 * np.count_nonzero(kept) < len(kept):
            self.closed = np.concatenate([self.closed, distinct(self._sources.all[~kept])])
            for column in (self._sources, self._targets, self._weights):
                column.keep(kept)

    def spread(self, chances: Array) -> Array:
        """Return each node's chance a roll later. The chance at a closed or ended node is dropped."""
        later = np.zeros(len(self))
        for start in range(0, self.edges, _EDGES_AT_ONCE):
            part = slice(start, start + _EDGES_AT_ONCE)
            moving = look_up(chances, self._sources.all[part])
            moving *= self._weights.all[part]
            np.add.at(later, self._targets.all[part], moving)
        return later

    def means(self, visits: Array) -> dict[str, float]:
        """Return the mean of each of a session's totals, given the expected visits to each node."""
        means = mean_totals(self.state_table, np.bincount(self.rows.all, visits * (self.states.all > BROKE)))
        for name, column in self._corrections.items():
            means[name] += float(visits @ column.all)
        return means
