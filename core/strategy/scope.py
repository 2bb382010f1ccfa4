"""What a system's rules see and change, across many sessions at once."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from core.stats.arrays import Array, look_up
from core.strategy.player import Player

TOLERANCE = 1e-6  # numbers this close are equal, so that 0.1 + 0.2 is 0.3


def varies(value: Any) -> bool:
    """Whether it is an array with one for each lane."""
    return isinstance(value, np.ndarray) and value.ndim > 0


@dataclass(slots=True)
class Scope:
    """The lanes that have reached a part of a rule. Nothing is worked out for the others."""

    player: Player
    lanes: Array  # ascending
    names: dict[str, Any] = field(default_factory=dict)  # of a loop, or of the bet just decided
    row: int | None = None  # the bet whose amount is being worked out

    def read(self, by_lane: Array) -> Array:
        """These lanes of an array that has them all."""
        return by_lane if len(by_lane) == len(self.lanes) else look_up(by_lane, self.lanes)

    def at(self, picked: Array) -> "Scope":
        """Those at these places among its own."""
        names = {name: look_up(v, picked) if varies(v) else v for name, v in self.names.items()}
        return Scope(self.player, look_up(self.lanes, picked), names, self.row)

    def where(self, mask: Any) -> "Scope | None":
        """Those where the mask holds, or None if it holds nowhere."""
        if not varies(mask):
            return self if mask else None
        picked = mask.nonzero()[0]
        if picked.size == mask.size:
            return self
        return self.at(picked) if picked.size else None

    def reads_money(self) -> None:
        """Note that what follows holds only for the very money that these lanes have."""
        if self.player.leeway:
            self.player.leeway.pin(self.lanes)

    def spread(self, value: Any) -> Array:
        """One value for each lane."""
        return value if varies(value) else np.full(len(self.lanes), value)

    def naming(self, name: str, value: Any) -> "Scope":
        """With one more local name."""
        return Scope(self.player, self.lanes, self.names | {name: value}, self.row)


Value = Callable[[Scope], Any]  # one number or truth for all lanes, or an array with one each
Action = Callable[[Scope], None]


def equal(a: Any, b: Any) -> Any:
    """Within the tolerance."""
    return abs(a - b) < TOLERANCE
