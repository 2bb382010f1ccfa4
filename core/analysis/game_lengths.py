"""How long a run's games lasted, and on which roll they were won and lost, beside the exact figures."""

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from core.analysis import theory
from core.analysis.charts import LONGEST
from core.analysis.result import Analysis, mean_length
from core.analysis.wording import rolls_kind
from core.report.kinds import COUNT, MEAN_COUNT
from core.report.parts import Column, Figure, Grid, Report, Row
from core.stats.estimates import wilson
from core.stats.summaries import Spread

ROLL_NAMES = (*map(str, range(1, LONGEST + 1)), f"after {LONGEST}")
MEAN_OF_A_WIN = "Average rolls to win"
MEAN_OF_A_LOSS = "Average rolls to lose"
MEDIAN = "Median length"
COMMONEST = "Most common length"
_FEWEST_GAMES_EXPECTED_WHOLE = 100_000
_TOO_LITTLE_DATA = (math.nan, math.nan)
_NOT_COUNTED = (
    "This run was stored by an earlier release, which did not count the wins and losses on each roll. "
    "Run it again to see them."
)


def report_of(analysis: Analysis, *, each_roll: bool = True) -> Report:
    """Return the lengths of a run of at least one game. `each_roll` shows the grid of wins and losses."""
    title = "Game lengths"
    of_all_games = [
        _median(analysis),
        _commonest(analysis),
        Figure("longest_game", "Longest game", COUNT, max(analysis.lengths)),
    ]
    outcomes = analysis.outcomes_by_length
    if outcomes is None:
        return Report(title, figures=of_all_games, notes=[_NOT_COUNTED])
    wins = Counter({rolls: won for rolls, (won, _) in outcomes.items()})
    losses = Counter({rolls: lost for rolls, (_, lost) in outcomes.items()})
    means = [_mean(analysis, wins, won=True), _mean(analysis, losses, won=False)]
    grid = _by_roll(analysis, wins, losses, shown=each_roll)
    return Report(title, figures=[*means, *of_all_games], grids=[grid])


def _mean(analysis: Analysis, lengths: Counter[int], *, won: bool) -> Figure:
    """Return the mean rolls of the games that were won, or of those that were lost."""
    key, label = ("mean_rolls_won", MEAN_OF_A_WIN) if won else ("mean_rolls_lost", MEAN_OF_A_LOSS)
    games, rolls = lengths.total(), sum(length * count for length, count in lengths.items())
    estimate = mean_length(lengths)
    exact = theory.mean_rolls_when(won=won, dice=analysis.dice, game=analysis.game)
    return Figure(
        key,
        label,
        rolls_kind(analysis.games),
        rolls / games if games else None,
        estimate[1:] if estimate else _TOO_LITTLE_DATA,
        expected=None if exact is None else float(exact),
        unknown="no such game",
    )


def _median(analysis: Analysis) -> Figure:
    lengths, counts = np.array(list(analysis.lengths.items())).T
    # A run does not remember which game was the first of each length, and a percentile does not ask.
    median, *interval = Spread(lengths, counts, first=np.empty(0)).percentile(0.5)
    exact = theory.median_rolls(analysis.dice, analysis.game)
    return Figure("median_rolls", MEDIAN, COUNT, int(median), interval, expected=exact)


def _commonest(analysis: Analysis) -> Figure:
    """Return the commonest length. Its interval spans every length whose share may be as large."""
    lengths, games = analysis.lengths, analysis.games
    commonest = max(lengths, key=lengths.__getitem__)
    least_share = wilson(lengths[commonest], games).low
    rivals = [rolls for rolls, count in lengths.items() if wilson(count, games).high >= least_share]
    unseen_may_be_commoner = wilson(0, games).high >= least_share
    interval = _TOO_LITTLE_DATA if unseen_may_be_commoner else (min(rivals), max(rivals))
    exact = theory.commonest_rolls(analysis.dice, analysis.game)
    return Figure("commonest_rolls", COMMONEST, COUNT, commonest, interval, expected=exact)


def _by_roll(analysis: Analysis, wins: Counter[int], losses: Counter[int], *, shown: bool) -> Grid:
    games, dice, game = analysis.games, analysis.dice, analysis.game
    expected = MEAN_COUNT if games < _FEWEST_GAMES_EXPECTED_WHOLE else COUNT
    columns = (
        Column("roll", "Roll"),
        Column("won", "Won (95%)"),
        Column("expected_won", "Expected", expected),
        Column("lost", "Lost (95%)"),
        Column("expected_lost", "Expected", expected),
    )

    def beside_expected(count: int, chance: Fraction) -> Row:
        interval = wilson(count, games).scaled(games)[1:]
        return Figure("games", "Games", COUNT, count, interval), float(chance * games)

    def rows() -> Iterator[Row]:
        chances = theory.outcomes_by_length(LONGEST, dice, game)
        counts = theory.pooled_counts(wins, LONGEST), theory.pooled_counts(losses, LONGEST)
        for name, won, lost, (p_won, p_lost) in zip(ROLL_NAMES, *counts, chances, strict=True):
            yield name, *beside_expected(won, p_won), *beside_expected(lost, p_lost)

    caption = "The games won and lost on each roll, with the 95% interval for the average run this long."
    return Grid("by_roll", columns, rows, caption=caption, shown=shown)
