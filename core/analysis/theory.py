"""The exact figures of one game, solved from its rules."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache

from core.analysis.tally import Decision
from core.game.dice import FAIR, TOTALS, Dice
from core.game.rules import POINTS, Event, chance_of_winning, event_of, point_after


@lru_cache(512)
def _playing(rolls: int, dice: Dice) -> dict[int | None, Fraction]:
    """Return the chance that a game is still undecided after this many rolls, by the point that is on."""
    if not rolls:
        return {None: Fraction(1)}
    states: dict[int | None, Fraction] = defaultdict(Fraction)
    for point, share in _playing(rolls - 1, dice).items():
        for total in TOTALS:
            if not event_of(point, total).decides:
                states[point_after(point, total)] += share * dice.chance(total, point)
    return states


def chance_of_more_than(rolls: int, dice: Dice = FAIR) -> Fraction:
    """Return the chance that a game lasts more than this many rolls."""
    return sum(_playing(rolls, dice).values(), Fraction(0))


def chance_of_length(rolls: int, dice: Dice = FAIR) -> Fraction:
    """Return the chance that a game lasts exactly this many rolls."""
    return chance_of_more_than(rolls - 1, dice) - chance_of_more_than(rolls, dice)


def chance_of_deciding(point: int, dice: Dice) -> Fraction:
    """Return the chance that one roll with this point on ends the game."""
    deciding = [total for total in TOTALS if event_of(point, total).decides]
    return sum((dice.chance(total, point) for total in deciding), Fraction(0))


def decisions(dice: Dice = FAIR) -> dict[Decision, Fraction]:
    """Return the chance of each way that a game can end."""
    ends: dict[Decision, Fraction] = {}
    for event in (Event.NATURAL, Event.CRAPS):
        totals = [total for total in TOTALS if event_of(None, total) is event]
        ends[event, None] = sum((dice.chance(total) for total in totals), Fraction(0))
    for point in POINTS:
        is_set = dice.chance(point)
        # Loaded dice may never set a point, which then has no chance of winning to ask for.
        made = is_set * chance_of_winning(point, dice) if is_set else Fraction(0)
        ends[Event.POINT_MADE, point] = made
        ends[Event.SEVEN_OUT, point] = is_set - made
    return ends


def shares_of_totals(dice: Dice = FAIR) -> dict[int, Fraction]:
    """Return each total's share of all rolls in the long run.

    Dice may be loaded only while a point is on, so the come-out and each point are weighed by how many
    rolls an average game makes there.
    """
    rolls_with: dict[int | None, Fraction] = {None: Fraction(1)}
    for point in POINTS:
        if dice.chance(point):
            rolls_with[point] = dice.chance(point) / chance_of_deciding(point, dice)
    rolls_in_a_game = sum(rolls_with.values(), Fraction(0))
    shares = {}
    for total in TOTALS:
        times_in_a_game = sum(rolls * dice.chance(total, point) for point, rolls in rolls_with.items())
        shares[total] = times_in_a_game / rolls_in_a_game
    return shares


def pooled(lengths: Counter[int], longest: int, dice: Dice) -> list[tuple[int, Fraction]]:
    """Return the count and the chance of each length up to `longest`, then of all longer ones together."""
    rows = [(lengths[rolls], chance_of_length(rolls, dice)) for rolls in range(1, longest + 1)]
    longer = sum(count for rolls, count in lengths.items() if rolls > longest)
    rows.append((longer, chance_of_more_than(longest, dice)))
    return rows
