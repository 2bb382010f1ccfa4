"""The state table remembers what each roll does to each state of a system, so that it is worked out once.

A state is all that a session remembers apart from its money: the point, the stakes and the system's
variables. Its key is that memory as bytes. The answers come from the lane engine (`lanes.py`), which runs
the system's rules for many sessions side by side, each in a "lane" of its arrays.

A row holds for one state and a window of money: the nets with which the rules would do just the same. A
column is a roll, and rolls that the system cannot tell apart share one. A cell is a row and a column, and
has the number `row * width + column`. A place is a state and a net, packed into one integer.
"""

import itertools

import numpy as np

from core.game.dice import ROLLS
from core.sessions.lanes import make_bets, roll
from core.sessions.setup import Setup
from core.sessions.state import SessionState
from core.stats.arrays import Array, Growing, distinct
from core.strategy.playing.playable import Playable
from core.strategy.playing.player import Leeway
from core.table.compiled_bets import OFF
from core.text.formatting import DOLLAR

ENDINGS = OVER, BETS_NO_MORE, BROKE = 0, 1, 2  # a session has ended if its state is at most BROKE
_MONEY_BITS = 43
FARTHEST = 2 ** (_MONEY_BITS - 1) - 1  # cents either way
_MOST_STATES = 2 ** (63 - _MONEY_BITS)
_LANES_AT_ONCE = 2**15
_MONEY_MASK = 2**_MONEY_BITS - 1
_KEY_BYTES_AT_ONCE = 2**23
_BYTES_PER_CELL = 138  # with the spare room of a growing array
_BYTES_BESIDE_A_KEY = 160  # what Python spends to keep one in a dictionary
# A look ahead takes this many places that known rows lead to, and the amounts near this many wanted places.
_PLACES_AHEAD, _PLACES_WIDENED = 200, 20
_NEARBY_CENTS = DOLLAR * np.arange(-12, 13)


class TooLarge(Exception):
    """The system reaches more states, or more money, than a state table can hold."""


def place_of(states: Array, nets: Array) -> Array:
    """Pack each state and net into one integer. Places sort by state, and then by net."""
    place: Array = (states << _MONEY_BITS) + (nets + FARTHEST)
    return place


def states_and_nets(places: Array) -> tuple[Array, Array]:
    """Undo `place_of`."""
    return places >> _MONEY_BITS, (places & _MONEY_MASK) - FARTHEST


class StateTable:
    """A state table adds rows as states are met, until they would take more than `most_bytes`.

    While it has fewer than `look_ahead_cells` cells, it also learns rows that may soon be wanted. On
    `credit`, the player's money never runs out.
    """

    def __init__(
        self,
        program: Playable,
        setup: Setup,
        most_bytes: int,
        *,
        credit: bool = False,
        look_ahead_cells: int = 0,
    ) -> None:
        self.program = program
        self._most_bytes = most_bytes
        self.template = SessionState(program, setup, 1, credit=credit)
        kinds = [roll.code if program.faces else roll.total for roll in ROLLS]
        self.column_of = np.unique(kinds, return_inverse=True)[1]  # by a roll's code
        self._codes = np.unique(kinds, return_index=True)[1]
        self.width = len(self._codes)
        self._chances = self._column_chances()
        self.engine_calls = 0  # how often the lane engine has been asked
        self.borrowed_bytes = 0  # memory that its indexes take, which counts against its limit

        # An entry for each state.
        self._keys: list[bytes] = []
        self._states: dict[bytes, int] = {}
        self._before_last = Growing()  # the same state before the last roll, or -1 until that is asked
        # An entry for each row.
        self.state = Growing()
        self.low, self.high = Growing(), Growing()  # the window: the nets for which the row holds
        self.on_come_out, self.playing = Growing(bool), Growing(bool)
        self.position = Growing()  # rows with one position stand alike once their bets are made
        self._positions: dict[tuple[bytes, int], int] = {}
        self._starts, self._ends, self._rows = np.zeros((3, 0), np.int64)  # the windows, sorted by place
        # An entry for each cell: the next state, and what is added to each of a session's totals.
        self.following, self.gain, self.wagered, self.on_felt = Growing(), Growing(), Growing(), Growing()
        self.cuts, self.skips = Growing(np.int16), Growing(np.int16)
        self.rolls, self.lasted = Growing(np.int8), Growing(np.int8)
        self.outlay = Growing()  # on credit: the stakes made, less the net before the roll
        self.luck = Growing(float)  # the part of the gain that is beyond the bets' average
        self.late_gain = Growing()  # the part of the gain that came after settlement, which is vig
        self.has_late_gain = False

        self._look_ahead_cells = look_ahead_cells
        self._ahead = np.zeros(0, np.int64)  # places that known rows lead to, and that have no row yet
        ended = self.template.only(np.zeros(len(ENDINGS), np.intp))
        ended.playing[:] = False
        ended.broke[BROKE] = ended.bets_no_more[BETS_NO_MORE] = True
        self._number_states(ended.keys())
        (self.start,) = self._number_states(self.template.keys())
        self._learn(np.array(ENDINGS), np.zeros(len(ENDINGS), np.int64))

    @property
    def cells(self) -> int:
        """Return the number of cells. Each cost the lane engine one roll of one lane."""
        return len(self.gain.all)

    @property
    def states(self) -> int:
        """Return the number of states met so far. Some may have no row yet."""
        return len(self._keys)

    @property
    def key_bytes(self) -> int:
        """Return the size of what one state remembers."""
        return len(self._keys[0])

    @property
    def size(self) -> int:
        """Return the bytes that count against the state table's limit."""
        cells = self.cells * _BYTES_PER_CELL
        keys = (len(self._keys) + len(self._positions)) * (self.key_bytes + _BYTES_BESIDE_A_KEY)
        return cells + keys + self.borrowed_bytes

    @property
    def coming_size(self) -> int:
        """Return the size once there are as many rows as states met, which is about a roll from now."""
        return self.size + max(0, self.states * self.width - self.cells) * _BYTES_PER_CELL

    def check_size(self) -> None:
        """Raise `TooLarge` if the state table takes more memory than it is allowed."""
        if self.size > self._most_bytes:
            raise TooLarge

    def cells_of(self, rows: Array) -> tuple[Array, Array]:
        """Return the cells of these rows and their chances, as two grids by row and column."""
        cells = rows[:, None] * self.width + np.arange(self.width)
        return cells, self._chances.take(self.on_come_out.all.take(rows).astype(np.intp), axis=0)

    def sessions(self, states: Array, nets: Array) -> SessionState:
        """Return sessions for the lane engine in these states, with these nets and no other totals."""
        return self.template.recalled([self._keys[state] for state in states.tolist()], nets)

    def before_last_roll(self, states: Array) -> Array:
        """Return the twin of each state in which the next roll is the session's last."""
        new = distinct(states[self._before_last.all.take(states) < 0])
        if new.size:
            sessions = self.sessions(new, np.zeros_like(new))
            sessions.last_roll[:] = True
            twins = self._number_states(sessions.keys())
            self._before_last.all[new] = twins
        return self._before_last.all.take(states)

    def rows(self, states: Array, nets: Array) -> Array:
        """Return the row for each state with that net, learning any that is not known yet."""
        places = place_of(states, nets)
        rows = self._known_rows(places)
        if rows.min() < 0:
            missing = np.flatnonzero(rows < 0)
            # One amount often answers for all, so each state's largest is tried first where there are many.
            wanted = distinct(places.take(missing))
            if len(wanted) * self.width > _LANES_AT_ONCE // 8:
                self._learn_places(wanted[np.diff(wanted >> _MONEY_BITS, append=-1) != 0])
                wanted = wanted[self._known_rows(wanted) < 0]
            self._learn_places(distinct(np.concatenate([wanted, self._likely_next(wanted)])))
            rows[missing] = self._known_rows(places.take(missing))
        return rows

    def _likely_next(self, wanted: Array) -> Array:
        """Return places that may soon be wanted: those near these, and those that known rows lead to.

        Hundreds of places cost the lane engine little more than one does.
        """
        if not (wanted.size and self.cells < self._look_ahead_cells):
            return wanted
        soon, self._ahead = self._ahead[:_PLACES_AHEAD], self._ahead[_PLACES_AHEAD:]
        widened = wanted[:_PLACES_WIDENED]
        states, nets = states_and_nets(widened)
        possible = nets[:, None] + _NEARBY_CENTS >= self._least_net(states)[:, None]
        near = (widened[:, None] + _NEARBY_CENTS)[possible]
        places = np.concatenate([soon, near])
        return places.compress(self._known_rows(places) < 0)

    def _least_net(self, states: Array) -> Array:
        """Return the net at which each state has an empty rail."""
        least: Array = self.sessions(states, np.zeros_like(states)).tables.on_table - self.template.bankroll
        return least

    def _known_rows(self, places: Array) -> Array:
        """Return the row whose window holds each place, or -1 if there is none yet."""
        at = self._starts.searchsorted(places, "right") - 1
        return np.where(places <= self._ends.take(at), self._rows.take(at), -1)

    def _number_states(self, keys: list[bytes]) -> Array:
        """Return the number of the state with each key. A new key gets the next free number."""
        fresh = [key for key in dict.fromkeys(keys) if key not in self._states]
        if len(self._keys) + len(fresh) > _MOST_STATES:
            raise TooLarge
        self._states.update(zip(fresh, itertools.count(len(self._keys)), strict=False))
        self._keys += fresh
        self._before_last.extend(np.full(len(fresh), -1))
        return np.fromiter(map(self._states.__getitem__, keys), np.int64, len(keys))

    def _learn_places(self, places: Array) -> None:
        """Learn the rows for these places, in parts that are small enough to fit in memory."""
        # Lanes are as wide as their keys, which a system's variables can make very wide.
        step = max(1, min(_LANES_AT_ONCE, _KEY_BYTES_AT_ONCE // self.key_bytes) // self.width)
        for start in range(0, len(places), step):
            part = places[start : start + step]
            if start:
                part = part[self._known_rows(part) < 0]
            if part.size:
                self._learn(*states_and_nets(part))

    def _learn(self, states: Array, nets: Array) -> None:
        """Ask the lane engine what each roll does to these states, and add a row for each answer."""
        self.check_size()
        self.engine_calls += 1
        before = self.sessions(states, nets)
        ready = before.only(np.arange(len(states)))
        ready.leeway = Leeway(len(states))
        ready.outlay[:] = -(2**62)
        make_bets(self.program, ready)
        after = ready.only(np.arange(len(states)).repeat(self.width))
        assert after.leeway
        roll(self.program, after, self._possible_codes(before.tables.point == OFF))

        kept = self._add_windows(states, nets, after.leeway)
        cells = (kept[:, None] * self.width + np.arange(self.width)).ravel()
        if not np.array_equal(kept, np.arange(len(states))):
            before, ready, after = before.only(kept), ready.only(kept), after.only(cells)
        self._add_rows(before, after)
        self._add_positions(before, ready)
        if self.cells < self._look_ahead_cells:
            ahead = distinct(place_of(self.following.all[-len(cells) :], after.tables.net))
            self._ahead = np.concatenate([self._ahead, ahead[self._known_rows(ahead) < 0]])

    def _add_windows(self, states: Array, nets: Array, leeway: Leeway) -> Array:
        """Record the nets for which each new row holds, and return which of the states get a row.

        A row's window is the narrowest leeway of its cells. Equal states in one window share a row.
        """
        low = np.maximum(nets - leeway.less.reshape(-1, self.width).min(axis=1), -FARTHEST)
        high = np.minimum(nets + leeway.more.reshape(-1, self.width).min(axis=1), FARTHEST)
        starts, kept = np.unique(place_of(states, low), return_index=True)
        rows = len(self.playing.all) + np.arange(len(kept))
        at = self._starts.searchsorted(starts)
        self._starts = np.insert(self._starts, at, starts)
        self._ends = np.insert(self._ends, at, place_of(states, high).take(kept))
        self._rows = np.insert(self._rows, at, rows)
        self.state.extend(states.take(kept))
        self.low.extend(low.take(kept))
        self.high.extend(high.take(kept))
        return kept

    def _possible_codes(self, on_come_out: Array) -> Array:
        """Return the code of the roll to play in each cell of some new rows.

        A roll that the dice never give is replaced by one that they do, since it could reach a needless
        error.
        """
        codes = []
        for chances in self._chances:
            codes.append(np.where(chances > 0, self._codes, self._codes[chances.argmax()]))
        return np.array(codes)[on_come_out.astype(np.intp)].ravel()

    def _column_chances(self) -> Array:
        """Return the chance of each column: first with a point on, and then on the come-out."""
        dice = self.template.setup.dice
        weights = np.array([dice.weights, dice.weights_on(None)], float)
        return np.array([np.bincount(self.column_of, each) / each.sum() for each in weights])

    def _add_rows(self, before: SessionState, after: SessionState) -> None:
        """Record new rows. `before` has a lane for each row, and `after` has one for each cell."""
        self.on_come_out.extend(before.tables.point == OFF)
        self.playing.extend(before.playing)
        net = before.tables.net.repeat(self.width)
        if np.abs(after.tables.net).max() > FARTHEST // 2:
            raise TooLarge
        self.gain.extend(after.tables.net - net)
        self.late_gain.extend(after.tables.net - after.settled_net)
        self.has_late_gain |= bool((after.tables.net != after.settled_net).any())
        self.outlay.extend(after.outlay + net)
        self.luck.extend(after.tables.luck)
        self.wagered.extend(after.tables.wagered)
        self.on_felt.extend(after.on_felt)
        self.cuts.extend(after.cuts)
        self.skips.extend(after.skips)
        self.rolls.extend(after.rolls - before.rolls.repeat(self.width))
        self.lasted.extend(after.lasted)
        self.following.extend(self._number_states(after.keys()))

    def _add_positions(self, before: SessionState, ready: SessionState) -> None:
        """Give each new row a position, which is shared by rows that stand alike once their bets are made."""
        keys = zip(ready.keys(), (ready.tables.net - before.tables.net).tolist(), strict=True)
        self.position.extend(
            np.array([self._positions.setdefault(key, len(self._positions)) for key in keys])
        )
        if len(self._positions) > _MOST_STATES:
            raise TooLarge
