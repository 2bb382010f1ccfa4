"""Read and change a list that a system remembers.

A list takes a fixed run of slots among the numbers that each session keeps. The first slot is its length, and
the rest are its numbers and then zeros. Each function works on all the sessions, or lanes, of a scope.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from core.stats.arrays import Array
from core.strategy.errors import LONGEST_LIST, Node, fault
from core.strategy.playing.context import Variable
from core.strategy.playing.scope import Scope, Value


def _length(variable: Variable, scope: Scope) -> Array:
    return scope.read(scope.player.variables[variable.slot]).astype(np.intp)


def length_of(variable: Variable) -> Value:
    """Return a function that gives how many numbers the list has."""
    return partial(_length, variable)


def end_of(variable: Variable, *, first: bool) -> Value:
    """Return a function that gives the list's first or last number, or 0 if it is empty."""

    def end(scope: Scope) -> Any:
        # The last of an empty list is its length slot, which holds the 0 that is wanted.
        position = 1 if first else _length(variable, scope)
        return scope.player.variables[variable.slot + position, scope.lanes]

    return end


def contents(items: Sequence[Value]) -> Value:
    """Return a function that gives the slots of a list of these items, with a column for each lane."""

    def whole(scope: Scope) -> Array:
        slots = np.zeros((1 + LONGEST_LIST, len(scope.lanes)))
        slots[0] = len(items)
        for at, item in enumerate(items, 1):
            slots[at] = item(scope)
        return slots

    return whole


def append(variable: Variable, scope: Scope, value: Any, node: Node) -> None:
    """Put a number at the end of the list. If the list is full, raise an error that points at `node`."""
    length = _length(variable, scope)
    if length.max() == LONGEST_LIST:
        raise fault(node, f"The list is full: the limit is {LONGEST_LIST} numbers.")
    scope.player.variables[variable.slot + 1 + length, scope.lanes] = value
    scope.player.variables[variable.slot, scope.lanes] = length + 1


def remove(variable: Variable, scope: Scope, *, first: bool) -> None:
    """Cross off the first or the last number, if there is one."""
    slots, start, lanes = scope.player.variables, variable.slot, scope.lanes
    length = _length(variable, scope)
    if first and (longest := length.max()):
        slots[start + 1 : start + longest, lanes] = slots[start + 2 : start + longest + 1, lanes]
    slots[start + length, lanes] = 0
    slots[start, lanes] = np.maximum(length - 1, 0)


def held(variable: Variable, scope: Scope) -> tuple[float, ...]:
    """Return the numbers on the list of the scope's first lane."""
    length, *numbers = scope.player.variables[variable.slot :, scope.lanes[0]].tolist()
    return tuple(numbers[: int(length)])
