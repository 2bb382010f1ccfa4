"""Put the last roll, and the player's luck so far, into words."""

from core.game.dice import TOTALS_IN_WORDS
from core.game.rules import Event
from core.table.names import every_bet
from core.table.record import BetResult, RollRecord
from core.table.seat import Seat
from core.text.formatting import money

_CALLS = {
    Event.NATURAL: "{total}, a front line winner",
    Event.CRAPS: "{total}, craps",
    Event.POINT_SET: "{total}, mark it",
    Event.POINT_MADE: "{total}, winner: point made",
    Event.SEVEN_OUT: "seven out, line away",
    Event.OTHER: "{total}, the point is {point}",
}


def luck_and_cost(seat: Seat) -> str:
    """Split the net into what the bets were expected to gain or lose, and the rest, which is luck."""
    expected = round(seat.expected)
    cost, luck = (money(cents, sign=True, places=2) for cents in (expected, seat.view.net - expected))
    return f"Expected from your bets: {cost}\nLuck: {luck}"


def call_of(record: RollRecord, *, faces_known: bool = True) -> str:
    """Return what the stickman says of a roll, such as 'Hard eight, mark it'."""
    total = "yo eleven" if record.total == 11 else TOTALS_IN_WORDS[record.total]
    if faces_known and f"hard {record.total}" in every_bet():
        total = f"{'hard' if record.dice.hard else 'easy'} {total}"
    return _CALLS[record.event].format(total=total, point=TOTALS_IN_WORDS.get(record.point or 0)).capitalize()


def result_words(result: BetResult, total: int) -> str:
    """Say what a roll did to a bet: its gain or loss, or the number that it travelled to."""
    if result.result == "moved":
        return f"to {total}"
    return money(result.gain_cents, sign=True) if result.gain_cents else result.result
