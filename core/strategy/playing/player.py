"""Hold what a betting system sees and changes, in many sessions at once.

Each session has a lane, which is its entry in every array.
"""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from core.game.dice import ROLLS
from core.stats.arrays import Array, Lanes
from core.strategy.errors import Node
from core.strategy.playing.refusals import Refusal
from core.table.engine import Tables


class Place(NamedTuple):
    """Where an action starts in a system's text."""

    line: int
    column: int = 0


def place_of(action: Node) -> Place:
    """Return the place of an action of the language."""
    return Place(action.meta.line, action.meta.column)


class Deed(Enum):
    """The kinds of thing that a rule can do."""

    STAKE = auto()  # make, change or take down a bet
    CALL = auto()  # turn a bet on or off
    NOTE = auto()  # change a variable
    PLAN = auto()  # choose a whole game's bets, as a plan does
    LEAVE = auto()


class Move(NamedTuple):
    """Something that a rule did, kept for a person who is watching. Stakes are cents."""

    place: Place
    deed: Deed
    name: str = ""  # of the bet or the variable
    before: int = 0  # the bet's stake
    stake: int = 0
    values: tuple[float, ...] = ()  # the variable's new value, or all that a list now holds
    number: int | None = None  # for which the variable is kept
    words: str = ""  # why a stake was cut or skipped, how a bet was called, or a plan's bets
    refusal: Refusal | None = None  # if the house would not allow it


NO_ROLL = len(ROLLS)  # the code of the last roll, before there is one
_UNLIMITED = 2**61  # cents of leeway, which can still be added to a net without overflow


class Leeway(Lanes):
    """Leeway is how many cents less or more each session could have had, with nothing going differently.

    A player with $100 who bets $10 could have had $90 less, or any amount more. Every test of the money
    narrows the leeway. What is left after a roll is the range of money for which its result can be used
    again.
    """

    def __init__(self, lanes: int) -> None:
        self.less, self.more = np.full((2, lanes), _UNLIMITED)

    def compare(self, lanes: Array, spare: Array) -> None:
        """Note that something depended on whether `spare`, which rises with the money, was at least zero."""
        enough = spare >= 0
        np.minimum.at(self.less, lanes[enough], spare[enough])
        np.minimum.at(self.more, lanes[~enough], -1 - spare[~enough])

    def pin(self, lanes: Array) -> None:
        """Note that something depended on the very amount of money, which leaves no leeway."""
        self.less[lanes] = self.more[lanes] = 0


class Player(Lanes):
    """One system in every lane. Money is cents, and variables are as the system wrote them."""

    def __init__(self, tables: Tables, slots: int, bankroll: int, unit: int) -> None:
        lanes = len(tables.rail)
        self.tables = tables
        self.bankroll = bankroll
        self.unit = unit
        self.ids = np.arange(lanes)  # which session of its batch each lane is
        self.variables = np.zeros((slots, lanes))
        self.codes = np.full(lanes, NO_ROLL)  # the last roll, as its number among the 36
        self.rolls = np.zeros(lanes, np.int64)
        self.cuts = np.zeros(lanes, np.int64)  # bets made smaller than the system asked
        self.skips = np.zeros(lanes, np.int64)  # bets asked for and not made
        self.short = np.zeros(lanes, bool)  # asked for a bet that the rail could not cover
        self.leaving = np.zeros(lanes, bool)
        self.staked_slot: int | None = None  # of the variables, where a system counts what it stakes
        self.moves: list[Move] | None = None  # kept only for a single session
        self.leeway: Leeway | None = None  # kept only where the answer will be used again

    @property
    def money(self) -> Array:
        """Return the rail and the stakes together, without any credit."""
        return self.tables.net + self.bankroll
