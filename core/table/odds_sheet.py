"""The odds sheet lists every bet's payout, chance and edge under a table's rules."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from core.game.dice import FAIR, ROLLS, Dice
from core.game.rules import points
from core.table.bets import bets_of
from core.table.definition import Bet, Result, payout, title
from core.table.edges import as_made, edge, fate_of
from core.table.house_rules import HouseRules
from core.text.formatting import listed, percent

_MOST_TOTALS_NAMED = 3  # beside one payout
_MOST_PAYOUTS_NAMED = 4  # of one side bet
HEADERS = ("Bet", "Pays", "Chance of winning", "Edge per bet", "Edge per roll", "Breaks even at")
NOTE = (
    "The edge is the house's average share of the stake, before rounding. A push counts as a bet decided, "
    "and the edge per roll counts the rolls on which the bet works. A bet would break even if a 7 came once "
    "in the rolls shown; with fair dice it comes once in 6."
)


class Odds(NamedTuple):
    """This is one bet's line on the odds sheet."""

    bet: str
    pays: str
    best: Fraction  # the highest payout, to sort by
    wins: Fraction
    edge: Fraction
    per_roll: Fraction

    @property
    def cells(self) -> tuple[str, ...]:
        """These are the texts that go under the first five HEADERS."""
        return (
            title(self.bet),
            self.pays,
            percent(self.wins),
            percent(self.edge, 3),
            percent(self.per_roll, 3),
        )

    @property
    def sort_keys(self) -> tuple[str | Fraction, ...]:
        """These are the values that the columns sort by. Padding puts place 4 before place 10."""
        by_number = re.sub(r"\d+", lambda digits: digits[0].zfill(2), self.bet)
        return by_number, self.best, self.wins, self.edge, self.per_roll

    def as_json(self) -> dict[str, str]:
        """Return the line for JSON, with exact fractions written as text."""
        return {
            "bet": self.bet,
            "pays": self.pays,
            "p_win": str(self.wins),
            "edge": str(self.edge),
            "edge_per_roll": str(self.per_roll),
        }


def ratio(gain: Fraction) -> str:
    """Write a payout as a ratio, such as '7:6'."""
    return f"{gain.numerator}:{gain.denominator}"


def pays(rules: HouseRules, bet: Bet, point: int | None = None) -> str:
    """Say what the bet pays, in the fewest words that say it all."""
    if bet.machine:
        return _side_bet_pays(bet.machine.pays)
    if bet.follows_point and bet.backs:
        numbers = (point,) if point else points(crapless=rules.crapless)
        ratios = [ratio(payout(bet, number)) for number in numbers]
        return ", ".join(dict.fromkeys(ratios))
    totals_by_gain = _winning_totals_by_gain(bet)
    if len(totals_by_gain) == 1:
        (gain,) = totals_by_gain
        return f"{ratio(gain)} less vig" if bet.vig else ratio(gain)
    parts = []
    for gain, totals in sorted(totals_by_gain.items()):
        if len(totals) <= _MOST_TOTALS_NAMED:
            parts.append(f"{ratio(gain)} on {listed(sorted(totals), 'or')}")
        else:
            parts.append(ratio(gain))
    return "; ".join(parts)


def _side_bet_pays(pays_by_count: Mapping[int, int]) -> str:
    """Say what a side bet pays for each count. A long pay table is given by its two ends."""
    if len(pays_by_count) == 1:
        (pay,) = pays_by_count.values()
        return f"{pay}:1"
    steps = [f"{pay}:1 for {count}" for count, pay in pays_by_count.items()]
    if len(steps) > _MOST_PAYOUTS_NAMED:
        return f"{steps[0]}, up to {steps[-1]}"
    return ", ".join(steps)


def _winning_totals_by_gain(bet: Bet) -> dict[Fraction, set[int]]:
    totals: dict[Fraction, set[int]] = {}
    for roll in ROLLS:
        outcome = bet.decide(None, roll)
        if outcome and outcome.result is Result.WON:
            totals.setdefault(outcome.gain, set()).add(roll.total)
    return totals


@lru_cache(1024)
def odds_of(rules: HouseRules, bet: Bet, point: int | None = None, dice: Dice = FAIR) -> Odds:
    """Return a bet's line from this point on, or for None from when the bet is made."""
    fate = fate_of(rules, bet.name, point if bet.follows_point else None, dice)
    house = edge(rules, bet, point, dice)
    best = max(outcome.gain for outcome in fate.chances)
    return Odds(bet.name, pays(rules, bet, point), best, fate.wins, house, house / fate.rolls)


def odds_sheet(rules: HouseRules, dice: Dice = FAIR) -> list[Odds]:
    """Return a line for each bet that can be made. A come bet on its number is still the come bet."""
    return [odds_of(rules, bet, None, dice) for bet in bets_of(rules).values() if as_made(rules, bet) is bet]
