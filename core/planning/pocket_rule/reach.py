"""The amounts of money that following a rule can lead to, so that its card speaks of no others."""

import heapq
import math
from typing import NamedTuple

import numpy as np

from core.planning.line_play.chips import Chips
from core.planning.line_play.games import COME_OUT
from core.planning.line_play.step import Bets, ways_of
from core.planning.pocket_rule.betting import Chase, Terms
from core.stats.arrays import Array


class Reach(NamedTuple):
    """Where a rule can lead. Amounts are in chips."""

    chased: Array  # the amounts with which a game of the chase can start, rising
    level: Array  # the amounts with which any other game can start
    runs_out: bool  # whether the player can be left with too little for a game that is due


def _ends(chase: Chase) -> tuple[list[list[int]], list[int]]:
    """Return the amounts that a game can leave from each amount, and the fewest rolls that each way takes."""
    bets = Bets(np.zeros_like(chase.stakes), chase.stakes, chase.odds)
    ways = [way for way in ways_of([chase.line], chase.amounts, bets) if way.chance]
    rolls = [1 if way.stage == COME_OUT else 2 for way in ways]
    return np.column_stack([way.ends for way in ways]).tolist(), rolls


def _soonest(terms: Terms, chips: Chips, starts: dict[int, int], until: float) -> dict[int, int]:
    """Return the fewest rolls after which each amount can be held, if games start only before `until`."""
    top = chips.goal if chips.aim.rolls is None else max(chips.count, chips.start + 1)
    least = chips.least
    ends, rolls = _ends(Chase(terms, chips, np.arange(least, top)))
    soonest = dict(starts)
    queue = sorted((played, amount) for amount, played in starts.items())
    while queue:
        played, amount = heapq.heappop(queue)
        if played == soonest[amount] and played < until and least <= amount < top:
            for end, more in zip(ends[amount - least], rolls, strict=True):
                if played + more < soonest.get(end, math.inf):
                    soonest[end] = played + more
                    heapq.heappush(queue, (played + more, end))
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
