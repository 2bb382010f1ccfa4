"""The bets' definitions, enumerated into the arrays that the engine looks up."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.game.dice import FAIR, ROLLS, Dice
from core.game.rules import Event, event_of, point_after, points
from core.stats.arrays import Array
from core.table.bets import bets_of
from core.table.definition import Bet, Collection, Outcome, Result, payout, proper_step
from core.table.edges import as_made, exact_gain, mean_gain
from core.table.house_rules import HouseRules, odds_multiple
from core.text.formatting import DOLLAR

OFF = 0  # the point, in an array, on a come-out
POINT_SLOTS = 13
CELLS = POINT_SLOTS * len(ROLLS)  # a cell is point * 36 + the roll's code
CALLS = (None, True, False)  # as usual, on, off
EVENTS = tuple(Event)
TOTAL_OF = np.array([roll.total for roll in ROLLS])


class SideRow(NamedTuple):
    row: int
    marks: Array  # by cell: the bit of the number marked, or 0
    ends: Array  # by cell
    outcomes: Array  # by how many numbers are marked
    complete: int


class CompiledBets:
    """One row for each bet. Each thing that can happen to a row has an id; 0 is nothing."""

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
            if bet.collection:
                self.sides.append(self._side(row, bet.collection))
            else:
                self._enumerate(row, bet)
        self._price_outcomes()
        self._price_rows()
        # Asked on every roll or stake, so that work which no bet here needs is passed over.
        self.has_vig, self.has_travel = bool(self.vig.any()), bool(self.moves_to.max() >= 0)
        self.has_premium = [bool(row.any()) for row in self.premium]
        self.drift = self._come_out_drift() if dice.come_out else None

    def _id(self, row: int, outcome: Outcome | None) -> int:
        return self._ids.setdefault((row, outcome), len(self._ids) + 1) if outcome else 0

    def _cells(self) -> Iterable[tuple[int, int | None, int]]:
        for point in self._points:
            for roll in ROLLS:
                yield (point or OFF) * len(ROLLS) + roll.code, point, roll.total

    def _enumerate_game(self) -> None:
        self.event, self.next_point = np.zeros(CELLS, np.int8), np.zeros(CELLS, np.intp)
        for cell, point, total in self._cells():
            self.event[cell] = EVENTS.index(event_of(point, total, crapless=self.rules.crapless))
            self.next_point[cell] = point_after(point, total, crapless=self.rules.crapless) or OFF

    def _enumerate(self, row: int, bet: Bet) -> None:
        table = self.outcome_of[:, row].reshape(len(CALLS), POINT_SLOTS, len(ROLLS))
        returned = self._id(row, Outcome(Result.RETURNED) if bet.backs else None)
        for point in self._points:
            if bet.follows_point or point is None:
                working = np.array([self._id(row, bet.decide(point, roll)) for roll in ROLLS])
                resting = np.where(working, returned, 0)
            for at, call in enumerate(CALLS):
                table[at, point or OFF] = working if bet.works(point, call) else resting

    def _side(self, row: int, side: Collection) -> SideRow:
        marks, ends = np.zeros(CELLS, np.int16), np.zeros(CELLS, bool)
        for cell, point, total in self._cells():
            marks[cell] = (total in side.numbers and side.marks(point, total)) << total
            ends[cell] = side.ends(point, total)
        outcomes = [self._id(row, side.outcome(marked)) for marked in range(len(side.numbers) + 1)]
        return SideRow(row, marks, ends, np.array(outcomes, np.int16), side.complete)

    def _mean(self, bet: Bet, point: int | None) -> Fraction:
        """For most bets this leaves out the come-out's own dice, which `drift` makes up for."""
        whole_story = bet.follows_point or bet.collection
        return mean_gain(self.rules, bet, point, self.dice if whole_story else Dice(self.dice.weights))

    def _come_out_drift(self) -> Array:
        """By call and row: what one come-out with its own dice adds to the worth of a dollar staked."""
        drift = np.zeros((len(CALLS), len(self.bets)))
        for row, bet in enumerate(self.bets):
            if bet.follows_point or bet.collection:
                continue
            worth = self._mean(bet, None)
            for roll in ROLLS:
                if outcome := bet.decide(None, roll):
                    after = (
                        self._mean(bets_of(self.rules)[outcome.to], None)
                        if outcome.to
                        else exact_gain(bet, outcome)
                    )
                    drift[:, row] += float(self.dice.chance_of_roll(roll) * (after - worth))
            drift[:, row] *= [bet.works(None, call) for call in CALLS]
        return drift

    def _price_outcomes(self) -> None:
        shares = [outcome.gain for _, outcome in self._ids] + [bet.vig for bet in self.bets]
        self.denominator = math.lcm(*(share.denominator for share in shares))
        self._means = [self._mean(as_made(self.rules, bet), None) for bet in self.bets]
        # The first entry stands for id 0.
        priced = [(0, 0, 0, False, False, 0.0, -1)]
        for row, outcome in self._ids:
            bet, result = self.bets[row], outcome.result
            decided = result in (Result.WON, Result.LOST, Result.PUSHED)
            priced.append(
                (
                    int(result),
                    int(outcome.gain * self.denominator),
                    int(bet.vig * self.denominator) if result is Result.WON else 0,
                    (result is Result.WON and bet.stays_up) or (result is Result.PUSHED and bet.push_stays),
                    decided,
                    float(exact_gain(bet, outcome) - self._means[row]) if decided else 0.0,
                    self.rows[outcome.to] if outcome.to else -1,
                )
            )
        arrays = map(np.array, zip(*priced, strict=True))
        self.result, self.gain, self.vig, self.stays, self.decided, self.luck, self.moves_to = arrays
        # They multiply stakes, and NumPy is slower with mixed types.
        self.stays, self.decided = self.stays.astype(np.int64), self.decided.astype(np.int64)

    def _price_rows(self) -> None:
        """By row and point: what a dollar wins, how much odds may be, and what changing a stake gives up."""
        self.pays = np.zeros((len(self.bets), POINT_SLOTS))
        self.premium = np.zeros_like(self.pays)
        self.odds_limit = np.zeros((2, *self.pays.shape), np.int64)  # of the flat bet, as a fraction
        self.odds_limit[1] = 1
        self.odds_step = np.full(self.pays.shape, DOLLAR)  # its multiples are paid in full
        for row, bet in enumerate(self.bets):
            for point in self._points if bet.follows_point else (None,):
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
    """Rows for the wanted bets (or all), their flat bets, and the numbers that they can travel to."""
    bets = bets_of(rules)
    names = set(bets if wanted is None else wanted)
    names |= {flat for name in names if (flat := bets[name].backs)}
    names |= {name for name, bet in bets.items() if as_made(rules, bet).name in names}
    return CompiledBets(rules, tuple(name for name in bets if name in names), dice)
