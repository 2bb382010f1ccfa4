"""Make the bets of the last roll again, but for those whose moment has passed or has not come."""

from collections.abc import Mapping
from typing import NamedTuple

from core.table import limits
from core.table.definition import When, spoken, title
from core.table.names import IllegalBet
from core.table.seat import LANE, Seat
from core.text.formatting import listed, money

_CLOSED_BECAUSE = {
    When.POINT_ON: "a line bet belongs to the come-out",
    When.COME_OUT: "there is no point yet",
    When.NOT_NEW_SHOOTER: "the shooter has already rolled",
    When.NOT_AFTER_SEVEN: "the last roll was not a 7",
}


class NotRepeated(NamedTuple):
    """Sentences about the bets that were not made again."""

    left_out: list[str]  # because this is not their moment
    refused: list[str]  # by the table's limits or the player's rail


def repeat_bets(seat: Seat, stakes: Mapping[str, int]) -> NotRepeated:
    """Raise each bet to this stake, where that makes the same bet as before."""
    if not stakes:
        raise IllegalBet("There are no earlier bets to repeat.")
    left_out: dict[str, list[str]] = {}
    refused = []
    for name in sorted(stakes, key=seat.row):  # a flat bet comes before its odds
        cents = stakes[name]
        if cents <= seat.stake(name):
            continue
        if reason := _why_not_now(seat, name):
            left_out.setdefault(reason, []).append(f"{spoken(name)} {money(cents)}")
        elif refusal := seat.refusal(name, cents):
            refused.append(f"{title(name)} {money(cents)} was not repeated. {refusal}")
        else:
            seat.bet(name, cents)
    sentences = [f"Left out {listed(bets)}: {reason}." for reason, bets in left_out.items()]
    return NotRepeated(sentences, refused)


def same_bet(seat: Seat, stakes: Mapping[str, int]) -> list[str]:
    """Repeat as a call, and return the sentences about bets that were left out.

    The call is refused if the rail or a limit cuts it short, or if every bet is left out.
    """
    before = seat.view
    left_out, refused = repeat_bets(seat, stakes)
    if refused:
        raise IllegalBet(refused[0])
    if left_out and seat.view == before:
        raise IllegalBet(" ".join(left_out))
    return left_out


def _why_not_now(seat: Seat, name: str) -> str:
    """Say why this is not the moment for a bet, or return no text if it is."""
    bet = seat.definition(name)
    if seat.point and bet.follows_point and not bet.backs:
        # The house would take a pass bet, but without its come-out it is a far worse bet than the last one.
        return _CLOSED_BECAUSE[When.POINT_ON]
    if bet.closed and limits.is_closed(seat.tables, seat.row(name), LANE)[0]:
        return _CLOSED_BECAUSE.get(bet.closed.when, "that bet is closed")
    if bet.backs and not seat.stake(bet.backs):
        return "odds need their flat bet"
    return ""
