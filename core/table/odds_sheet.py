"""The odds sheet: every bet's payout, chance and edge under a table's rules."""

import math
import re
from collections.abc import Mapping
from dataclasses import asdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from core.game.dice import FAIR, ROLLS, Dice
from core.game.rules import points
from core.report.kinds import EDGE, Chance, Kind
from core.report.parts import Cell, Column, Figure, Grid, Report, Row, Terms
from core.table.bets import bets_of
from core.table.definition import Bet, Result, payout, title
from core.table.edges import as_made, edge, fate_of
from core.table.house_rules import HouseRules, summary
from core.text.formatting import listed

_MOST_TOTALS_NAMED = 3  # beside one payout
_MOST_PAYOUTS_NAMED = 4  # of one side bet
_COLUMNS = (
    Column("bet", "Bet"),
    Column("pays", "Pays"),
    Column("p_win", "Chance of winning", Chance(2)),
    Column("edge", "Edge per bet", EDGE),
    Column("edge_per_roll", "Edge per roll", EDGE),
    Column("break_even", "Breaks even at"),
)
_NOTE = (
    "The edge is the house's average share of the stake, before rounding. A push counts as a bet decided, "
    "and the edge per roll counts the rolls on which the bet works. A bet would break even if a 7 came once "
    "in the rolls shown; with fair dice it comes once in 6."
)


class Odds(NamedTuple):
    """One bet's line on the odds sheet."""

    bet: str
    pays: str
    best: Fraction  # the highest payout, to sort by
    wins: Fraction
    edge: Fraction
    per_roll: Fraction

    def sort_key(self, column: Column, cell: Cell) -> str | float:
        """Return what this bet's cell in a column sorts by. Never breaking even comes last."""
        if column.key == "bet":  # padding puts place 4 before place 10
            return re.sub(r"\d+", lambda digits: digits[0].zfill(2), self.bet)
        if column.key == "pays":
            return float(self.best)
        value = cell.value if isinstance(cell, Figure) else cell
        return math.inf if value is None else value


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


class _RollsPerSeven(Kind):
    def write(self, value: float) -> str:
        return f"a 7 in {value:.3f}"


def _row(odds: Odds, break_evens: Mapping[str, float | None]) -> Row:
    unknown = "never" if odds.bet in break_evens else "…"
    even = Figure("break_even", "", _RollsPerSeven(), break_evens.get(odds.bet), unknown=unknown)
    return title(odds.bet), odds.pays, float(odds.wins), float(odds.edge), float(odds.per_roll), even


def _line_json(odds: Odds, break_even: float | None) -> dict[str, object]:
    """Return a line for JSON, with exact fractions written as text."""
    return {
        "bet": odds.bet,
        "pays": odds.pays,
        "p_win": str(odds.wins),
        "edge": str(odds.edge),
        "edge_per_roll": str(odds.per_roll),
        "break_even": break_even,
    }


def report_of(rules: HouseRules, dice: Dice, break_evens: Mapping[str, float | None]) -> Report:
    """Return the odds sheet, with those of its slow `break_evens` that are known so far."""
    sheet = odds_sheet(rules, dice)
    words = ", ".join(filter(None, (dice.warning, summary(rules))))
    return Report(
        "the odds of every bet",
        Terms(words, {"rules": asdict(rules), **dice.as_term}),
        grids=[Grid("bets", _COLUMNS, [_row(odds, break_evens) for odds in sheet], in_json=False)],
        notes=[_NOTE],
        more_json=lambda: {"bets": [_line_json(odds, break_evens.get(odds.bet)) for odds in sheet]},
    )
