"""What each roll would do to the bets on the table."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from core.game.dice import ROLLS, TOTALS
from core.table.seat import Seat
from core.text.formatting import money, percent


class Prospect(NamedTuple):
    roll: str
    chance: Fraction
    gain: int

    @property
    def ways(self) -> str:
        """Its chance, in 36ths where that is exact."""
        ways = self.chance * len(ROLLS)
        return f"{ways}/{len(ROLLS)}" if ways.denominator == 1 else percent(self.chance, 1)


def next_roll(seat: Seat) -> tuple[list[Prospect], Fraction]:
    """What each roll would gain or lose, and the exact mean in cents. The engine plays all 36."""
    tables = seat.tables.only(np.zeros(len(ROLLS), np.intp))
    before = tables.net
    tables.roll(np.arange(len(ROLLS)))
    gains: list[int] = (tables.net - before).tolist()
    prospects, chances = [], [seat.dice.chance_of_roll(roll, seat.point) for roll in ROLLS]
    for total in TOTALS:
        rolls = [roll for roll in ROLLS if roll.total == total]
        if len({gains[roll.code] for roll in rolls}) == 1:
            names = [str(total)] * len(rolls)
        elif len({gains[roll.code] for roll in rolls if not roll.hard}) == 1:
            names = [f"{total} {'hard' if roll.hard else 'easy'}" for roll in rolls]
        else:
            names = [f"{total} ({min(roll)}-{max(roll)})" for roll in rolls]
        for name in dict.fromkeys(names):
            gain = gains[rolls[names.index(name)].code]
            chance = sum(chances[roll.code] for roll, its in zip(rolls, names, strict=True) if its == name)
            prospects.append(Prospect(name, Fraction(chance), gain))
    return prospects, sum((each.chance * each.gain for each in prospects), Fraction(0))


def mean_words(mean: Fraction, seat: Seat) -> tuple[str, str]:
    """The next roll's mean, and what to make of it."""
    why = "For this roll alone, with open bets at face value."
    if round(mean) > 0:
        why = "Positive only because this roll favours you. The house's turn came earlier, or comes later."
    return (
        f"On average: {money(mean, sign=True, places=2)}",
        why if seat.dice.fair else "With these loaded dice.",
    )
