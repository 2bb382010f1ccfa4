"""The last roll, and the rolls so far, in words."""

from core.formatting import money
from core.game import Event
from core.table.record import BetResult, RollRecord
from core.table.seat import Seat

_CALLS = {
    Event.NATURAL: "{total}, a natural",
    Event.CRAPS: "{total}, craps",
    Event.POINT_SET: "The point is {total}",
    Event.POINT_MADE: "{total}, point made",
    Event.SEVEN_OUT: "Seven-out",
    Event.OTHER: "{total}, the point stays {point}",
}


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
