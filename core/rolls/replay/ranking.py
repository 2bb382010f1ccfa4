"""Rank a night of real rolls among simulated sessions of its length."""

from collections.abc import Sequence
from typing import NamedTuple

from core.sessions.sampler.sampler import TABLE_BYTES, Sampler
from core.sessions.setup import SESSIONS, Setup
from core.sessions.throws import throws_of
from core.stats.estimates import Estimate, wilson
from core.strategy.errors import named
from core.strategy.system import System
from core.work.jobs import Job, part_of

_ROLLS_IN_ALL = 5_000_000  # unless that would leave fewer than _FEWEST sessions
_FEWEST = 200


class Ranking(NamedTuple):
    """How many simulated sessions ended below the night, and how many level with it."""

    worse: int
    level: int
    sessions: int

    @property
    def better_than(self) -> Estimate:
        """The share of the sessions that ended below the night, with its 95% interval."""
        return wilson(self.worse, self.sessions)

    @property
    def level_with(self) -> Estimate:
        """The share of the sessions that ended level with the night, with its 95% interval."""
        return wilson(self.level, self.sessions)


def ranking_sessions(rolls: int) -> int:
    """Return how many simulated sessions a night of this many rolls is ranked among."""
    return max(_FEWEST, min(SESSIONS, _ROLLS_IN_ALL // rolls))


def rank(nets: Sequence[tuple[System, int]], setup: Setup) -> Job[list[Ranking]]:
    """Rank each system's net, in cents, among its own simulated sessions on the setup of its replay."""
    rankings = []
    for at, (system, net) in enumerate(nets):
        with named(system.name):
            sampler = Sampler(system.program(setup.rules), setup, TABLE_BYTES)
            outcomes = yield from part_of(
                sampler.play(setup.sessions, throws_of(setup.seed, 0, setup.dice)), at, len(nets)
            )
        worse = int((outcomes.net < net).sum())
        level = int((outcomes.net == net).sum())
        rankings.append(Ranking(worse, level, setup.sessions))
    return rankings
