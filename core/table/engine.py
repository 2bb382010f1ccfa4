"""The one table engine, any number of tables wide. Each lane is a table, and money is int64 cents."""

from typing import NamedTuple

import numpy as np

from core.game.dice import ROLLS
from core.game.rules import Event
from core.stats.arrays import Array, Lanes, look_up
from core.table.compiled_bets import EVENTS, OFF, TOTAL_OF, CompiledBets
from core.text.formatting import DOLLAR

_SEVEN_OUT = EVENTS.index(Event.SEVEN_OUT)
_SEVENS = TOTAL_OF == 7


class Settled(NamedTuple):
    """What a roll did. The first three are by lane; the rest list the bets that it touched, by row."""

    point: Array  # before the roll
    codes: Array
    event: Array
    rows: Array
    lanes: Array
    outcomes: Array
    stakes: Array
    gains: Array


def whole_dollars(cents: Array) -> Array:
    """Rounded down, in cents."""
    rounded: Array = cents // DOLLAR * DOLLAR
    return rounded


class Tables(Lanes):
    """Stakes and calls are by row of `compiled` and lane; marks by side bet and lane; the rest by lane."""

    def __init__(self, compiled: CompiledBets, lanes: int, rail: int) -> None:
        self.compiled, self.rules = compiled, compiled.rules
        self.buy_in = rail
        self.rail = np.full(lanes, rail, np.int64)
        self.point = np.full(lanes, OFF, np.intp)
        self.stakes = np.zeros((len(compiled.bets), lanes), np.int64)
        self.calls = np.zeros(self.stakes.shape, np.int8)
        self.marks = np.zeros((len(compiled.sides), lanes), np.int16)
        self.new_shooter = np.ones(lanes, bool)
        self.after_seven = np.ones(lanes, bool)
        self.shooters = np.ones(lanes, np.int64)
        self.wagered = np.zeros(lanes, np.int64)
        # What the dice gave beyond each decided bet's mean. The net less this is the expected net.
        self.luck = np.zeros(lanes)
        self.luck_log: list[tuple[Array, Array]] | None = None  # each addition to it, for whoever asks

    @property
    def on_table(self) -> Array:
        """All stakes, by lane."""
        on_table: Array = np.add.reduce(self.stakes)
        return on_table

    @property
    def net(self) -> Array:
        """With stakes at face value."""
        return self.rail + self.on_table - self.buy_in

    def _add_luck(self, lanes: Array, cents: Array) -> None:
        np.add.at(self.luck, lanes, cents)
        if self.luck_log is not None:
            self.luck_log.append((lanes, cents))

    def cost(self, row: int, lanes: Array, stakes: Array) -> Array:
        """What the rail must give for these stakes to stand."""
        before = self.stakes[row].take(lanes)
        cost: Array = stakes - before + self.vig_up_front(row, stakes) - self.vig_up_front(row, before)
        return cost

    def _rounded(self, stakes: Array, shares: Array | int) -> Array:
        step = DOLLAR if self.rules.rounding == "dollar" else 1
        rounded: Array = stakes * shares // (self.compiled.denominator * step) * step
        return rounded

    def _vig(self, stakes: Array, shares: Array | int) -> Array:
        least = DOLLAR if self.rules.rounding == "dollar" else 0
        vig: Array = np.maximum(self._rounded(stakes, shares), least * (stakes * shares > 0))
        return vig

    def vig_up_front(self, row: int, stakes: Array) -> Array | int:
        """What these stakes cost beyond themselves."""
        vig = self.compiled.bets[row].vig
        if not vig or self.rules.vig != "up front":
            return 0
        return self._vig(stakes, int(vig * self.compiled.denominator))

    def gains(self, outcomes: Array, stakes: Array) -> Array:
        """Cents won or lost. Vig paid up front is due again after a win, so wins are alike either way."""
        gains = self._rounded(stakes, self.compiled.gain.take(outcomes))
        if self.compiled.has_vig:
            vig = self._vig(stakes, self.compiled.vig.take(outcomes))
            gains -= np.minimum(vig, np.maximum(gains, 0))
        return gains

    def most_odds(self, row: int, lanes: Array) -> Array:
        """That the flat bet allows on this row."""
        flat = self.stakes[self.compiled.rows[self.compiled.bets[row].backs or ""]].take(lanes)
        limit = self.compiled.odds_limit[:, row]
        follows_point = self.compiled.bets[row].follows_point
        times, over = limit.take(self.point.take(lanes), axis=1) if follows_point else limit[:, OFF]
        return whole_dollars(flat * times // over)

    def paid_in_full(self, row: int, lanes: Array, most: Array) -> Array:
        """The largest odds on this row, up to `most`, whose win loses nothing to rounding."""
        step = self.compiled.odds_step[row].take(self.point.take(lanes))
        stakes: Array = most // step * step
        return stakes

    def stake(self, row: int, lanes: Array, stakes: Array) -> None:
        """Make stakes that `limits` allows."""
        change = stakes - self.stakes[row].take(lanes)
        cost = self.cost(row, lanes, stakes) if self.compiled.has_vig else change
        np.subtract.at(self.rail, lanes, cost)
        self.stakes[row][lanes] = stakes
        if self.compiled.has_premium[row]:
            self._add_luck(lanes, change * self.compiled.premium[row].take(self.point.take(lanes)))
        if (lowered := lanes.compress(change < 0)).size:
            self.calls[row][lanes.compress(stakes == 0)] = 0
            if (odds := self.compiled.odds_row.get(row)) is not None:
                self.stake(
                    odds, lowered, np.minimum(self.stakes[odds].take(lowered), self.most_odds(odds, lowered))
                )

    def roll(self, codes: Array) -> Settled:
        """Settle against the point as it was. Then come bets travel, then the puck moves."""
        compiled, point, width = self.compiled, self.point, len(self.point)
        cells = point * len(ROLLS) + codes
        all_stakes = self.stakes.reshape(-1)
        if compiled.drift is not None:
            drift = compiled.drift[self.calls, np.arange(len(self.stakes))[:, None]]
            self._add_luck(np.arange(width), -(drift * self.stakes).sum(axis=0) * (point == OFF))
        table = self._outcomes(cells)
        hits = ((table != 0) & (self.stakes != 0)).ravel().nonzero()[0]
        rows = hits // width
        lanes = hits - rows * width
        outcomes, stakes = table.take(hits).astype(np.intp), look_up(all_stakes, hits)
        gains = self.gains(outcomes, stakes)

        left = stakes * look_up(compiled.stays, outcomes)
        back = stakes - left + gains
        all_stakes[hits] = left
        if compiled.has_travel:
            moves_to = compiled.moves_to.take(outcomes)
            moved = np.flatnonzero(moves_to >= 0)
            back[moved] = 0
            np.add.at(all_stakes, moves_to.take(moved) * width + lanes.take(moved), stakes.take(moved))
        if np.count_nonzero(self.calls):
            self.calls.reshape(-1)[hits[left == 0]] = 0
        np.add.at(self.rail, lanes, back)
        np.add.at(self.wagered, lanes, stakes * look_up(compiled.decided, outcomes))
        self._add_luck(lanes, stakes * look_up(compiled.luck, outcomes))

        event = look_up(compiled.event, cells)
        self.point = look_up(compiled.next_point, cells)
        self.new_shooter = event == _SEVEN_OUT
        self.after_seven = look_up(_SEVENS, codes)
        self.shooters += self.new_shooter
        return Settled(point, codes, event, rows, lanes, outcomes, stakes, gains)

    def _outcomes(self, cells: Array) -> Array:
        """By row and lane, the id of what this roll does to a stake there."""
        compiled = self.compiled
        table: Array = compiled.outcome_of[0].take(cells, axis=1)
        if np.count_nonzero(self.calls):
            rows, lanes = np.divmod(np.flatnonzero(self.calls != 0), len(cells))
            table[rows, lanes] = compiled.outcome_of[self.calls[rows, lanes], rows, cells[lanes]]
        for marks, side in zip(self.marks, compiled.sides, strict=True):
            marks |= side.marks.take(cells) * (self.stakes[side.row] != 0)
            marked = np.bitwise_count(marks)
            over = side.ends.take(cells) | (marked == side.complete)
            table[side.row] = side.outcomes.take(marked) * over
            marks *= ~over
        return table
