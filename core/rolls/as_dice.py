"""Make loaded dice that roll each number as often as a log did."""

from collections import Counter
from fractions import Fraction

from core.game.dice import ROLLS, WAYS, Dice, Roll
from core.rolls.log import TOTAL_ONLY, Log
from core.stats.estimates import wilson
from core.text.formatting import counted


def dice_of(log: Log, *, point_only: bool = False) -> Dice:
    """Return dice weighted by the log's counts. With `point_only`, they are loaded only while a point is on.

    People do not keep track of which die is which, so 2-4 and 4-2 share their counts equally. A roll that was
    logged only as a total is shared among the ways to make it.
    """
    counts = Counter(log.rolls)
    weights = [
        Fraction(counts[roll.code] + counts[Roll(roll.die2, roll.die1).code], 2)
        + Fraction(counts[TOTAL_ONLY + roll.total], WAYS[roll.total])
        for roll in ROLLS
    ]
    return Dice.weighted(weights, f"as in a log of {counted(len(log), 'roll')}", point_only=point_only)


def how_little_it_shows(log: Log) -> str:
    """Return a warning for anyone who takes a log's frequencies for the dice's own."""
    _, low, high = wilson(log.totals.count(7), len(log))
    spread = f"{1 / high:.1f} to {1 / low:.1f}" if low else f"{1 / high:.1f} or more"
    return (
        f"A log of {counted(len(log), 'roll')} shows little of the dice behind it: "
        f"they could throw a 7 once in anything from {spread} rolls (95%). "
        "Fair dice give an uneven log too, and figures made from it take that luck for skill."
    )
