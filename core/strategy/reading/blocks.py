"""Nest the lines of a rule, which the grammar reads one at a time.

An 'if' alone on its line (a 'block' node) takes in the lines up to its 'end', and an 'otherwise' is joined to
the 'if' that it answers. Each 'if' becomes a 'guarded' node, whose children are its condition, its actions
and perhaps the actions of its 'otherwise'.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from lark import Tree

from core.strategy.errors import MOST_NESTING, Node, fault


def _actions(parts: list[Any], at: Node) -> Node:
    return Tree("actions", parts, at.meta)


def _open_if(node: Any) -> Any:
    """Return the 'if' at the end of these actions that has no 'otherwise' yet, or None."""
    while node is not None and node.data == "actions" and node.children:
        node = node.children[-1]
    if node is None or node.data != "guarded":
        return None
    _condition, _then, *otherwise = node.children
    return _open_if(otherwise[0]) if otherwise else node


def _answered_if(otherwise: Any, above: list[Any]) -> Any:
    """Return the one-line 'if' just above that a one-line 'otherwise' answers, or None."""
    if otherwise.children[0] and above and above[-1].data == "actions":
        return _open_if(above[-1])
    return None


def _until_end(
    lines: Iterator[Any], opener: Node | None, depth: int, *, takes_otherwise: bool
) -> tuple[list[Any], Any]:
    """Take the lines of one branch. Return them, and the 'otherwise' that ends the branch, if one does.

    `opener` is the 'if' line that needs an 'end'. It is None for a whole rule, which runs to its last line.
    """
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
        elif one_line_if := _answered_if(line, parts):
            one_line_if.children.append(line.children[0])
        elif takes_otherwise:
            return parts, line
        else:
            raise fault(line, "This 'otherwise' has no 'if' just above it.")
    if opener:
        raise fault(opener, "This 'if' needs an 'end' after its last line, or its action after the colon.")
    return parts, None


def _branches(condition: Node, lines: Iterator[Any], at: Node, depth: int) -> Node:
    """Take the lines that a condition governs, with any 'otherwise', and return them as a 'guarded' node."""
    opener = at if at.data == "block" else None
    then, otherwise = _until_end(lines, opener, depth, takes_otherwise=True)
    children: list[Any] = [condition, _actions(then, at)]
    if otherwise:
        on_its_line = filter(None, otherwise.children)
        rest, _ = _until_end(chain(on_its_line, lines), opener, depth, takes_otherwise=False)
        children.append(_actions(rest, otherwise))
    if not all(branch.children for branch in children[1:]):
        raise fault(otherwise if then else at, "This does nothing. Put an action after it.")
    return Tree("guarded", children, at.meta)


def nested(head: Any, body: list[Node]) -> Node:
    """Return all that a rule does as one node, inside the rule's own condition if it has one."""
    _, condition, first = head.children
    lines = filter(None, (first, *body))
    if condition:
        return _branches(condition, lines, head, 0)
    parts, _ = _until_end(lines, None, 0, takes_otherwise=False)
    return _actions(parts, head)
