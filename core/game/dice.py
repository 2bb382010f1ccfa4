"""Two six-sided dice: what a throw can be, and how likely it is."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from numbers import Integral
from typing import Any, NamedTuple

from core.text.errors import InputError, quoted
from core.text.parsing import parse_fraction

FACES = range(1, 7)
TOTALS = range(2, 13)
_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
TOTALS_IN_WORDS = dict(zip(TOTALS, _WORDS, strict=True))


class Roll(NamedTuple):
    """Two faces, in order."""

    die1: int
    die2: int

    @property
    def total(self) -> int:
        """Their sum."""
        return self.die1 + self.die2

    @property
    def hard(self) -> bool:
        """Whether both faces are the same."""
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
_LONGEST_WAIT = 1000  # rolls, on average, for a point to be decided
_EQUAL = (1,) * len(ROLLS)


@dataclass(frozen=True)
class Dice:
    """How likely each roll is. `Dice()` is fair; `Dice.sevens` and `Dice.faces` make others."""

    weights: Weights = _EQUAL
    come_out: Weights | None = None  # where the come-out has weights of its own
    words: str = field(default="fair dice", compare=False)

    @classmethod
    def sevens(cls, rolls: object, *, point_only: bool = False) -> "Dice":
        """A 7 once in this many rolls. The other thirty rolls share the rest evenly."""
        once_in = parse_fraction(rolls, "number of rolls per seven")
        if not 1 <= once_in <= _LONGEST_WAIT:
            raise InputError(f"The number of rolls per seven must be from 1 to {_LONGEST_WAIT:,}; fair is 6.")
        others = (once_in - 1) / (len(ROLLS) - WAYS[7])
        weights = [Fraction(1, WAYS[7]) if roll.total == 7 else others for roll in ROLLS]
        return cls.weighted(weights, f"a 7 once in {float(once_in):.8g} rolls", point_only=point_only)

    @classmethod
    def faces(cls, weights: object, *, point_only: bool = False) -> "Dice":
        """Six weights, for the faces 1 to 6 of both dice."""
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
        """A weight for each of ROLLS. With `point_only`, the come-out stays fair."""
        if not any(weights):
            raise InputError("The weights are all zero, so no roll could come.")
        scale = math.lcm(*(weight.denominator for weight in weights))
        whole = [int(weight * scale) for weight in weights]
        lowest = tuple(weight // math.gcd(*whole) for weight in whole)
        if lowest == _EQUAL:
            return FAIR
        dice = cls(lowest, _EQUAL if point_only else None, words + ", with a point on" * point_only)
        dice._check_that_games_end()
        return dice

    def _check_that_games_end(self) -> None:
        # Any total but the 7 can be a point at some table.
        for point in sorted(TOTALS, key=lambda total: -WAYS[total])[1:]:
            decided = self.chance(point, point) + self.chance(7, point)
            if self.chance(point) > decided * _LONGEST_WAIT:
                raise InputError(
                    f"These dice make a game endless: with a point of {point}, neither it nor a 7 would come."
                )

    @property
    def fair(self) -> bool:
        """Whether every pair of faces is as likely as any other, always."""
        return self.weights == _EQUAL and self.come_out is None

    @property
    def warning(self) -> str:
        """What stands on every result, or nothing for fair dice."""
        return "" if self.fair else f"LOADED DICE: {self.words}"

    @property
    def title(self) -> str:
        """What to call these dice in a sentence: 'fair dice', or 'loaded dice (a 7 once in 6.5 rolls)'."""
        return self.words if self.fair else f"loaded dice ({self.words})"

    def as_json(self) -> dict[str, Any]:
        """All that it takes to make them again."""
        return {"fair": self.fair, "words": self.words, "weights": self.weights, "come_out": self.come_out}

    @classmethod
    def of_json(cls, record: Mapping[str, Any]) -> "Dice":
        """The reverse of `as_json`."""
        weights = [Fraction(int(weight)) for weight in record["weights"]]
        if len(weights) != len(ROLLS) or min(weights) < 0:
            raise InputError("Dice have 36 weights, none of them negative.")
        dice = cls.weighted(weights, "", point_only=bool(record["come_out"]))
        return replace(dice, words=str(record["words"]))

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


def weights_of_totals(weights: Weights) -> dict[int, int]:
    """Those of each total's rolls, added up."""
    return {total: sum(weights[roll.code] for roll in ROLLS if roll.total == total) for total in TOTALS}


@lru_cache(256)
def _chances_of_totals(weights: Weights) -> dict[int, Fraction]:
    return {total: Fraction(weight, sum(weights)) for total, weight in weights_of_totals(weights).items()}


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
