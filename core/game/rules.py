"""These are the rules of one game. Everything else in the program derives from `event_of`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cache, lru_cache

from core.game.dice import FAIR, TOTALS, Dice, Roll, Shooter, given_roll, shooter_of
from core.text.errors import InputError


class Event(Enum):
    """An event is what a roll means for the game."""

    NATURAL = "natural"
    CRAPS = "craps"
    POINT_SET = "point set"
    POINT_MADE = "point made"
    SEVEN_OUT = "seven-out"
    OTHER = "other"

    @property
    def wins(self) -> bool:
        """This is true if the event wins the game for the shooter."""
        return self in (Event.NATURAL, Event.POINT_MADE)

    @property
    def loses(self) -> bool:
        """This is true if the event loses the game for the shooter."""
        return self in (Event.CRAPS, Event.SEVEN_OUT)

    @property
    def decides(self) -> bool:
        """This is true if the event ends the game."""
        return self.wins or self.loses

    @property
    def meaning(self) -> str:
        """This is the event's name as the user sees it, such as 'Point made'."""
        return "No decision" if self is Event.OTHER else self.value.capitalize()


def event_of(point: int | None, total: int, *, crapless: bool = False) -> Event:
    """Return what a total means with this point on. A point of None is the come-out."""
    if point is not None:
        if total == point:
            return Event.POINT_MADE
        return Event.SEVEN_OUT if total == 7 else Event.OTHER
    if total == 7 or (total == 11 and not crapless):
        return Event.NATURAL
    if total in (2, 3, 12) and not crapless:
        return Event.CRAPS
    return Event.POINT_SET


def point_after(point: int | None, total: int, *, crapless: bool = False) -> int | None:
    """Return the point for the next roll, or None if that roll is a come-out."""
    event = event_of(point, total, crapless=crapless)
    if event is Event.POINT_SET:
        return total
    return None if event.decides else point


@cache
def points(*, crapless: bool = False) -> tuple[int, ...]:
    """Return the totals that can become the point."""
    return tuple(t for t in TOTALS if event_of(None, t, crapless=crapless) is Event.POINT_SET)


POINTS = points()


@lru_cache(256)
def chance_of_winning(point: int | None = None, dice: Dice = FAIR) -> Fraction:
    """Return the exact chance of winning with this point on, or from the come-out for None.

    A roll that decides nothing leaves the game as it was, so the chance is taken among the other rolls.
    """
    won = again = Fraction(0)
    for total in TOTALS:
        event = event_of(point, total)
        if event.wins:
            won += dice.chance(total, point)
        elif event is Event.POINT_SET and dice.chance(total):
            won += dice.chance(total, point) * chance_of_winning(total, dice)
        elif event is Event.OTHER:
            again += dice.chance(total, point)
    if not won:  # dice that are changed with a point on may never decide it
        return won
    return won / (1 - again)


@dataclass(frozen=True)
class GameRoll:
    """This records one roll of a game and what it meant. `point` is the point before the roll."""

    dice: Roll
    point: int | None
    event: Event

    @property
    def total(self) -> int:
        """This is the sum of the two dice."""
        return self.dice.total


class Game:
    """A game runs from the come-out to a win or a loss, one call of `roll` at a time."""

    def __init__(
        self, *, seed: int | None = None, dice: Dice | Shooter | Iterable[Roll] | None = None
    ) -> None:
        self._shooter = shooter_of(seed, dice)
        self._rolls: list[GameRoll] = []
        self.point: int | None = None

    @property
    def rolls(self) -> tuple[GameRoll, ...]:
        """These are the rolls of this game so far, oldest first."""
        return tuple(self._rolls)

    @property
    def over(self) -> bool:
        """This is true once the game is won or lost."""
        return bool(self._rolls) and self._rolls[-1].event.decides

    @property
    def won(self) -> bool | None:
        """This is True or False once the game is over, and None until then."""
        return self._rolls[-1].event.wins if self.over else None

    @property
    def chance(self) -> Fraction:
        """This is the exact chance of winning from here, which is 1 or 0 once the game is over."""
        return Fraction(bool(self.won)) if self.over else chance_of_winning(self.point, self._shooter.dice)

    def roll(self, die1: int | None = None, die2: int | None = None) -> GameRoll:
        """Play a roll with these two faces, or a random roll if none are given."""
        if self.over:
            raise InputError("This game is over. Start a new Game to play again.")
        dice = given_roll(die1, die2) or self._shooter.throw(self.point)
        roll = GameRoll(dice, self.point, event_of(self.point, dice.total))
        self._rolls.append(roll)
        self.point = point_after(self.point, dice.total)
        return roll


@dataclass(frozen=True)
class Score:
    """A score counts the games won and lost, at $1 each."""

    wins: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        """This is the number of finished games."""
        return self.wins + self.losses

    @property
    def net_cents(self) -> int:
        """This is the money won less the money lost."""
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
    """A scorecard is a score that also knows how many of its games used unfair dice, and which dice."""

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
