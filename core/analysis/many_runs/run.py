"""Make the same run many times over, as each student in a class would.

The runs are consecutive stretches of one long series of games, which is cut into equal "chunks" for the
worker processes. A "mark" is a count of games into that series at which the wins so far are noted: the end of
each run, the end of each chunk, and the places along the first runs that the chart draws.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import pairwise

import numpy as np

from core.analysis.games_in_order import games_won
from core.analysis.many_runs.result import SHOWN, ManyRuns
from core.game.dice import FAIR, Dice
from core.game.game_rules import USUAL, GameRules, check_dice
from core.stats.arrays import Array, distinct
from core.text.errors import InputError
from core.text.parsing import parse_count
from core.work.jobs import Waiting
from core.work.process_pool import results

MOST_RUNS = 100_000
MOST_IN_ALL = 10**10  # games
_CHUNK = 2**18  # games
_WORTH_PROCESSES = 30_000_000  # fewer games are over before a process has started
_CHART_STEPS = 60  # along a run that is drawn, spaced by equal ratios
_WORTH_AN_UPDATE = 1.02  # the result is built anew only once it has this many times the runs


def _wins_up_to(seed: int, chunk: int, marks: Array, dice: Dice, game: GameRules) -> Array:
    """Play a chunk's games up to the last mark, and return the wins by each mark, counted from its start."""
    won = games_won(np.random.SeedSequence(seed, spawn_key=(1, chunk)), int(marks[-1]), dice, game)
    return won.cumsum().take(marks - 1)


def parse_runs(value: object, games: int) -> int:
    """Read a number of runs of this many games, and refuse too many runs or too many games in all."""
    runs = parse_count(value, "number of runs", MOST_RUNS)
    if runs * games > MOST_IN_ALL:
        raise InputError(
            f"That is {runs * games:,} games in all: the limit for many runs is {MOST_IN_ALL:,}."
        )
    return runs


class _Series:
    """The long series of games: where its marks are, and the wins at those that have been reached."""

    def __init__(self, games: int, runs: int, seed: int, dice: Dice, game: GameRules) -> None:
        self._games = games
        self._runs = runs
        self._seed = seed
        self._dice = dice
        self._game = game
        self._along = sorted({round(games ** (step / _CHART_STEPS)) for step in range(_CHART_STEPS + 1)})
        self._chart_marks = (games * np.arange(min(runs, SHOWN))[:, None] + self._along).ravel()
        self._run_bounds = games * np.arange(runs + 1)
        self._chunk_bounds = np.append(np.arange(0, games * runs, _CHUNK), games * runs)
        self._marks = distinct(np.concatenate([self._chart_marks, self._run_bounds, self._chunk_bounds]))
        self._wins = np.zeros(len(self._marks), np.int64)
        self._reached = 0  # the index of the last mark whose wins are known

    def tasks(self) -> Iterator[tuple[int, int, Array, Dice, GameRules]]:
        """Yield the arguments of `_wins_up_to` for each chunk, in order."""
        cuts = self._marks.searchsorted(self._chunk_bounds).tolist()
        for chunk, (first, last) in enumerate(pairwise(cuts)):
            marks = self._marks[first + 1 : last + 1] - self._marks[first]
            yield self._seed, chunk, marks, self._dice, self._game

    def add_chunk(self, wins: Array) -> None:
        """Record what `_wins_up_to` returned for the next chunk."""
        first = self._reached + 1
        self._wins[first : first + len(wins)] = self._wins[self._reached] + wins
        self._reached += len(wins)

    @property
    def finished_runs(self) -> int:
        return int(self._marks[self._reached]) // self._games

    def _wins_at(self, marks: Array) -> Array:
        return self._wins.take(self._marks.searchsorted(marks))

    def result(self) -> ManyRuns:
        """Return the runs that are finished."""
        at_bounds = self._wins_at(self._run_bounds[: self.finished_runs + 1])
        shown = min(self.finished_runs, SHOWN)
        along_runs = self._wins_at(self._chart_marks).reshape(-1, len(self._along))
        paths = along_runs[:shown] - at_bounds[:shown, None]
        wins = np.diff(at_bounds)
        return ManyRuns(self._games, self._runs, self._seed, self._dice, wins, self._along, paths, self._game)


def many_runs(
    games: int, runs: int, seed: int, workers: int, dice: Dice = FAIR, game: GameRules = USUAL
) -> Generator[ManyRuns, None, ManyRuns]:
    """Play `runs` runs of `games` games each, yielding those that are finished so far."""
    check_dice(game, dice)
    series = _Series(games, runs, seed, dice, game)
    latest = series.result()
    yield latest
    processes = workers if games * runs > _WORTH_PROCESSES else 0
    steps: Generator[Array | Waiting, None, None] = results(_wins_up_to, series.tasks(), processes)
    with closing(steps):
        for step in steps:
            if isinstance(step, Waiting):
                continue
            series.add_chunk(step)
            if series.finished_runs >= min(runs, _WORTH_AN_UPDATE * latest.count + 1):
                latest = series.result()
            yield latest
    return latest
