"""This module holds what a comparison found, for each system and for each pair of systems."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

from core.comparison.measures import MEAN_NET, measures_of
from core.comparison.sentences import cautions, sentence
from core.comparison.system_result import SystemResult
from core.sessions.setup import Setup
from core.stats.estimates import Estimate
from core.stats.summaries import Moments

_SMALLEST_GAP = 0.5  # cents: anything less would be shown as $0.00


class Difference(NamedTuple):
    """This is one system's net less another's, session by session on the same dice.

    `first` and `second` are the places of the two systems in the comparison.
    """

    first: int
    second: int
    gap: Moments
    expected_gap: Moments  # with the luck taken out


class Verdict(NamedTuple):
    """A verdict says which of two systems loses less.

    `gap` is the first system's mean net less the second's, in cents, with the luck taken out.
    """

    first: str
    second: str
    gap: Estimate
    exact: bool

    @property
    def loses_less(self) -> str | None:
        """Return the name of the system that loses less, or None for a tie."""
        if self.gap.holds_zero or abs(self.gap.value) < _SMALLEST_GAP:
            return None
        return self.first if self.gap.value > 0 else self.second


@dataclass(frozen=True)
class Comparison:
    """This holds the systems' results so far. `done` is the share of the work that is finished."""

    setup: Setup
    strategies: tuple[SystemResult, ...] = ()
    differences: tuple[Difference, ...] = field(default=(), repr=False)
    done: float = field(default=0, repr=False)

    @property
    def sessions(self) -> int:
        """Return how many sessions each system has played, which is 0 if they were only solved."""
        sample = self.strategies[0].sample if self.strategies else None
        return sample.sessions if sample else 0

    @property
    def seed(self) -> int:
        """This is the seed that gives the same sessions again."""
        return self.setup.seed

    @property
    def stopped(self) -> bool:
        """Return whether sampling ended short of the sessions that were asked for."""
        return 0 < self.sessions < self.setup.sessions

    def verdicts(self) -> list[Verdict]:
        """Return a verdict for each pair of systems. It is exact where both were solved."""
        verdicts = []
        for at, (first, second) in enumerate(combinations(self.strategies, 2)):
            exact = bool(first.solved and second.solved)
            if exact:
                a, b = first.figures["mean_net"], second.figures["mean_net"]
                gap = Estimate(a.value - b.value, a.low - b.high, a.high - b.low)
            else:
                gap = self.differences[at].expected_gap.cautious_mean()
            verdicts.append(Verdict(first.name, second.name, gap, exact))
        return verdicts

    def mean_gaps(self) -> list[Estimate]:
        """Return each pair's gap in mean net as it came out, luck included.

        Each interval is widened to hold that of the pair's verdict, so that the two never disagree.
        """
        gaps = [verdict.gap for verdict in self.verdicts()]
        if not self.differences:
            return gaps
        return [each.gap.mean.covering(gap) for each, gap in zip(self.differences, gaps, strict=True)]

    def as_json(self) -> dict[str, Any]:
        """Return the document that the commands print as JSON. Its money is in dollars."""
        terms = self.setup.as_json()
        if self.sessions:
            terms |= {"sessions": self.sessions, "stopped": self.stopped}
        else:
            del terms["seed"]
        return {
            "strategies": [_system_json(result) for result in self.strategies],
            "differences": list(map(_pair_json, self.verdicts(), self.mean_gaps())),
            **terms,
        }


def _system_json(result: SystemResult) -> dict[str, Any]:
    numbers = {measure.key: measure.numbers(result) for measure in measures_of(result)}
    lasting = []
    for hours, chance in enumerate(result.lasting_each_hour(), 1):
        lasting.append({"hours": hours, "chance": chance.value, "interval": (chance.low, chance.high)})
    document: dict[str, Any] = {
        "name": result.name,
        "id": result.system.id,
        "parameters": result.system.settings,
        **{key: value for key, (value, *_) in numbers.items()},
        "intervals": {key: interval for key, (_, *interval) in numbers.items()},
        "lasting": lasting,
        "exact": [key for key in numbers if result.is_exact(key)],
        "summary": sentence(result),
        "warnings": cautions(result),
        "idle_lines": sorted(result.best.idle_lines),
    }
    if result.solved:
        document |= {"left_out": result.left_out, "distribution": result.distribution}
    return document


def _pair_json(verdict: Verdict, gap: Estimate) -> dict[str, Any]:
    mean, *interval = MEAN_NET.numbers(gap)
    expected, *expected_interval = MEAN_NET.numbers(verdict.gap)
    return {
        "first": verdict.first,
        "second": verdict.second,
        "mean": mean,
        "interval": interval,
        "tie": gap.holds_zero,
        "expected_gap": expected,
        "expected_gap_interval": expected_interval,
        "loses_less": verdict.loses_less,
    }
