"""What a player is told about a spot, about the next roll, and about the last one."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.dice import ROLLS, TOTALS
from core.game import Event
from core.table.bets import Bet, Result
from core.table.edges import as_made
from core.table.engine import DOLLAR
from core.table.names import title
from core.table.record import BetResult, RollRecord
from core.table.reference import odds_of
from core.table.seat import Seat
from core.text import money, percent

_CALLS = {
    Event.NATURAL: "{total}, a natural",
    Event.CRAPS: "{total}, craps",
    Event.POINT_SET: "The point is {total}",
    Event.POINT_MADE: "{total}, point made",
    Event.SEVEN_OUT: "Seven-out",
    Event.OTHER: "{total}, the point stays {point}",
}


class SpotNote(NamedTuple):
    facts: str
    warning: str


@lru_cache(1024)
def _proper_step(bet: Bet, point: int | None, rounding: str) -> int:
    """The least stake of which every multiple is paid in full."""
    unit = DOLLAR if rounding == "dollar" else 1
    outcomes = {bet.decide(point, roll) for roll in ROLLS}
    wins = [outcome.gain for outcome in outcomes if outcome and outcome.result is Result.WON]
    return DOLLAR * math.lcm(*((gain * DOLLAR / unit).denominator for gain in wins))


def rounding_warning(seat: Seat, name: str) -> str:
    bet, stake = seat.definition(name), seat.stake(name)
    step = _proper_step(bet, seat.point, seat.rules.rounding)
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


class Prospect(NamedTuple):
    roll: str
    chance: Fraction
    gain: int

    @property
    def cells(self) -> tuple[str, str, str]:
        return self.roll, f"{self.chance * len(ROLLS)}/{len(ROLLS)}", money(self.gain, sign=True)


def next_roll(seat: Seat) -> tuple[list[Prospect], Fraction]:
    """What each roll would gain or lose, and the exact mean in cents. The engine plays all 36."""
    tables = seat.tables.only(np.zeros(len(ROLLS), np.intp))
    before = tables.net
    tables.roll(np.arange(len(ROLLS)))
    gains: list[int] = (tables.net - before).tolist()
    prospects = []
    for total in TOTALS:
        rolls = [roll for roll in ROLLS if roll.total == total]
        if len({gains[roll.code] for roll in rolls}) == 1:
            names = [str(total)] * len(rolls)
        elif len({gains[roll.code] for roll in rolls if not roll.hard}) == 1:
            names = [f"{total} {'hard' if roll.hard else 'easy'}" for roll in rolls]
        else:
            names = [f"{total} ({min(roll)}-{max(roll)})" for roll in rolls]
        for name in dict.fromkeys(names):
            gain = gains[rolls[names.index(name)].code]
            prospects.append(Prospect(name, Fraction(names.count(name), len(ROLLS)), gain))
    return prospects, Fraction(sum(gains), len(ROLLS))


def luck_and_cost(seat: Seat) -> str:
    expected = round(seat.expected)
    cost, luck = (money(cents, sign=True, places=2) for cents in (expected, seat.view.net - expected))
    return f"Expected from your bets: {cost}\nLuck: {luck}"


def call_of(record: RollRecord) -> str:
    """What the stickman says."""
    return _CALLS[record.event].format(total=record.total, point=record.point)


def result_words(result: BetResult, total: int) -> str:
    if result.result == "moved":
        return f"to {total}"
    return money(result.gain_cents, sign=True) if result.gain_cents else result.result
