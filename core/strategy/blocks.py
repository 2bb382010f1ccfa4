"""Nest a rule's lines: an 'if' that runs to its 'end', and 'otherwise'."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from lark import Tree

from core.strategy.errors import MOST_NESTING, Node, fault


def _actions(parts: list[Any], at: Node) -> Node:
    return Tree("actions", parts, at.meta)


def _open_if(node: Any) -> Any:
    """The 'if' at the end of these actions that has no 'otherwise' yet."""
    while node is not None and node.data == "actions" and node.children:
        node = node.children[-1]
    if node is None or node.data != "guarded":
        return None
    return _open_if(node.children[2]) if node.children[2:] else node


def _until_end(
    lines: Iterator[Any], opener: Node | None, depth: int, takes_otherwise: bool
) -> tuple[list[Any], Any]:
    """The lines of one branch, and the 'otherwise' that ends it, if one does."""
    if opener and depth > MOST_NESTING:
        raise fault(opener, f"This nests too deeply: the limit is {MOST_NESTING} levels.")
    parts: list[Any] = []
    for line in lines:
        if line.data == "end" and opener:
            return parts, None
        if line.data == "end":
            raise fault(line, "This 'end' has no 'if' above it whose actions are on lines of their own.")
        if line.data == "block":
            parts.append(_branches(line.children[0], lines, line, depth + 1))
        elif line.data != "otherwise":
            parts.append(line)
        elif line.children[0] and parts and (last := _open_if(parts[-1])) and parts[-1].data == "actions":
            last.children.append(line.children[0])
        elif takes_otherwise:
            return parts, line
        else:
            raise fault(line, "This 'otherwise' has no 'if' just above it.")
    if opener:
        raise fault(opener, "This 'if' needs an 'end' after its last line, or its action after the colon.")
    return parts, None


def _branches(condition: Node, lines: Iterator[Any], at: Node, depth: int) -> Node:
    opener = at if at.data == "block" else None
    then, otherwise = _until_end(lines, opener, depth, True)
    children: list[Any] = [condition, _actions(then, at)]
    if otherwise:
        rest, _ = _until_end(chain(filter(None, otherwise.children), lines), opener, depth, False)
        children.append(_actions(rest, otherwise))
    if not all(branch.children for branch in children[1:]):
        raise fault(otherwise if then else at, "This does nothing. Put an action after it.")
    return Tree("guarded", children, at.meta)


def nested(head: Any, body: list[Node]) -> Node:
    """All that a rule does, with its own condition."""
    _, condition, first = head.children
    lines = filter(None, (first, *body))
    if condition:
        return _branches(condition, lines, head, 0)
    return _actions(_until_end(lines, None, 0, False)[0], head)
