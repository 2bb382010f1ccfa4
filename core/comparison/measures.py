"""This module says what each figure of a comparison is called, and how it is written."""

import math
from collections.abc import Callable
from typing import NamedTuple

from core.comparison.system_result import SystemResult
from core.stats.estimates import Estimate
from core.text.formatting import DOLLAR, chance_words, counted, money, percent


class Style(NamedTuple):
    """A style says how one kind of figure, such as a chance or an amount of money, is written."""

    words: Callable[[float, int], str]  # writes a value with a given number of decimals
    per_unit: float  # how much of the figure is 1 as it is written
    places: int  # the decimals of a sampled figure
    exact_places: int  # the most decimals of an exact figure
    scale: float = 1  # an export divides the figure by this

    def write(self, estimate: Estimate, *, exact: bool) -> str:
        """Write the value. An exact one gets only the decimals that its error cannot change."""
        if not exact:
            return self.words(estimate.value, self.places)
        error = (estimate.high - estimate.low) / self.per_unit
        sound = math.floor(-math.log10(error)) if 0 < error < math.inf else self.exact_places
        return self.words(estimate.value, max(0, min(self.exact_places, sound)))

    def interval(self, estimate: Estimate) -> str:
        """Write the ends of a sampled figure's interval, or nothing if the figure is not known."""
        if not math.isfinite(estimate.value):
            return ""
        if not (math.isfinite(estimate.low) and math.isfinite(estimate.high)):
            return "too few sessions"
        return f"{self.words(estimate.low, self.places)} to {self.words(estimate.high, self.places)}"

    def numbers(self, estimate: Estimate) -> list[float | None]:
        """Return the value and the ends of its interval for an export, with None for infinity."""
        return [number / self.scale if math.isfinite(number) else None for number in estimate]


_PLACES_TO_SUIT = -1  # stands for as many decimals as suit the size of a chance


def _share(share: float, places: int) -> str:
    if places == _PLACES_TO_SUIT:
        return chance_words(share)
    return percent(share, places)


def brief_chance(share: float) -> str:
    """Write a chance to one decimal. One that would round to 0% or 100% is given as a bound."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    if 0.9995 <= share < 1:
        return "over 99.9%"
    return percent(share, 1)


SHARE = Style(_share, per_unit=0.01, places=_PLACES_TO_SUIT, exact_places=4)
MEAN = Style(
    lambda cents, places: money(cents, places=places), per_unit=DOLLAR, places=2, exact_places=2, scale=DOLLAR
)
MEAN_NET = MEAN._replace(words=lambda cents, places: money(cents, sign=True, places=places))
NET = MEAN._replace(words=lambda cents, _: money(cents, sign=True))
_MONEY = MEAN._replace(words=lambda cents, _: money(cents))
_EDGE = Style(percent, per_unit=0.01, places=3, exact_places=3)
_COUNT = Style(lambda count, places: f"{count:,.{places}f}", per_unit=1, places=2, exact_places=2)
_ROLLS = _COUNT._replace(words=lambda rolls, _: counted(round(rolls), "roll"))


class Measure(NamedTuple):
    """A measure names one figure that a system can have, and writes it for any system's result."""

    key: str
    label: str
    style: Style
    unbounded: str = "not known"  # shown in place of an infinite value

    def value(self, result: SystemResult) -> str:
        """Write this figure of a result."""
        estimate = result.figures[self.key]
        if not math.isfinite(estimate.value):
            return self.unbounded
        return self.style.write(estimate, exact=result.is_exact(self.key))

    def headline(self, result: SystemResult) -> str:
        """Write the figure for the top of a summary, where a chance has only one decimal."""
        if self.style is SHARE:
            return brief_chance(result.figures[self.key].value)
        return self.value(result)

    def certainty(self, result: SystemResult) -> str:
        """Return the word 'exact', or the 95% interval of a sampled figure."""
        return "exact" if result.is_exact(self.key) else self.style.interval(result.figures[self.key])

    def numbers(self, result: SystemResult) -> list[float | None]:
        """Return the value and the ends of its interval, for an export."""
        return self.style.numbers(result.figures[self.key])


MEASURES = {
    measure.key: measure
    for measure in (
        Measure("p_goal", "Reaches the goal", SHARE),
        Measure("p_ahead", "Ends ahead", SHARE),
        Measure("p_bust", "Goes bust", SHARE),
        Measure("expected_loss", "Cost a session", MEAN),
        Measure("cost_per_hour", "Cost an hour", MEAN),
        Measure("median_net", "Median result", NET),
        Measure("mean_net", "Mean result", MEAN_NET),
        Measure("p5_net", "Bad night (5th percentile)", NET),
        Measure("p25_net", "25th percentile", NET),
        Measure("p75_net", "75th percentile", NET),
        Measure("p95_net", "Good night (95th percentile)", NET),
        Measure("median_rolls_to_bust", "The money lasts, median", _ROLLS, "the session"),
        Measure("p_bets_no_more", "Ends as its rules bet no more", SHARE),
        Measure("mean_rolls", "Rolls played, mean", _COUNT),
        Measure("mean_on_felt", "On the felt, mean", MEAN),
        Measure("mean_total_bet", "Total bet, mean", MEAN),
        Measure("house_edge", "House edge on all money bet", _EDGE),
        Measure("median_drawdown", "Deepest drawdown, median", _MONEY),
        Measure("p95_drawdown", "Deepest drawdown, 1 in 20", _MONEY),
        Measure("p_cut_or_skipped", "Had a stake cut or skipped", SHARE),
        Measure("mean_cuts", "Stakes cut, per session", _COUNT),
        Measure("mean_skips", "Stakes skipped, per session", _COUNT),
        Measure("bankroll_95", "Bankroll to last 95 in 100", _MONEY),
        Measure("bankroll_99", "Bankroll to last 99 in 100", _MONEY),
    )
}


def measures_of(result: SystemResult) -> list[Measure]:
    """Return the measures for which this result has a figure, in the order in which they are shown."""
    return [measure for key, measure in MEASURES.items() if key in result.figures]


def shown_rows(result: SystemResult) -> list[tuple[str, str, str]]:
    """Return the label, value and certainty of each figure that is shown to the user.

    The mean net is left to exports, because the cost estimates the same thing with far less noise.
    """
    shown = [measure for measure in measures_of(result) if measure.key != "mean_net"]
    rows = [(measure.label, measure.value(result), measure.certainty(result)) for measure in shown]
    exact = result.solved is not None
    for hour, chance in enumerate(result.lasting_each_hour(), 1):
        certainty = "exact" if exact else SHARE.interval(chance)
        label = f"Still playing after {counted(hour, 'hour')}"
        rows.append((label, SHARE.write(chance, exact=exact), certainty))
    return rows
