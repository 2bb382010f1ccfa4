"""Write the note that a player sees about a spot, which is the place on the felt where one bet goes."""

import math
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from core.game.dice import ROLLS, TOTALS, Roll
from core.table.definition import Bet, Result, proper_step, spoken, title
from core.table.edges import as_made
from core.table.odds_sheet import odds_of
from core.table.seat import Seat
from core.text.formatting import DOLLAR, listed, money


class SpotNote(NamedTuple):
    """A note gives the facts of a bet, and may warn that its stake is wasteful or cannot be raised."""

    facts: str
    warning: str


def rounding_warning(seat: Seat, name: str) -> str:
    """Warn if this bet's stake loses money to rounding, or return an empty string."""
    bet, stake = seat.definition(name), seat.stake(name)
    step = proper_step(bet, seat.point, seat.rules.rounding)
    if stake % step:
        below = stake // step * step
        near = [money(n) for n in (below, below + step) if n and not seat.refusal(name, n)]
        proper = f"Bet {' or '.join(near)}" if near else f"Bet a multiple of {money(step)}"
        return f"{money(stake)} loses money to rounding. {proper} to be paid in full."
    if seat.rules.rounding == "dollar" and 0 < stake * bet.vig < DOLLAR:
        full = money(math.ceil(1 / bet.vig) * DOLLAR)
        return f"The vig rounds up to $1, which is more than 5% on any stake under {full}."
    return ""


def _rolls_words(rolls: Collection[Roll]) -> str:
    """Name a set of rolls briefly, as '7 or an easy 8'."""
    parts = []
    for total in TOTALS:
        ways = {tuple(sorted(roll)) for roll in ROLLS if roll.total == total}
        some = sorted({tuple(sorted(roll)) for roll in rolls if roll.total == total})
        if len(some) == len(ways):
            parts.append(str(total))
        elif len(some) > 1:
            parts.append(f"an easy {total}")
        elif some:
            parts.append(str(Roll(*some[0])))
    return listed(parts, "or")


def wins_and_loses(bet: Bet, point: int | None) -> str:
    """Say which rolls win a bet and which lose it, reading them off its definition."""
    if bet.machine:
        return bet.machine.terms()
    wins = _rolls_with(Result.WON, bet, point)
    loses = _rolls_with(Result.LOST, bet, point)
    if not wins:
        return f"Wins and loses with {spoken(bet.backs or '')}, once there is a point."
    words = f"Wins on {_rolls_words(wins)}"
    if loses:
        every_roll_decides = len(wins) + len(loses) == len(ROLLS)
        words += ", loses on " + ("anything else" if every_roll_decides else _rolls_words(loses))
    waits_for_a_point = bet.follows_point and not point
    if waits_for_a_point or _rolls_with(Result.MOVED, bet, point):
        return f"{words}. Another number is then decided against the 7."
    return f"{words}."


def _rolls_with(result: Result, bet: Bet, point: int | None) -> list[Roll]:
    """Return the rolls that give the bet this result."""
    rolls = []
    for roll in ROLLS:
        outcome = bet.decide(point, roll)
        if outcome and outcome.result is result:
            rolls.append(roll)
    return rolls


def _cost(edge: Fraction) -> str:
    """Say what an edge comes to on $100, as 'costs $1.41'."""
    return f"{'costs' if edge >= 0 else 'gains'} {money(abs(edge) * 100 * DOLLAR, places=2)}"


def spot_note(seat: Seat, name: str) -> SpotNote:
    """Say what wins a bet, what loses it, what it pays and what it costs."""
    bet, stake = seat.definition(name), seat.stake(name)
    odds = odds_of(seat.rules, bet, seat.point, seat.dice)
    made = odds_of(seat.rules, as_made(seat.rules, bet), None, seat.dice)
    cost = f"{_cost(made.edge)} per $100"
    if odds.edge != made.edge:
        cost += f" (from here it {_cost(odds.edge)})"
    state = "" if seat.works(name) else " Off on the come-out."
    if seat.called(name) is not None:
        state = " Called on." if seat.works(name) else " Called off."
    heading = f"{title(name)}, {money(stake)}" if stake else title(name)
    facts = f"{heading}. {wins_and_loses(bet, seat.point)} Pays {odds.pays}, and {cost}.{state}"
    closed = seat.refusal(name, max(stake + DOLLAR, seat.minimum(name)))
    return SpotNote(facts, rounding_warning(seat, name) or closed or "")
