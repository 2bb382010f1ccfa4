"""A scope is what a system's rules see and change, across many sessions at once.

Sessions are played side by side in arrays, and a lane is one session's index in them. An 'if' does not
branch: it narrows the scope to the lanes where its condition holds, and acts on those.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from core.stats.arrays import Array, look_up
from core.strategy.playing.player import Player

TOLERANCE = 1e-6  # numbers this close are equal, so that 0.1 + 0.2 is 0.3


def varies(value: Any) -> bool:
    """Return whether a value is an array with an entry for each lane, and not one number for them all."""
    return isinstance(value, np.ndarray) and value.ndim > 0


@dataclass(slots=True)
class Scope:
    """The lanes that have reached a part of a rule. Nothing is worked out for the others."""

    player: Player
    lanes: Array  # ascending
    names: dict[str, Any] = field(default_factory=dict)  # of a loop, or of the bet just decided
    row: int | None = None  # the index, in the table's arrays, of the bet whose amount is being worked out

    def read(self, by_lane: Array) -> Array:
        """Return this scope's entries from an array that has one for every lane of the player."""
        return by_lane if len(by_lane) == len(self.lanes) else look_up(by_lane, self.lanes)

    def at(self, picked: Array) -> "Scope":
        """Return a narrower scope. `picked` holds positions within `self.lanes`, not lane numbers."""
        names = {name: look_up(v, picked) if varies(v) else v for name, v in self.names.items()}
        return Scope(self.player, look_up(self.lanes, picked), names, self.row)

    def where(self, mask: Any) -> "Scope | None":
        """Return the scope narrowed to the lanes where the mask holds, or None if it holds nowhere."""
        if not varies(mask):
            return self if mask else None
        picked = mask.nonzero()[0]
        if picked.size == mask.size:
            return self
        return self.at(picked) if picked.size else None

    def reads_money(self) -> None:
        """Note that a rule has read the money, so its result must not be used again for any other amount."""
        if self.player.leeway:
            self.player.leeway.pin(self.lanes)

    def spread(self, value: Any) -> Array:
        """Return a value as an array with an entry for each lane, repeating it if it is a single number."""
        return value if varies(value) else np.full(len(self.lanes), value)

    def naming(self, name: str, value: Any) -> "Scope":
        """Return the same lanes with one more local name."""
        return Scope(self.player, self.lanes, self.names | {name: value}, self.row)


Value = Callable[[Scope], Any]  # one number or truth for all lanes, or an array with one each
Action = Callable[[Scope], None]


def equal(a: Any, b: Any) -> Any:
    """Return whether two numbers, or arrays of them, are within the tolerance of each other."""
    return abs(a - b) < TOLERANCE
