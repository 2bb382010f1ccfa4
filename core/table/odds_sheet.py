"""The odds of every bet under a table's rules."""

import re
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

HEADERS = ("Bet", "Pays", "Chance of winning", "Edge per bet", "Edge per roll", "Breaks even at")
NOTE = (
    "The edge is the house's average share of the stake, before rounding. A push counts as a bet decided, "
    "and the edge per roll counts the rolls on which the bet works. A bet would break even if a 7 came once "
    "in the rolls shown; with fair dice it comes once in 6."
)


class Odds(NamedTuple):
    """One bet's line."""

    bet: str
    pays: str
    best: Fraction  # the highest payout, to sort by
    wins: Fraction
    edge: Fraction
    per_roll: Fraction

    @property
    def cells(self) -> tuple[str, ...]:
        """Under the first five HEADERS."""
        return (
            title(self.bet),
            self.pays,
            percent(self.wins),
            percent(self.edge, 3),
            percent(self.per_roll, 3),
        )

    @property
    def sort_keys(self) -> tuple[str | Fraction, ...]:
        """One for each cell."""
        by_number = re.sub(r"\d+", lambda digits: digits[0].zfill(2), self.bet)
        return by_number, self.best, self.wins, self.edge, self.per_roll

    def as_json(self) -> dict[str, str]:
        """With exact fractions as text."""
        return {
            "bet": self.bet,
            "pays": self.pays,
            "p_win": str(self.wins),
            "edge": str(self.edge),
            "edge_per_roll": str(self.per_roll),
        }


def ratio(gain: Fraction) -> str:
    """As 7:6."""
    return f"{gain.numerator}:{gain.denominator}"


def pays(rules: HouseRules, bet: Bet, point: int | None = None) -> str:
    """What the bet pays, in the fewest words that say it all."""
    if side := bet.collection:
        many = len(side.pays) > 1
        return ", ".join(f"{n}:1" + (f" for {marks}" if many else "") for marks, n in side.pays.items())
    if bet.follows_point and bet.backs:
        numbers = (point,) if point else points(crapless=rules.crapless)
        return ", ".join(dict.fromkeys(ratio(payout(bet, n)) for n in numbers))
    winners: dict[Fraction, dict[int, None]] = {}
    for roll in sorted(ROLLS, key=lambda roll: roll.total):
        if (outcome := bet.decide(None, roll)) and outcome.result is Result.WON:
            winners.setdefault(outcome.gain, {})[roll.total] = None
    if len(winners) == 1:
        return ratio(*winners) + (" less vig" if bet.vig else "")
    return "; ".join(
        ratio(gain) + (f" on {listed(winners[gain], 'or')}" if len(winners[gain]) < 4 else "")
        for gain in sorted(winners)
    )


@lru_cache(1024)
def odds_of(rules: HouseRules, bet: Bet, point: int | None = None, dice: Dice = FAIR) -> Odds:
    """From this point on, or as the bet is made."""
    fate = fate_of(rules, bet.name, point if bet.follows_point else None, dice)
    house = edge(rules, bet, point, dice)
    best = max(outcome.gain for outcome in fate.chances)
    return Odds(bet.name, pays(rules, bet, point), best, fate.wins, house, house / fate.rolls)


def odds_sheet(rules: HouseRules, dice: Dice = FAIR) -> list[Odds]:
    """A row for each bet that can be made. A come bet on its number is still the come bet."""
    return [odds_of(rules, bet, None, dice) for bet in bets_of(rules).values() if as_made(rules, bet) is bet]
