"""The one engine that holds stakes and settles bets, at any number of tables side by side.

Each table has a lane, which is its entry in every array. Each bet has a row in `CompiledBets`. The rail is
the player's money that is not on the table, and all money is int64 cents. A roll is given as its code,
which is its number among the 36, and a cell is a point and a roll together.
"""

from typing import NamedTuple

import numpy as np

from core.game.dice import ROLLS
from core.game.rules import Event
from core.stats.arrays import Array, Lanes, look_up
from core.table.compiled_bets import EVENTS, OFF, TOTAL_OF, CompiledBets
from core.table.side_bets.states import SLOTS, START
from core.text.formatting import DOLLAR

_SEVEN_OUT = EVENTS.index(Event.SEVEN_OUT)
_SEVENS = TOTAL_OF == 7
# For each cell, this is the place of its point and total among the moves from one state of a side bet.
_POINT_AND_TOTAL = (np.arange(SLOTS)[:, None] * SLOTS + TOTAL_OF).ravel()
# Luck is counted in steps of this fine a fraction of a cent. A float adds such steps exactly, up to about
# $20,000, so the sum does not depend on how the rolls were grouped or on how many workers played them.
_LUCK_STEPS_PER_CENT = 2.0**32


class Settled(NamedTuple):
    """What a roll did.

    The first three arrays have an entry for each table. The rest have one for each stake that the roll
    touched, in the order of the bets' rows.
    """

    point: Array  # before the roll
    codes: Array
    event: Array
    rows: Array
    lanes: Array
    outcomes: Array
    stakes: Array
    gains: Array


def whole_dollars(cents: Array) -> Array:
    """Round cents down to whole dollars, still in cents."""
    rounded: Array = cents // DOLLAR * DOLLAR
    return rounded


class Tables(Lanes):
    """Many tables with the same rules, and one player at each.

    `stakes` and `calls` are indexed by a bet's row and then by lane. A call is the player's word that a bet
    is on or off. `side_states` has the number of each side bet's state, in the order of `compiled.sides`.
    """

    def __init__(self, compiled: CompiledBets, lanes: int, rail: int) -> None:
        self.compiled = compiled
        self.rules = compiled.rules
        self.buy_in = rail
        self.rail = np.full(lanes, rail, np.int64)
        self.point = np.full(lanes, OFF, np.intp)
        self.stakes = np.zeros((len(compiled.bets), lanes), np.int64)
        self.calls = np.zeros(self.stakes.shape, np.int8)
        self.side_states = np.full((len(compiled.sides), lanes), START, np.int32)
        self.new_shooter = np.ones(lanes, bool)
        self.after_seven = np.ones(lanes, bool)
        self.shooters = np.ones(lanes, np.int64)
        self.wagered = np.zeros(lanes, np.int64)
        # What the dice gave beyond each decided bet's mean. The net less this is the expected net.
        self.luck = np.zeros(lanes)

    @property
    def on_table(self) -> Array:
        """Return the sum of the stakes at each table."""
        on_table: Array = np.add.reduce(self.stakes)
        return on_table

    @property
    def net(self) -> Array:
        """Return what each player has won so far, counting stakes at face value."""
        return self.rail + self.on_table - self.buy_in

    def _add_luck(self, lanes: Array, cents: Array) -> None:
        np.add.at(self.luck, lanes, np.rint(cents * _LUCK_STEPS_PER_CENT) / _LUCK_STEPS_PER_CENT)

    def cost(self, row: int, lanes: Array, stakes: Array) -> Array:
        """Return what the rail must give to bring this bet to these stakes, with any vig paid up front."""
        before = self.stakes[row].take(lanes)
        cost: Array = stakes - before + self.vig_up_front(row, stakes) - self.vig_up_front(row, before)
        return cost

    def _rounded(self, stakes: Array, shares: Array | int) -> Array:
        """Return the stakes times `shares` over the common denominator, rounded down as the house does."""
        step = DOLLAR if self.rules.rounding == "dollar" else 1
        rounded: Array = stakes * shares // (self.compiled.denominator * step) * step
        return rounded

    def _vig(self, stakes: Array, shares: Array | int) -> Array:
        """Return the commission on these stakes. A house that pays whole dollars takes at least one."""
        least = DOLLAR if self.rules.rounding == "dollar" else 0
        vig: Array = np.maximum(self._rounded(stakes, shares), least * (stakes * shares > 0))
        return vig

    def vig_up_front(self, row: int, stakes: Array) -> Array | int:
        """Return the commission that is due on making these stakes, or 0 if none is."""
        bet = self.compiled.bets[row]
        if not bet.vig_up_front:
            return 0
        return self._vig(stakes, int(bet.vig * self.compiled.denominator))

    def gains(self, outcomes: Array, stakes: Array) -> Array:
        """Return the cents that each stake wins or loses with its outcome.

        Vig paid up front is due again after a win, so a win comes to the same whenever the vig is paid.
        """
        gains = self._rounded(stakes, self.compiled.gain.take(outcomes))
        if self.compiled.has_vig:
            vig = self._vig(stakes, self.compiled.vig.take(outcomes))
            gains -= np.minimum(vig, np.maximum(gains, 0))
        return gains

    def most_odds(self, row: int, lanes: Array) -> Array:
        """Return the largest stake that the flat bet allows on the odds bet in this row."""
        flat = self.stakes[self.compiled.rows[self.compiled.bets[row].backs or ""]].take(lanes)
        limit = self.compiled.odds_limit[:, row]
        follows_point = self.compiled.bets[row].follows_point
        times, over = limit.take(self.point.take(lanes), axis=1) if follows_point else limit[:, OFF]
        return whole_dollars(flat * times // over)

    def paid_in_full(self, row: int, lanes: Array, most: Array) -> Array:
        """Return the largest odds on this row, up to `most`, whose win loses nothing to rounding."""
        step = self.compiled.odds_step[row].take(self.point.take(lanes))
        stakes: Array = most // step * step
        return stakes

    def stake(self, row: int, lanes: Array, stakes: Array) -> None:
        """Set a bet's stakes, which the caller has checked with `limits`, and pay for them from the rail.

        Lowering a flat bet also lowers its odds to what it still allows.
        """
        change = stakes - self.stakes[row].take(lanes)
        cost = self.cost(row, lanes, stakes) if self.compiled.has_vig else change
        np.subtract.at(self.rail, lanes, cost)
        self.stakes[row][lanes] = stakes
        if self.compiled.has_premium[row]:
            self._add_luck(lanes, change * self.compiled.premium[row].take(self.point.take(lanes)))
        lowered = lanes.compress(change < 0)
        if lowered.size:
            self.calls[row][lanes.compress(stakes == 0)] = 0
            odds = self.compiled.odds_row.get(row)
            if odds is not None:
                allowed = np.minimum(self.stakes[odds].take(lowered), self.most_odds(odds, lowered))
                self.stake(odds, lowered, allowed)

    def roll(self, codes: Array) -> Settled:
        """Play one roll at each table: settle against the point as it was, move come bets, and move the
        puck.
        """
        compiled = self.compiled
        point = self.point
        width = len(point)
        cells = point * len(ROLLS) + codes
        all_stakes = self.stakes.reshape(-1)
        if compiled.drift is not None:
            # Dice that differ on the come-out change the worth of standing bets, and that is not luck.
            drift = compiled.drift[self.calls, np.arange(len(self.stakes))[:, None]]
            self._add_luck(np.arange(width), -(drift * self.stakes).sum(axis=0) * (point == OFF))

        # Only the stakes that this roll touches are settled. `hits` are their places in `all_stakes`.
        grid = self._outcomes(cells)
        hits = ((grid != 0) & (self.stakes != 0)).ravel().nonzero()[0]
        rows = hits // width
        lanes = hits - rows * width
        outcomes, stakes = grid.take(hits).astype(np.intp), look_up(all_stakes, hits)
        gains = self.gains(outcomes, stakes)

        left = stakes * look_up(compiled.stays, outcomes)  # on the table
        back = stakes - left + gains  # to the rail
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
        """Return the id of what this roll does to each bet at each table, and move the side bets on."""
        compiled = self.compiled
        grid: Array = compiled.outcome_of[0].take(cells, axis=1)
        if np.count_nonzero(self.calls):
            rows, lanes = np.divmod(np.flatnonzero(self.calls != 0), len(cells))
            grid[rows, lanes] = compiled.outcome_of[self.calls[rows, lanes], rows, cells[lanes]]
        for states, side in zip(self.side_states, compiled.sides, strict=True):
            moves = states * SLOTS**2 + _POINT_AND_TOTAL.take(cells)
            grid[side.row] = side.outcomes.take(moves)
            states[:] = np.where(self.stakes[side.row], side.following.take(moves), START)
        return grid
