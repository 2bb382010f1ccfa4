"""How much work the solver may do. It is counted, never timed, so an answer is the same on every machine."""

from typing import NamedTuple

from core.sessions.state_table import StateTable

# Work is counted in steps. One step moves a chance along one edge, and the rest are weighed against that.
_ROLL_STEPS = 4_500  # for each roll, however small the chain
_CACHED_EDGES = 100_000  # any more are fetched from memory, and take two steps each
_OPENING_STEPS = 130_000  # for each roll on which nodes are opened
_NODE_STEPS = 500  # for each node opened
_LESSON_STEPS = 500_000  # for each time that the lanes are asked
_CELL_STEPS = 200  # for each of their answers, and one more for each byte of its key


class Effort(NamedTuple):
    """How far to go before a system is called too large."""

    nodes: int = 2_000_000
    table_bytes: int = 350_000_000
    steps: int = 4_000_000_000


FULL_EFFORT = Effort()


def steps_to_roll(nodes: int, edges: int) -> int:
    """The work of moving a chain's chances on by one roll."""
    return _ROLL_STEPS + nodes // 4 + edges + max(0, edges - _CACHED_EDGES)


def steps_to_open(nodes: int) -> int:
    """The work of giving edges to this many nodes at once."""
    return _OPENING_STEPS + _NODE_STEPS * nodes


def steps_to_learn(table: StateTable) -> int:
    """The work that has gone into a state table so far."""
    return _LESSON_STEPS * table.lessons + (_CELL_STEPS + table.key_bytes) * table.cells
