"""State the rules of a game of craps as a value, so that a variant is played and solved by the same code."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any

from core.game.dice import FAIR, LONGEST_WAIT, SIDES, Dice, Roll, rolls_of
from core.text.errors import InputError, did_you_mean, quoted
from core.text.formatting import listed
from core.text.parsing import parse_count

FEWEST_SIDES = 2
MOST_SIDES = 20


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
        """True if the event wins the game for the shooter."""
        return self in (Event.NATURAL, Event.POINT_MADE)

    @property
    def loses(self) -> bool:
        """True if the event loses the game for the shooter."""
        return self in (Event.CRAPS, Event.SEVEN_OUT)

    @property
    def decides(self) -> bool:
        """True if the event ends the game."""
        return self.wins or self.loses

    @property
    def meaning(self) -> str:
        """The event's name as the user sees it, such as 'Point made'."""
        return "No decision" if self is Event.OTHER else self.value.capitalize()


def _sides_of(typed: object) -> int:
    return parse_count(typed, "number of sides", MOST_SIDES, least=FEWEST_SIDES)


def _total_of(typed: object, what: str) -> int:
    return parse_count(typed, what, 2 * MOST_SIDES, least=2)


def _totals_of(typed: object, what: str) -> tuple[int, ...]:
    """Read totals from a list, one number, or text such as '7,11', '7 or 11' or 'none'. They are sorted."""
    parts: Iterable[object]
    if isinstance(typed, str):
        text = typed.strip(" []()").lower()
        if text == "none":
            return ()
        parts = re.sub(r"[,;]|\b(?:and|or)\b", " ", text).split()
        if not parts:
            raise InputError(f"Give each {what}, such as 7,11, or the word none.")
    elif isinstance(typed, Iterable):
        parts = typed
    else:
        parts = [typed]
    return tuple(sorted({_total_of(part, what) for part in parts}))


@dataclass(frozen=True)
class GameRules:
    """The rules of one game, played with two dice. `GameRules()` is the usual game.

    A first roll in `wins_on` wins, one in `loses_on` loses, and any other is the point. The game is then won
    if the point comes again before the total `out`. Rules that contradict themselves raise an InputError.
    """

    sides: int = SIDES
    wins_on: tuple[int, ...] = (7, 11)
    loses_on: tuple[int, ...] = (2, 3, 12)
    out: int = 7

    def __post_init__(self) -> None:
        # The values are tidied, so that the same game is equal however it was written.
        object.__setattr__(self, "sides", _sides_of(self.sides))
        object.__setattr__(self, "wins_on", _totals_of(self.wins_on, "total that wins"))
        object.__setattr__(self, "loses_on", _totals_of(self.loses_on, "total that loses"))
        object.__setattr__(self, "out", _total_of(self.out, "out"))
        self._check()

    def _check(self) -> None:
        """Refuse a total that the dice cannot throw, or one that would both win and lose."""
        reach = f"Two {self.sides}-sided dice throw 2 to {self.totals[-1]}"
        for verb, totals in (("win", self.wins_on), ("lose", self.loses_on)):
            for total in totals:
                if total not in self.totals:
                    raise InputError(f"{reach}, so the game cannot {verb} on {total}.")
        if self.out not in self.totals:
            raise InputError(
                f"{reach}, so the out, {self.out}, would never come and no point could be lost. "
                "Choose an out that they can throw."
            )
        for total in self.wins_on:
            if total in self.loses_on:
                raise InputError(f"A first roll of {total} cannot both win and lose.")
        if self.out in self.points:
            raise InputError(
                f"{self.out} is the out, so it cannot be a point too: the next {self.out} would both win and "
                f"lose. Make {self.out} win or lose on the first roll, or choose another out."
            )

    @property
    def is_usual(self) -> bool:
        """True of the game that casinos play."""
        return self == USUAL

    @property
    def faces(self) -> range:
        """The faces of one die."""
        return range(1, self.sides + 1)

    @property
    def totals(self) -> range:
        """The totals that the two dice can throw."""
        return range(2, 2 * self.sides + 1)

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """All the pairs of faces, in order."""
        return rolls_of(self.sides)

    @cached_property
    def points(self) -> tuple[int, ...]:
        """The totals that can become the point."""
        return tuple(total for total in self.totals if self.event_of(None, total) is Event.POINT_SET)

    def event_of(self, point: int | None, total: int) -> Event:
        """Return what a total means with this point on. A point of None is the come-out."""
        if point is not None:
            if total == point:
                return Event.POINT_MADE
            return Event.SEVEN_OUT if total == self.out else Event.OTHER
        if total in self.wins_on:
            return Event.NATURAL
        if total in self.loses_on:
            return Event.CRAPS
        return Event.POINT_SET

    def point_after(self, point: int | None, total: int) -> int | None:
        """Return the point for the next roll, or None if that roll is a come-out."""
        event = self.event_of(point, total)
        if event is Event.POINT_SET:
            return total
        return None if event.decides else point

    def ways(self, total: int) -> int:
        """Return the number of rolls that make a total."""
        commonest = self.sides + 1
        return max(0, self.sides - abs(total - commonest))

    def chance(self, total: int, point: int | None = None, dice: Dice = FAIR) -> Fraction:
        """Return the chance of a total with this point on, or on the come-out for None."""
        if dice.fair:
            return Fraction(self.ways(total), self.sides**2)
        _check_sides(self, dice)
        return dice.chance(total, point)

    @property
    def title(self) -> str:
        """The game as a sentence names it. For any but the usual game, it gives all the rules."""
        if self.is_usual:
            return "the usual game"
        dice = "" if self.sides == SIDES else f" with {self.sides}-sided dice"
        wins = listed(self.wins_on or ["no first roll"])
        loses = listed(self.loses_on or ["no first roll"])
        return f"a game{dice} that wins on {wins}, loses on {loses}, and with a point is out on {self.out}"

    def as_json(self) -> dict[str, Any]:
        """Return all that `of_json` needs to make these rules again."""
        return {
            "sides": self.sides,
            "wins_on": list(self.wins_on),
            "loses_on": list(self.loses_on),
            "out": self.out,
        }

    @classmethod
    def of_json(cls, record: Mapping[str, Any] | None) -> "GameRules":
        """Make rules from what `as_json` returned, checking them. No record means the usual game."""
        if record is None:
            return USUAL
        return cls(record["sides"], record["wins_on"], record["loses_on"], record["out"])


USUAL = GameRules()
CRAPLESS = GameRules(wins_on=(7,), loses_on=())


def game_rules_of(
    sides: object = None, wins_on: object = None, loses_on: object = None, out: object = None
) -> GameRules:
    """Make rules from typed values. What is not given is as in the usual game.

    A usual total gives way to what is given: if 11 is said to lose, it no longer wins. It is also left out
    if the dice cannot throw it.
    """
    side_count = USUAL.sides if sides is None else _sides_of(sides)
    wins = () if wins_on is None else _totals_of(wins_on, "total that wins")
    loses = () if loses_on is None else _totals_of(loses_on, "total that loses")
    unclaimed = set(range(2, 2 * side_count + 1)) - set(wins) - set(loses)
    if wins_on is None:
        wins = tuple(unclaimed.intersection(USUAL.wins_on))
    if loses_on is None:
        loses = tuple(unclaimed.intersection(USUAL.loses_on))
    return GameRules(side_count, wins, loses, USUAL.out if out is None else _total_of(out, "out"))


def checked_game(game: object) -> GameRules:
    """Check a caller's `game`: a GameRules, a mapping of its fields, or None for the usual game."""
    if game is None:
        return USUAL
    if isinstance(game, GameRules):
        return game
    if not isinstance(game, Mapping):
        raise InputError(f"The game must be a GameRules or a mapping of its fields, not {quoted(game)}.")
    known = [field.name for field in fields(GameRules)]
    for name in game:
        if name not in known:
            raise InputError(
                f"A game has {listed(known)}, but no {quoted(name)}.{did_you_mean(str(name), known)}"
            )
    return game_rules_of(**game)


def _check_sides(game: GameRules, dice: Dice) -> None:
    if not dice.fair and game.sides != SIDES:
        raise InputError(f"Loaded dice have six sides, and this game is played with {game.sides}-sided dice.")


def check_dice(game: GameRules, dice: Dice) -> None:
    """Refuse loaded dice that have the wrong number of sides, or that can set a point and never decide it."""
    _check_sides(game, dice)
    for point in game.points:
        decided = game.chance(point, point, dice) + game.chance(game.out, point, dice)
        if game.chance(point, None, dice) > decided * LONGEST_WAIT:
            raise InputError(
                f"With these dice the game could go on for ever: with a point of {point}, "
                f"neither it nor the out, {game.out}, would come."
            )
