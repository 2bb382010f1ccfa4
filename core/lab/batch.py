"""Play one batch of sessions of one system. This is what a worker process does."""

from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np

from core.lab.sessions import LANES, Sessions, dice_of
from core.lab.setup import Setup
from core.lab.summaries import Moments, Spread
from core.strategy.errors import ScriptError, named
from core.strategy.system import System
from core.table.lookup import Array
from core.workers import Job

BANDS = (5, 25, 50, 75, 95)
_CHECKPOINTS = 50
# On credit nobody goes bust, so without bounds that run could far outlast the real one.
_LONGEST_ON_CREDIT = 10_000
_ROLLS_ON_CREDIT = 10_000_000


def checkpoints(rolls: int) -> list[int]:
    return sorted({round(rolls * step / _CHECKPOINTS) for step in range(_CHECKPOINTS + 1)})


@dataclass(frozen=True)
class Totals:
    """What a system's sessions came to. Money is cents."""

    nets: Spread
    net: Moments
    busts: Spread  # the rolls at which they came
    drawdowns: Spread
    rolls: Moments
    wagered: Moments
    expected_loss: Moments
    cuts: Moments
    skips: Moments
    limited: int  # sessions with a stake cut or skipped

    def __add__(self, later: "Totals") -> "Totals":
        return Totals(*(getattr(self, f.name) + getattr(later, f.name) for f in fields(self)))


class Batch(NamedTuple):
    totals: Totals
    nets: Array  # by session, for paired differences
    bands: Array | None  # by percentile and checkpoint; only the first batch has them


def _play(
    system: System, setup: Setup, batch: int, *, credit: bool
) -> Job[tuple[dict[str, Array], Array | None]]:
    lanes = min(LANES, setup.sessions - batch * LANES)
    due = checkpoints(setup.rolls) if batch == 0 and not credit else []
    bands: list[Array] = []
    dice = dice_of(setup.seed, batch)
    with named(system.name):
        sessions = Sessions(system.program(setup.rules), setup, lanes, credit=credit)
        while sessions.ids.size:
            if len(bands) < len(due) and sessions.player.rolls == due[len(bands)]:
                bands.append(np.percentile(sessions.nets(), BANDS, method="inverted_cdf"))
            sessions.step(next(dice))
            yield min(0.99, max(sessions.player.rolls / setup.rolls, 1 - sessions.ids.size / lanes))
    ended = np.percentile(sessions.final["net"], BANDS, method="inverted_cdf")
    return sessions.final, np.transpose(bands + [ended] * (len(due) - len(bands))) if due else None


def play_batch(system: System, setup: Setup, batch: int) -> Job[Batch]:
    final, bands = yield from _play(system, setup, batch, credit=False)
    net = final["net"]
    totals = Totals(
        Spread.of(net, batch * LANES),
        Moments.of(net),
        Spread.of(final["rolls"][final["bust"] != 0]),
        Spread.of(final["drawdown"]),
        Moments.of(final["rolls"]),
        Moments.of(final["wagered"]),
        Moments.of(final["luck"] - net),
        Moments.of(final["cuts"]),
        Moments.of(final["skips"]),
        int(np.count_nonzero(final["cuts"] + final["skips"])),
    )
    return Batch(totals, net, bands)


def bankrolls_needed(system: System, setup: Setup) -> Job[Spread | None]:
    """The least with which each of the first sessions makes every bet in full and does not go bust."""
    rolls = min(setup.rolls, _LONGEST_ON_CREDIT)
    sample = replace(setup, rolls=rolls, sessions=min(setup.sessions, LANES, _ROLLS_ON_CREDIT // rolls))
    try:
        final, _ = yield from _play(system, sample, 0, credit=True)
    except ScriptError:
        # Stakes that a real rail would have stopped can overflow on credit.
        return None
    if rolls < setup.rolls and final["rolls"].max() == rolls:
        return None
    return Spread.of(np.maximum(final["outlay"], setup.minimum - np.minimum(final["net"], 0)))


def play_task(system: System, setup: Setup, batch: int | None) -> Job[Batch | Spread | None]:
    return (yield from bankrolls_needed(system, setup) if batch is None else play_batch(system, setup, batch))
