"""Two six-sided dice: what a throw can be, and how likely it is."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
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


Weights = tuple[int, ...]  # one for each of ROLLS
_EQUAL = (1,) * len(ROLLS)


@dataclass(frozen=True)
class Dice:
    """How likely each roll is. `Dice()` is fair."""

    weights: Weights = _EQUAL
    come_out: Weights | None = None  # where the come-out has weights of its own
    words: str = field(default="fair dice", compare=False)

    @property
    def fair(self) -> bool:
        """Whether every roll is as likely as any other, always."""
        return self.weights == _EQUAL and self.come_out is None

    def weights_on(self, point: int | None) -> Weights:
        """The weights with this point on, or (None) on the come-out."""
        return self.weights if point else self.come_out or self.weights

    def chance_of_roll(self, roll: Roll, point: int | None = None) -> Fraction:
        """The chance of these two faces, in this order."""
        weights = self.weights_on(point)
        return Fraction(weights[roll.code], sum(weights))

    def chance(self, total: int, point: int | None = None) -> Fraction:
        """The chance of a total with this point on, or on the come-out."""
        return _chances_of_totals(self.weights_on(point))[total]


FAIR = Dice()


@lru_cache(256)
def _chances_of_totals(weights: Weights) -> dict[int, Fraction]:
    ways = {total: sum(weights[roll.code] for roll in ROLLS if roll.total == total) for total in TOTALS}
    return {total: Fraction(count, sum(weights)) for total, count in ways.items()}


class Shooter:
    """Throws the dice one roll at a time. Rolls that are given to it come first, as they are."""

    def __init__(self, seed: int | None = None, dice: Dice = FAIR, rolls: Iterable[Roll] = ()) -> None:
        try:
            self._random = random.Random(seed)
        except TypeError:
            raise InputError(f"A seed is a whole number, not {quoted(seed)}.") from None
        self.dice, self._given = dice, iter(rolls)

    def throw(self, point: int | None = None) -> Roll:
        """The next roll, with this point on."""
        if given := next(self._given, None):
            return given
        if self.dice.fair:
            return self._random.choice(ROLLS)
        return self._random.choices(ROLLS, self.dice.weights_on(point))[0]


def shooter_of(seed: int | None, dice: object) -> Shooter:
    """From a caller's `dice`: a `Dice`, None for fair ones, a shooter to share, or rolls to throw in turn."""
    if isinstance(dice, Shooter):
        return dice
    if isinstance(dice, Iterable) and not isinstance(dice, str | Mapping):
        return Shooter(seed, rolls=dice)
    return Shooter(seed, checked_dice(dice))


def checked_dice(dice: object) -> Dice:
    """A caller's `dice` argument, where None means fair."""
    if not isinstance(dice, Dice | None):
        raise InputError(f"The dice must be a Dice, not {quoted(dice)}.")
    return dice or FAIR


def given_roll(die1: object, die2: object) -> Roll | None:
    """The roll that a caller gave, checked, or None if they gave none."""
    if die1 is None and die2 is None:
        return None
    if die1 is None or die2 is None:
        raise InputError("Give both dice, or neither for a random roll.")
    return Roll(_face(die1), _face(die2))


def _face(die: object) -> int:
    if isinstance(die, bool) or not isinstance(die, Integral) or int(die) not in FACES:
        raise InputError(f"A die shows a whole number from 1 to 6, not {quoted(die)}.")
    return int(die)
