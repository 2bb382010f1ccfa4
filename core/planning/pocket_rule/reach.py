"""The amounts of money that following a rule can lead to, so that its card speaks of no others."""

import heapq
import math
from typing import NamedTuple

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.pocket_rule.betting import Chase, Terms
from core.stats.arrays import Array


class Reach(NamedTuple):
    """Where a rule can lead. Amounts are in chips."""

    chased: Array  # the amounts with which a game of the chase can start, rising
    level: Array  # the amounts with which any other game can start
    runs_out: bool  # whether the player can be left with too little for a game that is due


def _gains(chase: Chase) -> list[list[tuple[int, int]]]:
    """Return, for each amount, every gain that a game can bring, and the fewest rolls that it takes."""
    line, stakes = chase.line, chase.stakes
    ways = [(line.wins, stakes, 1), (line.loses, -stakes, 1)]
    for odds, amounts in zip(line.odds, chase.odds, strict=True):
        ways.append((odds.chance * odds.wins, stakes + odds.payouts(amounts), 2))
        ways.append((odds.chance * (1 - odds.wins), -stakes - amounts, 2))
    columns = [[(gain, rolls) for gain in gains.tolist()] for chance, gains, rolls in ways if chance]
    return [list(ends) for ends in zip(*columns, strict=True)]


def _soonest(terms: Terms, chips: Chips, starts: dict[int, int], until: float) -> dict[int, int]:
    """Return the fewest rolls after which each amount can be held, if games start only before `until`."""
    top = chips.goal if chips.aim.rolls is None else max(chips.count, chips.start + 1)
    gains = _gains(Chase(terms, chips, np.arange(chips.least, top)))
    soonest: dict[int, int] = {}
    queue = sorted((played, amount) for amount, played in starts.items())
    while queue:
        played, amount = heapq.heappop(queue)
        if amount in soonest:
            continue
        soonest[amount] = played
        if played < until and chips.least <= amount < top:
            for gain, rolls in gains[amount - chips.least]:
                if amount + gain not in soonest:
                    heapq.heappush(queue, (played + rolls, amount + gain))
    return soonest


def reach_of(terms: Terms, chips: Chips) -> Reach:
    """Follow a rule through every way that the dice can fall."""
    end = chips.aim.rolls or math.inf
    soonest = {chips.start: 0}
    if terms.last_rolls and chips.aim.rolls:
        begins = chips.aim.rolls - terms.last_rolls
        soonest = _soonest(terms._replace(parts=None, odds=False), chips, soonest, begins)
        # A point can last any number of rolls, so an amount that can be held sooner can be held then.
        soonest = {amount: max(played, begins) for amount, played in soonest.items()}
    soonest = _soonest(terms, chips, soonest, end)

    amounts = np.array(sorted(amount for amount, played in soonest.items() if played < end))
    can_bet = amounts >= chips.least
    plays = can_bet if chips.aim.rolls else can_bet & (amounts < chips.goal)
    chases = terms.chases & (chips.spare + chips.size * amounts < terms.target)
    return Reach(amounts[plays & chases], amounts[plays & ~chases], not can_bet.all())
