"""What a player is told about a spot on the felt."""

import math
from fractions import Fraction
from typing import NamedTuple

from core.formatting import DOLLAR, money, percent
from core.table.definition import proper_step, title
from core.table.edges import as_made
from core.table.odds_sheet import odds_of
from core.table.seat import Seat


class SpotNote(NamedTuple):
    facts: str
    warning: str


def rounding_warning(seat: Seat, name: str) -> str:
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


def spot_note(seat: Seat, name: str) -> SpotNote:
    bet, stake = seat.definition(name), seat.stake(name)
    odds, made = odds_of(seat.rules, bet, seat.point), odds_of(seat.rules, as_made(seat.rules, bet))

    def edge(share: Fraction) -> str:
        short = share and share.denominator < 10_000
        return percent(share) + (f" ({share})" if short else "")

    cost = f"Edge {edge(made.edge)}"
    if odds.edge != made.edge:
        cost += f" as made, {edge(odds.edge)} from here"
    state = "Working" if seat.works(name) else "Off on the come-out"
    if seat.called(name) is not None:
        state = "Called on" if seat.works(name) else "Called off"
    facts = f"{title(name)}{f', {money(stake)}' if stake else ''}. Pays {odds.pays}. {cost}. {state}."
    closed = seat.refusal(name, max(stake + DOLLAR, seat.minimum(name)))
    return SpotNote(facts, rounding_warning(seat, name) or closed or "")
