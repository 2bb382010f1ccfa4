"""Play batches of sessions of one system. This is what a worker process does."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from core.sessions.last_bet import session_program
from core.sessions.sampler.sampler import TABLE_BYTES, Sampler
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, is_bust
from core.sessions.throws import LANES, throws_of
from core.stats.arrays import Array
from core.stats.summaries import Moments, Ratio, Spread, rank_of
from core.strategy.errors import ScriptError, named
from core.strategy.system import System
from core.work.jobs import Job

BANDS = (5, 25, 50, 75, 95)
_CHECKPOINTS = 50
# On credit nobody goes bust, so without bounds that run could far outlast the real one.
_LONGEST_ON_CREDIT = 10_000
_ROLLS_ON_CREDIT = 10_000_000


def checkpoints(setup: Setup) -> list[int]:
    """The counts of rolls at which charts over time are drawn. With no length set, they spread out."""
    if setup.open_ended:
        return sorted({0, *(round(setup.rolls ** (step / 100)) for step in range(101))})
    return sorted({round(setup.rolls * step / _CHECKPOINTS) for step in range(_CHECKPOINTS + 1)})


def _bands(nets: Array) -> Array:
    """A sort is several times faster than asking for the percentiles at each checkpoint."""
    bands: Array = np.sort(nets).take([rank_of(band / 100, len(nets)) - 1 for band in BANDS])
    return bands


@dataclass(frozen=True)
class Totals:
    """What a system's sessions came to. Money is cents."""

    nets: Spread
    net: Moments
    busts: Spread  # the rolls at which they came
    bust_nets: Spread
    departures: Spread  # the rolls after which sessions were gone: bust, or left before the end
    drawdowns: Spread
    edge: Ratio  # the expected loss, over the money bet
    cost: Ratio  # the expected loss, over the rolls
    on_felt: Ratio  # over the rolls
    cuts: Moments
    skips: Moments
    limited: int  # sessions with a stake cut or skipped
    bets_no_more: int  # sessions that ended because the rules could never bet again

    def __add__(self, later: "Totals") -> "Totals":
        return Totals(*(getattr(self, f.name) + getattr(later, f.name) for f in fields(self)))


class Batch(NamedTuple):
    """What one system's batch came to."""

    totals: Totals
    nets: Array  # by session, for paired differences
    expected_nets: Array
    # Only the first batch has these.
    bands: Array | None = None  # by percentile and checkpoint
    idle_lines: frozenset[int] = frozenset()
    refusals: tuple[str, ...] = ()


# A process keeps each system's sampler for the length of a run, so that its table serves every batch.
_samplers: dict[tuple[object, ...], Sampler] = {}


def _sampler(system: System, setup: Setup, company: int, *, fresh: bool) -> Sampler:
    if any(key[0] != setup for key in _samplers) or len(_samplers) > company:
        _samplers.clear()
    key = setup, system.name, system.source, tuple(system.settings.values())
    if fresh or key not in _samplers:
        _samplers[key] = Sampler(session_program(system, setup), setup, TABLE_BYTES // company)
    return _samplers[key]


def _summed_up(outcomes: Outcomes, setup: Setup, batch: int) -> Batch:
    net, expected_loss = outcomes.net, outcomes.luck - outcomes.net
    bust = is_bust(outcomes.broke, net, setup)
    totals = Totals(
        Spread.of(net, batch * LANES),
        Moments.of(net),
        Spread.of(np.minimum(outcomes.lasted, setup.rolls)[bust]),
        Spread.of(net[bust]),
        Spread.of(outcomes.departures(setup)),
        Spread.of(outcomes.drawdown),
        Ratio.of(expected_loss, outcomes.wagered),
        Ratio.of(expected_loss, outcomes.rolls),
        Ratio.of(outcomes.on_felt, outcomes.rolls),
        Moments.of(outcomes.cuts),
        Moments.of(outcomes.skips),
        int(np.count_nonzero(outcomes.cuts + outcomes.skips)),
        int(np.count_nonzero(outcomes.bets_no_more)),
    )
    return Batch(totals, net, -expected_loss)


def first_batch(system: System, setup: Setup, company: int = 1) -> Job[Batch]:
    """With its bands and its idle lines. `company` is how many systems share this process's memory."""
    due = checkpoints(setup)
    bands: list[Array] = []

    def watch(rolls: int, nets: Callable[[], Array]) -> None:
        if len(bands) < len(due) and rolls == due[len(bands)]:
            bands.append(_bands(nets()))

    with named(system.name):
        sampler = _sampler(system, setup, company, fresh=True)
        throws = throws_of(setup.seed, 0, setup.dice)
        outcomes = yield from sampler.play(min(LANES, setup.sessions), throws, watch)
    bands += [_bands(outcomes.net)] * (len(due) - len(bands))
    batch = _summed_up(outcomes, setup, 0)
    program = sampler.program
    return batch._replace(
        bands=np.transpose(bands), idle_lines=program.idle_lines(), refusals=program.refusals()
    )


def later_batches(system: System, setup: Setup, batches: range, company: int = 1) -> Job[list[Batch]]:
    """Played side by side and summed up apart, so that each comes to the same as it would alone."""
    lanes = min(len(batches) * LANES, setup.sessions - batches.start * LANES)
    with named(system.name):
        sampler = _sampler(system, setup, company, fresh=False)
        throws = throws_of(setup.seed, batches.start, setup.dice, len(batches))
        outcomes = yield from sampler.play(lanes, throws)
    parts = [outcomes.part(slice(start, start + LANES)) for start in range(0, lanes, LANES)]
    return [_summed_up(part, setup, batch) for part, batch in zip(parts, batches, strict=True)]


def bankrolls_needed(system: System, setup: Setup) -> Job[Spread | None]:
    """The least with which each of the first sessions makes every bet in full and does not go bust."""
    if setup.goal:
        return None  # another bankroll would make it another goal
    rolls = min(setup.rolls, _LONGEST_ON_CREDIT)
    sample = replace(setup, rolls=rolls, sessions=min(setup.sessions, LANES, _ROLLS_ON_CREDIT // rolls))
    try:
        sampler = Sampler(session_program(system, setup), sample, TABLE_BYTES // 4, credit=True)
        outcomes = yield from sampler.play(sample.sessions, throws_of(setup.seed, 0, setup.dice))
    except ScriptError:
        # Stakes that a real rail would have stopped can overflow on credit.
        return None
    if rolls < setup.rolls and outcomes.rolls.max() == rolls:
        return None
    return Spread.of(np.maximum(outcomes.outlay, setup.minimum - np.minimum(outcomes.net, 0)))


def play_task(system: System, setup: Setup, batches: range | None, company: int) -> Job[object]:
    """The first batch, a list of later ones, or for None the first again, on credit."""
    if batches is None:
        return (yield from bankrolls_needed(system, setup))
    if batches.start == 0:
        return (yield from first_batch(system, setup, company))
    return (yield from later_batches(system, setup, batches, company))
