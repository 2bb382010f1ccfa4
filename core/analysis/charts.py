"""The numbers behind an analysis's charts, each beside exact theory."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from core.analysis import theory
from core.analysis.result import Analysis
from core.analysis.tally import Decision
from core.game.dice import FAIR, Dice
from core.game.game_rules import USUAL, Event, GameRules
from core.stats.binomial import likely_shares
from core.stats.estimates import Bar

LONGEST = 20  # rolls; longer games share one bar


class Convergence(NamedTuple):
    """A run's share of games won after each count of games, and the band that holds 95% of all runs."""

    games: list[int]
    won: list[float]
    low: list[float]
    high: list[float]
    exact: Fraction

    @property
    def limits(self) -> tuple[float, float]:
        """The shares between which the run, the band and the exact chance all lie."""
        return limits_of([*self.won, *self.low, *self.high, float(self.exact)])


def convergence(analysis: Analysis) -> Convergence:
    """Return the run's win rate as it went, beside the band and the exact chance."""
    games = [games for games, _ in analysis.trace]
    low, high = zip(*(likely_shares(n, float(analysis.chance)) for n in games), strict=True)
    return Convergence(
        games, [wins / n for n, wins in analysis.trace], list(low), list(high), analysis.chance
    )


def first_in_view(games: Sequence[int], wanted: int) -> int:
    """Return the index in these rising counts at which a chart must start to reach back to `wanted` games."""
    return max(0, bisect_right(games, wanted) - 1)


def limits_of(shares: Sequence[float]) -> tuple[float, float]:
    """Return the ends of an axis that holds all these shares, with a little room."""
    margin = 0.06 * (max(shares) - min(shares)) or 0.01
    return min(shares) - margin, max(shares) + margin


def funnel(path: Convergence) -> Convergence:
    """Return the part of a run that is worth drawing: at most the last three powers of ten of its games."""
    played = path.games[-1]
    # The very first games swing from nothing to everything, and would flatten the rest.
    first = first_in_view(path.games, max(played // 1000, min(played // 10, 10)))
    return Convergence(path.games[first:], path.won[first:], path.low[first:], path.high[first:], path.exact)


def lengths(analysis: Analysis) -> list[Bar]:
    """Return a bar for each number of rolls that a game can take, and a last one for all longer games."""
    bars = []
    pooled = theory.pooled(analysis.tally.lengths, LONGEST, analysis.dice, analysis.game)
    for rolls, (count, exact) in enumerate(pooled, 1):
        label = str(rolls) if rolls <= LONGEST else f"{rolls}+"
        bars.append(Bar(label, count, analysis.games, exact))
    return bars


def totals(counts: Mapping[int, int], dice: Dice = FAIR, game: GameRules = USUAL) -> list[Bar]:
    """Return a bar for each total, with how often it came and how often these dice should give it."""
    shares = theory.shares_of_totals(dice, game)
    return [Bar(str(total), counts[total], sum(counts.values()), shares[total]) for total in game.totals]


def decision_name(decision: Decision) -> str:
    """Name a way for a game to end, such as "natural" or "6 made"."""
    event, point = decision
    if point is None:
        return event.value
    if event is Event.POINT_MADE:
        return f"{point} made"
    return f"{point} missed"


def decisions(analysis: Analysis) -> list[Bar]:
    """Return a bar for each way that a game can end."""
    return [
        Bar(decision_name(decision), analysis.tally.decisions[decision], analysis.games, exact)
        for decision, exact in theory.decisions(analysis.dice, analysis.game).items()
    ]
