"""Solve each bet's exact chances and edge from its definition."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from core.game.dice import FAIR, ROLLS, TOTALS, Dice, Roll
from core.game.rules import point_after, points
from core.table.bets import bets_of
from core.table.definition import Bet, Collection, Outcome, Result, When
from core.table.house_rules import HouseRules
from core.text.errors import InputError

_ENDS = 0  # in place of a number: the roll that ends a side bet


class Fate(NamedTuple):
    """A fate gives the chance of each way that a working bet ends, and the mean number of rolls until it
    does.
    """

    chances: dict[Outcome, Fraction]
    rolls: Fraction

    @property
    def wins(self) -> Fraction:
        """This is the chance that the bet wins."""
        return sum((p for outcome, p in self.chances.items() if outcome.result is Result.WON), Fraction(0))


def _mixed(parts: list[tuple[Fraction, Fate]], rolls: Fraction | int = 0) -> Fate:
    """Combine fates, each with its chance, into the fate given that one of them happens.

    The chances may add up to less than 1. What is left means trying again, and each try takes `rolls` rolls.
    """
    whole = sum(share for share, _ in parts)
    if not whole:
        raise _undecided()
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
    if bet.collection:
        return dict.fromkeys((None, *points(crapless=rules.crapless)), _side_bet(bet.collection, rules, dice))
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


def _side_bet(side: Collection, rules: HouseRules, dice: Dice) -> Fate:
    """Return a side bet's fate.

    Fair dice leave few states, which are solved in fractions. Loaded dice leave thousands, which are solved
    in floats.
    """
    if dice.fair:
        return _collected(side, rules)
    import numpy as np

    states = (None, *points(crapless=rules.crapless))
    ends, moves = (
        np.zeros(len(states)),
        np.zeros((TOTALS[-1] + 1, len(states), len(states))),
    )  # by number marked
    for (at, point), total in product(enumerate(states), TOTALS):
        if side.ends(point, total):
            ends[at] += dice.chance(total, point)
        else:
            mark = total if total in side.numbers and side.marks(point, total) else _ENDS
            moves[mark, at, states.index(point_after(point, total, crapless=rules.crapless))] += dice.chance(
                total, point
            )
    if not ends.any():
        raise _undecided()

    @cache
    def rest(marked: frozenset[int]) -> Any:
        """Return, for each point, the chance of ending with each count of marks, and last the mean rolls."""
        found = np.zeros((len(states), side.complete + 2))
        if len(marked) == side.complete:
            found[:, len(marked)] = 1
            return found
        found[:, len(marked)], found[:, -1] = ends, 1
        for number in set(side.numbers) - marked:
            found += moves[number] @ rest(marked | {number})
        return np.linalg.solve(np.eye(len(states)) - moves[[_ENDS, *marked]].sum(axis=0), found)

    try:
        *chances, rolls = map(Fraction, rest(frozenset())[0].tolist())
    except np.linalg.LinAlgError:
        raise _undecided() from None
    return _mixed([(chance, _decided(side.outcome(marks))) for marks, chance in enumerate(chances)], rolls)


def _undecided() -> InputError:
    return InputError("With these dice some bets would never be decided. A table needs sevens and points.")


def _next_step(side: Collection, rules: HouseRules) -> tuple[dict[int, Fraction], Fraction]:
    """Play a side bet from a come-out until it marks a number or ends, or the next come-out arrives.

    Return the chance of marking each number, with that of ending under _ENDS, and the mean rolls taken.
    """

    def step(point: int | None, total: int) -> int | None:
        if side.ends(point, total):
            return _ENDS
        return total if total in side.numbers and side.marks(point, total) else None

    chances: dict[int, Fraction] = defaultdict(Fraction)
    rolls = Fraction(1)
    for first in TOTALS:
        if (at_once := step(None, first)) is not None:
            chances[at_once] += FAIR.chance(first)
        elif point := point_after(None, first, crapless=rules.crapless):
            later = [
                (then, FAIR.chance(total)) for total in TOTALS if (then := step(point, total)) is not None
            ]
            wait = 1 / Fraction(sum(p for _, p in later))
            rolls += FAIR.chance(first) * wait
            for then, p in later:
                chances[then] += FAIR.chance(first) * p * wait
    return chances, rolls


def _collected(side: Collection, rules: HouseRules) -> Fate:
    """Return a side bet's exact fate with fair dice."""
    chances, rolls = _next_step(side, rules)

    # Numbers that are equally likely are interchangeable, which leaves few states.
    @cache
    def rest(unmarked: tuple[Fraction, ...]) -> Fate:
        marked = len(side.numbers) - len(unmarked)
        if marked == side.complete:
            return _decided(side.outcome(marked))
        parts = [(chances[_ENDS], _decided(side.outcome(marked)))]
        for p, count in Counter(unmarked).items():
            at = unmarked.index(p)
            parts.append((p * count, rest(unmarked[:at] + unmarked[at + 1 :])))
        return _mixed(parts, rolls)

    return rest(tuple(sorted(chances[number] for number in side.numbers)))


def exact_gain(bet: Bet, outcome: Outcome) -> Fraction:
    """Return what an outcome gains for each dollar staked, after vig and before rounding."""
    return outcome.gain - (bet.vig if outcome.result is Result.WON else 0)


def mean_gain(rules: HouseRules, bet: Bet, point: int | None = None, dice: Dice = FAIR) -> Fraction:
    """Return what the bet gains on average for each dollar staked, after vig."""
    chances = fate_of(rules, bet.name, point if bet.follows_point else None, dice).chances
    return sum((p * exact_gain(bet, outcome) for outcome, p in chances.items()), Fraction(0))


def edge(rules: HouseRules, bet: Bet, point: int | None = None, dice: Dice = FAIR) -> Fraction:
    """Return the house's share of each dollar, per bet decided. Vig paid up front counts as part of the
    stake.
    """
    if rules.vig == "up front":
        vig_on_losers = bet.vig * (1 - fate_of(rules, bet.name, None, dice).wins) if bet.vig else 0
        return (vig_on_losers - mean_gain(rules, bet, point, dice)) / (1 + bet.vig)
    return -mean_gain(rules, bet, point, dice)


def as_made(rules: HouseRules, bet: Bet) -> Bet:
    """Return the bet as the player made it: a come bet on a number started in the come box."""
    return bets_of(rules)[bet.starts_as] if bet.starts_as else bet
