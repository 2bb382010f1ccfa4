"""What a search is for, and what it knows of each system that it has tried."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from core.comparison.batch import first_batch, later_batches
from core.comparison.figures import Sampled, Solved
from core.comparison.measures import NET, SHARE, Style
from core.comparison.run import solve_if_possible
from core.comparison.system_result import SystemResult
from core.sessions.exact.effort import Effort
from core.sessions.setup import USUAL_ROLLS, Setup
from core.sessions.throws import LANES
from core.stats.arithmetic import divide_up
from core.stats.estimates import Estimate
from core.strategy.system import System
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_CHEAP = Effort(nodes=80_000, table_bytes=40_000_000, steps=16_000_000_000)
_MOST_LEADERS = 20


class Objective(NamedTuple):
    """What a search makes as large as it can."""

    words: str
    key: str | None  # among a system's figures, or None for the chance of lasting
    style: Style


OBJECTIVES = {
    "goal": Objective("Chance of the goal", "p_goal", SHARE),
    "ahead": Objective("Chance of ending ahead", "p_ahead", SHARE),
    "median": Objective("Median result", "median_net", NET),
    "survival": Objective("Chance of still playing", None, SHARE),
}


def rolls_to_last(setup: Setup) -> int:
    """Return the roll after which survival is judged: the last, or a usual session's if no length is set."""
    return USUAL_ROLLS if setup.open_ended else setup.rolls


@dataclass(frozen=True)
class Candidate:
    """A system that a search has tried, with its figures. Money is in cents.

    `value` is the figure that the search makes as large as it can, and `bust` is the chance of going bust. A
    candidate is `final` if it was solved, or measured on dice that had no part in choosing it. Figures that
    are not final flatter the leaders, which were picked partly for their luck.
    """

    name: str
    source: str
    value: Estimate
    bust: Estimate
    loss: Estimate
    rolls: Estimate  # played in a session, on average
    bets_no_more: Estimate  # the chance of ending because its rules could never bet again
    exact: bool = False
    final: bool = False
    settings: Mapping[str, float] = field(default_factory=dict)  # the values that a sweep gave it


def measure(system: System, setup: Setup, objective: str, *, solving: bool = True) -> Job[Candidate]:
    """Measure a system exactly if that is cheap and `solving` allows it.

    Otherwise simulate it, on the sessions that `compare` would play.
    """
    solution = (yield from solve_if_possible(system, setup, _CHEAP)) if solving else None
    if solution:
        result = SystemResult(system, solved=Solved(setup, solution))
    else:
        totals = (yield from first_batch(system, setup)).totals
        for batch in range(1, divide_up(setup.sessions, LANES)):
            (later,) = yield from later_batches(system, setup, range(batch, batch + 1))
            totals += later.totals
        sampled = Sampled(setup, totals, bands=np.zeros(0), needed=None, idle_lines=frozenset(), refusals=())
        result = SystemResult(system, sampled)
    figures, key = result.figures, OBJECTIVES[objective].key
    return Candidate(
        system.name,
        system.source,
        value=figures[key] if key else result.best.lasting(rolls_to_last(setup)),
        bust=figures["p_bust"],
        loss=figures["expected_loss"],
        rolls=figures["mean_rolls"],
        bets_no_more=figures["p_bets_no_more"],
        exact=bool(solution),
        final=True,
    )


@dataclass(frozen=True, repr=False)
class Search:
    """A search as far as it has got. Scripts may rely on `tried`, `ranked` and `as_json()`.

    `objective` is a key of OBJECTIVES, `risk` is the largest chance of going bust that is allowed, and `done`
    is the share of the work that is finished. A "sweep" is a search that varies the numbers of one system.
    """

    setup: Setup
    objective: str
    risk: float = 1
    candidates: tuple[Candidate, ...] = ()
    varied: tuple[str, ...] = ()  # the names that a sweep varies
    done: float = 0

    @property
    def tried(self) -> int:
        """How many systems have been played."""
        return len(self.candidates)

    @cached_property
    def leaders(self) -> list[Candidate]:
        """The candidates within the risk, best first. Of two that are level, the cheaper comes first.

        A sweep lists them all. Any other search lists the best few, final ones first, and once it is
        finished only those.
        """

        def merit(candidate: Candidate) -> tuple[float, float]:
            return -round(candidate.value.value, 9), candidate.loss.value

        allowed = [each for each in self.candidates if each.bust.value <= self.risk + 1e-12]
        allowed.sort(key=merit)
        if self.varied:
            return allowed
        leaders = [each for each in allowed if each.final]
        if self.done != 1:
            leaders += [each for each in allowed if not each.final]
        return leaders[:_MOST_LEADERS]

    def ties(self, candidate: Candidate) -> bool:
        """Return whether this candidate is not the best, but has an interval that reaches the best one's."""
        best = self.leaders[0]
        return candidate is not best and candidate.value.high >= best.value.low - 1e-9

    @property
    def frontier(self) -> list[Candidate]:
        """The candidates that no other beats without a greater chance of going bust, safest first."""
        found: list[Candidate] = []
        for each in sorted(self.candidates, key=lambda each: (each.bust.value, -each.value.value)):
            if not found or each.value.value > found[-1].value.value:
                found.append(each)
        return found

    @property
    def ranked(self) -> list[dict[str, Any]]:
        """The leaders as plain dictionaries, best first, with money in dollars."""
        return [self._entry(each) for each in self.leaders]

    def _entry(self, candidate: Candidate) -> dict[str, Any]:
        value, *interval = OBJECTIVES[self.objective].style.numbers(candidate.value)
        return {
            "name": candidate.name,
            "source": candidate.source,
            "value": value,
            "interval": interval,
            "p_bust": candidate.bust.value,
            "expected_loss": candidate.loss.value / DOLLAR,
            "mean_rolls": candidate.rolls.value,
            "mean_hours": candidate.rolls.value / self.setup.pace,
            "p_bets_no_more": candidate.bets_no_more.value,
            "exact": candidate.exact,
            "final": candidate.final,
            "tie": self.ties(candidate),
            "settings": dict(candidate.settings),
        }

    def as_json(self) -> dict[str, Any]:
        """Return the search as `craps search --json` prints it."""
        about = {"for": self.objective, "risk": self.risk, "tried": self.tried, "stopped": self.done < 1}
        return about | {"ranked": self.ranked, "sessions": self.setup.sessions} | self.setup.as_json()

    def __repr__(self) -> str:
        return f"Search(for={self.objective!r}, tried={self.tried})"
