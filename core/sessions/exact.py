"""Solve a session: push the chance of every state forward, a roll at a time, until all have ended."""

import math
from dataclasses import dataclass

import numpy as np

from core.sessions.chain import TOTALS_KEPT, Chain
from core.sessions.effort import FULL_EFFORT, Effort, steps_to_learn, steps_to_open, steps_to_roll
from core.sessions.last_bet import session_program
from core.sessions.setup import Setup
from core.sessions.state_table import BETS_NO_MORE, BROKE, StateTable, TooLarge
from core.stats.arrays import Array
from core.strategy.errors import named
from core.strategy.system import System
from core.text.errors import InputError
from core.work.jobs import Job

MOST_LEFT_OUT = 1e-4
_BETWEEN_SWEEPS = 16  # rolls


class Unsolvable(InputError):
    """The system is too large to solve. The message says why."""


@dataclass(frozen=True, eq=False)
class Solution:
    """Every chance here is too low by at most `left_out`. Money is cents."""

    nets: Array  # ascending
    chances: Array
    bust_chances: Array  # by net: the part of its chance that is a bust
    busts: Array  # by the roll at which the money ran out
    departures: Array  # by the roll after which a session was gone: bust, or left before the end
    bets_no_more: float  # the chance of ending because the rules could never bet again
    means: dict[str, float]  # of each of TOTALS_KEPT
    left_out: float
    idle_lines: frozenset[int]
    refusals: tuple[str, ...]  # a sentence for each line that asks for what the house does not allow


def _cutoff(nodes: int) -> float:
    """The chance under which a new node is not worth exploring. A small chain can afford nearly all."""
    return min(2e-11, 1e-16 * max(1, nodes / 5_000) ** 3)


def _padded(values: Array, length: int) -> Array:
    return values if len(values) == length else np.append(values, np.zeros(length - len(values)))


class _Push:
    """The chances of a chain's nodes, roll after roll."""

    def __init__(self, table: StateTable, setup: Setup, most_nodes: int) -> None:
        self._table, self._setup, self._most_nodes = table, setup, most_nodes
        self._endings: list[tuple[Array, Array, Array]] = []  # nets, their chances, and which are bust
        self._means = dict.fromkeys(TOTALS_KEPT, 0.0)
        self.busts, self._leaves = [0.0], [0.0]  # by roll
        self._bets_no_more = 0.0
        self.steps = 0  # of work, apart from the table's
        self.rolls, self.left_out, self.going_on = 0, 0.0, 1.0
        self._start(np.array([table.start]), np.zeros(1, np.int64), np.ones(1))

    def _start(self, states: Array, nets: Array, chances: Array) -> None:
        self.chain = Chain(self._table, self._setup, self._most_nodes)
        nodes, _ = self.chain.nodes(states, nets)
        self._chances, self._visits = np.bincount(nodes, chances), np.zeros(len(self.chain))

    def _bank(self) -> Array:
        """Keep what this chain has found, and return the nodes at which sessions go on."""
        chain = self.chain
        ended, visits = chain.states.all <= BROKE, _padded(self._visits, len(chain))
        self._endings.append((chain.nets.all[ended], (visits + self._chances)[ended], chain.bust.all[ended]))
        self._bets_no_more += float((visits + self._chances) @ (chain.states.all == BETS_NO_MORE))
        for name, mean in chain.means(visits).items():
            self._means[name] += mean
        return np.flatnonzero(self._chances * ~ended)

    def roll(self) -> None:
        self.rolls += 1
        if self.rolls == self._setup.rolls and self._chances[self.chain.states.all > BROKE].any():
            # From the last roll on, no node is met again, so a new chain saves their memory and their time.
            live, chain = self._bank(), self.chain
            states = self._table.before_last_roll(chain.states.all.take(live))
            nets, chances = chain.nets.all.take(live), self._chances.take(live)
            del chain
            self._start(states, nets, chances)
        chain = self.chain
        if self.rolls % _BETWEEN_SWEEPS == 0 or self.rolls >= self._setup.rolls:
            self.going_on = float(self._chances @ (chain.states.all > BROKE))
            chain.keep_open(self._chances > _cutoff(len(chain)) / 1000)
        if chain.closed.size:
            self._open_or_drop()
        chances = self._chances
        self._visits = _padded(self._visits, len(chain))
        self._visits += chances
        self.busts[-1] += float(chances @ chain.busts_before.all)
        self.busts.append(float(chances @ chain.busts_on.all))
        self._leaves[-1] += float(chances @ chain.leaves_before.all)
        self._leaves.append(float(chances @ chain.leaves_on.all))
        self._chances = chain.spread(chances)
        self.steps += steps_to_roll(len(chain), chain.edges)

    def _open_or_drop(self) -> None:
        chain = self.chain
        waiting = self._chances.take(chain.closed)
        likely = waiting > _cutoff(len(chain))
        self.left_out += float(waiting[~likely].sum())
        self._chances[chain.closed[~likely]] = 0
        if likely.any():
            chain.open(likely)
            self.steps += steps_to_open(int(np.count_nonzero(likely)))
            self._chances = _padded(self._chances, len(chain))

    def solution(self) -> Solution:
        left_out = self.left_out + float(self._chances.take(self._bank()).sum())
        all_nets, reached, bust = map(np.concatenate, zip(*self._endings, strict=True))
        nets, back = np.unique(all_nets[reached > 0], return_inverse=True)
        busts = np.bincount(np.minimum(np.arange(len(self.busts)), self._setup.rolls), self.busts)
        chances = np.bincount(back, reached[reached > 0])
        bust_chances = np.bincount(back, (reached * bust)[reached > 0])
        departures = busts + _padded(np.array(self._leaves[: self._setup.rolls]), len(busts))
        return Solution(
            nets=nets,
            chances=chances,
            bust_chances=bust_chances,
            busts=busts,
            departures=departures,
            bets_no_more=self._bets_no_more,
            means=self._means,
            left_out=left_out,
            idle_lines=self._table.program.idle_lines(),
            refusals=self._table.program.refusals(),
        )


def solve(system: System, setup: Setup, effort: Effort = FULL_EFFORT) -> Job[Solution]:
    """The chance of every result, or `Unsolvable`."""

    def too_large(why: str) -> Unsolvable:
        return Unsolvable(
            f"{system.name} is too large to solve exactly: {why}. "
            "Try a shorter session, or estimate it with 'craps compare'."
        )

    with named(system.name):
        table = StateTable(session_program(system, setup), setup, effort.table_bytes)
        push = _Push(table, setup, effort.nodes)
        while push.going_on > 1e-13:
            try:
                push.roll()
            except TooLarge:
                raise too_large(f"it has too many states by roll {push.rolls:,}") from None
            if push.left_out > MOST_LEFT_OUT:
                raise too_large(
                    f"by roll {push.rolls:,} its chances are spread over {len(push.chain):,} states"
                )
            # What is this far along is finished, rather than thrown away.
            if push.steps + steps_to_learn(table) > effort.steps and push.rolls < 0.6 * setup.rolls:
                raise too_large(f"the work allowed got only to roll {push.rolls:,}")
            yield min(0.99, max(push.rolls / setup.rolls, math.log10(push.going_on + 1e-13) / -13))
    return push.solution()
