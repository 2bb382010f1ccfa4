"""Play one game by its rules, find its exact chance, and keep the score.

`event_of`, `point_after` and `points` are the casino's game. Any other is asked through its `GameRules`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from core.game.dice import FAIR, Dice, Roll, Shooter, given_roll, shooter_of
from core.game.game_rules import CRAPLESS, USUAL, GameRules, check_dice, checked_game
from core.game.game_rules import Event as Event
from core.text.errors import InputError


def event_of(point: int | None, total: int, *, crapless: bool = False) -> Event:
    """Return what a total means at a casino with this point on. A point of None is the come-out."""
    return (CRAPLESS if crapless else USUAL).event_of(point, total)


def point_after(point: int | None, total: int, *, crapless: bool = False) -> int | None:
    """Return the point for the next roll at a casino, or None if that roll is a come-out."""
    return (CRAPLESS if crapless else USUAL).point_after(point, total)


def points(*, crapless: bool = False) -> tuple[int, ...]:
    """Return the totals that can become the point at a casino."""
    return (CRAPLESS if crapless else USUAL).points


POINTS = points()


@lru_cache(256)
def chance_of_winning(point: int | None = None, dice: Dice = FAIR, game: GameRules = USUAL) -> Fraction:
    """Return the exact chance of winning with this point on, or from the come-out for None.

    A roll that decides nothing leaves the game as it was, so the chance is taken among the other rolls.
    """
    won = again = Fraction(0)
    for total in game.totals:
        event = game.event_of(point, total)
        chance = game.chance(total, point, dice)
        if event.wins:
            won += chance
        elif event is Event.POINT_SET and chance:
            won += chance * chance_of_winning(total, dice, game)
        elif event is Event.OTHER:
            again += chance
    if not won:  # dice that are changed with a point on may never decide it
        return won
    return won / (1 - again)


@dataclass(frozen=True)
class GameRoll:
    """One roll of a game and what it meant. `point` is the point before the roll."""

    dice: Roll
    point: int | None
    event: Event
    rules: GameRules = field(default=USUAL, repr=False)

    @property
    def total(self) -> int:
        """The sum of the two dice."""
        return self.dice.total


class Game:
    """A game runs from the come-out to a win or a loss, one call of `roll` at a time.

    `game` changes the rules. It is a `GameRules` or a mapping of its fields, and is kept as `rules`.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        dice: Dice | Shooter | Iterable[Roll] | None = None,
        game: GameRules | Mapping[str, object] | None = None,
    ) -> None:
        self.rules = checked_game(game)
        self._shooter = shooter_of(seed, dice)
        if not self._shooter.dice.fair:
            check_dice(self.rules, self._shooter.dice)
        self._rolls: list[GameRoll] = []
        self.point: int | None = None

    @property
    def rolls(self) -> tuple[GameRoll, ...]:
        """The rolls of this game so far, oldest first."""
        return tuple(self._rolls)

    @property
    def over(self) -> bool:
        """True once the game is won or lost."""
        return bool(self._rolls) and self._rolls[-1].event.decides

    @property
    def won(self) -> bool | None:
        """True or False once the game is over, and None until then."""
        return self._rolls[-1].event.wins if self.over else None

    @property
    def chance(self) -> Fraction:
        """The exact chance of winning from here, which is 1 or 0 once the game is over."""
        if self.over:
            return Fraction(bool(self.won))
        return chance_of_winning(self.point, self._shooter.dice, self.rules)

    def roll(self, die1: int | None = None, die2: int | None = None) -> GameRoll:
        """Play a roll with these two faces, or a random roll if none are given."""
        if self.over:
            raise InputError("This game is over. Start a new Game to play again.")
        sides = self.rules.sides
        dice = given_roll(die1, die2, sides) or self._shooter.throw(self.point, sides)
        if max(dice) > sides:
            raise InputError(f"Two {sides}-sided dice cannot throw {dice}.")
        roll = GameRoll(dice, self.point, self.rules.event_of(self.point, dice.total), self.rules)
        self._rolls.append(roll)
        self.point = self.rules.point_after(self.point, dice.total)
        return roll


@dataclass(frozen=True)
class Score:
    """A score counts the games won and lost, at $1 each."""

    wins: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        """The number of finished games."""
        return self.wins + self.losses

    @property
    def net_cents(self) -> int:
        """The money won less the money lost."""
        return 100 * (self.wins - self.losses)

    def __add__(self, other: "Score") -> "Score":
        return Score(self.wins + other.wins, self.losses + other.losses)

    def after(self, game: Game) -> "Score":
        """Return the score with this game counted, if it is over."""
        if not game.over:
            return self
        if game.won:
            return Score(self.wins + 1, self.losses)
        return Score(self.wins, self.losses + 1)


@dataclass(frozen=True)
class Scorecard:
    """A scorecard is a score that also knows how many of its games were unfair, and in what way.

    A game is unfair if it used loaded dice, chosen rolls, or other rules than the usual ones.
    """

    score: Score = field(default_factory=Score)
    unfair_games: int = 0
    unfair_dice: tuple[str, ...] = ()  # each in words, once

    def __add__(self, other: "Scorecard") -> "Scorecard":
        unfair_dice = tuple(dict.fromkeys(self.unfair_dice + other.unfair_dice))
        return Scorecard(self.score + other.score, self.unfair_games + other.unfair_games, unfair_dice)

    def after(self, game: Game, unfair_dice: Sequence[str]) -> "Scorecard":
        """Count this game if it is over. One unfair roll is enough to make it an unfair game."""
        if not game.over:
            return self
        return self + Scorecard(Score().after(game), 1 if unfair_dice else 0, tuple(unfair_dice))
