"""The answer for a trip, and its report."""

import math
from dataclasses import dataclass, replace
from typing import Any

from core.comparison.batch import BANDS
from core.comparison.costs import COST
from core.planning.figures import short_of_certain
from core.planning.trip.outcome import TripOutcome
from core.report.data import as_json
from core.report.kinds import CHANCE, COUNT, MEAN_COUNT, MEAN_MONEY, MEAN_NET, MONEY, Kind
from core.report.parts import Column, Figure, Grid, Report, Terms
from core.sessions.setup import Setup
from core.stats.arithmetic import divide_up
from core.stats.arrays import Array
from core.stats.estimates import Estimate
from core.strategy.system import System
from core.text.formatting import DOLLAR, counted, json_dollars, money

_SMALL_NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine", 10: "ten"}
_SHOWN_IN_CENTS = 10 * DOLLAR  # a smaller cost keeps its cents in the sentence
_MOST_VISITS_LISTED = 10
_NO_DOUBT = 1e-6  # a solved figure whose bounds are this close is simply exact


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
    """Several visits, each a session of one system, that are paid for from one purse.

    `purse` and `outcome` are in cents. The properties that are named after JSON keys are in dollars.
    """

    system: System
    setup: Setup
    purse: int
    visits: int
    outcome: TripOutcome

    @property
    def exact(self) -> bool:
        """Whether the trip was solved, and not sampled."""
        return self.outcome.trips is None

    @property
    def p_ahead(self) -> float:
        """The chance of going home with more than the purse."""
        return self.outcome.p_ahead.value

    @property
    def p_all_visits(self) -> float:
        """The chance that the purse covers the buy-in at every visit."""
        if self.purse >= self.visits * self.setup.bankroll:
            return 1.0
        chance = self.outcome.p_all_visits.value
        # A tiny chance of running out is lost in rounding, and must not read as none.
        return short_of_certain(chance) if self.exact else chance

    @property
    def mean_net(self) -> float:
        """The average result of the whole trip."""
        return self.outcome.mean_net.value / DOLLAR

    @property
    def cost_per_hour(self) -> float:
        """The average loss for an hour at the table."""
        return self.outcome.cost_per_hour.value / DOLLAR

    @property
    def purse_needed(self) -> float:
        """The smallest purse that makes every visit at least 19 times in 20."""
        return json_dollars(round(self.outcome.purse_needed.value))

    @property
    def distribution(self) -> list[tuple[float, float]]:
        """Return each net result of the trip with its chance, from the lowest net up."""
        pairs = zip(self.outcome.nets.tolist(), self.outcome.chances.tolist(), strict=True)
        return [(json_dollars(net), chance) for net, chance in pairs]

    @property
    def _gains(self) -> bool:
        """Whether the trip wins on average, as it can with loaded dice."""
        return round(self.outcome.mean_net.value) > 0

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
        if self._gains:
            return f"{chances} On these terms the trip gains {about}{amount} on average."
        return f"{chances} The trip costs {about}{amount}."

    def _how_often(self, chance: float) -> str:
        times = _times(chance)
        if self.exact or "than" in times:
            return times
        return f"about {times}"

    @property
    def advice(self) -> str:
        """Say how much to bring for the whole trip, and that its cost or gain is only an average."""
        needed = self.outcome.purse_needed.value
        average = "The cost is an average, and one trip can lose far more."
        if self._gains:
            average = "The gain is an average, and one trip can still lose."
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
        hourly = MEAN_MONEY.write(cost)
        return f"An hour of play costs {about}{hourly}, which is what any comps would have to beat."

    @property
    def terms(self) -> str:
        """Describe the trip in one line, with the seed if it was sampled."""
        terms = f"{self.system.name}, {counted(self.visits, 'visit')}, each with {self.setup.terms}"
        if self.setup.dice.fair:
            terms = f"Fair dice, {terms}"
        if self.outcome.trips is None:
            return terms
        return f"{terms}; {counted(self.outcome.trips, 'trip')} sampled, seed {self.setup.seed}"

    def purse_bands(self) -> tuple[list[int], Array]:
        """Return the visits from 0, and the cents in the purse after each at the percentiles in `BANDS`."""
        return list(range(self.visits + 1)), self.outcome.bands + self.purse

    def _figure(self, key: str, label: str, kind: Kind, estimate: Estimate) -> Figure:
        """Return a figure. A solved one names its bounds if what the solver left out could show in it."""
        value, low, high = estimate
        note = ""
        if self.exact and high - low > _NO_DOUBT and kind.write(low) != kind.write(high):
            note = f"between {kind.write(low)} and {kind.write(high)}"
        return Figure(key, label, kind, value, (low, high), exact=self.exact, note=note, leads=True)

    def _figures(self) -> list[Figure]:
        outcome = self.outcome
        all_visits = outcome.p_all_visits._replace(value=self.p_all_visits)
        return [
            self._figure("p_all_visits", "Make every visit", CHANCE, all_visits),
            self._figure("p_ahead", "Go home ahead", CHANCE, outcome.p_ahead),
            self._figure("mean_net", "Average result", MEAN_NET, outcome.mean_net),
            self._figure("cost_per_hour", "Cost an hour", COST, outcome.cost_per_hour),
            self._figure("mean_visits", "Visits made, on average", MEAN_COUNT, outcome.mean_visits),
            self._figure("purse_needed", "Bring this to last, 19 times in 20", MONEY, outcome.purse_needed),
        ]

    def _purse_grids(self) -> list[Grid]:
        """Return the purse's percentiles after each visit. People are shown only some of a long trip's."""
        columns = [
            Column("visit", "Purse after visit", COUNT),
            *(Column(f"p{band}", f"{band}th percentile", MONEY) for band in BANDS),
        ]
        visits, bands = self.purse_bands()
        rows = [(visit, *bands[:, visit].tolist()) for visit in visits[1:]]
        every = Grid("purse_by_visit", columns, rows, in_json=False)
        stride = divide_up(self.visits, _MOST_VISITS_LISTED)
        if stride == 1:
            return [every]
        some = [row for row in rows if row[0] % stride == 0 or row[0] == self.visits]
        return [replace(every, shown=False), replace(every, key="purse_in_brief", rows=some)]

    def _more_json(self) -> dict[str, Any]:
        _, bands = self.purse_bands()
        by_band = zip(BANDS, (bands / DOLLAR).tolist(), strict=True)
        return {
            "purse_by_visit": {f"p{band}": purses for band, purses in by_band},
            "distribution": self.distribution,
        }

    def report(self) -> Report:
        """Return the trip's report."""
        terms = {
            "system": self.system.name,
            "purse": json_dollars(self.purse),
            "visits": self.visits,
            **self.setup.as_terms(seeded=not self.exact).values,
            "exact": self.exact,
            "trips": self.outcome.trips,
        }
        return Report(
            "a trip",
            Terms(self.terms, terms),
            sentences=[self.sentence, f"{self.advice} {self.comps}".strip()],
            figures=self._figures(),
            grids=self._purse_grids(),
            more_json=self._more_json,
        )

    def as_json(self) -> dict[str, Any]:
        """Return what `craps trip --json` prints."""
        return as_json(self.report())
