"""The chips that a player buys, and the stake that one more or one fewer makes. Money is in cents."""

from core.stats.arithmetic import rounded_up
from core.table.definition import share_of
from core.table.seat import Seat
from core.text.formatting import DOLLAR

BUY_IN = 1000 * DOLLAR
CHIPS = tuple(dollars * DOLLAR for dollars in (1, 5, 25, 100, 500))


def stake_with_chip(seat: Seat, name: str, chip: int) -> int:
    """Return the stake with a chip more, rounded up to the minimum, and on a place bet to a proper stake."""
    step = share_of(seat.definition(name))
    return rounded_up(max(seat.stake(name) + _counts_as(chip, step), seat.minimum(name)), step)


def stake_without_chip(seat: Seat, name: str, chip: int) -> int:
    """Return the stake with a chip fewer, or 0 if that leaves less than the minimum."""
    step = share_of(seat.definition(name))
    left = (seat.stake(name) - _counts_as(chip, step)) // step * step
    return left if left >= seat.minimum(name) else 0


def _counts_as(chip: int, step: int) -> int:
    """Count each $5 of a chip as one proper stake of a place bet, so that a $25 chip is $30 on the 6."""
    return max(chip, chip // CHIPS[1] * step)
