"""Find how often a shooter would have to roll a 7 for a bet to have no edge."""

from collections.abc import Callable
from functools import cache, partial

from core.game.dice import FAIR, Dice
from core.table.bets import bets_of
from core.table.definition import Bet
from core.table.edges import edge
from core.table.house_rules import HouseRules
from core.table.odds_sheet import odds_sheet
from core.work.jobs import Job

_FEWEST, _MOST = 2, 30  # rolls per seven that are searched


def edge_at(rules: HouseRules, bet: Bet, rolls_per_seven: float, *, point_only: bool = False) -> float:
    """Return the house's edge on a bet if a 7 comes once in this many rolls."""
    return float(edge(rules, bet, None, Dice.sevens(rolls_per_seven, point_only=point_only)))


def _root(function: Callable[[float], float], low: float, high: float) -> float | None:
    """Return where the function is zero between `low` and `high`, or None if it keeps its sign.

    This is the Illinois form of false position, which is exact in one step if the function is a straight
    line.
    """
    at_low, at_high = function(low), function(high)
    if at_low * at_high > 0 or at_low == at_high:
        return None
    while abs(at_high) > 1e-11 and abs(high - low) > 1e-10:
        middle = high - at_high * (high - low) / (at_high - at_low)
        at_middle = function(middle)
        if at_middle * at_high < 0:
            low, at_low = high, at_high
        else:
            at_low /= 2
        high, at_high = middle, at_middle
    return high


def break_even(rules: HouseRules, bet: Bet, *, point_only: bool = False) -> float | None:
    """Return the rolls per seven at which the bet has no edge, or None if no number from 2 to 30 does it."""
    at = cache(partial(edge_at, rules, bet, point_only=point_only))
    fair = float(1 / FAIR.chance(7))
    if abs(at(fair)) < 1e-12:
        return fair
    # Most bets break even close to fair dice, so look there first.
    for low, high in ((fair, 7), (5, fair), (7, _MOST), (_FEWEST, 5)):
        if rolls := _root(at, low, high):
            return rolls
    return None


def break_evens(rules: HouseRules, *, point_only: bool = False) -> Job[dict[str, float | None]]:
    """Find the break-even of each bet on the odds sheet, yielding the share that is done.

    Bets that are alike, as place 4 and place 10 are, are solved once.
    """
    found: dict[str, float | None] = {}
    alike: dict[object, float | None] = {}
    sheet = odds_sheet(rules)
    for odds in sheet:
        bet = bets_of(rules)[odds.bet]
        key = odds.edge, odds.wins, odds.per_roll, edge_at(rules, bet, 7, point_only=point_only)
        if key not in alike:
            alike[key] = break_even(rules, bet, point_only=point_only)
        found[odds.bet] = alike[key]
        yield len(found) / len(sheet)
    return found
