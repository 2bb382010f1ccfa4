"""Work out the stakes that the amount in a call comes to. Money is in cents."""

from collections.abc import Sequence

from core.stats.arithmetic import rounded_up
from core.table.calls.call import Call, EachOrTotal, Question, Verb
from core.table.calls.words import number_of
from core.table.definition import Bet, share_of
from core.table.names import IllegalBet
from core.table.seat import Seat
from core.text.errors import InputError
from core.text.formatting import DOLLAR, counted, listed, money
from core.text.parsing import parse_count, parse_dollars

_MOST_UNITS = 1000
_LEAST_UNIT = 5 * DOLLAR  # outside the centre


def dealers_unit(bet: Bet) -> int:
    """Return what 'one unit' adds: $5, or $6 on the 6 and 8, or $1 in the centre."""
    if bet.from_a_dollar and not bet.backs:
        return DOLLAR
    return rounded_up(_LEAST_UNIT, share_of(bet))


def is_proper(seat: Seat, name: str, cents: int) -> bool:
    """Say whether an amount is a whole number of the bet's shares, such as $6 on the 6."""
    return cents % share_of(seat.definition(name)) == 0


def least_stake(seat: Seat, name: str) -> int:
    """Return the bet's minimum, made proper on a place bet."""
    return rounded_up(seat.minimum(name), share_of(seat.definition(name)))


def total_step(seat: Seat, names: Sequence[str]) -> int:
    """Return the total that gives each of these bets one share, such as $22 inside."""
    return sum(share_of(seat.definition(name)) for name in names)


def least_total(seat: Seat, names: Sequence[str]) -> int:
    """Return the least total whose equal shares bring every one of these bets up to its minimum."""
    shares = max(least_stake(seat, name) // share_of(seat.definition(name)) for name in names)
    return shares * total_step(seat, names)


def shared(seat: Seat, call: Call, names: Sequence[str]) -> dict[str, int]:
    """Return each bet's part of the call's amount or units, or ask if there are two ways to share it."""
    if not names:
        raise IllegalBet("That leaves no bet to make.")
    if call.units:
        count = parse_count(call.units, "number of units", _MOST_UNITS)
        if call.sharing == "total" and len(names) > 1:
            raise InputError("Units go on each bet. For a total, say it in dollars.")
        return {name: count * dealers_unit(seat.definition(name)) for name in names}
    cents = parse_dollars(str(number_of(call.amount) or call.amount), "stake", 1)
    if _is_a_change(call) and number_of(call.amount):
        _check_not_units(seat, names, cents)
    sharing = call.stated_sharing
    if sharing == "each" or (len(names) == 1 and not (call.bets and call.bets.is_one_group)):
        return dict.fromkeys(names, cents)
    total = _split(seat, call, names, cents)
    if sharing == "total" or not _fits_each(seat, call, names, cents):
        if not total:
            raise _does_not_split(seat, call, names, cents)
        return total
    if total:
        raise EachOrTotal(f"Is that {money(cents)} on each, or {money(cents)} in all? Say 'each' or 'total'.")
    if call.bets and call.bets.is_group and len(call.bets.targets) > 1:
        raise EachOrTotal(f"Is that {money(cents)} on each of {len(names)} bets? If so, say 'each'.")
    return dict.fromkeys(names, cents)


def _is_a_change(call: Call) -> bool:
    """Say whether the amount is added to stakes or taken from them, and so need not reach their minimums."""
    return call.verb in (Verb.ADD, Verb.PRESS, Verb.REGRESS)


def _check_not_units(seat: Seat, names: Sequence[str], cents: int) -> None:
    """Ask what the 'two' of 'press the 6 up two' counts, since hardly anyone presses a 6 by $2."""
    if cents < _LEAST_UNIT and not all(seat.definition(name).from_a_dollar for name in names):
        raise Question(f"Dollars or units? Say '{money(cents)}' or '{counted(cents // DOLLAR, 'unit')}'.")


def _fits_each(seat: Seat, call: Call, names: Sequence[str], cents: int) -> bool:
    """Say whether the whole amount would be a proper stake on every one of these bets."""
    reaches_minimums = _is_a_change(call) or all(cents >= seat.minimum(name) for name in names)
    return reaches_minimums and all(is_proper(seat, name, cents) for name in names)


def _split(seat: Seat, call: Call, names: Sequence[str], cents: int) -> dict[str, int]:
    """Share a total equally among the bets at proper stakes. Return no stakes if it does not fit them."""
    choices = [names]
    if call.bets and seat.point and call.bets.is_group and call.bets.is_numbers:
        # A group's total may leave out the point, unless the player has a bet there.
        choices.append([n for n in names if seat.stake(n) or seat.definition(n).number != seat.point])
    for bets in filter(None, choices):
        step = total_step(seat, bets)
        if cents % step == 0 and (_is_a_change(call) or cents >= least_total(seat, bets)):
            return {name: cents // step * share_of(seat.definition(name)) for name in bets}
    return {}


def _does_not_split(seat: Seat, call: Call, names: Sequence[str], cents: int) -> IllegalBet:
    """Return the refusal of a total, which names the nearest totals that fit."""
    step = total_step(seat, names)
    least = step if _is_a_change(call) else least_total(seat, names)
    below = cents // step * step
    near = listed(map(money, sorted({max(least, below), max(least, below + step)})), "or")
    advice = f"Try {near}." if call.stated_sharing else f"Try {near} total, or say 'each'."
    return IllegalBet(f"{money(cents)} does not split into proper stakes there. {advice}")
