"""Solve a session: move the chance of every state forward, a roll at a time, until all have ended.

The states are the nodes of the Markov chain in `chain.py`. Nodes that are very unlikely are dropped, and
their chance is reported as left out. The last roll, and all that follows it, is left to `last_roll.py`.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from core.sessions.exact.chain import Chain, mean_totals, padded
from core.sessions.exact.effort import (
    FULL_EFFORT,
    Effort,
    Forecast,
    steps_to_learn,
    steps_to_open,
    steps_to_roll,
)
from core.sessions.exact.last_roll import play_out
from core.sessions.last_bet.proof import session_program
from core.sessions.setup import Setup
from core.sessions.state import is_bust
from core.sessions.state_table import BETS_NO_MORE, BROKE, StateTable, TooLarge
from core.stats.arrays import Array
from core.strategy.errors import named
from core.strategy.system import System
from core.text.errors import InputError
from core.work.jobs import Job

MOST_LEFT_OUT = 1e-4
_BETWEEN_SWEEPS = 16  # rolls
_NEGLIGIBLE = 1e-13  # a chance of going on at which every session counts as ended
_WORTH_FINISHING = 0.6  # of the rolls. A solve this far along is finished, whatever the work.


class Unsolvable(InputError):
    """The system is too large to solve. The message says why."""


@dataclass(frozen=True, eq=False)
class Solution:
    """The chance of every result of a session.

    Each is too low by at most `left_out`. Money is cents.
    """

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


class SolvedAhead(System, ABC):
    """A system that may already know how a session ends, and so spare the solver a very large chain."""

    @abstractmethod
    def solution_for(self, setup: Setup) -> Solution | None:
        """Return the solution for these terms, if it is known."""


def _cutoff(nodes: int) -> float:
    """Return the chance under which a new node is not explored. A small chain can afford nearly all."""
    return min(2e-11, 1e-16 * max(1, nodes / 5_000) ** 3)


class _Solver:
    """Carries the chance of each node forward, one roll at a time, and keeps the endings found so far."""

    def __init__(self, state_table: StateTable, setup: Setup, most_nodes: int) -> None:
        self._state_table = state_table
        self._setup = setup
        # What the last roll leads to. Earlier endings are nodes of the chain.
        self._endings: list[tuple[Array, Array, Array]] = []  # nets, their chances, and which are bust
        self._last_visits = np.zeros(0)  # to each row of the state table, from the last roll on
        self._bets_no_more = 0.0
        self.busts, self._leaves = [0.0], [0.0]  # by roll
        self._has_left = False  # whether any session has ended early without going bust
        self.steps = 0  # of work, apart from the state table's
        self.rolls = 0
        self.left_out = 0.0  # the chance that was dropped at unlikely nodes
        self.going_on = 1.0  # the chance that the session has not ended
        self.chain = Chain(state_table, setup, most_nodes)
        self.chain.nodes(np.array([state_table.start]), np.zeros(1, np.int64))
        self._chances = np.ones(1)
        self._visits = np.zeros(1)
        self._forecast = Forecast()

    def roll(self) -> None:
        """Move every chance on by one roll, and note the chances of ending on it."""
        self.rolls += 1
        if self.rolls == self._setup.rolls:
            self._last_roll()
            return
        chain = self.chain
        if self.rolls % _BETWEEN_SWEEPS == 0:
            self.going_on = float(self._chances @ (chain.states.all > BROKE))
            chain.keep_open(self._chances > _cutoff(len(chain)) / 1000)
        if chain.closed.size:
            self._open_or_drop()
        chances = self._chances
        self._visits = padded(self._visits, len(chain))
        self._visits += chances
        endings = chain.endings(chances)
        self.busts[-1] += endings.busts_before
        self.busts.append(endings.busts_on)
        self._leaves[-1] += endings.leaves_before
        self._leaves.append(endings.leaves_on)
        self._has_left |= any(self._leaves[-2:])
        self._chances = chain.spread(chances)
        self.steps += steps_to_roll(len(chain), chain.edges)
        self._forecast.note(len(chain), self._state_table.coming_size)

    def will_be_too_large(self) -> bool:
        """Return whether the states are growing so fast that even the full effort could not hold them.

        Anything that may cut sessions short can also stop the growth, so then there is no telling.
        """
        counts = self._state_table.program.remembered & {"rolls", "shooters"}
        if self._setup.stops or counts or self._has_left or not self.going_on:
            return False
        return self._forecast.is_hopeless(self._setup.rolls - self.rolls)

    def _last_roll(self) -> None:
        """Take every session that is still going on out of the chain, and bring it to its end."""
        chain, state_table = self.chain, self._state_table
        chain.forget_edges()
        live = np.flatnonzero(self._chances * (chain.states.all > BROKE))
        nets, chances = chain.nets.all.take(live), self._chances.take(live)
        self._chances[live] = self.going_on = 0
        self.busts.append(0.0)
        if not live.size:
            return
        rows = state_table.rows(state_table.before_last_roll(chain.states.all.take(live)), nets)
        cells = rows * state_table.width
        rolled = state_table.lasted.all.take(cells) > 0
        gone = cells[~rolled]  # these sessions end before the dice are thrown, so any cell tells how
        self._end_before_roll(
            state_table.following.all.take(gone),
            nets[~rolled] + state_table.gain.all.take(gone),
            chances[~rolled],
        )
        finish = play_out(state_table, rows[rolled], nets[rolled], chances[rolled])
        bust = is_bust(np.zeros(len(finish.nets), bool), finish.nets, self._setup)
        self._endings.append((finish.nets, finish.chances, bust))
        self.busts[-1] = float(finish.chances @ bust)
        self._last_visits = finish.visits + np.bincount(rows[~rolled], chances[~rolled], len(finish.visits))
        self.left_out += max(0.0, float(chances[rolled].sum() - finish.chances.sum()))

    def _end_before_roll(self, states: Array, nets: Array, chances: Array) -> None:
        """Keep the endings of sessions that are over just before their last roll."""
        bust = is_bust(states == BROKE, nets, self._setup)
        self._endings.append((nets, chances, bust))
        self.busts[-2] += float(chances @ bust)
        self._leaves[-1] += float(chances @ ~bust)
        self._bets_no_more += float(chances @ (states == BETS_NO_MORE))

    def _open_or_drop(self) -> None:
        """Give edges to the closed nodes that are likely enough, and leave out the chance of the rest."""
        chain = self.chain
        waiting = self._chances.take(chain.closed)
        likely = waiting > _cutoff(len(chain))
        self.left_out += float(waiting[~likely].sum())
        self._chances[chain.closed[~likely]] = 0
        if likely.any():
            chain.open(likely)
            self.steps += steps_to_open(int(np.count_nonzero(likely)))
            self._chances = padded(self._chances, len(chain))

    def solution(self) -> Solution:
        """Gather the endings into a solution. Any chance that is still going on is left out."""
        chain = self.chain
        ended = chain.states.all <= BROKE
        visits = padded(self._visits, len(chain))
        arrivals = visits + self._chances
        in_chain = chain.nets.all[ended], arrivals[ended], chain.bust.all[ended]
        all_nets, reached, bust = map(np.concatenate, zip(in_chain, *self._endings, strict=True))
        last_means = mean_totals(self._state_table, self._last_visits)
        nets, back = np.unique(all_nets[reached > 0], return_inverse=True)
        busts = np.array(self.busts)
        chances = np.bincount(back, reached[reached > 0])
        bust_chances = np.bincount(back, (reached * bust)[reached > 0])
        departures = busts + padded(np.array(self._leaves), len(busts))
        return Solution(
            nets=nets,
            chances=chances,
            bust_chances=bust_chances,
            busts=busts,
            departures=departures,
            bets_no_more=self._bets_no_more + float(arrivals @ (chain.states.all == BETS_NO_MORE)),
            means={name: mean + last_means[name] for name, mean in chain.means(visits).items()},
            left_out=self.left_out + float(self._chances @ ~ended),
            idle_lines=self._state_table.program.idle_lines(),
            refusals=self._state_table.program.refusals(),
        )


def solve(system: System, setup: Setup, effort: Effort = FULL_EFFORT) -> Job[Solution]:
    """Work out the chance of every result, yielding the share that is done. Raise `Unsolvable` if too
    large.
    """

    def too_large(why: str) -> Unsolvable:
        return Unsolvable(
            f"{system.name} is too large to solve exactly: {why}. "
            "Try a shorter session, or estimate it with 'craps compare'."
        )

    if isinstance(system, SolvedAhead) and (known := system.solution_for(setup)):
        return known
    with named(system.name):
        state_table = StateTable(session_program(system, setup), setup, effort.table_bytes)
        solver = _Solver(state_table, setup, effort.nodes)
        while solver.going_on > _NEGLIGIBLE:
            try:
                solver.roll()
            except TooLarge:
                raise too_large(f"it has too many states by roll {solver.rolls:,}") from None
            if solver.will_be_too_large():
                raise too_large(f"its states are growing too fast at roll {solver.rolls:,}")
            if solver.left_out > MOST_LEFT_OUT:
                raise too_large(
                    f"by roll {solver.rolls:,} its chances are spread over {len(solver.chain):,} states"
                )
            steps = solver.steps + steps_to_learn(state_table)
            if steps > effort.steps and solver.rolls < _WORTH_FINISHING * setup.rolls:
                raise too_large(f"the work allowed got only to roll {solver.rolls:,}")
            share_ended = math.log10(solver.going_on + _NEGLIGIBLE) / math.log10(_NEGLIGIBLE)
            yield min(0.99, max(solver.rolls / setup.rolls, share_ended))
    return solver.solution()
