"""How few sevens a shooter would have to throw for a bet to cost nothing."""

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
    """The house's edge, with a 7 once in this many rolls."""
    return float(edge(rules, bet, None, Dice.sevens(rolls_per_seven, point_only=point_only)))


def _root(function: Callable[[float], float], low: float, high: float) -> float | None:
    """By the Illinois form of false position, which is exact at once where the function is straight."""
    at_low, at_high = function(low), function(high)
    if at_low * at_high > 0 or at_low == at_high:
        return None
    while abs(at_high) > 1e-11 and abs(high - low) > 1e-10:
        middle = high - at_high * (high - low) / (at_high - at_low)
        at_middle = function(middle)
        low, at_low = (high, at_high) if at_middle * at_high < 0 else (low, at_low / 2)
        high, at_high = middle, at_middle
    return high


def break_even(rules: HouseRules, bet: Bet, *, point_only: bool = False) -> float | None:
    """In rolls per seven, or None if there is no such number in reach."""
    at = cache(partial(edge_at, rules, bet, point_only=point_only))
    fair = float(1 / FAIR.chance(7))
    if abs(at(fair)) < 1e-12:
        return fair
    stretches = ((fair, 7), (5, fair), (7, _MOST), (_FEWEST, 5))
    return next(filter(None, (_root(at, *ends) for ends in stretches)), None)


def break_evens(rules: HouseRules, *, point_only: bool = False) -> Job[dict[str, float | None]]:
    """For each bet of the odds sheet. Bets that are alike, as place 4 and 10 are, are solved once."""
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


def break_even_words(rolls: float | None) -> str:
    """For a cell under 'Breaks even at'."""
    return f"a 7 in {rolls:.3f}" if rolls else "never"
