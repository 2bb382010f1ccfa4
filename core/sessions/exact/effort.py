"""Limits on the work that the exact solver may do.

Work is counted and never timed, so a system is solved or refused alike on every machine. Nodes and edges
are those of the Markov chain in `chain.py`.
"""

from typing import NamedTuple

from core.sessions.state_table import StateTable

# Work is counted in steps. One step moves a chance along one edge, and the rest are weighed against that.
_ROLL_STEPS = 4_500  # for each roll, however small the chain
_CACHED_EDGES = 100_000  # any more are fetched from memory, and take two steps each
_OPENING_STEPS = 130_000  # for each roll on which nodes are opened
_NODE_STEPS = 500  # for each node opened
_ENGINE_CALL_STEPS = 500_000  # for each time that the lane engine is asked
_CELL_STEPS = 200  # for each of its answers, and one more for each byte of its key

_FAR_PAST = 1.5  # times a limit
_STEADY = 0.9  # of the pace before. Any less, and the growth is slowing.
_LATEST_SHARE = 1 / 8  # of the rolls so far, over which the pace of growth is measured


class Effort(NamedTuple):
    """The limits past which a system is called too large to solve."""

    nodes: int = 2_000_000
    table_bytes: int = 350_000_000
    steps: int = 4_000_000_000


FULL_EFFORT = Effort()


def steps_to_roll(nodes: int, edges: int) -> int:
    """Return the work of moving a chain's chances on by one roll."""
    return _ROLL_STEPS + nodes // 4 + edges + max(0, edges - _CACHED_EDGES)


def steps_to_open(nodes: int) -> int:
    """Return the work of giving edges to this many nodes at once."""
    return _OPENING_STEPS + _NODE_STEPS * nodes


def steps_to_learn(state_table: StateTable) -> int:
    """Return the work that has gone into a state table so far."""
    return (
        _ENGINE_CALL_STEPS * state_table.engine_calls
        + (_CELL_STEPS + state_table.key_bytes) * state_table.cells
    )


class _Growth:
    """A size from roll to roll. No forecast is made until it is past the `large` share of its limit."""

    def __init__(self, limit: int, large: float) -> None:
        self._limit = limit
        self._large = large * limit
        self.sizes = [0, 0]  # by roll, from before the first

    def is_hopeless(self, rolls_left: int) -> bool:
        """Return whether the growth is not slowing, and kept up to the end would go far past the limit."""
        rolls = max(1, int(len(self.sizes) * _LATEST_SHARE))
        earlier, lately, now = self.sizes[-1 - 2 * rolls], self.sizes[-1 - rolls], self.sizes[-1]
        if now < self._large or now - lately < _STEADY * (lately - earlier):
            return False
        return now + (now - lately) / rolls * rolls_left > _FAR_PAST * self._limit


class Forecast:
    """Tells early that a system will outgrow even the full effort."""

    def __init__(self) -> None:
        self._nodes = _Growth(FULL_EFFORT.nodes, large=0.25)
        # A state table can stop growing all at once, when every layout has been met, so it is given longer.
        self._table = _Growth(FULL_EFFORT.table_bytes, large=0.45)

    def note(self, nodes: int, table_bytes: int) -> None:
        """Record the sizes after one more roll."""
        self._nodes.sizes.append(nodes)
        self._table.sizes.append(table_bytes)

    def is_hopeless(self, rolls_left: int) -> bool:
        """Return whether either size is on its way far past its limit."""
        return self._nodes.is_hopeless(rolls_left) or self._table.is_hopeless(rolls_left)
