"""Play one system's sessions and add up their results. This is what a worker process does.

A batch is a group of `LANES` sessions that are played side by side in arrays. Each batch has dice of its
own, drawn from the seed and its number, so it does not matter which process plays it.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from core.comparison.needs import needs_of
from core.sessions.last_bet.proof import session_program
from core.sessions.sampler.sampler import TABLE_BYTES, Sampler
from core.sessions.setup import Setup
from core.sessions.state import Outcomes, is_bust
from core.sessions.throws import LANES, throws_of
from core.stats.arrays import Array
from core.stats.summaries import Moments, Ratio, Spread, rank_of
from core.strategy.errors import named
from core.strategy.system import System
from core.work.jobs import Job

BANDS = (5, 25, 50, 75, 95)  # the percentiles of the net that are charted over time
_CHECKPOINTS = 50
_OPEN_ENDED_CHECKPOINTS = 100


def checkpoints(setup: Setup) -> list[int]:
    """Return the counts of rolls at which the charts over time have a point.

    They are evenly spaced, unless the session has no set length. Then they grow further and further apart,
    because most sessions end early and a few run very long.
    """
    if setup.open_ended:
        steps = _OPEN_ENDED_CHECKPOINTS
        rolls = {round(setup.rolls ** (step / steps)) for step in range(steps + 1)}
        return sorted({0, *rolls})
    return sorted({round(setup.rolls * step / _CHECKPOINTS) for step in range(_CHECKPOINTS + 1)})


def _bands(nets: Array) -> Array:
    """Return the net at each percentile in `BANDS`. Sorting is several times faster than `np.percentile`."""
    bands: Array = np.sort(nets).take([rank_of(band / 100, len(nets)) - 1 for band in BANDS])
    return bands


@dataclass(frozen=True)
class Totals:
    """The summed results of a system's sessions, in cents. Adding two merges their sessions."""

    nets: Spread
    net: Moments
    busts: Spread  # the rolls at which sessions went bust
    bust_nets: Spread
    departures: Spread  # the rolls after which sessions were gone: bust, or left before the end
    drawdowns: Spread
    edge: Ratio  # the expected loss, over the money bet
    cost: Ratio  # the expected loss, over the rolls
    on_felt: Ratio  # the money on the table at each roll, over the rolls
    cuts: Moments  # stakes that were reduced to a legal or affordable amount
    skips: Moments  # stakes that could not be made at all
    limited: int  # sessions with a stake cut or skipped
    bets_no_more: int  # sessions that ended because the rules could never bet again

    def __add__(self, later: "Totals") -> "Totals":
        return Totals(*(getattr(self, f.name) + getattr(later, f.name) for f in fields(self)))


class Batch(NamedTuple):
    """The result of one batch of one system's sessions."""

    totals: Totals
    nets: Array  # by session, for paired differences
    expected_nets: Array  # the same nets with the luck taken out
    # Only the first batch has these.
    bands: Array | None = None  # by percentile and checkpoint
    idle_lines: frozenset[int] = frozenset()
    refusals: tuple[str, ...] = ()


# A process keeps each system's sampler for the length of a run, so that all batches share its state table.
_samplers: dict[tuple[object, ...], Sampler] = {}


def _sampler(system: System, setup: Setup, system_count: int, *, fresh: bool) -> Sampler:
    """Return the sampler that this process keeps for a system, or a new one if `fresh` is set."""
    kept_from_another_run = any(key[0] != setup for key in _samplers) or len(_samplers) > system_count
    if kept_from_another_run:
        _samplers.clear()
    key = setup, system.name, system.source, tuple(system.settings.values())
    if fresh or key not in _samplers:
        _samplers[key] = Sampler(session_program(system, setup), setup, TABLE_BYTES // system_count)
    return _samplers[key]


def _summed_up(outcomes: Outcomes, setup: Setup, batch: int) -> Batch:
    """Add up the sessions of the batch that has this number, counting from 0."""
    net = outcomes.net
    expected_loss = outcomes.luck - net
    bust = is_bust(outcomes.broke, net, setup)
    totals = Totals(
        nets=Spread.of(net, batch * LANES),
        net=Moments.of(net),
        busts=Spread.of(np.minimum(outcomes.lasted, setup.rolls)[bust]),
        bust_nets=Spread.of(net[bust]),
        departures=Spread.of(outcomes.departures(setup)),
        drawdowns=Spread.of(outcomes.drawdown),
        edge=Ratio.of(expected_loss, outcomes.wagered),
        cost=Ratio.of(expected_loss, outcomes.rolls),
        on_felt=Ratio.of(outcomes.on_felt, outcomes.rolls),
        cuts=Moments.of(outcomes.cuts),
        skips=Moments.of(outcomes.skips),
        limited=int(np.count_nonzero(outcomes.cuts + outcomes.skips)),
        bets_no_more=int(np.count_nonzero(outcomes.bets_no_more)),
    )
    return Batch(totals, net, -expected_loss)


def first_batch(system: System, setup: Setup, system_count: int = 1) -> Job[Batch]:
    """Play the first batch, and also record its percentiles over time and the rules that never fired.

    `system_count` is the number of systems that share this process's memory.
    """
    due = checkpoints(setup)
    bands: list[Array] = []

    def watch(rolls: int, nets: Callable[[], Array]) -> None:
        if len(bands) < len(due) and rolls == due[len(bands)]:
            bands.append(_bands(nets()))

    with named(system.name):
        sampler = _sampler(system, setup, system_count, fresh=True)
        throws = throws_of(setup.seed, 0, setup.dice)
        outcomes = yield from sampler.play(min(LANES, setup.sessions), throws, watch)
    # If every session ended early, the remaining checkpoints repeat the final nets.
    bands += [_bands(outcomes.net)] * (len(due) - len(bands))
    batch = _summed_up(outcomes, setup, 0)
    program = sampler.program
    return batch._replace(
        bands=np.transpose(bands), idle_lines=program.idle_lines(), refusals=program.refusals()
    )


def _with_proved_refusals(batch: Batch, system: System, setup: Setup, system_count: int) -> Job[Batch]:
    """Keep only the refusals that a session can meet.

    A state table looks ahead to amounts of money that may be out of reach, and meets refusals there too. So
    the first batch is played again with no look ahead, until it has met the same ones or is over.
    """
    if not batch.refusals:
        return batch
    with named(system.name):
        program = session_program(system, setup)
        sampler = Sampler(program, setup, TABLE_BYTES // system_count, look_ahead=False)
        for _ in sampler.play(len(batch.nets), throws_of(setup.seed, 0, setup.dice)):
            if program.refusals() == batch.refusals:
                break
            yield 0.99
    return batch._replace(refusals=program.refusals())


def later_batches(system: System, setup: Setup, batches: range, system_count: int = 1) -> Job[list[Batch]]:
    """Play several batches at once, and sum up each apart, so that it comes out as it would alone."""
    lanes = min(len(batches) * LANES, setup.sessions - batches.start * LANES)
    with named(system.name):
        sampler = _sampler(system, setup, system_count, fresh=False)
        throws = throws_of(setup.seed, batches.start, setup.dice, len(batches))
        outcomes = yield from sampler.play(lanes, throws)
    parts = [outcomes.part(slice(start, start + LANES)) for start in range(0, lanes, LANES)]
    return [_summed_up(part, setup, batch) for part, batch in zip(parts, batches, strict=True)]


def play_task(system: System, setup: Setup, batches: range | None, system_count: int) -> Job[object]:
    """Do one of the three kinds of task that make up a comparison.

    If `batches` is None, return the system's `Needs`. If it starts at 0, return the first batch. Otherwise,
    return a list of those later batches.
    """
    if batches is None:
        return (yield from needs_of(system, setup))
    if batches.start == 0:
        batch = yield from first_batch(system, setup, system_count)
        return (yield from _with_proved_refusals(batch, system, setup, system_count))
    return (yield from later_batches(system, setup, batches, system_count))
