"""The same run many times over, as a class would make it."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np

from core.analysis.binomial import MOST_EXACT, chance_ahead, masses
from core.analysis.loaded_dice import bounds_of
from core.arrays import Array, distinct
from core.dice import FAIR, TOTALS, Dice
from core.errors import InputError
from core.estimates import Estimate, wilson
from core.formatting import chance_words, counted, percent
from core.game import Event, chance_of_winning, event_of
from core.jobs import Waiting
from core.parse_numbers import parse_count
from core.process_pool import results

MOST_RUNS = 100_000
MOST_IN_ALL = 10**10  # games
SHOWN = 100  # runs that are drawn one by one
_CHUNK = 2**18  # games
_BARS = 45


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


@dataclass(frozen=True, eq=False)
class ManyRuns:
    """The runs that are finished."""

    games: int  # in each
    asked: int
    seed: int
    dice: Dice
    wins: Array  # by run
    along: list[int]  # counts of games
    paths: Array  # the share won by each of the first runs, at each of those

    @property
    def chance(self) -> float:
        """Of winning one game."""
        return float(chance_of_winning(None, self.dice))

    @cached_property
    def p_ahead(self) -> float:
        """Exactly, after one run."""
        return chance_ahead(self.games, self.chance)

    @cached_property
    def intervals(self) -> list[Estimate]:
        """Each run's own."""
        return list(map(cache(partial(wilson, trials=self.games)), self.wins.tolist()))

    def misses(self, interval: Estimate) -> bool:
        """Whether it leaves out the true chance."""
        return not interval.low <= self.chance <= interval.high

    def histogram(self) -> list[tuple[int, int, float, float]]:
        """For each bar: its fewest and most wins, the share of the runs, and the exact chance."""
        counts, chances = masses(self.games, self.chance, reach=8)
        likely = counts[chances > chances.max() / 2000]
        low, high = min(likely[0], self.wins.min()), max(likely[-1], self.wins.max())
        width = -(-(high - low + 1) // min(_BARS, 10 + len(self.wins) // 20))
        bars = (high - low) // width + 1
        seen = np.bincount((self.wins - low) // width, minlength=bars) / len(self.wins)
        inside = (counts >= low) & (counts < low + bars * width)
        exact = np.bincount((counts[inside] - low) // width, chances[inside], bars)
        starts = [int(low + width * n) for n in range(bars)]
        return [
            (s, min(self.games, s + int(width) - 1), float(a), float(b))
            for s, a, b in zip(starts, seen, exact, strict=True)
        ]

    @property
    def heading(self) -> str:
        """All that it takes to get them again."""
        runs = counted(len(self.wins), "run") + (
            f" (stopped short of {self.asked:,})" if len(self.wins) < self.asked else ""
        )
        return ". ".join(
            filter(None, [f"{runs} of {counted(self.games, 'game')}, seed {self.seed}", self.dice.warning])
        )

    @property
    def summary(self) -> str:
        """What they show, in words."""
        ahead, missed = int((2 * self.wins > self.games).sum()), sum(map(self.misses, self.intervals))
        exactly = "The exact chance" if self.games <= MOST_EXACT else "By the normal curve, the chance"
        low, high = (percent(wins / self.games) for wins in (self.wins.min(), self.wins.max()))
        spread = f"The share won ran from {low} to {high}. " if low != high else ""
        return (
            f"{exactly} of being ahead after {counted(self.games, 'game')} is "
            f"{chance_words(self.p_ahead, 2)}. "
            f"Here {ahead:,} of {counted(len(self.wins), 'run')} ended ahead. {spread}"
            f"The 95% interval missed the true {percent(self.chance)} in {counted(missed, 'run')}."
        )

    def as_json(self) -> dict[str, Any]:
        """What the command prints under `runs`."""
        missed = sum(map(self.misses, self.intervals))
        return {
            "wins": self.wins.tolist(),
            "p_ahead": self.p_ahead,
            "misses": missed,
            "stopped": len(self.wins) < self.asked,
        }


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
        return ManyRuns(games, runs, seed, dice, np.diff(at_ends), along, paths / along)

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
            if marks[reached] // games >= min(runs, 1.02 * len(latest.wins) + 1):
                latest = so_far()
            yield latest
    return latest
