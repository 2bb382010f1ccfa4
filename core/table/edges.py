"""Solve each bet's exact chances and edge from its definition."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from core.game.dice import FAIR, ROLLS, Dice, Roll
from core.game.rules import point_after, points
from core.table.bets import bets_of
from core.table.definition import Bet, Outcome, Result, StateMachine, When
from core.table.house_rules import HouseRules
from core.table.side_bets.solver import solve, undecided
from core.table.side_bets.states import states_of


class Fate(NamedTuple):
    """A fate gives the chance of each way that a working bet ends, and the mean number of rolls until it
    does.
    """

    chances: dict[Outcome, Fraction]
    rolls: Fraction

    @property
    def wins(self) -> Fraction:
        """The chance that the bet wins."""
        return sum((p for outcome, p in self.chances.items() if outcome.result is Result.WON), Fraction(0))


def _mixed(parts: list[tuple[Fraction, Fate]], rolls: Fraction | int = 0) -> Fate:
    """Combine fates, each with its chance, into the fate given that one of them happens.

    The chances may add up to less than 1. What is left means trying again, and each try takes `rolls` rolls.
    """
    whole = sum(share for share, _ in parts)
    if not whole:
        raise undecided()
    chances: dict[Outcome, Fraction] = defaultdict(Fraction)
    for share, fate in parts:
        rolls += share * fate.rolls
        for outcome, p in fate.chances.items():
            chances[outcome] += share * p / whole
    return Fate(dict(chances), Fraction(rolls) / whole)


@cache
def _decided(outcome: Outcome) -> Fate:
    """Return the fate of a bet that has just ended with this outcome."""
    return Fate({outcome: Fraction(1)}, Fraction(0))


# What a roll does to a bet that has this point on: it settles its fate, or (None) leaves it as it is.
Step = Callable[[int | None, Roll], Fate | None]
_BACK = Outcome(Result.MOVED, to="the come-out")  # stands for whatever follows a return to the come-out


def _until_settled(step: Step, rules: HouseRules, dice: Dice, *, by_point: bool) -> dict[int | None, Fate]:
    """Return a bet's fate from each point and from the come-out, given what one roll does to it.

    Each point is solved as far as the next come-out, then the come-out is solved, and last it is put back
    into each point's fate. Without `by_point` the point makes no difference, and is not followed.
    """

    def onward(point: int | None, moved: Callable[[int | None], Fate]) -> Fate:
        """Return the fate from this point, where `moved` gives the fate once the point has changed."""
        weights = dice.weights_on(point)
        parts: dict[int, tuple[int, Fate]] = {}  # by the fate's identity: most rolls share one
        for roll in ROLLS:
            if not weights[roll.code]:
                continue
            fate = step(point, roll)
            following = point_after(point, roll.total, crapless=rules.crapless) if by_point else point
            if fate is None and following != point:
                fate = moved(following)
            if fate:
                ways_so_far, _ = parts.get(id(fate), (0, fate))
                parts[id(fate)] = (ways_so_far + weights[roll.code], fate)
        return _mixed([(Fraction(ways, sum(weights)), fate) for ways, fate in parts.values()], 1)

    numbers = points(crapless=rules.crapless)
    if not by_point:
        return dict.fromkeys((None, *numbers), onward(None, lambda _: _decided(_BACK)))
    back = _decided(_BACK)
    on: dict[int | None, Fate] = {n: onward(n, lambda _: back) for n in numbers}
    come_out = _returning_to(onward(None, on.__getitem__), None)
    return {None: come_out} | {n: _returning_to(fate, come_out) for n, fate in on.items()}


def _returning_to(fate: Fate, come_out: Fate | None) -> Fate:
    """Replace a fate's chance of returning to the come-out with the come-out's own fate.

    Pass None if the fate is itself the come-out's, for then a return means starting again.
    """
    parts = [(p, _decided(outcome)) for outcome, p in fate.chances.items() if outcome is not _BACK]
    if come_out and _BACK in fate.chances:
        parts.append((fate.chances[_BACK], come_out))
    return _mixed(parts, fate.rolls)


@lru_cache(4096)
def _fates(rules: HouseRules, name: str, dice: Dice) -> dict[int | None, Fate]:
    """Return the fate of the named bet from each point, and from the come-out under None."""
    bet = bets_of(rules)[name]
    if bet.machine:
        return dict.fromkeys((None, *points(crapless=rules.crapless)), _side_bet(bet.machine, rules, dice))
    if not bet.works_on_come_out:
        dice = Dice(dice.weights)  # it never meets the come-out's own

    def step(point: int | None, roll: Roll) -> Fate | None:
        outcome = bet.decide(point, roll)
        if outcome and outcome.to:
            return _fates(rules, outcome.to, dice)[point_after(point, roll.total, crapless=rules.crapless)]
        return _decided(outcome) if outcome else None

    return _until_settled(step, rules, dice, by_point=bet.follows_point or dice.come_out is not None)


@lru_cache(4096)
def fate_of(rules: HouseRules, name: str, point: int | None = None, dice: Dice = FAIR) -> Fate:
    """Return a bet's fate from this point on, or for None from the first moment that it can be made."""
    bet, fates = bets_of(rules)[name], _fates(rules, name, dice)
    if point is None and bet.closed and bet.closed.when is When.COME_OUT:
        return _mixed([(dice.chance(n), fates[n]) for n in points(crapless=rules.crapless)])
    return fates[point]


def _side_bet(machine: StateMachine[Any], rules: HouseRules, dice: Dice) -> Fate:
    """Return the fate of a side bet that has just been made."""
    chances, rolls = solve(states_of(machine, crapless=rules.crapless), dice)
    # Mixing makes the chances add up to exactly 1, even where they were solved in floats.
    return _mixed([(chance, _decided(outcome)) for outcome, chance in chances.items()], rolls)


def exact_gain(bet: Bet, outcome: Outcome) -> Fraction:
    """Return what an outcome gains for each dollar staked, after vig and before rounding."""
    pays_vig = outcome.result is Result.WON or (bet.vig_up_front and outcome.result is Result.LOST)
    return outcome.gain - (bet.vig if pays_vig else 0)


def mean_gain(rules: HouseRules, bet: Bet, point: int | None = None, dice: Dice = FAIR) -> Fraction:
    """Return what the bet gains on average for each dollar staked, after vig."""
    chances = fate_of(rules, bet.name, point if bet.follows_point else None, dice).chances
    return sum((p * exact_gain(bet, outcome) for outcome, p in chances.items()), Fraction(0))


def edge(rules: HouseRules, bet: Bet, point: int | None = None, dice: Dice = FAIR) -> Fraction:
    """Return the house's share of each dollar, per bet decided. Vig paid up front counts as part of the
    stake.
    """
    outlay = 1 + bet.vig if bet.vig_up_front else 1
    return -mean_gain(rules, bet, point, dice) / outlay


def as_made(rules: HouseRules, bet: Bet) -> Bet:
    """Return the bet as the player made it: a come bet on a number started in the come box."""
    return bets_of(rules)[bet.starts_as] if bet.starts_as else bet
