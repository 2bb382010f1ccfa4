"""Ask about a plain number that could be either an amount or a number on the table, as in '6 8'."""

from dataclasses import replace

from core.game.rules import POINTS
from core.table.bets import ONE_ROLL_TOTALS
from core.table.calls.call import Call, Question, Verb
from core.table.calls.phrases import ODDS_ON, Crowd, OnNumber, Target
from core.table.calls.stakes import is_proper
from core.table.calls.targets import Targets
from core.table.calls.words import number_of
from core.table.definition import spoken, winning_totals
from core.table.names import every_bet
from core.table.seat import Seat
from core.text.formatting import DOLLAR, listed


def beyond_doubt(call: Call, seat: Seat, standing: Targets) -> Call:
    """Return the one proper reading of a call, or raise a Question if it has two."""
    if call.amount_touches_bets and call.bets_came_first:
        return _with_last_number_read(call, seat, standing)
    if call.amount_touches_bets:
        _check_first_number(call, seat)
    return call


def _check_first_number(call: Call, seat: Seat) -> None:
    """Ask whether the amount in front of a bare number is itself a bet: '6 8', '6 12' or 'eleven 5'."""
    assert call.bets
    following = call.bets.targets[0]
    if not isinstance(following, OnNumber) or following.kind:
        return
    dollars = number_of(call.amount)
    first = number_of(call.amount.split()[-1])  # 'thirty six eight' may be $30 on the 6 and 8
    second = number_of(following.word)
    if not (dollars and first and second) or (dollars == second and len(call.bets.targets) == 1):
        return
    if first in POINTS:
        in_doubt = second in POINTS or is_proper(seat, f"place {first}", second * DOLLAR)
    elif dollars not in ONE_ROLL_TOTALS:
        in_doubt = False
    elif second in POINTS:
        in_doubt = not is_proper(seat, f"place {second}", dollars * DOLLAR)
    else:
        in_doubt = len(call.bets.targets) > 1  # '2 3 11 12'
    if in_doubt:
        raise Question(f"Is {first} the amount, or a bet? Mark the amount, as in '${dollars}'.")


def _with_last_number_read(call: Call, seat: Seat, standing: Targets) -> Call:
    """Decide whether the number that ends 'hard 6 5' or 'press 6 8' is the amount or one more bet."""
    assert call.bets
    dollars = number_of(call.amount)
    if not dollars:
        return call
    as_bets = replace(call, bets=call.bets_if_no_amount, amount="", amount_touches_bets=False)
    if as_bets.bets and (as_bets.bets.excepted or not isinstance(as_bets.bets.targets[-1], OnNumber)):
        return as_bets  # the number ends a name, as in 'hop 3 4', or a list of exceptions
    could_be_a_bet = _could_be_a_bet(call, dollars, seat)
    if call.verb is Verb.PRESS:
        names = standing.named(call.bets)
        is_a_proper_press = call.bets.is_group or all(
            is_proper(seat, name, dollars * DOLLAR) for name in names
        )
        if could_be_a_bet and not is_a_proper_press:
            return as_bets
        if not is_a_proper_press:
            bets = listed(map(spoken, names))
            raise Question(f"Press {bets} by ${dollars}? Say 'by ${dollars}', or say how many units.")
    if could_be_a_bet:
        raise Question(f"Is {dollars} the amount, or a bet? Write '${dollars}', or join bets with 'and'.")
    if _is_its_own_number(call.bets.targets[-1], dollars):
        raise Question(f"Is {dollars} the amount, or part of the name? Mark the amount, as in '${dollars}'.")
    return call


def _is_its_own_number(target: Target, number: int) -> bool:
    """Say whether the number may only say a nickname over again, as in 'yo eleven'."""
    if isinstance(target, Crowd | OnNumber) or len(target) > 1:
        return False
    bet = every_bet()[target[0]]
    return bet.number == number or winning_totals(bet) == [number]


def _could_be_a_bet(call: Call, number: int, seat: Seat) -> bool:
    """Say whether this table has a bet that the last number of the call could name."""
    if not call.bets_if_no_amount:
        return False
    *others, last = call.bets_if_no_amount.targets
    assert isinstance(last, OnNumber)
    kind = "place" if last.kind in ("", ODDS_ON) else last.kind
    if f"{kind} {number}" in seat.tables.compiled.rows:
        return True
    if last.kind or number not in ONE_ROLL_TOTALS:
        return False
    before = others[-1]
    follows_another = isinstance(before, OnNumber) and number_of(before.word) in ONE_ROLL_TOTALS
    return follows_another or bool(seat.stake(ONE_ROLL_TOTALS[number]))
