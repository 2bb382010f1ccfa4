"""A quiz is a coach that hides its bets, and marks the player's once the dice are thrown.

A spot is the table as the player found it before a roll, with the bets that were right there. Money is cents.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.practice.coach import Coach, differing_bets, stake_wanted
from core.practice.reasons import Reasons, travelled
from core.strategy.system import System
from core.table.engine import Tables
from core.table.live.game import LiveGame
from core.table.record import RollRecord, View
from core.table.seat import LANE, Seat
from core.text.formatting import counted, listed

_ROLLS_RECALLED = 8  # a spot shows this many earlier rolls, since a progression depends on them


class Slip(NamedTuple):
    """A slip is one bet that was wrong on one roll. `words` say what was wanted, and `reason` why."""

    bet: str
    words: str
    reason: str


@dataclass(frozen=True, eq=False)
class Spot:
    """One question of a quiz. It can be asked again at a table of its own."""

    system: System
    number: int  # of the roll, counted from the start of the quiz
    tables: Tables  # the player's, before any bet was made for this roll
    earlier: tuple[RollRecord, ...]  # the last few rolls, oldest first
    wanted: View  # the system's own table
    reasons: Reasons
    leaving: bool  # the system has stopped betting

    def game(self) -> LiveGame:
        """Return a new game that stands as the player's did."""
        seat = Seat(self.tables.rules, self.tables.buy_in)
        seat.tables = self.tables.only(LANE)
        return LiveGame(seat)

    @cached_property
    def answer(self) -> View:
        """The nearest that the player could come to the system's bets.

        An earlier mistake can put some out of reach, as when a come bet that was never made has travelled.
        """
        game = self.game()
        game.match(self.wanted)
        return game.seat.view

    def slips(self, bets: View) -> tuple[Slip, ...]:
        """Mark these bets. A difference from the system that the player could not help is no slip."""
        slips = []
        for bet in differing_bets(self.wanted, bets):
            if bet in differing_bets(self.answer, bets):
                slips.append(Slip(bet, stake_wanted(bet, self.answer, bets), self._reason(bet)))
        return tuple(slips)

    def _reason(self, bet: str) -> str:
        """Explain the system's stake on this bet, or say why there is none."""
        reasons = self.reasons
        if self.leaving and bet not in self.wanted.stakes:
            return reasons.words(reasons.leaving) if reasons.leaving else "The system has ended its session."
        # A plan's move gives all the bets of a game, and so also rules out every other.
        if reasons.plan:
            return reasons.words(reasons.plan)
        flat_bet = self.tables.compiled.bets[self.tables.compiled.rows[bet]].backs
        if flat_bet and flat_bet not in self.wanted.stakes:
            return self._reason(flat_bet)
        if moves := reasons.behind.get(bet):
            return reasons.words(*moves)
        if bet in self.wanted.stakes:
            return "It stood when the quiz began, and no rule changes it."
        return "The system does not ask for it on this roll."


class Marked(NamedTuple):
    """A roll of the quiz: what the player bet, what was wrong, and what the dice made of it."""

    spot: Spot
    bets: View
    slips: tuple[Slip, ...]
    changes: dict[str, int]  # for each bet that differed, the player's gain less the system's
    decided: frozenset[str]  # bets that won or lost, at either table
    travelled: dict[str, str]  # the new names of bets that moved, at either table


def corrections(slips: tuple[Slip, ...]) -> list[tuple[str, str]]:
    """Pair each reason with a sentence about the slips that it explains."""
    by_reason: dict[str, list[str]] = {}
    for slip in slips:
        by_reason.setdefault(slip.reason, []).append(slip.words)
    return [(f"It wanted {listed(words)}.", reason) for reason, words in by_reason.items()]


def _gain(record: RollRecord, bet: str, tables: Tables) -> int:
    """Return what a roll won on one bet. A loss takes with it any vig that was paid up front."""
    gain = 0
    for result in record.results:
        if result.bet == bet:
            gain += result.gain_cents
            if result.result == "lost":
                vig = tables.vig_up_front(tables.compiled.rows[bet], np.array([result.stake_cents]))
                gain -= int(np.sum(vig))
    return gain


class Quiz(Coach):
    """A coach that marks each roll after it is thrown. `marked` holds those rolls, oldest first."""

    def __init__(self, system: System, seat: Seat) -> None:
        super().__init__(system, seat)
        self.marked: list[Marked] = []
        self._spot = self._spot_at(seat, ())

    def move_to(self, system: System, seat: Seat) -> None:
        super().move_to(system, seat)
        self._spot = self._spot_at(seat, ())

    def _spot_at(self, seat: Seat, earlier: tuple[RollRecord, ...]) -> Spot:
        return Spot(
            system=self.system,
            number=self.rolls + 1,
            tables=seat.tables.only(LANE),
            earlier=earlier[-_ROLLS_RECALLED:],
            wanted=self.wanted,
            reasons=self.reasons,
            leaving=not self._state.playing[0],
        )

    @property
    def score(self) -> str:
        """On how many rolls the player's bets were right, in words."""
        right = sum(not roll.slips for roll in self.marked)
        return f"{right:,} of {counted(len(self.marked), 'roll')} right"

    def mark(self, before: View, record: RollRecord, seat: Seat) -> None:
        """Mark the bets that stood `before` a roll, and go on to the spot in which it left the `seat`."""
        spot = self._spot
        theirs = self.follow(before, record.dice, seat)
        changes = {}
        for bet in differing_bets(spot.wanted, before):
            changes[bet] = _gain(record, bet, seat.tables) - _gain(theirs, bet, seat.tables)
        decided = frozenset(result.bet for result in (*record.results, *theirs.results) if result.gain_cents)
        moved = travelled(record) | travelled(theirs)
        self.marked.append(Marked(spot, before, spot.slips(before), changes, decided, moved))
        self._spot = self._spot_at(seat, (*spot.earlier, record))

    def undo(self) -> bool:
        """Take back the last roll and its mark. Return False if the quiz remembers no earlier roll."""
        if not super().undo():
            return False
        self._spot = self.marked.pop().spot
        return True
