"""The exact figures of one game, solved from its rules."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

from core.analysis.tally import Decision
from core.dice import FAIR, TOTALS
from core.game import POINTS, Event, chance_of_winning, event_of, point_after

WIN = chance_of_winning()
AVERAGE = 2 * WIN - 1  # dollars a game, at $1


@cache
def _playing(rolls: int) -> dict[int | None, Fraction]:
    """The chance of each state of a game that is still undecided after this many rolls."""
    if not rolls:
        return {None: Fraction(1)}
    states: dict[int | None, Fraction] = defaultdict(Fraction)
    for point, share in _playing(rolls - 1).items():
        for total in TOTALS:
            if not event_of(point, total).decides:
                states[point_after(point, total)] += share * FAIR.chance(total)
    return states


def chance_of_more_than(rolls: int) -> Fraction:
    return sum(_playing(rolls).values(), Fraction(0))


def chance_of_length(rolls: int) -> Fraction:
    return chance_of_more_than(rolls - 1) - chance_of_more_than(rolls)


def decisions() -> dict[Decision, Fraction]:
    """The chance of each way that a game can end."""
    ends: dict[Decision, Fraction] = {
        (event, None): sum((FAIR.chance(t) for t in TOTALS if event_of(None, t) is event), Fraction(0))
        for event in (Event.NATURAL, Event.CRAPS)
    }
    for point in POINTS:
        ends[Event.POINT_MADE, point] = FAIR.chance(point) * chance_of_winning(point)
        ends[Event.SEVEN_OUT, point] = FAIR.chance(point) * (1 - chance_of_winning(point))
    return ends


def pooled(lengths: Counter[int], longest: int) -> list[tuple[int, Fraction]]:
    """The count and the chance of each length up to `longest`, and then of all longer ones together."""
    rows = [(lengths[n], chance_of_length(n)) for n in range(1, longest + 1)]
    return [*rows, (sum(c for n, c in lengths.items() if n > longest), chance_of_more_than(longest))]
