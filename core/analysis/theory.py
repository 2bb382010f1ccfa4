"""The exact figures of one game, solved from its rules."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache

from core.analysis.tally import Decision
from core.game.dice import FAIR, TOTALS, Dice
from core.game.rules import POINTS, Event, chance_of_winning, event_of, point_after


@lru_cache(512)
def _playing(rolls: int, dice: Dice) -> dict[int | None, Fraction]:
    """The chance of each state of a game that is still undecided after this many rolls."""
    if not rolls:
        return {None: Fraction(1)}
    states: dict[int | None, Fraction] = defaultdict(Fraction)
    for point, share in _playing(rolls - 1, dice).items():
        for total in TOTALS:
            if not event_of(point, total).decides:
                states[point_after(point, total)] += share * dice.chance(total, point)
    return states


def chance_of_more_than(rolls: int, dice: Dice = FAIR) -> Fraction:
    """That a game lasts more than this many rolls."""
    return sum(_playing(rolls, dice).values(), Fraction(0))


def chance_of_length(rolls: int, dice: Dice = FAIR) -> Fraction:
    """That a game lasts just this many rolls."""
    return chance_of_more_than(rolls - 1, dice) - chance_of_more_than(rolls, dice)


def decisions(dice: Dice = FAIR) -> dict[Decision, Fraction]:
    """The chance of each way that a game can end."""
    ends: dict[Decision, Fraction] = {
        (event, None): sum((dice.chance(t) for t in TOTALS if event_of(None, t) is event), Fraction(0))
        for event in (Event.NATURAL, Event.CRAPS)
    }
    for point in POINTS:
        made = dice.chance(point) and dice.chance(point) * chance_of_winning(point, dice)
        ends[Event.POINT_MADE, point], ends[Event.SEVEN_OUT, point] = made, dice.chance(point) - made
    return ends


def shares_of_totals(dice: Dice = FAIR) -> dict[int, Fraction]:
    """Of all rolls in the long run, come-outs and the rest together."""
    rolls: dict[int | None, Fraction] = {None: Fraction(1)}  # in a game, with each point on
    for point in filter(dice.chance, POINTS):
        rolls[point] = dice.chance(point) / sum(
            dice.chance(t, point) for t in TOTALS if event_of(point, t).decides
        )
    return {
        t: sum(n * dice.chance(t, point) for point, n in rolls.items()) / sum(rolls.values(), Fraction(0))
        for t in TOTALS
    }


def pooled(lengths: Counter[int], longest: int, dice: Dice) -> list[tuple[int, Fraction]]:
    """The count and the chance of each length up to `longest`, and then of all longer ones together."""
    rows = [(lengths[n], chance_of_length(n, dice)) for n in range(1, longest + 1)]
    return [*rows, (sum(c for n, c in lengths.items() if n > longest), chance_of_more_than(longest, dice))]
