"""The numbers behind an analysis's charts, each beside exact theory."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from core.analysis import theory
from core.analysis.result import Analysis
from core.analysis.tally import Decision
from core.game.dice import FAIR, TOTALS, Dice
from core.game.rules import Event
from core.stats.estimates import Bar, likely_shares

LONGEST = 20


class Convergence(NamedTuple):
    """Shares won after each count of games, and the band that holds 95% of runs."""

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
    """The run's win rate as it went."""
    games = [games for games, _ in analysis.trace]
    low, high = zip(*(likely_shares(n, float(analysis.chance)) for n in games), strict=True)
    return Convergence(
        games, [wins / n for n, wins in analysis.trace], list(low), list(high), analysis.chance
    )


def first_in_view(games: Sequence[int], wanted: int) -> int:
    """Where to start among these rising counts of games, so that a chart reaches back to `wanted` games."""
    return max(0, bisect_right(games, wanted) - 1)


def limits_of(shares: Sequence[float]) -> tuple[float, float]:
    """The ends of an axis that holds all these shares, with a little room."""
    margin = 0.06 * (max(shares) - min(shares)) or 0.01
    return min(shares) - margin, max(shares) + margin


def funnel(path: Convergence) -> Convergence:
    """The part of a run that is worth drawing: at most the last three powers of ten of its games."""
    played = path.games[-1]
    # The very first games swing from nothing to everything, and would flatten the rest.
    first = first_in_view(path.games, max(played // 1000, min(played // 10, 10)))
    return Convergence(path.games[first:], path.won[first:], path.low[first:], path.high[first:], path.exact)


def lengths(analysis: Analysis) -> list[Bar]:
    """How many rolls the games took."""
    return [
        Bar(str(rolls) if rolls <= LONGEST else f"{rolls}+", count, analysis.games, exact)
        for rolls, (count, exact) in enumerate(
            theory.pooled(analysis.tally.lengths, LONGEST, analysis.dice), 1
        )
    ]


def totals(counts: Mapping[int, int], dice: Dice = FAIR) -> list[Bar]:
    """How often each total came."""
    shares = theory.shares_of_totals(dice)
    return [Bar(str(total), counts[total], sum(counts.values()), shares[total]) for total in TOTALS]


def decision_name(decision: Decision) -> str:
    event, point = decision
    return event.value if point is None else f"{point} {'made' if event is Event.POINT_MADE else 'missed'}"


def decisions(analysis: Analysis) -> list[Bar]:
    """How the games ended."""
    return [
        Bar(decision_name(decision), analysis.tally.decisions[decision], analysis.games, exact)
        for decision, exact in theory.decisions(analysis.dice).items()
    ]
