"""Two six-sided dice."""

import random
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from numbers import Integral
from typing import NamedTuple

from core.errors import InputError, quoted

FACES = range(1, 7)
TOTALS = range(2, 13)


class Roll(NamedTuple):
    die1: int
    die2: int

    @property
    def total(self) -> int:
        return self.die1 + self.die2

    @property
    def hard(self) -> bool:
        return self.die1 == self.die2

    @property
    def code(self) -> int:
        """This roll's place in ROLLS, which is how arrays hold it."""
        return (self.die1 - 1) * 6 + self.die2 - 1

    def __str__(self) -> str:
        return f"{self.die1}-{self.die2}"


ROLLS = tuple(Roll(a, b) for a in FACES for b in FACES)
WAYS = dict(Counter(roll.total for roll in ROLLS))


def chance(total: int) -> Fraction:
    return Fraction(WAYS[total], len(ROLLS))


def random_rolls(seed: int | None = None) -> Iterator[Roll]:
    source = random.Random(seed)
    while True:
        yield source.choice(ROLLS)


def given_or_next(die1: object, die2: object, dice: Iterator[Roll]) -> Roll:
    """The roll that a caller gave, checked, or the next of `dice` if they gave none."""
    if die1 is None and die2 is None:
        return next(dice)
    if die1 is None or die2 is None:
        raise InputError("Give both dice, or neither for a random roll.")
    return Roll(_face(die1), _face(die2))


def _face(die: object) -> int:
    if isinstance(die, bool) or not isinstance(die, Integral) or int(die) not in FACES:
        raise InputError(f"A die shows a whole number from 1 to 6, not {quoted(die)}.")
    return int(die)
