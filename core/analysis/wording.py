"""How every result of Analyze writes a share won, and names its dice and its game."""

from fractions import Fraction

from core.game.dice import Dice
from core.game.game_rules import USUAL, GameRules
from core.report.kinds import Chance, Count


def decimals(games: int) -> int:
    """Return the decimals of a percentage that this many games can support: one, and two from a million.

    A hundred times the games make the interval ten times narrower, and so earn one more.
    """
    zeros = len(str(games)) - 1
    return max(1, zeros // 2 - 1)


def share_kind(games: int) -> Chance:
    """Return the kind of a share that is written no finer than a run of this many games can tell."""
    return Chance(decimals(games))


def rolls_kind(games: int) -> Count:
    """Return the kind of a mean of rolls that is written no finer than a run of this many games can tell."""
    return Count(decimals(games) + 1)


def share_words(share: float | Fraction, games: int) -> str:
    """Write a share as a percentage, no finer than a run of this many games can tell."""
    return share_kind(games).write(float(share))


def dice_words(dice: Dice) -> str:
    """Name the dice that made a result, for its heading."""
    return dice.warning or "Fair dice"


def terms_words(dice: Dice, game: GameRules = USUAL) -> str:
    """Name the dice and the game that made a result, for its heading."""
    return f"{dice_words(dice)}, in {game.title}"
