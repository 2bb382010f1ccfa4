"""A system as a state machine: what each roll does to each state, asked of the lanes once and then kept.

A row holds for one state and a window of money: the amounts with which the lanes would do just the same.
A cell is a row and a roll. Rolls that the system cannot tell apart share a column.
"""

import itertools

import numpy as np

from core.game.dice import ROLLS
from core.sessions.lanes import make_bets, roll
from core.sessions.setup import Setup
from core.sessions.state import SessionState
from core.stats.arrays import Array, Growing, distinct
from core.strategy.player import Leeway
from core.strategy.program import Program
from core.table.compiled_bets import OFF
from core.text.formatting import DOLLAR

ENDINGS = OVER, BETS_NO_MORE, BROKE = 0, 1, 2  # a session has ended if its state is at most BROKE
_MONEY_BITS = 43
FARTHEST = 2 ** (_MONEY_BITS - 1) - 1  # cents either way
_MOST_STATES = 2 ** (63 - _MONEY_BITS)
_LANES_AT_ONCE = 2**15
_FORESIGHT = 200  # rows


class TooLarge(Exception):
    """The system reaches more states than a table can hold."""


def place_of(states: Array, nets: Array) -> Array:
    """One number for a state with its money, in the order of both."""
    place: Array = (states << _MONEY_BITS) + (nets + FARTHEST)
    return place


class StateTable:
    """Rows are added as states are met, until they would take more than `most_bytes`.

    Until it has `foresight` cells, it also learns rows that may soon be wanted.
    """

    def __init__(
        self, program: Program, setup: Setup, most_bytes: int, *, credit: bool = False, foresight: int = 0
    ) -> None:
        self.program, self._most_bytes = program, most_bytes
        self.template = SessionState(program, setup, 1, credit=credit)
        kinds = [roll.code if program.faces else roll.total for roll in ROLLS]
        self.column_of = np.unique(kinds, return_inverse=True)[1]  # by a roll's code
        self._codes = np.unique(kinds, return_index=True)[1]
        self.width = len(self._codes)
        self.lessons = 0  # how often the lanes have been asked
        self.borrowed_bytes = 0  # what others keep for it

        # By state.
        self._keys: list[bytes] = []
        self._states: dict[bytes, int] = {}
        self._before_last = Growing()  # the same state before the last roll, or -1 until that is asked
        # By row.
        self.state, self.low, self.high = Growing(), Growing(), Growing()  # and the nets for which it holds
        self.on_come_out, self.playing = Growing(bool), Growing(bool)
        self.position = Growing()  # rows with one position stand alike once their bets are made
        self._positions: dict[tuple[bytes, int], int] = {}
        self._starts, self._ends, self._rows = np.zeros((3, 0), np.int64)  # the windows, sorted by place
        # By cell: the next state, and what is added to each of a session's totals.
        self.following, self.gain, self.wagered, self.on_felt = Growing(), Growing(), Growing(), Growing()
        self.cuts, self.skips = Growing(np.int16), Growing(np.int16)
        self.rolls, self.lasted = Growing(np.int8), Growing(np.int8)
        self.outlay = Growing()  # on credit: the stakes made, less the net before the roll
        self.late_gain = Growing()  # the part of the gain that came after settlement, which is vig
        self.has_late_gain = False
        # Floats depend on the order in which they are added, so each addition is kept apart.
        self.luck: list[Growing] = []

        self._foresight, self._ahead = foresight, np.zeros(0, np.int64)
        ended = self.template.only(np.zeros(len(ENDINGS), np.intp))
        ended.playing[:] = False
        ended.broke[BROKE] = ended.bets_no_more[BETS_NO_MORE] = True
        self._intern(ended.keys())
        (self.start,) = self._intern(self.template.keys())
        self._learn(np.array(ENDINGS), np.zeros(len(ENDINGS), np.int64))

    @property
    def cells(self) -> int:
        """How many answers the table holds, each of which cost the lanes one roll."""
        return len(self.gain.all)

    @property
    def states(self) -> int:
        """How many it has met. Some may have no row yet."""
        return len(self._keys)

    @property
    def key_bytes(self) -> int:
        """The size of what one state remembers."""
        return len(self._keys[0])

    def check_size(self) -> None:
        """Raise `TooLarge` once it is past its bytes."""
        cells = self.cells * 1.5 * (84 + 8 * len(self.luck))
        keys = (len(self._keys) + len(self._positions)) * (self.key_bytes + 160)
        if cells + keys + self.borrowed_bytes > self._most_bytes:
            raise TooLarge

    def sessions(self, states: Array, nets: Array) -> SessionState:
        """Lanes in these states, with these nets and no other totals."""
        return self.template.recalled([self._keys[state] for state in states.tolist()], nets)

    def before_last_roll(self, states: Array) -> Array:
        """The same states, when the next roll is the session's last."""
        new = distinct(states[self._before_last.all.take(states) < 0])
        if new.size:
            sessions = self.sessions(new, np.zeros_like(new))
            sessions.last_roll[:] = True
            twins = self._intern(sessions.keys())
            self._before_last.all[new] = twins
        return self._before_last.all.take(states)

    def rows(self, states: Array, nets: Array) -> Array:
        """The row for each state with that net."""
        places = place_of(states, nets)
        rows = self._known_rows(places)
        if rows.min() < 0:
            missing = np.flatnonzero(rows < 0)
            # One amount often answers for all, so each state's largest is tried first where there are many.
            wanted = distinct(places.take(missing))
            if len(wanted) * self.width > _LANES_AT_ONCE // 8:
                self._learn_places(wanted[np.diff(wanted >> _MONEY_BITS, append=-1) != 0])
                wanted = wanted[self._known_rows(wanted) < 0]
            self._learn_places(distinct(np.concatenate([wanted, self._foreseen(wanted)])))
            rows[missing] = self._known_rows(places.take(missing))
        return rows

    def _foreseen(self, wanted: Array) -> Array:
        """Places near these, and those that rows lead to. Hundreds cost the lanes little more than one."""
        if not (wanted.size and self.cells < self._foresight):
            return wanted
        soon, self._ahead = self._ahead[:_FORESIGHT], self._ahead[_FORESIGHT:]
        nets = (wanted[:20] & (2**_MONEY_BITS - 1)) - FARTHEST
        steps = DOLLAR * np.arange(-12, 13)
        near = (wanted[:20, None] + steps)[
            nets[:, None] + steps >= self._least_net(wanted[:20] >> _MONEY_BITS)[:, None]
        ]
        places = np.concatenate([soon, near])
        return places.compress(self._known_rows(places) < 0)

    def _least_net(self, states: Array) -> Array:
        """With which each state has an empty rail."""
        least: Array = self.sessions(states, np.zeros_like(states)).tables.on_table - self.template.bankroll
        return least

    def _known_rows(self, places: Array) -> Array:
        at = self._starts.searchsorted(places, "right") - 1
        return np.where(places <= self._ends.take(at), self._rows.take(at), -1)

    def _intern(self, keys: list[bytes]) -> Array:
        fresh = [key for key in dict.fromkeys(keys) if key not in self._states]
        if len(self._keys) + len(fresh) > _MOST_STATES:
            raise TooLarge
        self._states.update(zip(fresh, itertools.count(len(self._keys)), strict=False))
        self._keys += fresh
        self._before_last.extend(np.full(len(fresh), -1))
        return np.fromiter(map(self._states.__getitem__, keys), np.int64, len(keys))

    def _learn_places(self, places: Array) -> None:
        # Lanes are as wide as their keys, which a system's variables can make very wide.
        step = max(1, min(_LANES_AT_ONCE, 2**23 // self.key_bytes) // self.width)
        for start in range(0, len(places), step):
            part = places[start : start + step]
            if start:
                part = part[self._known_rows(part) < 0]
            if part.size:
                self._learn(part >> _MONEY_BITS, (part & (2**_MONEY_BITS - 1)) - FARTHEST)

    def _learn(self, states: Array, nets: Array) -> None:
        """Ask the lanes what each roll does to these states, and add a row for each different answer."""
        self.check_size()
        self.lessons += 1
        before = self.sessions(states, nets)
        after = before.only(np.arange(len(states)).repeat(self.width))
        after.leeway, after.tables.luck_log = Leeway(len(after.ids)), []
        after.outlay[:] = -(2**62)
        make_bets(self.program, after)
        ready = after.only(np.arange(len(states)) * self.width)
        roll(self.program, after, self._possible_codes(before.tables.point == OFF))

        low = np.maximum(nets - after.leeway.less.reshape(-1, self.width).min(axis=1), -FARTHEST)
        high = np.minimum(nets + after.leeway.more.reshape(-1, self.width).min(axis=1), FARTHEST)
        starts, kept = np.unique(place_of(states, low), return_index=True)
        rows = len(self.playing.all) + np.arange(len(kept))
        at = self._starts.searchsorted(starts)
        self._starts, self._rows = np.insert(self._starts, at, starts), np.insert(self._rows, at, rows)
        self._ends = np.insert(self._ends, at, place_of(states, high).take(kept))
        self.state.extend(states.take(kept))
        self.low.extend(low.take(kept))
        self.high.extend(high.take(kept))

        cells = (kept[:, None] * self.width + np.arange(self.width)).ravel()
        self._add_luck(after.tables.luck_log, len(after.ids), cells)
        before, after = before.only(kept), after.only(cells)
        self._add_rows(before, after)
        self._add_positions(before, ready.only(kept))
        if self.cells < self._foresight:
            ahead = distinct(place_of(self.following.all[-len(cells) :], after.tables.net))
            self._ahead = np.concatenate([self._ahead, ahead[self._known_rows(ahead) < 0]])

    def _possible_codes(self, on_come_out: Array) -> Array:
        """By cell. A roll that the dice never give is not played: it could reach a needless error."""
        codes = []
        for chances in self.column_chances():
            codes.append(np.where(chances > 0, self._codes, self._codes[chances.argmax()]))
        return np.array(codes)[on_come_out.astype(np.intp)].ravel()

    def column_chances(self) -> Array:
        """The chance of each column with a point on, and then on the come-out."""
        dice = self.template.setup.dice
        weights = np.array([dice.weights, dice.weights_on(None)], float)
        return np.array([np.bincount(self.column_of, each) / each.sum() for each in weights])

    def _add_rows(self, before: SessionState, after: SessionState) -> None:
        self.on_come_out.extend(before.tables.point == OFF)
        self.playing.extend(before.playing)
        net = before.tables.net.repeat(self.width)
        if np.abs(after.tables.net).max() > FARTHEST // 2:
            raise TooLarge
        self.gain.extend(after.tables.net - net)
        self.late_gain.extend(after.tables.net - after.settled_net)
        self.has_late_gain |= bool((after.tables.net != after.settled_net).any())
        self.outlay.extend(after.outlay + net)
        self.wagered.extend(after.tables.wagered)
        self.on_felt.extend(after.on_felt)
        self.cuts.extend(after.cuts)
        self.skips.extend(after.skips)
        self.rolls.extend(after.rolls - before.rolls.repeat(self.width))
        self.lasted.extend(after.lasted)
        self.following.extend(self._intern(after.keys()))

    def _add_positions(self, before: SessionState, ready: SessionState) -> None:
        keys = zip(ready.keys(), (ready.tables.net - before.tables.net).tolist(), strict=True)
        self.position.extend(
            np.array([self._positions.setdefault(key, len(self._positions)) for key in keys])
        )
        if len(self._positions) > _MOST_STATES:
            raise TooLarge

    def _add_luck(self, log: list[tuple[Array, Array]], lanes: int, cells: Array) -> None:
        owners, amounts = (np.concatenate(parts) for parts in zip(*log, strict=True))
        order = np.flatnonzero(amounts)
        order = order[np.argsort(owners[order], kind="stable")]
        owners, amounts = owners[order], amounts[order]
        turns = np.arange(len(owners)) - owners.searchsorted(owners)
        while len(self.luck) <= turns.max(initial=-1):
            self.luck.append(Growing(float))
            self.luck[-1].extend(np.zeros(self.cells))
        layers = np.zeros((len(self.luck), lanes))
        layers[turns, owners] = amounts
        for kept, layer in zip(self.luck, layers, strict=True):
            kept.extend(layer.take(cells))
