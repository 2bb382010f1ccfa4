"""Work out what every roll does to every bet, as arrays that the engine looks up.

A row is one bet's index in the arrays. A cell is a point and a roll together, numbered point * 36 + the
roll's code. A call is the player's word that a bet is on or off, held as an index into CALLS.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from core.game.dice import FAIR, ROLLS, Dice
from core.game.rules import Event, event_of, point_after, points
from core.stats.arrays import Array
from core.table.bets import bets_of
from core.table.definition import Bet, Outcome, Result, StateMachine, payout, proper_step
from core.table.edges import as_made, exact_gain, mean_gain
from core.table.house_rules import HouseRules, odds_multiple
from core.table.side_bets.states import START, SideStates, states_of
from core.text.formatting import DOLLAR

OFF = 0  # the point, in an array, on a come-out
POINT_SLOTS = 13
CELLS = POINT_SLOTS * len(ROLLS)  # a cell is point * 36 + the roll's code
CALLS = (None, True, False)  # as usual, on, off
EVENTS = tuple(Event)
TOTAL_OF = np.array([roll.total for roll in ROLLS])


class SideRow(NamedTuple):
    """The arrays that settle one side bet. Each is indexed by the bet's state, the point and the total."""

    row: int
    enumerated: SideStates
    following: Array  # the next state, which is the start again once the bet has ended
    outcomes: Array  # the outcome's id, or 0 if the bet goes on


class _Price(NamedTuple):
    """What one outcome does to each dollar of a stake.

    Gain and vig are counted in units of 1 / `CompiledBets.denominator`, so that the engine pays in integers.
    """

    result: int = 0
    gain: int = 0
    vig: int = 0
    stays: bool = False  # the stake stays up after it is decided
    decided: bool = False
    luck: float = 0.0  # how far the gain is above the bet's mean
    moves_to: int = -1  # the row that the stake travels to, if it does


class CompiledBets:
    """The arrays for some bets under one set of house rules, with a row for each bet.

    Each outcome of each bet has an id, and 0 means that nothing happens. `outcome_of[call, row, cell]` gives
    the id, and `result`, `gain`, `vig`, `stays`, `decided`, `luck` and `moves_to` are indexed by it.
    """

    def __init__(self, rules: HouseRules, names: tuple[str, ...], dice: Dice) -> None:
        self.rules, self.dice = rules, dice
        self.bets = [bets_of(rules)[name] for name in names]
        self.rows = {name: row for row, name in enumerate(names)}
        self.odds_row = {self.rows[bet.backs]: row for row, bet in enumerate(self.bets) if bet.backs}
        self.travelled = {bet.name for bet in self.bets if as_made(rules, bet) is not bet}
        self._points = (None, *points(crapless=rules.crapless))
        self._ids: dict[tuple[int, Outcome], int] = {}
        self._enumerate_game()
        self.outcome_of = np.zeros((len(CALLS), len(names), CELLS), np.int16)
        self.sides = []
        for row, bet in enumerate(self.bets):
            if bet.machine:
                self.sides.append(self._side(row, bet.machine))
            else:
                self._enumerate(row, bet)
        self._price_outcomes()
        self._price_rows()
        # Asked on every roll or stake, so that work which no bet here needs is passed over.
        self.has_vig, self.has_travel = bool(self.vig.any()), bool(self.moves_to.max() >= 0)
        self.has_premium = [bool(row.any()) for row in self.premium]
        self.drift = self._come_out_drift() if dice.come_out else None

    def _id(self, row: int, outcome: Outcome | None) -> int:
        """Return the id of this outcome of this row's bet, giving it the next one if it is new."""
        return self._ids.setdefault((row, outcome), len(self._ids) + 1) if outcome else 0

    def _cells(self) -> Iterable[tuple[int, int | None, int]]:
        """Yield each cell that can occur, with its point and its roll's total."""
        for point in self._points:
            for roll in ROLLS:
                yield (point or OFF) * len(ROLLS) + roll.code, point, roll.total

    def _enumerate_game(self) -> None:
        """Fill in each cell's event, and the point that follows it."""
        self.event, self.next_point = np.zeros(CELLS, np.int8), np.zeros(CELLS, np.intp)
        for cell, point, total in self._cells():
            self.event[cell] = EVENTS.index(event_of(point, total, crapless=self.rules.crapless))
            self.next_point[cell] = point_after(point, total, crapless=self.rules.crapless) or OFF

    def _enumerate(self, row: int, bet: Bet) -> None:
        """Fill in a bet's outcome for each call and cell.

        A bet that is off is left alone, except that odds are returned when their flat bet is decided.
        """
        outcomes = self.outcome_of[:, row].reshape(len(CALLS), POINT_SLOTS, len(ROLLS))
        returned = self._id(row, Outcome(Result.RETURNED) if bet.backs else None)
        for point in self._points:
            # A bet that ignores the point reuses the come-out's outcomes, which are worked out first.
            if bet.follows_point or point is None:
                working = np.array([self._id(row, bet.decide(point, roll)) for roll in ROLLS])
                resting = np.where(working, returned, 0)
            for at, call in enumerate(CALLS):
                outcomes[at, point or OFF] = working if bet.works(point, call) else resting

    def _side(self, row: int, machine: StateMachine[Any]) -> SideRow:
        """Split a side bet's moves into the state that follows each, and the outcome that it brings."""
        side = states_of(machine, crapless=self.rules.crapless)
        outcomes = np.zeros(side.moves.shape, np.int16)
        for at, ending in enumerate(side.endings):
            outcomes[side.moves == ~at] = self._id(row, ending)
        return SideRow(row, side, np.where(outcomes, START, side.moves), outcomes)

    def _mean(self, bet: Bet, point: int | None) -> Fraction:
        """Return the mean gain of a dollar on the bet, with this point on.

        Some loaded dice have other weights on the come-out. For a bet that does not follow the point, the
        mean leaves those out, and `drift` makes up for them.
        """
        counts_come_out = bet.follows_point or bet.machine
        return mean_gain(self.rules, bet, point, self.dice if counts_come_out else Dice(self.dice.weights))

    def _come_out_drift(self) -> Array:
        """Return what one come-out with its own weights adds to the worth of a dollar, by call and row."""
        drift = np.zeros((len(CALLS), len(self.bets)))
        for row, bet in enumerate(self.bets):
            if bet.follows_point or bet.machine:
                continue
            worth = self._mean(bet, None)
            for roll in ROLLS:
                if outcome := bet.decide(None, roll):
                    if outcome.to:
                        after = self._mean(bets_of(self.rules)[outcome.to], None)
                    else:
                        after = exact_gain(bet, outcome)
                    drift[:, row] += float(self.dice.chance_of_roll(roll) * (after - worth))
            drift[:, row] *= [bet.works(None, call) for call in CALLS]
        return drift

    def _price_outcomes(self) -> None:
        """Fill in the arrays that are indexed by an outcome's id, one for each field of `_Price`."""
        shares = [outcome.gain for _, outcome in self._ids] + [bet.vig for bet in self.bets]
        self.denominator = math.lcm(*(share.denominator for share in shares))
        self._means = [self._mean(as_made(self.rules, bet), None) for bet in self.bets]
        nothing_happens = _Price()
        prices = [nothing_happens, *(self._price(row, outcome) for row, outcome in self._ids)]
        self.result = np.array([price.result for price in prices])
        self.gain = np.array([price.gain for price in prices])
        self.vig = np.array([price.vig for price in prices])
        self.luck = np.array([price.luck for price in prices])
        self.moves_to = np.array([price.moves_to for price in prices])
        # Both multiply stakes, and NumPy is slower with mixed types.
        self.stays = np.array([price.stays for price in prices], np.int64)
        self.decided = np.array([price.decided for price in prices], np.int64)

    def _price(self, row: int, outcome: Outcome) -> _Price:
        bet = self.bets[row]
        won = outcome.result is Result.WON
        pushed = outcome.result is Result.PUSHED
        decided = won or pushed or outcome.result is Result.LOST
        return _Price(
            result=int(outcome.result),
            gain=int(outcome.gain * self.denominator),
            vig=int(bet.vig * self.denominator) if won else 0,
            stays=(won and bet.stays_up) or (pushed and bet.push_stays),
            decided=decided,
            luck=float(exact_gain(bet, outcome) - self._means[row]) if decided else 0.0,
            moves_to=self.rows[outcome.to] if outcome.to else -1,
        )

    def _price_rows(self) -> None:
        """Fill in the arrays that are indexed by row and point.

        `pays` is what a dollar wins. `premium` is the mean gain that a dollar gives up by being bet with this
        point on, and not at the start. `odds_limit` and `odds_step` say how large odds may be.
        """
        self.pays = np.zeros((len(self.bets), POINT_SLOTS))
        self.premium = np.zeros_like(self.pays)
        self.odds_limit = np.zeros((2, *self.pays.shape), np.int64)  # of the flat bet, as a fraction
        self.odds_limit[1] = 1
        self.odds_step = np.full(self.pays.shape, DOLLAR)  # its multiples are paid in full
        for row, bet in enumerate(self.bets):
            for point in self._points if bet.follows_point else (None,):
                # A bet that ignores the point has the same figures under every point.
                at = (point or OFF) if bet.follows_point else slice(None)
                pays = payout(bet, point)
                self.pays[row, at] = pays
                self.premium[row, at] = self._means[row] - self._mean(bet, point)
                if bet.backs and pays:
                    multiple = Fraction(odds_multiple(self.rules, point or int(bet.number or 0)))
                    times, over = (multiple / pays if bet.lays else multiple).as_integer_ratio()
                    self.odds_limit[0, row, at], self.odds_limit[1, row, at] = times, over
                    self.odds_step[row, at] = proper_step(bet, point, self.rules.rounding)


@lru_cache(32)
def compile_bets(rules: HouseRules, wanted: frozenset[str] | None = None, dice: Dice = FAIR) -> CompiledBets:
    """Compile the wanted bets (or all), with the flat bets behind any odds and the bets they travel to."""
    bets = bets_of(rules)
    names = set(bets if wanted is None else wanted)
    names |= {flat for name in names if (flat := bets[name].backs)}
    names |= {name for name, bet in bets.items() if as_made(rules, bet).name in names}
    return CompiledBets(rules, tuple(name for name in bets if name in names), dice)
