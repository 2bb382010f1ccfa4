"""A session's whole state, in many lanes: what it remembers, what it has come to, and when it is over."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from core.sessions.setup import Setup
from core.sessions.stop_rules import STOP_RULES
from core.stats.arrays import Array, Lanes
from core.strategy.player import Player
from core.strategy.program import Program
from core.strategy.scope import Scope
from core.table import limits
from core.table.compiled_bets import compile_bets
from core.table.engine import Tables

_CREDIT = 10**16


def is_bust(broke: Array, net: Array, setup: Setup) -> Array:
    """Of sessions that have ended: the rail could not cover a bet, or is under the table minimum."""
    bust: Array = broke | (setup.bankroll + net < setup.minimum)
    return bust


class Outcomes(Lanes):
    """What each session came to. Money is cents."""

    def __init__(self, lanes: int) -> None:
        self.net, self.wagered, self.cuts, self.skips, self.drawdown = np.zeros((5, lanes), np.int64)
        self.rolls = np.zeros(lanes, np.int64)  # on which the rules ran
        self.lasted = np.zeros(lanes, np.int64)  # rolls until the last bet was decided
        self.on_felt = np.zeros(lanes, np.int64)  # the stakes at each of `rolls`, added up
        self.outlay = np.zeros(lanes, np.int64)  # on credit, the most that was ever lost or at stake
        self.luck = np.zeros(lanes)
        self.broke = np.zeros(lanes, bool)
        self.bets_no_more = np.zeros(lanes, bool)  # ended, because its rules could never bet again

    def part(self, lanes: slice) -> "Outcomes":
        """A view of these lanes."""
        part = Outcomes(0)
        vars(part).update({name: array[lanes] for name, array in vars(self).items()})
        return part

    def departures(self, setup: Setup) -> Array:
        """The rolls after which sessions were gone, for those that went bust or left before the end."""
        gone = is_bust(self.broke, self.net, setup) | (self.lasted < setup.rolls)
        rolls: Array = np.minimum(self.lasted, setup.rolls)[gone]
        return rolls


class SessionState(Player):
    """Sessions before their first roll. On `credit` the rail never runs out."""

    def __init__(self, program: Program, setup: Setup, lanes: int, *, credit: bool = False) -> None:
        compiled = compile_bets(setup.rules, program.bets, setup.dice)
        tables = Tables(compiled, lanes, _CREDIT if credit else setup.bankroll)
        super().__init__(tables, program.slots, setup.bankroll, setup.unit or setup.minimum)
        self.setup, self.credit = setup, credit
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
        """Where the rules have stopped and the last bet is decided."""
        over: Array = ~self.playing & ~self.tables.stakes.any(axis=0)
        return over

    def outcomes(self) -> Outcomes:
        """As the sessions stand, with stakes at face value."""
        outcomes = Outcomes(0)
        for name in vars(outcomes):
            setattr(outcomes, name, getattr(self if hasattr(self, name) else self.tables, name))
        return outcomes

    def resume(self, so_far: Outcomes) -> None:
        """The reverse of `outcomes`, for lanes that already have their nets."""
        for name in vars(so_far).keys() - {"net"}:
            setattr(self if hasattr(self, name) else self.tables, name, getattr(so_far, name))

    def _memory(self) -> list[Array]:
        """All that bears on what a roll will do, apart from the money."""
        tables = self.tables
        memory: list[Array] = [self.broke, self.bets_no_more, self.playing, self.last_roll]
        memory += [tables.point, tables.stakes, tables.calls, self.variables.view(np.int64)]
        if tables.compiled.sides:
            memory += [tables.marks, tables.new_shooter, tables.after_seven]
        optional = {"total": self.codes, "rolls": self.rolls, "shooters": tables.shooters}
        memory += [array for name, array in optional.items() if name in self._remembered]
        return [np.atleast_2d(array) for array in memory]

    def keys(self) -> list[bytes]:
        """By lane. Lanes with one key and the same money have the same future."""
        ended = ~self.playing
        self.variables[:, ended], self.last_roll[ended] = 0, False
        memory = np.concatenate(self._memory(), dtype=np.int64)
        memory[2:, self.over] = 0  # all but why it ended
        keys: list[bytes] = np.ascontiguousarray(memory.T).view(f"V{8 * len(memory)}").ravel().tolist()
        return keys

    def recalled(self, keys: Sequence[bytes], nets: Array) -> Self:
        """Lanes with these keys and nets. Their running totals are those of this state's first lane."""
        state = self.only(np.zeros(len(keys), np.intp))
        memory = np.frombuffer(b"".join(keys), np.int64).reshape(len(keys), -1).T
        for array in state._memory():
            array[:], memory = memory[: len(array)], memory[len(array) :]
        state.tables.rail[:] = state.tables.buy_in + nets - state.tables.on_table
        return state

    def close(self, lanes: Array, *, all_down: bool = False) -> None:
        """No rule runs here any more. Bets under way are played out, or with `all_down` only contracts."""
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
        """Where a rule said 'leave'."""
        self.close(self.leaving.nonzero()[0])
        self.leaving[:] = False

    def close_if_broke(self) -> None:
        """Where the table is empty, and the rail could not cover a bet that the system asked for."""
        if not np.count_nonzero(self.short):
            return
        lanes = (self.short & self.playing).nonzero()[0]
        lanes = lanes[~self.tables.stakes.take(lanes, axis=1).any(axis=0)]
        self.broke[lanes] = True
        self.close(lanes)
        self.short[:] = False

    def close_if_done(self) -> None:
        """Where a stop rule is met, or the last roll has been thrown."""
        for name, value in self.setup.stops:
            rule, lanes = STOP_RULES[name], self.playing.nonzero()[0]
            beyond = rule.measure(self).take(lanes) - value
            if self.leeway and rule.with_money:
                self.leeway.compare(lanes, beyond if rule.with_money > 0 else -1 - beyond)
            self.close(lanes[beyond >= 0], all_down=rule.takes_all_down)
        if self.setup.plays_out and np.count_nonzero(self.last_roll):
            self.close(np.flatnonzero(self.last_roll & self.playing))
