"""Faults in a system's text, and the limits that a shared file is held to."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lark import Token, Tree

from core.text.errors import InputError

MOST_CHARACTERS = 20_000
MOST_NESTING = 20
MOST_VARIABLES = 100
MOST_LISTS = 4
LONGEST_LIST = 64
MOST_STEPS = 5_000  # for one roll, with every loop and group of bets written out
LARGEST = 1e12

Node = Tree[Token]


class ScriptError(InputError):
    """A fault at a place in a system's text."""

    def __init__(self, cause: str, line: int, column: int, system: str = "") -> None:
        super().__init__(cause, line, column, system)
        self.cause, self.line, self.column, self.system = cause, line, column, system

    def __str__(self) -> str:
        where = f"{self.system}, line" if self.system else "Line"
        return f"{where} {self.line}, column {self.column}: {self.cause}"


class NoCondition(ScriptError):
    """Words that stand where a condition must, and are none. Whoever has the text adds a right line."""

    def __init__(self, at: Node) -> None:
        super().__init__("Expected a condition here.", at.meta.line, at.meta.column)


@contextmanager
def named(system: str) -> Iterator[None]:
    """Add this system's name to any ScriptError that is raised inside the block."""
    try:
        yield
    except ScriptError as error:
        raise ScriptError(error.cause, error.line, error.column, system) from None


def fault(at: Any, cause: str) -> ScriptError:
    """Return an error that points at a node of the tree, a token or a word."""
    place = at.meta if isinstance(at, Tree) else at
    return ScriptError(cause, place.line, place.column)
