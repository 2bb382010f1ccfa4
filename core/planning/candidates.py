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
from core.sessions.effort import Effort
from core.sessions.setup import USUAL_ROLLS, Setup
from core.sessions.throws import LANES
from core.stats.estimates import Estimate
from core.strategy.system import System
from core.text.formatting import DOLLAR
from core.work.jobs import Job

_CHEAP = Effort(nodes=80_000, table_bytes=40_000_000, steps=16_000_000_000)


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
    """The roll after which survival is judged: the last, or with no length set that of a usual session."""
    return USUAL_ROLLS if setup.open_ended else setup.rolls


@dataclass(frozen=True)
class Candidate:
    """Money is cents. A `final` one was solved, or measured on dice that had no part in choosing it."""

    name: str
    source: str
    value: Estimate
    bust: Estimate
    loss: Estimate
    rolls: Estimate  # played in a session, on average
    bets_no_more: Estimate  # the chance of ending because its rules could never bet again
    exact: bool = False
    final: bool = False
    settings: Mapping[str, float] = field(default_factory=dict)  # of a sweep


def measure(system: System, setup: Setup, objective: str, *, solving: bool = True) -> Job[Candidate]:
    """Exactly where that is cheap, and otherwise on the sessions that `compare` would play."""
    solution = (yield from solve_if_possible(system, setup, _CHEAP)) if solving else None
    if solution:
        result = SystemResult(system, solved=Solved(setup, solution))
    else:
        totals = (yield from first_batch(system, setup)).totals
        for batch in range(1, -(-setup.sessions // LANES)):
            (later,) = yield from later_batches(system, setup, range(batch, batch + 1))
            totals += later.totals
        result = SystemResult(system, Sampled(setup, totals, np.zeros(0), None, frozenset()))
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
    """A search as far as it has got. `tried`, `ranked` and `as_json()` are for scripts."""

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
        """Those within the risk, best first. Of two that are level, the one that costs less comes first."""
        allowed = [each for each in self.candidates if each.bust.value <= self.risk + 1e-12]
        if self.done == 1 and not self.varied:
            allowed = [each for each in allowed if each.final]
        ordered = sorted(
            allowed,
            key=lambda each: (not (each.final or self.varied), -round(each.value.value, 9), each.loss.value),
        )
        return ordered if self.varied else ordered[:20]

    def ties(self, candidate: Candidate) -> bool:
        """Whether another cannot be told from the best."""
        best = self.leaders[0]
        return candidate is not best and candidate.value.high >= best.value.low - 1e-9

    @property
    def frontier(self) -> list[Candidate]:
        """Those that none beats without a greater chance of going bust."""
        found: list[Candidate] = []
        for each in sorted(self.candidates, key=lambda each: (each.bust.value, -each.value.value)):
            if not found or each.value.value > found[-1].value.value:
                found.append(each)
        return found

    @property
    def ranked(self) -> list[dict[str, Any]]:
        """The leaders, in dollars."""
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
        """As the command prints it."""
        about = {"for": self.objective, "risk": self.risk, "tried": self.tried, "stopped": self.done < 1}
        return about | {"ranked": self.ranked, "sessions": self.setup.sessions} | self.setup.as_json()

    def __repr__(self) -> str:
        return f"Search(for={self.objective!r}, tried={self.tried})"
