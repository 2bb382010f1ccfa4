"""The kinds of number. Each says how it is written for people, and what number an export holds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral

from core.text.formatting import DOLLAR, chance_words, hours_words, json_dollars, money, one_in, percent


class Kind(ABC):
    """A kind of number, such as money or a chance."""

    @abstractmethod
    def write(self, value: float) -> str:
        """Return the value as people read it."""

    def write_interval(self, low: float, high: float) -> str:
        """Return an interval as people read it. Ends that would read alike are not written twice."""
        start, end = self.write(low), self.write(high)
        return "within rounding" if start == end else f"{start} to {end}"

    def export(self, value: float) -> float:
        """Return the value with all its digits, in the units of CSV and JSON."""
        return int(value) if isinstance(value, Integral) else float(value)

    def alike_for(self, values: Iterable[float]) -> "Kind":
        """Return this kind with one precision that suits all these values."""
        return self


@dataclass(frozen=True)
class Money(Kind):
    """Cents, exported as dollars. With no `places`, it is whole dollars unless there are cents to show.

    Money that is `signed` is a gain or a loss.
    """

    places: int | None = None
    signed: bool = False

    def write(self, value: float) -> str:
        return money(value, sign=self.signed, places=self.places)

    def export(self, value: float) -> float:
        return json_dollars(int(value)) if isinstance(value, Integral) else float(value / DOLLAR)

    def alike_for(self, values: Iterable[float]) -> Kind:
        if self.places is None and any(round(cents) % DOLLAR for cents in values):
            return replace(self, places=2)
        return self


@dataclass(frozen=True)
class Chance(Kind):
    """A chance from 0 to 1, never rounded to never or always. `in_percent` exports it from 0 to 100."""

    places: int = 1
    in_percent: bool = False

    def write(self, value: float) -> str:
        return chance_words(value, self.places)

    def write_interval(self, low: float, high: float) -> str:
        """Give only one end where the other is too near never or always to be written as a number."""
        start, end = self.write(low), self.write(high)
        if end.startswith("under"):
            return end
        if start.startswith("over"):
            return start
        if start.startswith("under"):
            return f"at most {self.write(1) if end.startswith('over') else end}"
        if end.startswith("over"):
            return f"at least {start}"
        return super().write_interval(low, high)

    def export(self, value: float) -> float:
        return float(100 * value if self.in_percent else value)


@dataclass(frozen=True)
class Rarity(Kind):
    """A chance that may be tiny, such as a p-value. A small one is written as 'about 1 in 250'."""

    rare_below: float = 0.02

    def write(self, value: float) -> str:
        return one_in(value) if value < self.rare_below else chance_words(value, 0)


@dataclass(frozen=True)
class Share(Kind):
    """A share that may be negative, such as a house edge."""

    places: int = 3

    def write(self, value: float) -> str:
        return percent(value, self.places)


@dataclass(frozen=True)
class Count(Kind):
    """A count or a mean of counts, followed by its `noun` if it has one."""

    places: int = 0
    noun: str = ""

    def write(self, value: float) -> str:
        digits = f"{float(value):,.{self.places}f}"
        if not self.noun:
            return digits
        return f"{digits} {self.noun}{'' if digits == '1' else 's'}"


@dataclass(frozen=True)
class Time(Kind):
    """Hours, written as minutes when there is less than one."""

    def write(self, value: float) -> str:
        return hours_words(value) if value else "no time"


MONEY = Money()
NET = Money(signed=True)
MEAN_MONEY = Money(places=2)
MEAN_NET = Money(places=2, signed=True)
CHANCE = Chance()
RARITY = Rarity()
EDGE = Share()
COUNT = Count()
MEAN_COUNT = Count(places=1)
TIME = Time()
