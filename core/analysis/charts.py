"""The numbers behind an analysis's charts, each beside exact theory."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from core.analysis import theory
from core.analysis.result import Analysis
from core.analysis.tally import Decision
from core.dice import FAIR, TOTALS, Dice
from core.estimates import Bar, likely_shares
from core.game import Event

LONGEST = 20


class Convergence(NamedTuple):
    """Shares won after each count of games, and the band that holds 95% of runs."""

    games: list[int]
    won: list[float]
    low: list[float]
    high: list[float]
    exact: Fraction


def convergence(analysis: Analysis) -> Convergence:
    """The run's win rate as it went."""
    games = [games for games, _ in analysis.trace]
    low, high = zip(*(likely_shares(n, float(analysis.chance)) for n in games), strict=True)
    return Convergence(
        games, [wins / n for n, wins in analysis.trace], list(low), list(high), analysis.chance
    )


def funnel(path: Convergence) -> tuple[int, float, float]:
    """The first count of games worth showing, and the shares that then hold the band and the run."""
    first = max(1, path.games[-1] // 1000)
    # The very first games swing from nothing to everything, and would flatten the rest.
    settled = [
        at for at, games in enumerate(path.games) if games >= max(first, min(path.games[-1] // 10, 20))
    ]
    shares = [series[at] for series in (path.won, path.low, path.high) for at in settled]
    margin = 0.06 * (max(shares) - min(shares)) or 0.01
    return first, min(shares) - margin, max(shares) + margin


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
