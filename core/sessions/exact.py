"""Solve a session: push the chance of every state forward, a roll at a time, until all have ended."""

import math
import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.errors import InputError
from core.jobs import Job
from core.sessions.chain import Chain
from core.sessions.setup import Setup
from core.sessions.state_table import BROKE, StateTable, TooLarge
from core.strategy.errors import named
from core.strategy.system import System

MOST_LEFT_OUT = 1e-4
_BETWEEN_SWEEPS = 16  # rolls


class Effort(NamedTuple):
    """How far to go before a system is called too large."""

    nodes: int = 2_000_000
    table_bytes: int = 350_000_000
    seconds: float = 8  # of the processor's time


FULL_EFFORT = Effort()


class Unsolvable(InputError):
    """The system is too large to solve. The message says why."""


@dataclass(frozen=True, eq=False)
class Solution:
    """Every chance here is too low by at most `left_out`. Money is cents."""

    nets: Array  # ascending
    chances: Array
    busts: Array  # by the roll at which the money ran out
    means: dict[str, float]  # of each of TOTALS_KEPT
    left_out: float
    idle_lines: frozenset[int]


def _cutoff(nodes: int) -> float:
    """The chance under which a new node is not worth exploring. A small chain can afford nearly all."""
    return min(1e-10, 1e-16 * max(1, nodes / 5_000) ** 3)


def _padded(values: Array, length: int) -> Array:
    return values if len(values) == length else np.append(values, np.zeros(length - len(values)))


class _Push:
    """The chances of a chain's nodes, roll after roll."""

    def __init__(self, chain: Chain, setup: Setup) -> None:
        self._chain, self._setup = chain, setup
        chain.nodes(np.array([chain.table.start]), np.zeros(1, np.int64))
        self._chances, self.visits = np.ones(1), np.zeros(1)
        self.busts = [0.0]
        self.rolls, self.left_out, self.going_on = 0, 0.0, 1.0

    def roll(self) -> None:
        chain = self._chain
        self.rolls += 1
        if self.rolls == self._setup.rolls:
            self._warn_of_last_roll()
        if self.rolls % _BETWEEN_SWEEPS == 0 or self.rolls >= self._setup.rolls:
            self.going_on = float(self._chances @ (chain.states.all > BROKE))
            chain.keep_open(self._chances > _cutoff(len(chain)) / 1000)
        if chain.closed.size:
            self._open_or_drop()
        chances = self._chances
        self.visits = _padded(self.visits, len(chain))
        self.visits += chances
        self.busts[-1] += float(chances @ chain.busts_before.all)
        self.busts.append(float(chances @ chain.busts_on.all))
        self._chances = chain.spread(chances)

    def _warn_of_last_roll(self) -> None:
        chain = self._chain
        live = np.flatnonzero(self._chances * (chain.states.all > BROKE))
        if live.size:
            states = chain.table.before_last_roll(chain.states.all.take(live))
            twins, moved = chain.nodes(states, chain.nets.all.take(live)), self._chances.take(live)
            self._chances[live] = 0
            self._chances = _padded(self._chances, len(chain)) + np.bincount(twins, moved, len(chain))

    def _open_or_drop(self) -> None:
        chain = self._chain
        waiting = self._chances.take(chain.closed)
        likely = waiting > _cutoff(len(chain))
        self.left_out += float(waiting[~likely].sum())
        self._chances[chain.closed[~likely]] = 0
        if likely.any():
            chain.open(likely)
            self._chances = _padded(self._chances, len(chain))

    def solution(self) -> Solution:
        chain = self._chain
        ended = chain.states.all <= BROKE
        self.left_out += float(self._chances @ ~ended)
        reached = (self.visits + self._chances) * ended
        nets, back = np.unique(chain.nets.all[reached > 0], return_inverse=True)
        busts = np.bincount(np.minimum(np.arange(len(self.busts)), self._setup.rolls), self.busts)
        chances, means = np.bincount(back, reached[reached > 0]), chain.means(self.visits)
        return Solution(nets, chances, busts, means, self.left_out, chain.table.program.idle_lines())


def solve(system: System, setup: Setup, effort: Effort = FULL_EFFORT) -> Job[Solution]:
    """The chance of every result, or `Unsolvable`."""

    def too_large(why: str) -> Unsolvable:
        return Unsolvable(
            f"{system.name} is too large to solve exactly: {why}. "
            "Try a shorter session, or estimate it with 'craps compare'."
        )

    deadline = time.thread_time() + effort.seconds
    with named(system.name):
        table = StateTable(system.program(setup.rules), setup, effort.table_bytes)
        chain = Chain(table, setup, effort.nodes)
        push = _Push(chain, setup)
        while push.going_on > 1e-13:
            try:
                push.roll()
            except TooLarge:
                raise too_large(f"it has too many states by roll {push.rolls:,}") from None
            if push.left_out > MOST_LEFT_OUT:
                raise too_large(f"by roll {push.rolls:,} its chances are spread over {len(chain):,} states")
            if time.thread_time() > deadline:
                raise too_large(f"{effort.seconds:g} seconds got only to roll {push.rolls:,}")
            yield min(0.99, max(push.rolls / setup.rolls, math.log10(push.going_on + 1e-13) / -13))
    return push.solution()
