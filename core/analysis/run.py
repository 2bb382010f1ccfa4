"""Simulate any number of games, batch by batch."""

from collections.abc import Generator, Iterator
from contextlib import closing

from core.analysis.result import Analysis
from core.analysis.tally import play_batch
from core.game.dice import FAIR, Dice, checked_dice
from core.text.parsing import parse_count, parse_seed
from core.work.jobs import Waiting, finish
from core.work.process_pool import parse_workers, results

_DETAILED = 3_000  # past this many games the chart is nearly flat, and small batches only cost time
_LARGEST_BATCH = 2**24
_WORTH_PROCESSES = 40_000_000  # fewer games are over before a process has started


def batches(games: int) -> Iterator[int]:
    """Batch sizes. They grow from a single game, which gives the convergence chart its early detail."""
    played = 0
    while played < games:
        size = min(played // 4 + 1 if played < _DETAILED else played, _LARGEST_BATCH, games - played)
        yield size
        played += size


def simulate(games: int, seed: int, workers: int, dice: Dice = FAIR) -> Generator[Analysis, None, Analysis]:
    """Yields the analysis so far, many times a second. To stop, stop asking."""
    analysis = Analysis(seed, games, dice=dice)
    yield analysis
    tasks = ((seed, batch, size, dice) for batch, size in enumerate(batches(games)))
    with closing(results(play_batch, tasks, workers if games >= _WORTH_PROCESSES else 0)) as tallies:
        for batch in tallies:
            if not isinstance(batch, Waiting):
                tally, trace = analysis.tally + batch, analysis.trace
                # The last point is always the latest; it stays only if it is 2% past the one before.
                if len(trace) > 1 and trace[-1][0] < trace[-2][0] * 1.02:
                    trace = trace[:-1]
                analysis = Analysis(seed, games, tally, (*trace, (tally.games, tally.wins)), dice)
            yield analysis
    return analysis


def analyze(
    games: int | str, seed: int | str | None = None, *, workers: int | None = None, dice: Dice | None = None
) -> Analysis:
    """Play this many games at $1 each. One seed gives one result, with any number of workers."""
    return finish(simulate(parse_count(games), parse_seed(seed), parse_workers(workers), checked_dice(dice)))
