"""The rules of a session, played in many lanes at once."""

from collections.abc import Iterator

import numpy as np

from core.dice import ROLLS
from core.lab.setup import Setup
from core.strategy.program import Program
from core.strategy.scope import Player, Scope
from core.table import limits
from core.table.engine import Settled, Tables
from core.table.lookup import Array, lookup_for

LANES = 16_384  # sessions to a batch. A seed's dice depend on it, so it never changes.
_CREDIT = 10**16
_FIGURES = ("net", "rolls", "bust", "drawdown", "outlay", "wagered", "luck", "cuts", "skips")


def dice_of(seed: int, batch: int) -> Iterator[Array]:
    """A roll for every lane of the batch, played or not, so that a session's dice depend on nothing else."""
    generator = np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(batch,))))
    while True:
        yield generator.integers(len(ROLLS), size=LANES, dtype=np.uint16)


class Sessions:
    """Call `step` until no lane is left, or `bet` and `roll` in turn to see what each does.

    On `credit` the rail never runs out, which shows how much a session would need.
    """

    def __init__(self, program: Program, setup: Setup, lanes: int, *, credit: bool = False) -> None:
        self._program, self._setup = program, setup
        tables = Tables(lookup_for(setup.rules, program.bets), lanes, _CREDIT if credit else setup.bankroll)
        self.player = Player(tables, program.slots, setup.bankroll, setup.unit or setup.minimum)
        self.ids = np.arange(lanes)
        self.playing = np.ones(lanes, bool)
        self._active = self.ids
        self._peak, self._drawdown, self._outlay = (np.zeros(lanes, np.int64) for _ in range(3))
        self._credit = credit
        self._empty = np.ones(lanes, bool)
        self.final = {name: np.zeros(lanes, float if name == "luck" else np.int64) for name in _FIGURES}
        program.start(self._scope())

    def _scope(self) -> Scope:
        return Scope(self.player, self._active)

    def step(self, dice: Array, *, last_is_final: bool = True) -> None:
        """One whole roll, given a roll for every lane of the batch."""
        self.bet()
        self.roll(dice.take(self.ids).astype(np.intp), last_is_final=last_is_final)
        self._retire()

    def bet(self) -> None:
        player = self.player
        if self._active.size:
            self._program.before_roll(self._scope())
            self._let_leave()
        if player.short.any():
            lanes = np.flatnonzero(player.short & self.playing)
            lanes = lanes[~player.tables.stakes.take(lanes, axis=1).any(axis=0)]
            self.final["bust"][self.ids.take(lanes)] = True
            self._close(lanes)
            player.short[:] = False
        if self._credit:
            np.maximum(self._outlay, _CREDIT - player.tables.rail, out=self._outlay)

    def roll(self, codes: Array, *, last_is_final: bool = True) -> Settled:
        player, setup = self.player, self._setup
        tables = player.tables
        settled = tables.roll(codes)
        player.rolls, player.codes = player.rolls + 1, codes
        on_table = tables.on_table
        net, self._empty = tables.rail + on_table - tables.buy_in, on_table == 0
        np.maximum(self._peak, net, out=self._peak)
        np.maximum(self._drawdown, self._peak - net, out=self._drawdown)
        if player.rolls == setup.rolls and last_is_final:
            self._close(self._active)
        if setup.stop_win:
            self._close(np.flatnonzero((net >= setup.stop_win) & self.playing))
        if setup.stop_loss:
            self._close(np.flatnonzero((net <= -setup.stop_loss) & self.playing))
        if self._active.size and player.rolls < setup.rolls:
            self._program.after_roll(self._scope(), settled, self.playing)
            self._let_leave()
        return settled

    def _let_leave(self) -> None:
        if self.player.leaving.any():
            self._close(self.player.leaving.nonzero()[0])
            self.player.leaving[:] = False

    def _close(self, lanes: Array) -> None:
        """No rule runs here any more. Bets under way are played out, and the rest come down."""
        if not lanes.size:
            return
        tables = self.player.tables
        self.final["rolls"][self.ids.take(lanes)] = self.player.rolls
        self.playing[lanes] = False
        self._active = self.playing.nonzero()[0]
        for row in np.flatnonzero(tables.stakes.take(lanes, axis=1).any(axis=1)).tolist():
            free = lanes[
                np.logical_not(limits.under_way(tables, row, lanes)) & (tables.stakes[row].take(lanes) != 0)
            ]
            tables.stake(row, free, np.zeros(len(free), np.int64))
        self._empty[lanes] = ~tables.stakes.take(lanes, axis=1).any(axis=0)

    @property
    def over(self) -> Array:
        return self._empty & ~self.playing

    def nets(self) -> Array:
        """Every session's net now, ended or not."""
        self.final["net"][self.ids] = self.player.tables.net
        return self.final["net"]

    def _retire(self) -> None:
        """Record the sessions that are over and drop their lanes, once there are enough to be worth it."""
        if self._active.size == self.ids.size or 10 * np.count_nonzero(over := self.over) < self.ids.size:
            return
        player, tables = self.player, self.player.tables
        done, left = over.nonzero()[0], (~over).nonzero()[0]
        ids = self.ids.take(done)
        figures = {
            "net": tables.rail - tables.buy_in,
            "drawdown": self._drawdown,
            "outlay": self._outlay,
            "wagered": tables.wagered,
            "luck": tables.luck,
            "cuts": player.cuts,
            "skips": player.skips,
        }
        for name, by_lane in figures.items():
            self.final[name][ids] = by_lane.take(done)
        self.final["bust"][ids] |= tables.rail.take(done) < self._setup.minimum
        player.keep(left)
        for name in ("ids", "playing", "_peak", "_drawdown", "_outlay", "_empty"):
            setattr(self, name, getattr(self, name).take(left))
        self._active = self.playing.nonzero()[0]
