"""Describe two dice: what a roll can be, and how likely it is. They have six sides unless it is said."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from numbers import Integral
from typing import Any, NamedTuple

from core.text.errors import InputError, quoted
from core.text.parsing import parse_fraction

SIDES = 6
FACES = range(1, SIDES + 1)
TOTALS = range(2, 13)
_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
TOTALS_IN_WORDS = dict(zip(TOTALS, _WORDS, strict=True))


class Roll(NamedTuple):
    """A roll is the faces of the two dice, in order, so six-sided dice have 36 of them."""

    die1: int
    die2: int

    @property
    def total(self) -> int:
        """The sum of the two faces."""
        return self.die1 + self.die2

    @property
    def hard(self) -> bool:
        """True if both faces are the same."""
        return self.die1 == self.die2

    @property
    def code(self) -> int:
        """A six-sided roll's index in ROLLS, from 0 to 35, which is how arrays hold it."""
        return (self.die1 - 1) * 6 + self.die2 - 1

    def __str__(self) -> str:
        return f"{self.die1}-{self.die2}"


@cache
def rolls_of(sides: int) -> tuple[Roll, ...]:
    """Return every roll of two dice with this many sides, in order."""
    return tuple(Roll(*faces) for faces in product(range(1, sides + 1), repeat=2))


ROLLS = rolls_of(SIDES)
WAYS = dict(Counter(roll.total for roll in ROLLS))


Weights = tuple[int, ...]  # one for each of ROLLS
LONGEST_WAIT = 1000  # rolls, on average, for a point to be decided
_EQUAL = (1,) * len(ROLLS)


@dataclass(frozen=True)
class Dice:
    """Dice say how likely each roll is. `Dice()` is fair, and `Dice.sevens` and `Dice.faces` are loaded.

    A roll's chance is its weight divided by the sum of all 36 weights.
    """

    weights: Weights = _EQUAL
    come_out: Weights | None = None  # where the come-out has weights of its own
    words: str = field(default="fair dice", compare=False)

    @classmethod
    def sevens(cls, rolls: object, *, point_only: bool = False) -> "Dice":
        """Make dice that show a 7 once in this many rolls. The thirty other rolls share the rest evenly."""
        once_in = parse_fraction(rolls, "number of rolls per seven")
        if not 1 <= once_in <= LONGEST_WAIT:
            raise InputError(f"The number of rolls per seven must be from 1 to {LONGEST_WAIT:,}; fair is 6.")
        others = (once_in - 1) / (len(ROLLS) - WAYS[7])
        weights = [Fraction(1, WAYS[7]) if roll.total == 7 else others for roll in ROLLS]
        return cls.weighted(weights, f"a 7 once in {float(once_in):.8g} rolls", point_only=point_only)

    @classmethod
    def faces(cls, weights: object, *, point_only: bool = False) -> "Dice":
        """Make dice from six weights, for the faces 1 to 6 of both dice, given as a list or as text."""
        parts = weights
        if isinstance(weights, str):
            # In '1; 1,5; 1' the commas are decimal.
            parts = re.split(
                r"\s*[;:]\s*" if re.search("[;:]", weights) else r"\s*,\s*|\s+", weights.strip(" []()")
            )
        if not isinstance(parts, Sequence) or len(parts) != len(FACES):
            raise InputError("Give six weights, one for each face, such as 1,1,1,1,1,2.")
        by_face = [parse_fraction(part, "weight of a face") for part in parts]
        if min(by_face) < 0:
            raise InputError("The weight of a face cannot be negative.")
        words = f"faces weighted {', '.join(f'{float(weight):.8g}' for weight in by_face)}"
        return cls.weighted([a * b for a, b in product(by_face, repeat=2)], words, point_only=point_only)

    @classmethod
    def weighted(cls, weights: Sequence[Fraction], words: str, *, point_only: bool = False) -> "Dice":
        """Make dice from a weight for each of ROLLS. With `point_only`, the come-out stays fair.

        `words` describes the dice to the user. The weights are reduced to lowest terms, so that dice with the
        same chances are equal.
        """
        if not any(weights):
            raise InputError("The weights are all zero, so no roll could come.")
        scale = math.lcm(*(weight.denominator for weight in weights))
        whole = [int(weight * scale) for weight in weights]
        lowest = tuple(weight // math.gcd(*whole) for weight in whole)
        if lowest == _EQUAL:
            return FAIR
        if point_only:
            dice = cls(lowest, come_out=_EQUAL, words=f"{words}, with a point on")
        else:
            dice = cls(lowest, words=words)
        dice._check_that_games_end()
        return dice

    def _check_that_games_end(self) -> None:
        """Refuse dice that can set a point and then almost never decide it."""
        # Any total but the 7 can be a point at some table.
        for point in sorted(TOTALS, key=lambda total: -WAYS[total])[1:]:
            decided = self.chance(point, point) + self.chance(7, point)
            if self.chance(point) > decided * LONGEST_WAIT:
                raise InputError(
                    f"These dice make a game endless: with a point of {point}, neither it nor a 7 would come."
                )

    @property
    def fair(self) -> bool:
        """True if all 36 rolls are equally likely, on the come-out and with a point on."""
        return self.weights == _EQUAL and self.come_out is None

    @property
    def warning(self) -> str:
        """The warning that every result of loaded dice carries. It is empty for fair dice."""
        return "" if self.fair else f"LOADED DICE: {self.words}"

    @property
    def title(self) -> str:
        """The dice as a sentence names them: 'fair dice', or 'loaded dice (a 7 once in 6.5 rolls)'."""
        return self.words if self.fair else f"loaded dice ({self.words})"

    @property
    def as_term(self) -> dict[str, "Dice"]:
        """Return a report's terms for these dice. They have the key `dice` only if the dice are loaded."""
        return {} if self.fair else {"dice": self}

    def as_json(self) -> dict[str, Any]:
        """Return all that `of_json` needs to make these dice again."""
        return {"fair": self.fair, "words": self.words, "weights": self.weights, "come_out": self.come_out}

    @classmethod
    def of_json(cls, record: Mapping[str, Any]) -> "Dice":
        """Make dice from what `as_json` returned, checking the weights."""
        weights = [Fraction(int(weight)) for weight in record["weights"]]
        if len(weights) != len(ROLLS) or min(weights) < 0:
            raise InputError("Dice have 36 weights, none of them negative.")
        dice = cls.weighted(weights, "", point_only=bool(record["come_out"]))
        return replace(dice, words=str(record["words"]))

    def weights_on(self, point: int | None) -> Weights:
        """Return the weights with this point on, or on the come-out for None."""
        return self.weights if point else self.come_out or self.weights

    def chance_of_roll(self, roll: Roll, point: int | None = None) -> Fraction:
        """Return the chance of these two faces, in this order."""
        weights = self.weights_on(point)
        return Fraction(weights[roll.code], sum(weights))

    def chance(self, total: int, point: int | None = None) -> Fraction:
        """Return the chance of a total with this point on, or on the come-out for None."""
        return _chances_of_totals(self.weights_on(point))[total]


FAIR = Dice()


def weights_of_totals(weights: Weights) -> dict[int, int]:
    """Add up the weights of the rolls that make each total."""
    return {total: sum(weights[roll.code] for roll in ROLLS if roll.total == total) for total in TOTALS}


@lru_cache(256)
def _chances_of_totals(weights: Weights) -> dict[int, Fraction]:
    return {total: Fraction(weight, sum(weights)) for total, weight in weights_of_totals(weights).items()}


class Shooter:
    """A shooter rolls the dice one roll at a time. Any `rolls` that it is given come first, in order."""

    def __init__(self, seed: int | None = None, dice: Dice = FAIR, rolls: Iterable[Roll] = ()) -> None:
        try:
            self._random = random.Random(seed)
        except TypeError:
            raise InputError(f"A seed is a whole number, not {quoted(seed)}.") from None
        self.dice, self._given = dice, iter(rolls)

    def throw(self, point: int | None = None, sides: int = SIDES) -> Roll:
        """Return the next roll. The point matters only to dice whose come-out has weights of its own."""
        if given := next(self._given, None):
            return given
        if self.dice.fair:
            return self._random.choice(rolls_of(sides))
        return self._random.choices(ROLLS, self.dice.weights_on(point))[0]


def shooter_of(seed: int | None, dice: object) -> Shooter:
    """Make a shooter from a caller's `dice`: a `Dice`, None for fair ones, a shooter, or a list of rolls."""
    if isinstance(dice, Shooter):
        return dice
    if isinstance(dice, Iterable) and not isinstance(dice, str | Mapping):
        return Shooter(seed, rolls=dice)
    return Shooter(seed, checked_dice(dice))


def checked_dice(dice: object) -> Dice:
    """Check a caller's `dice` argument and return it, with None as fair dice."""
    if not isinstance(dice, Dice | None):
        raise InputError(f"The dice must be a Dice, not {quoted(dice)}.")
    return dice or FAIR


def given_roll(die1: object, die2: object, sides: int = SIDES) -> Roll | None:
    """Check the faces that a caller gave and return their roll, or None if they gave neither."""
    if die1 is None and die2 is None:
        return None
    if die1 is None or die2 is None:
        raise InputError("Give both dice, or neither for a random roll.")
    return Roll(_face(die1, sides), _face(die2, sides))


def _face(die: object, sides: int) -> int:
    if isinstance(die, bool) or not isinstance(die, Integral) or not 1 <= int(die) <= sides:
        raise InputError(f"A die shows a whole number from 1 to {sides}, not {quoted(die)}.")
    return int(die)
