"""What a search is for, and what it knows of each system that it has tried."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from core.comparison.batch import first_batch, later_batches
from core.comparison.figures import Sampled, Solved
from core.comparison.run import solve_if_possible
from core.comparison.system_result import SystemResult
from core.report.kinds import CHANCE, NET, Kind
from core.sessions.exact.effort import Effort
from core.sessions.setup import USUAL_ROLLS, Setup
from core.sessions.throws import LANES
from core.stats.arithmetic import divide_up
from core.stats.estimates import Estimate
from core.strategy.system import System
from core.work.jobs import Job

_CHEAP = Effort(nodes=80_000, table_bytes=40_000_000, steps=16_000_000_000)


class Objective(NamedTuple):
    """What a search makes as large as it can."""

    words: str
    key: str | None  # among a system's figures, or None for the chance of lasting
    kind: Kind


OBJECTIVES = {
    "goal": Objective("Chance of the goal", "p_goal", CHANCE),
    "ahead": Objective("Chance of ending ahead", "p_ahead", CHANCE),
    "median": Objective("Median result", "median_net", NET),
    "survival": Objective("Chance of still playing", None, CHANCE),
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
