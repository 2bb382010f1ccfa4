"""An exact chance is written as a fraction under its percentage, if the fraction is short enough to read."""

from fractions import Fraction

from core.game.dice import Dice

_LARGEST_DENOMINATOR = 10**8


def exact_words(chance: Fraction, dice: Dice) -> str:
    """Return a line such as 'Exactly 244 in 495'."""
    if chance.denominator <= _LARGEST_DENOMINATOR:
        return f"Exactly {chance.numerator:,} in {chance.denominator:,}"
    return "Exact, then rounded" if dice.fair else "With these loaded dice"
