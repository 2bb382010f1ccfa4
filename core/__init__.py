"""Craps without a window. The names in `__all__` are the public surface: see docs/architecture.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from core.errors import InputError
from core.game import Game

if TYPE_CHECKING:
    from core.analysis.run import analyze

__all__ = ["Game", "InputError", "analyze"]

# Loaded on first use, so that playing a game does not wait for NumPy.
_HOMES = {
    "analyze": "core.analysis.run",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'core' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
