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
