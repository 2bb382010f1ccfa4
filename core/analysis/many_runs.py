"""The same run many times over, as a class would make it."""

from collections.abc import Generator
from contextlib import closing
from itertools import pairwise

import numpy as np

from core.analysis.loaded_dice import bounds_of
from core.analysis.many_result import SHOWN, ManyRuns
from core.game.dice import FAIR, TOTALS, Dice
from core.game.rules import Event, event_of
from core.stats.arrays import Array, distinct
from core.text.errors import InputError
from core.text.parsing import parse_count
from core.work.jobs import Waiting
from core.work.process_pool import results

MOST_RUNS = 100_000
MOST_IN_ALL = 10**10  # games
_CHUNK = 2**18  # games


def _wins_up_to(seed: int, chunk: int, marks: Array, dice: Dice) -> Array:
    """Play a chunk's games one by one, up to the last mark, and count the wins before each mark."""
    bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(1, chunk)))
    won = np.zeros(marks[-1] + 1, bool)
    pending: list[tuple[int | None, Array]] = [(None, np.arange(1, len(won)))]
    while pending:
        point, games = pending.pop()
        drawn = bits.random_raw((len(games) + 1) // 2).view(np.uint32)[: len(games)].astype(np.int64)
        bounds, going_on = bounds_of(dice.weights_on(point)), np.ones(len(games), bool)
        for total, (start, end) in zip(TOTALS, pairwise((0, *bounds)), strict=True):
            if (event := event_of(point, total)) is not Event.OTHER:
                came = (drawn >= (start << 32) // bounds[-1]) & (drawn < (end << 32) // bounds[-1])
                going_on ^= came
                if event.wins:
                    won[games.compress(came)] = True
                elif event is Event.POINT_SET and came.any():
                    pending.append((total, games.compress(came)))
        if going_on.any():
            pending.append((point, games.compress(going_on)))
    return won.cumsum().take(marks)


def parse_runs(value: object, games: int) -> int:
    """How many runs, within both limits."""
    runs = parse_count(value, "number of runs", MOST_RUNS)
    if runs * games > MOST_IN_ALL:
        raise InputError(
            f"That is {runs * games:,} games in all: the limit for many runs is {MOST_IN_ALL:,}."
        )
    return runs


def many_runs(
    games: int, runs: int, seed: int, workers: int, dice: Dice = FAIR
) -> Generator[ManyRuns, None, ManyRuns]:
    """Yields the runs so far. They are consecutive stretches of one long series of games."""
    along = sorted({round(games ** (step / 60)) for step in range(61)})
    drawn = (games * np.arange(min(runs, SHOWN))[:, None] + along).ravel()
    ends, chunks = games * np.arange(runs + 1), np.arange(0, games * runs, _CHUNK)
    marks = distinct(np.concatenate([drawn, ends, chunks]))
    wins, reached = np.zeros(len(marks), np.int64), 0  # before each mark
    cuts = marks.searchsorted(np.append(chunks, games * runs)).tolist()
    tasks = ((seed, n, marks[a + 1 : b + 1] - marks[a], dice) for n, (a, b) in enumerate(pairwise(cuts)))

    def so_far() -> ManyRuns:
        at_ends = wins.take(marks.searchsorted(ends[: marks[reached] // games + 1]))
        shown = min(len(at_ends) - 1, SHOWN)
        paths = wins.take(marks.searchsorted(drawn)).reshape(-1, len(along))[:shown] - at_ends[:shown, None]
        return ManyRuns(games, runs, seed, dice, np.diff(at_ends), along, paths)

    latest = so_far()
    yield latest
    steps: Generator[Array | Waiting, None, None] = results(
        _wins_up_to, tasks, workers * (games * runs > 3 * 10**7)
    )
    with closing(steps):
        for step in steps:
            if isinstance(step, Waiting):
                continue
            wins[reached + 1 : reached + 1 + len(step)] = wins[reached] + step
            reached += len(step)
            if marks[reached] // games >= min(runs, 1.02 * latest.count + 1):
                latest = so_far()
            yield latest
    return latest
