"""Work out the stake after a press that is paid for by a win, for dealer calls and systems alike.

Money is in cents, as integers or as NumPy arrays. `step` is the size of a proper stake, such as $6 on the 6.
"""

from typing import TypeVar

from core.stats.arithmetic import rounded_up
from core.stats.arrays import Array

Cents = TypeVar("Cents", int, Array)


def power_press(stake: Cents, payout: Cents, step: Cents | int) -> Cents:
    """Return the stake and the whole payout together, rounded up to a proper stake."""
    return rounded_up(stake + payout, step)


def half_press(stake: Cents, payout: Cents, step: Cents | int) -> Cents:
    """Return the stake and half of the payout together, rounded down to a proper stake."""
    pressed: Cents = (stake + payout // 2) // step * step
    return pressed


def parlay(stake: Cents, payout: Cents, step: Cents | int) -> Cents:
    """Return the stake and the whole payout together, rounded down to a proper stake."""
    pressed: Cents = (stake + payout) // step * step
    return pressed
