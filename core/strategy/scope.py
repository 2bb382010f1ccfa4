"""What a system's rules see and change, across many sessions at once."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from core.table.engine import Tables
from core.table.lookup import Array

TOLERANCE = 1e-6  # numbers this close are equal, so that 0.1 + 0.2 is 0.3


class Move(NamedTuple):
    """Something that a rule did, for a person watching."""

    line: int
    words: str


class Player:
    """The state of one system in every lane. Money is cents; variables are as the system wrote them."""

    _PER_LANE = ("variables", "codes", "cuts", "skips", "short", "leaving")

    def __init__(self, tables: Tables, slots: int, bankroll: int, unit: int) -> None:
        lanes = len(tables.rail)
        self.tables, self.bankroll, self.unit = tables, bankroll, unit
        self.rolls = 0
        self.variables = np.zeros((slots, lanes))
        self.codes = np.zeros(lanes, np.intp)
        self.cuts, self.skips = np.zeros(lanes, np.int64), np.zeros(lanes, np.int64)
        self.short = np.zeros(lanes, bool)  # asked for a bet that the rail could not cover
        self.leaving = np.zeros(lanes, bool)
        self.moves: list[Move] | None = None  # kept only for a single session

    def keep(self, lanes: Array) -> None:
        self.tables = self.tables.only(lanes)
        for name in self._PER_LANE:
            setattr(self, name, getattr(self, name).take(lanes, axis=-1))


@dataclass(slots=True)
class Scope:
    """The lanes that have reached a part of a rule. Nothing is worked out for the others."""

    player: Player
    lanes: Array  # ascending
    names: dict[str, Any] = field(default_factory=dict)  # of a loop, or of the bet just decided
    row: int | None = None  # the bet whose amount is being worked out

    def read(self, by_lane: Array) -> Array:
        return by_lane if len(by_lane) == len(self.lanes) else by_lane.take(self.lanes)

    def at(self, picked: Array) -> "Scope":
        names = {name: v.take(picked) if np.ndim(v) else v for name, v in self.names.items()}
        return Scope(self.player, self.lanes.take(picked), names, self.row)

    def where(self, mask: Any) -> "Scope | None":
        if not isinstance(mask, np.ndarray) or not mask.ndim:
            return self if mask else None
        picked = mask.nonzero()[0]
        return None if not picked.size else self if picked.size == mask.size else self.at(picked)

    def spread(self, value: Any) -> Array:
        """One value for each lane."""
        return value if np.ndim(value) else np.full(len(self.lanes), value)

    def naming(self, name: str, value: Any) -> "Scope":
        return replace(self, names=self.names | {name: value})


Value = Callable[[Scope], Any]  # one number or truth for all lanes, or an array with one each
Action = Callable[[Scope], None]


def equal(a: Any, b: Any) -> Any:
    return abs(a - b) < TOLERANCE
