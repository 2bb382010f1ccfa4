"""The language's arithmetic, on single numbers or on arrays with an entry for each session.

Numbers within `TOLERANCE` of each other are equal.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from core.strategy.errors import LARGEST, Node, fault
from core.strategy.playing.scope import TOLERANCE, Scope, Value, equal, varies

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "is": equal,
    "=": equal,
    "is not": lambda a, b: abs(a - b) >= TOLERANCE,
    "<": lambda a, b: a < b - TOLERANCE,
    "<=": lambda a, b: a <= b + TOLERANCE,
    ">": lambda a, b: a > b + TOLERANCE,
    ">=": lambda a, b: a >= b - TOLERANCE,
}
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: a * (b * 1.0),  # as floats, which cannot wrap
    "/": operator.truediv,
    "mod": lambda a, b: a - b * np.floor(a / b + TOLERANCE / abs(b)),
}


def bounded(value: Any, node: Node) -> Any:
    """Return the value, or raise an error that points at the node if it is past the limit."""
    if np.count_nonzero(abs(value) > LARGEST):
        raise fault(node, f"Overflow: a number here went past {LARGEST:,.0f}.")
    return value


def choose(scope: Scope, holds: Any, then: Value, otherwise: Value) -> Any:
    """Return `then` for the sessions where a condition holds, and `otherwise` for the rest.

    Each is worked out only for its own sessions, so a guard such as 'if x is not 0' really guards.
    """
    if not varies(holds):
        return then(scope) if holds else otherwise(scope)
    result = np.empty(len(holds), float)
    for mask, branch in ((holds, then), (~holds, otherwise)):
        picked = mask.nonzero()[0]
        if picked.size:
            result[picked] = branch(scope.at(picked))
    return result
