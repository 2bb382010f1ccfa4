"""Gather a quiz's slips into mistakes, and follow each until the dice have decided it.

A wrong bet that stands for five rolls is one mistake. What follows from it is charged to it too: a come bet
that was forgotten goes on to miss its number, and the odds behind it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from core.practice.quiz import Marked, Slip, Spot
from core.table.record import View
from core.text.formatting import counted, money


def _stake_words(view: View, bet: str) -> str:
    if bet not in view.stakes:
        return "nothing"
    stake = money(view.stakes[bet])
    return f"{stake}, off" if bet in view.resting else stake


@dataclass(eq=False)
class Mistake:
    """One wrong bet, from the roll on which it was made."""

    first: Marked
    slip: Slip
    last_roll: int  # on which it could still have been put right
    change: int = 0  # the player's gain less the system's, in cents
    undecided: bool = False  # the dice may still add to the change

    @property
    def rolls(self) -> str:
        """The number of its roll, or the range of its rolls."""
        start = self.first.spot.number
        return f"{start:,}" if start == self.last_roll else f"{start:,} to {self.last_roll:,}"

    @property
    def had(self) -> str:
        """The player's stake, in words."""
        return _stake_words(self.first.bets, self.slip.bet)

    @property
    def wanted(self) -> str:
        """The right stake, in words."""
        return _stake_words(self.first.spot.answer, self.slip.bet)

    @property
    def outcome(self) -> str:
        """What the mistake changed in money, in words."""
        if not self.undecided:
            return money(self.change, sign=True)
        return f"{money(self.change, sign=True)} so far" if self.change else "not decided"


def mistakes_in(rolls: Sequence[Marked]) -> list[Mistake]:
    """Return the mistakes that were made on these rolls, oldest first."""
    mistakes = []
    causes: dict[str, Mistake] = {}  # for each bet that differs, the mistake that made it so
    for roll in rolls:
        causes = {bet: cause for bet, cause in causes.items() if bet in roll.changes}
        for slip in roll.slips:
            cause = causes.get(slip.bet)
            if cause and cause.slip.words == slip.words:
                cause.last_roll = roll.spot.number
            else:
                causes[slip.bet] = Mistake(roll, slip, roll.spot.number)
                mistakes.append(causes[slip.bet])
        _charge(roll, causes)
        causes = _carried_on(roll, causes)
    for cause in causes.values():
        cause.undecided = True
    return mistakes


def _charge(roll: Marked, causes: dict[str, Mistake]) -> None:
    """Add a roll's money to the mistakes behind it. Odds that could not be made go with their flat bet."""
    compiled = roll.spot.tables.compiled
    for bet, cents in roll.changes.items():
        flat_bet = compiled.bets[compiled.rows[bet]].backs
        cause = causes.get(bet) or causes.get(flat_bet or "")
        if cause:
            cause.change += cents


def _carried_on(roll: Marked, causes: dict[str, Mistake]) -> dict[str, Mistake]:
    """Return the causes of the bets that a roll left undecided, under the names that those now have."""
    carried = {}
    for bet, cause in causes.items():
        if bet not in roll.decided:
            carried[roll.travelled.get(bet, bet)] = cause
    return carried


def spots_of(mistakes: Sequence[Mistake]) -> list[Spot]:
    """Return each spot in which one of these mistakes began, once."""
    return list(dict.fromkeys(mistake.first.spot for mistake in mistakes))


def verdict(mistakes: Sequence[Mistake]) -> str:
    """Say what the mistakes came to in all."""
    if not mistakes:
        return "You made no mistake."
    change = sum(mistake.change for mistake in mistakes)
    subject = counted(len(mistakes), "mistake")
    so_far = " so far" if any(mistake.undecided for mistake in mistakes) else ""
    if change < 0:
        return f"{subject} cost you {money(-change)}{so_far}."
    if change > 0:
        return f"{subject} won you {money(change)}{so_far}, by luck."
    return f"{subject} made no difference in money{so_far}."
