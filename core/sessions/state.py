"""Hold the whole state of many sessions: what each remembers, what it has come to, and whether it is over.

Each session has a lane, which is its entry in every array. The rail is the player's money that is not on
the table.
"""

from collections.abc import Sequence
from typing import Self

import numpy as np

from core.sessions.setup import Setup
from core.sessions.stop_rules import STOP_RULES
from core.stats.arrays import Array, Lanes
from core.strategy.playing.playable import Playable
from core.strategy.playing.player import Player
from core.strategy.playing.scope import Scope
from core.table import limits
from core.table.compiled_bets import compile_bets
from core.table.engine import Tables

_CREDIT = 10**16  # cents: a rail that never runs out
_ENDING_FIELDS = 2  # `broke` and `bets_no_more`, which come first in a key


def is_bust(broke: Array, net: Array, setup: Setup) -> Array:
    """Return which ended sessions are bust: they could not cover a bet, or have less than the minimum."""
    bust: Array = broke | (setup.bankroll + net < setup.minimum)
    return bust


class Outcomes(Lanes):
    """The totals that each session came to. Money is cents."""

    def __init__(self, lanes: int) -> None:
        self.net = np.zeros(lanes, np.int64)
        self.wagered = np.zeros(lanes, np.int64)  # the stakes of the bets that were decided
        self.cuts = np.zeros(lanes, np.int64)  # bets made smaller than the system asked
        self.skips = np.zeros(lanes, np.int64)  # bets asked for and not made
        self.drawdown = np.zeros(lanes, np.int64)  # the deepest fall of the net from an earlier peak
        self.rolls = np.zeros(lanes, np.int64)  # on which the rules ran
        self.lasted = np.zeros(lanes, np.int64)  # rolls until the last bet was decided
        self.on_felt = np.zeros(lanes, np.int64)  # the stakes at each of `rolls`, added up
        self.outlay = np.zeros(lanes, np.int64)  # on credit, the most that was ever lost or at stake
        self.luck = np.zeros(lanes)  # the net, less what the bets would give on average
        self.broke = np.zeros(lanes, bool)  # ended, because the rail could not cover a bet
        self.bets_no_more = np.zeros(lanes, bool)  # ended, because its rules could never bet again

    def part(self, lanes: slice) -> "Outcomes":
        """Return a view of these lanes, which shares their arrays."""
        part = Outcomes(0)
        vars(part).update({name: array[lanes] for name, array in vars(self).items()})
        return part

    def departures(self, setup: Setup) -> Array:
        """Return the number of rolls played by each session that went bust or left before the end."""
        gone = is_bust(self.broke, self.net, setup) | (self.lasted < setup.rolls)
        rolls: Array = np.minimum(self.lasted, setup.rolls)[gone]
        return rolls


class SessionState(Player):
    """Sessions in progress, made as they stand before their first roll.

    On `credit` the rail never runs out, which shows how much money a system would need.
    """

    def __init__(self, program: Playable, setup: Setup, lanes: int, *, credit: bool = False) -> None:
        compiled = compile_bets(setup.rules, program.bets, setup.dice)
        tables = Tables(compiled, lanes, _CREDIT if credit else setup.bankroll)
        super().__init__(tables, program.slots, setup.bankroll, setup.unit or setup.minimum)
        self.setup = setup
        self.credit = credit
        self.playing = np.ones(lanes, bool)  # the rules still run
        self.last_roll = np.zeros(lanes, bool)  # the next roll is the last that the session allows
        self.broke = np.zeros(lanes, bool)
        self.bets_no_more = np.zeros(lanes, bool)  # ended, because its rules could never bet again
        self.settled_net = np.zeros(lanes, np.int64)  # after the last roll, before any rule answered it
        self.peak, self.drawdown, self.outlay, self.on_felt, self.lasted = np.zeros((5, lanes), np.int64)
        self._remembered = program.remembered | {STOP_RULES[name].reads for name, _ in setup.stops}
        program.start(Scope(self, self.ids))

    @property
    def over(self) -> Array:
        """Return which sessions are over: their rules have stopped, and their last bet is decided."""
        over: Array = ~self.playing & ~self.tables.stakes.any(axis=0)
        return over

    def outcomes(self) -> Outcomes:
        """Return the totals as the sessions stand, with stakes at face value. The arrays are shared."""
        outcomes = Outcomes(0)
        outcomes.net = self.tables.net
        outcomes.wagered = self.tables.wagered
        outcomes.luck = self.tables.luck
        outcomes.cuts = self.cuts
        outcomes.skips = self.skips
        outcomes.drawdown = self.drawdown
        outcomes.rolls = self.rolls
        outcomes.lasted = self.lasted
        outcomes.on_felt = self.on_felt
        outcomes.outlay = self.outlay
        outcomes.broke = self.broke
        outcomes.bets_no_more = self.bets_no_more
        return outcomes

    def resume(self, so_far: Outcomes) -> None:
        """Take up the totals of sessions that were begun elsewhere. The lanes already have their nets."""
        self.tables.wagered = so_far.wagered
        self.tables.luck = so_far.luck
        self.cuts = so_far.cuts
        self.skips = so_far.skips
        self.drawdown = so_far.drawdown
        self.rolls = so_far.rolls
        self.lasted = so_far.lasted
        self.on_felt = so_far.on_felt
        self.outlay = so_far.outlay
        self.broke = so_far.broke
        self.bets_no_more = so_far.bets_no_more

    def _memory(self) -> list[Array]:
        """Return views of all that bears on what a roll will do, apart from the money."""
        tables = self.tables
        memory: list[Array] = [self.broke, self.bets_no_more, self.playing, self.last_roll]
        memory += [tables.point, tables.stakes, tables.calls, self.variables.view(np.int64)]
        if tables.compiled.sides:
            memory += [tables.side_states, tables.new_shooter, tables.after_seven]
        optional = {"total": self.codes, "rolls": self.rolls, "shooters": tables.shooters}
        memory += [array for name, array in optional.items() if name in self._remembered]
        return [np.atleast_2d(array) for array in memory]

    def keys(self) -> list[bytes]:
        """Return each session's memory as bytes. Sessions with one key and the same money play alike."""
        # What can no longer matter is cleared, so that sessions which have ended share few keys.
        ended = ~self.playing
        self.variables[:, ended] = 0
        self.last_roll[ended] = False
        memory = np.concatenate(self._memory(), dtype=np.int64)
        memory[_ENDING_FIELDS:, self.over] = 0
        keys: list[bytes] = np.ascontiguousarray(memory.T).view(f"V{8 * len(memory)}").ravel().tolist()
        return keys

    def recalled(self, keys: Sequence[bytes], nets: Array) -> Self:
        """Return sessions with these keys and nets. Their other totals are those of this first lane."""
        state = self.only(np.zeros(len(keys), np.intp))
        memory = np.frombuffer(b"".join(keys), np.int64).reshape(len(keys), -1).T
        for array in state._memory():
            array[:] = memory[: len(array)]
            memory = memory[len(array) :]
        state.tables.rail[:] = state.tables.buy_in + nets - state.tables.on_table
        return state

    def close(self, lanes: Array, *, all_down: bool = False) -> None:
        """Stop the rules in these lanes, and take down the bets that are not under way.

        The others are played out. With `all_down`, only contract bets stay, since they cannot be taken
        down.
        """
        if not lanes.size:
            return
        tables = self.tables
        self.playing[lanes] = False
        for row in np.flatnonzero(tables.stakes.take(lanes, axis=1).any(axis=1)).tolist():
            if all_down:
                floor = limits.contract(tables, row, lanes)
                stays = floor.cents != 0 if floor else False
            else:
                stays = limits.under_way(tables, row, lanes)
            free = lanes[np.logical_not(stays) & (tables.stakes[row].take(lanes) != 0)]
            tables.stake(row, free, np.zeros(len(free), np.int64))

    def close_if_leaving(self) -> None:
        """Close the sessions in which a rule said 'leave'."""
        self.close(self.leaving.nonzero()[0])
        self.leaving[:] = False

    def close_if_broke(self) -> None:
        """Close the sessions that have nothing on the table, and could not cover a bet they asked for."""
        if not np.count_nonzero(self.short):
            return
        lanes = (self.short & self.playing).nonzero()[0]
        lanes = lanes[~self.tables.stakes.take(lanes, axis=1).any(axis=0)]
        self.broke[lanes] = True
        self.close(lanes)
        self.short[:] = False

    def close_if_done(self) -> None:
        """Close the sessions that have met a stop rule, or have had their last roll."""
        for name, value in self.setup.stops:
            rule = STOP_RULES[name]
            lanes = self.playing.nonzero()[0]
            beyond = rule.measure(self).take(lanes) - value
            if self.leeway and rule.with_money:
                # A loss limit is met as money falls, so its test is turned round for `compare`.
                self.leeway.compare(lanes, beyond if rule.with_money > 0 else -1 - beyond)
            self.close(lanes[beyond >= 0], all_down=rule.takes_all_down)
        if self.setup.plays_out and np.count_nonzero(self.last_roll):
            self.close(np.flatnonzero(self.last_roll & self.playing))
