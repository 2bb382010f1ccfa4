"""This module holds the answer for a trip, and puts it into words, rows and JSON."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.comparison.batch import BANDS
from core.planning.trip.outcome import TripOutcome
from core.sessions.setup import Setup
from core.stats.arrays import Array
from core.stats.estimates import Estimate
from core.strategy.system import System
from core.text.formatting import DOLLAR, columns, counted, json_dollars, money, percent

_SMALL_NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine", 10: "ten"}
_SHOWN_IN_CENTS = 10 * DOLLAR  # a smaller cost keeps its cents in the sentence
_MOST_VISITS_LISTED = 10


def _to_the_cent(cents: float) -> str:
    return money(cents, places=2)


class _Figure(NamedTuple):
    """This says how one figure is named and written. `unit` divides it for JSON."""

    name: str
    write: Callable[[float], str]
    unit: int = 1


_FIGURES = {
    "p_all_visits": _Figure("Make every visit", lambda chance: percent(chance, 1)),
    "p_ahead": _Figure("Go home ahead", lambda chance: percent(chance, 1)),
    "mean_net": _Figure("Average result", _to_the_cent, DOLLAR),
    "cost_per_hour": _Figure("Cost an hour", _to_the_cent, DOLLAR),
    "mean_visits": _Figure("Visits made, on average", lambda visits: f"{visits:.1f}"),
    "purse_needed": _Figure("Bring this to last, 19 times in 20", money, DOLLAR),
}


def _times(chance: float) -> str:
    """Say how many times in 100 something happens, without rounding it to never or always."""
    times = round(100 * chance)
    if times == 0 and chance > 0:
        return "less than once"
    if times == 100 and chance < 1:
        return "more than 99 times"
    return "once" if times == 1 else f"{times} times"


@dataclass(frozen=True, eq=False)
class Trip:
    """A trip is several visits, each a session of one system, that are paid for from one purse.

    `purse` and `outcome` are in cents. The properties that are named after JSON keys are in dollars.
    """

    system: System
    setup: Setup
    purse: int
    visits: int
    outcome: TripOutcome

    @property
    def exact(self) -> bool:
        """Return whether the trip was solved, and not sampled."""
        return self.outcome.trips is None

    @property
    def p_ahead(self) -> float:
        """This is the chance of going home with more than the purse."""
        return self.outcome.p_ahead.value

    @property
    def p_all_visits(self) -> float:
        """This is the chance that the purse covers the buy-in at every visit."""
        return self.outcome.p_all_visits.value

    @property
    def mean_net(self) -> float:
        """This is the average result of the whole trip."""
        return self.outcome.mean_net.value / DOLLAR

    @property
    def cost_per_hour(self) -> float:
        """This is the average loss for an hour at the table."""
        return self.outcome.cost_per_hour.value / DOLLAR

    @property
    def purse_needed(self) -> float:
        """This is the smallest purse that makes every visit at least 19 times in 20."""
        return json_dollars(round(self.outcome.purse_needed.value))

    @property
    def distribution(self) -> list[tuple[float, float]]:
        """Return each net result of the trip with its chance, from the lowest net up."""
        pairs = zip(self.outcome.nets.tolist(), self.outcome.chances.tolist(), strict=True)
        return [(json_dollars(net), chance) for net, chance in pairs]

    @property
    def sentence(self) -> str:
        """Say what the purse buys, and what the trip costs."""
        about = "" if self.exact else "about "
        bring = f"Bring {money(self.purse)} and you"
        ahead = f"go home ahead {self._how_often(self.p_ahead)}"
        if self.visits == 1:
            chances = f"{bring} {ahead} in 100."
        else:
            every = "both" if self.visits == 2 else f"all {_SMALL_NUMBERS.get(self.visits, self.visits)}"
            chances = f"{bring} play {every} visits {self._how_often(self.p_all_visits)} in 100, and {ahead}."
        net = self.outcome.mean_net.value
        amount = money(abs(net), places=0) if abs(net) >= _SHOWN_IN_CENTS else money(abs(net))
        if round(net) > 0:
            return f"{chances} On these terms the trip gains {about}{amount} on average."
        return f"{chances} The trip costs {about}{amount}."

    def _how_often(self, chance: float) -> str:
        times = _times(chance)
        if self.exact or "than" in times:
            return times
        return f"about {times}"

    @property
    def advice(self) -> str:
        """Say how much to bring for the whole trip, and that its cost is only an average."""
        needed = self.outcome.purse_needed.value
        average = "The cost is an average, and one trip can lose far more."
        if self.visits == 1 or not math.isfinite(needed):
            return average
        about = "" if self.exact else "about "
        return f"To make every visit 19 times in 20, bring {about}{money(needed)} in all. {average}"

    @property
    def comps(self) -> str:
        """Say what comps would have to be worth, or nothing if the play has no cost."""
        cost = self.outcome.cost_per_hour.value
        if round(cost) <= 0:
            return ""
        about = "" if self.exact else "about "
        return (
            f"An hour of play costs {about}{_to_the_cent(cost)}, which is what any comps would have to beat."
        )

    @property
    def terms(self) -> str:
        """Describe the trip in one line, with the seed if it was sampled."""
        terms = f"{self.system.name}, {counted(self.visits, 'visit')}, each with {self.setup.terms}"
        if self.outcome.trips is None:
            return terms
        return f"{terms}; {counted(self.outcome.trips, 'trip')} sampled, seed {self.setup.seed}"

    def figures(self) -> list[tuple[str, str, str]]:
        """Return the name, the value and the certainty of each figure, as text."""
        rows = []
        for key, figure in _FIGURES.items():
            value, low, high = map(figure.write, getattr(self.outcome, key))
            if not self.exact:
                certainty = f"95% interval {low} to {high}"
            elif low == high:
                certainty = "exact"
            else:
                certainty = f"between {low} and {high}"
            rows.append((figure.name, value, certainty))
        return rows

    def purse_bands(self) -> tuple[list[int], Array]:
        """Return the visits from 0, and the cents in the purse after each at the percentiles in `BANDS`."""
        return list(range(self.visits + 1)), self.outcome.bands + self.purse

    def _purse_rows(self, write: Callable[[int], Any]) -> list[list[Any]]:
        """Return a heading, and then a row of the purse's percentiles for each visit."""
        rows: list[list[Any]] = [["Purse after visit", *(f"{band}th percentile" for band in BANDS)]]
        visits, bands = self.purse_bands()
        for visit in visits[1:]:
            rows.append([visit, *map(write, bands[:, visit].tolist())])
        return rows

    def as_rows(self) -> list[list[Any]]:
        """Return rows for a spreadsheet: the figures, the purse by visit and the terms, in dollars."""
        rows: list[list[Any]] = [["Figure", "Value", "Low", "High", "", ""]]
        for key, figure in _FIGURES.items():
            rows.append([figure.name, *self._in_dollars(key)])
        return [*rows, [], *self._purse_rows(json_dollars), [], ["Terms", self.terms]]

    def _in_dollars(self, key: str) -> Estimate:
        """Return a figure with its interval, in dollars if it is money."""
        return Estimate(*(end / _FIGURES[key].unit for end in getattr(self.outcome, key)))

    def as_json(self) -> dict[str, Any]:
        """Return the terms and the figures, with money in dollars."""
        document: dict[str, Any] = {
            "system": self.system.name,
            "purse": json_dollars(self.purse),
            "visits": self.visits,
            **self.setup.as_json(),
            "exact": self.exact,
            "trips": self.outcome.trips,
        }
        if self.exact:
            del document["seed"]
        intervals = {}
        for key in _FIGURES:
            value, low, high = self._in_dollars(key)
            document[key] = value
            intervals[key] = [low, high]
        document["intervals"] = intervals
        bands = self.purse_bands()[1] / DOLLAR
        document["purse_by_visit"] = {
            f"p{band}": row for band, row in zip(BANDS, bands.tolist(), strict=True)
        }
        document["distribution"] = self.distribution
        return document

    def as_text(self) -> str:
        """Return the whole answer for a terminal. A long trip lists only some of its visits."""
        heading, *rows = self._purse_rows(money)
        stride = -(-self.visits // _MOST_VISITS_LISTED)
        listed = [row for row in rows if row[0] % stride == 0 or row[0] == self.visits]
        purses = columns(map(str, row) for row in [heading, *listed])
        lead = f"{self.sentence}\n{self.comps}".strip()
        return "\n\n".join([lead, self.terms, columns(self.figures(), left=3), purses])
