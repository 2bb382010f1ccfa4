"""A list that a system remembers. Its first slot is its length; the rest are its numbers, and then zeros."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from core.stats.arrays import Array
from core.strategy.context import Variable
from core.strategy.errors import LONGEST_LIST, Node, fault
from core.strategy.scope import Scope, Value


def _length(variable: Variable, scope: Scope) -> Array:
    return scope.read(scope.player.variables[variable.slot]).astype(np.intp)


def length_of(variable: Variable) -> Value:
    """How many numbers it has."""
    return partial(_length, variable)


def end_of(variable: Variable, *, first: bool) -> Value:
    """Its first or its last number, or 0 if it is empty."""

    def end(scope: Scope) -> Any:
        return scope.player.variables[variable.slot + (1 if first else _length(variable, scope)), scope.lanes]

    return end


def contents(items: Sequence[Value]) -> Value:
    """A whole list, by slot and lane."""

    def whole(scope: Scope) -> Array:
        slots = np.zeros((1 + LONGEST_LIST, len(scope.lanes)))
        slots[0] = len(items)
        for at, item in enumerate(items, 1):
            slots[at] = item(scope)
        return slots

    return whole


def append(variable: Variable, scope: Scope, value: Any, node: Node) -> None:
    """Put a number at the end."""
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


def list_words(variable: Variable, scope: Scope) -> str:
    """The first lane's list."""
    length, *numbers = scope.player.variables[variable.slot :, scope.lanes[0]]
    return ", ".join(f"{number:,.10g}" for number in numbers[: int(length)]) or "empty"
