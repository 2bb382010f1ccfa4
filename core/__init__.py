"""Play, simulate and solve craps from Python. This is the whole program but for its window.

`Game` plays one game roll by roll, and `analyze` simulates many; `GameRules` changes the game for both.
`Table` is a casino table to bet at, under `HouseRules`. `compare` simulates betting systems and `exact`
solves them. `plan` finds the best line play for a goal or an evening, `search` the best of many systems, and
`trip` what several visits come to. `Dice` makes loaded dice for any of them. Bad input raises an
`InputError`, and a bet that the table refuses raises an `IllegalBet`.

Those names are the public surface, and everything in the packages below is internal. docs/architecture.md
says how the packages fit together.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from core.game.dice import Dice
from core.game.game_rules import GameRules
from core.game.rules import Game
from core.text.errors import InputError

if TYPE_CHECKING:
    from core.analysis.simulator.run import analyze
    from core.api import compare, exact, plan, search
    from core.planning.trip.run import trip
    from core.table.house_rules import HouseRules
    from core.table.names import IllegalBet
    from core.table.scripting import Table

__all__ = [
    "Dice",
    "Game",
    "GameRules",
    "HouseRules",
    "IllegalBet",
    "InputError",
    "Table",
    "analyze",
    "compare",
    "exact",
    "plan",
    "search",
    "trip",
]

# Loaded on first use, so that playing a game does not wait for NumPy.
_HOMES = {
    "HouseRules": "core.table.house_rules",
    "IllegalBet": "core.table.names",
    "Table": "core.table.scripting",
    "analyze": "core.analysis.simulator.run",
    "compare": "core.api",
    "exact": "core.api",
    "plan": "core.api",
    "search": "core.api",
    "trip": "core.planning.trip.run",
}


def __getattr__(name: str) -> object:
    """Import a public name from its own module when it is first asked for."""
    if name not in _HOMES:
        raise AttributeError(f"module 'core' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
