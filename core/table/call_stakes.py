"""Work out the stakes that the amount in a call comes to. Money is in cents."""

from collections.abc import Sequence

from core.table.definition import Bet, share_of
from core.table.names import IllegalBet
from core.table.seat import Seat
from core.text.formatting import DOLLAR, listed, money


def rounded_up(cents: int, step: int) -> int:
    """Return the least multiple of the step that is at least this amount."""
    return -(-cents // step) * step


def dealers_unit(bet: Bet) -> int:
    """Return what 'one unit' adds: $5, or $6 on the 6 and 8, or $1 in the centre."""
    if bet.from_a_dollar and not bet.backs:
        return DOLLAR
    return rounded_up(5 * DOLLAR, share_of(bet))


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


def split(seat: Seat, cents: int, choices: Sequence[Sequence[str]], *, change: bool) -> dict[str, int]:
    """Share a total equally among the first of these lists of bets that it fits, or name totals that do.

    A `change` is added to stakes or taken from them, so it need not reach their minimums.
    """
    for names in choices:
        step = total_step(seat, names)
        if names and cents % step == 0 and (change or cents >= least_total(seat, names)):
            return {name: cents // step * share_of(seat.definition(name)) for name in names}
    step = total_step(seat, choices[0])
    least = step if change else least_total(seat, choices[0])
    below = cents // step * step
    near = sorted({max(least, below), max(least, below + step)})
    raise IllegalBet(
        f"{money(cents)} does not split into proper stakes there. Try {listed(map(money, near), 'or')}."
    )
