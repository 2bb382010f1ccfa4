"""Show what each possible roll would do to the bets on the table."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from core.game.dice import ROLLS, TOTALS, Roll
from core.table.seat import Seat
from core.text.formatting import money, percent


class Prospect(NamedTuple):
    """A prospect is one way that the next roll can go, such as '8 hard', with its gain in cents."""

    roll: str
    chance: Fraction
    gain: int

    @property
    def ways(self) -> str:
        """The chance as text: in 36ths if that is exact, or else as a percentage."""
        ways = self.chance * len(ROLLS)
        return f"{ways}/{len(ROLLS)}" if ways.denominator == 1 else percent(self.chance, 1)


def next_roll(seat: Seat) -> tuple[list[Prospect], Fraction]:
    """Return what each roll would gain or lose, and the exact mean in cents."""
    gains = _gain_of_each_roll(seat)
    prospects = []
    for total in TOTALS:
        for name, rolls in _rolls_by_name(total, gains).items():
            chance = sum(seat.dice.chance_of_roll(roll, seat.point) for roll in rolls)
            prospects.append(Prospect(name, Fraction(chance), gains[rolls[0]]))
    mean = sum((prospect.chance * prospect.gain for prospect in prospects), Fraction(0))
    return prospects, mean


def _gain_of_each_roll(seat: Seat) -> dict[Roll, int]:
    """Make 36 copies of the player's table, and play a different roll on each."""
    tables = seat.tables.only(np.zeros(len(ROLLS), np.intp))
    before = tables.net
    tables.roll(np.arange(len(ROLLS)))
    return dict(zip(ROLLS, (tables.net - before).tolist(), strict=True))


def _rolls_by_name(total: int, gains: dict[Roll, int]) -> dict[str, list[Roll]]:
    """Group a total's rolls no more finely than their gains differ: as '8', '8 easy' or '8 (2-6)'."""
    rolls = [roll for roll in ROLLS if roll.total == total]
    if len({gains[roll] for roll in rolls}) == 1:
        return {str(total): rolls}
    easy_ways_agree = len({gains[roll] for roll in rolls if not roll.hard}) == 1
    groups: dict[str, list[Roll]] = {}
    for roll in rolls:
        if easy_ways_agree:
            name = f"{total} hard" if roll.hard else f"{total} easy"
        else:
            name = f"{total} ({min(roll)}-{max(roll)})"
        groups.setdefault(name, []).append(roll)
    return groups


def mean_words(mean: Fraction, seat: Seat) -> tuple[str, str]:
    """Return a line that gives the next roll's mean, and a line that says what to make of it."""
    why = "For this roll alone, with open bets at face value."
    if round(mean) > 0:
        why = "Positive only because this roll favours you. The house's turn came earlier, or comes later."
    return (
        f"On average: {money(mean, sign=True, places=2)}",
        why if seat.dice.fair else "With these loaded dice.",
    )
