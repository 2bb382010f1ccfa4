"""What a system sees and changes, in many sessions at once."""

from typing import NamedTuple

import numpy as np

from core.game.dice import ROLLS
from core.stats.arrays import Array, Lanes
from core.strategy.refusals import Refusal
from core.table.engine import Tables


class Move(NamedTuple):
    """Something that a rule did, for a person watching."""

    line: int
    words: str
    refusal: Refusal | None = None  # if the house would not allow it


NO_ROLL = len(ROLLS)  # the code of the last roll, before there is one


class Leeway(Lanes):
    """How much less or more money each lane could have had, with nothing going differently."""

    def __init__(self, lanes: int) -> None:
        self.less, self.more = np.full((2, lanes), 2**61)

    def compare(self, lanes: Array, spare: Array) -> None:
        """Something turned on whether `spare`, which rises with the money, was at least zero."""
        enough = spare >= 0
        np.minimum.at(self.less, lanes[enough], spare[enough])
        np.minimum.at(self.more, lanes[~enough], -1 - spare[~enough])

    def pin(self, lanes: Array) -> None:
        """Something turned on the very amount."""
        self.less[lanes] = self.more[lanes] = 0


class Player(Lanes):
    """One system in every lane. Money is cents; variables are as the system wrote them."""

    def __init__(self, tables: Tables, slots: int, bankroll: int, unit: int) -> None:
        lanes = len(tables.rail)
        self.tables, self.bankroll, self.unit = tables, bankroll, unit
        self.ids = np.arange(lanes)  # which session of its batch each lane is
        self.variables = np.zeros((slots, lanes))
        self.codes = np.full(lanes, NO_ROLL)
        self.rolls, self.cuts, self.skips = np.zeros((3, lanes), np.int64)
        self.short = np.zeros(lanes, bool)  # asked for a bet that the rail could not cover
        self.leaving = np.zeros(lanes, bool)
        self.staked_slot: int | None = None  # of the variables, where a system counts what it stakes
        self.moves: list[Move] | None = None  # kept only for a single session
        self.leeway: Leeway | None = None  # kept only where the answer will be used again

    @property
    def money(self) -> Array:
        """The rail and the stakes together, without any credit."""
        return self.tables.net + self.bankroll
