"""Simulate any number of games, batch by batch.

A batch is a group of games with a stream of dice of its own, which one process plays in one go. The sizes of
the batches depend only on the number of games and their rules, so a seed gives the same result on every
machine. Changing those sizes would change what every seed gives.
"""

from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from dataclasses import replace

from core.analysis.result import Analysis
from core.analysis.tally import Tally
from core.game.dice import FAIR, Dice, checked_dice
from core.game.game_rules import USUAL, GameRules, check_dice, checked_game
from core.text.parsing import parse_count, parse_seed
from core.work.jobs import Waiting, finish
from core.work.process_pool import parse_workers, results

_DETAILED = 3_000  # past this many games the chart is nearly flat, and small batches only cost time
_LARGEST_BATCH = 2**25
_MANY_SIDES = 13  # such dice have so many points that each batch takes long to get through, however small
_LARGEST_BATCH_OF_MANY_SIDES = 2**27
_TRACE_SPACING = 1.02  # the least ratio between the counts of games that are kept for the chart
_WORTH_PROCESSES = 40_000_000  # fewer games are over before a process has started


def batches(games: int, game: GameRules = USUAL) -> Iterator[int]:
    """Yield the size of each batch. They grow from one game, which gives the chart its early detail."""
    largest = _LARGEST_BATCH_OF_MANY_SIDES if game.sides >= _MANY_SIDES else _LARGEST_BATCH
    played = 0
    while played < games:
        wanted = played // 4 + 1 if played < _DETAILED else played
        size = min(wanted, largest, games - played)
        yield size
        played += size


def _play(seed: int, batch: int, games: int, dice: Dice, game: GameRules) -> Tally:
    """Play one batch. A process that only adds up its workers' tallies never waits for NumPy."""
    from core.analysis.simulator.batch import play_batch

    return play_batch(seed, batch, games, dice, game)


def _with_batch(analysis: Analysis, batch: Tally) -> Analysis:
    """Return the analysis with one more batch counted in."""
    tally = analysis.tally + batch
    trace = analysis.trace
    # The trace always ends with the latest count, which stays only if it is well past the one before.
    if len(trace) > 1 and trace[-1][0] < trace[-2][0] * _TRACE_SPACING:
        trace = trace[:-1]
    return replace(analysis, tally=tally, trace=(*trace, (tally.games, tally.wins)))


def simulate(
    games: int, seed: int, workers: int, dice: Dice = FAIR, game: GameRules = USUAL
) -> Generator[Analysis, None, Analysis]:
    """Play the games, yielding the analysis so far many times a second. Close the generator to stop."""
    check_dice(game, dice)
    analysis = Analysis(seed, games, dice=dice, game=game)
    yield analysis
    tasks = ((seed, batch, size, dice, game) for batch, size in enumerate(batches(games, game)))
    processes = workers if games >= _WORTH_PROCESSES else 0
    with closing(results(_play, tasks, processes)) as tallies:
        for batch in tallies:
            if not isinstance(batch, Waiting):
                analysis = _with_batch(analysis, batch)
            yield analysis
    return analysis


def analyze(
    games: int | str,
    seed: int | str | None = None,
    *,
    workers: int | None = None,
    dice: Dice | None = None,
    game: GameRules | Mapping[str, object] | None = None,
) -> Analysis:
    """Simulate many games of craps at $1 each, and return what they came to.

        result = analyze(1_000_000, seed=1)
        print(result.win_percent, result.win_percent_interval)

    `games` is from 1 to 10**12, as a number or as text such as "2.5M". `seed` repeats an earlier run; without
    it, a new one is chosen and kept in the result. `workers` is the number of processes to use, which changes
    only the speed. `dice` takes loaded dice from `Dice.sevens` or `Dice.faces`. `game` changes the
    rules: it is a `GameRules`, or a mapping of its fields such as {"sides": 8}.

    The result has `games`, `wins`, `losses`, `win_percent`, `win_percent_interval` (95%), `net_dollars`,
    `average_per_game`, `seed`, `rolls`, `totals`, `lengths` and `game`. Bad input raises an InputError.
    """
    return finish(
        simulate(
            parse_count(games),
            parse_seed(seed),
            parse_workers(workers),
            checked_dice(dice),
            checked_game(game),
        )
    )
