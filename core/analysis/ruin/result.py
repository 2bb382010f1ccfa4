"""The terms of a gambler's ruin, and what its gamblers came to."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from core.analysis.ruin.exact import ExactRuin, exact_ruin, variance_of_games
from core.game.dice import FAIR, Dice
from core.game.game_rules import USUAL, GameRules, check_dice
from core.game.rules import chance_of_winning
from core.stats.estimates import Z95, Estimate, wilson
from core.text.errors import InputError
from core.text.formatting import DOLLAR, money
from core.text.parsing import parse_count, parse_dollars

BET = DOLLAR  # on every game
HIGHEST_GOAL = 10_000  # dollars
MOST_GAMBLERS = 100_000
MOST_GAMES = 10**9  # expected, of all the gamblers together


def parse_start(value: object) -> int:
    """Read the dollars that a gambler starts with, and return cents."""
    return parse_dollars(value, "money to start with", 1, HIGHEST_GOAL - 1)


def parse_goal(value: object) -> int:
    """Read the dollars at which a gambler stops, and return cents."""
    return parse_dollars(value, "money to stop at", 2, HIGHEST_GOAL)


def parse_gamblers(value: object) -> int:
    """Read a number of gamblers."""
    return parse_count(value, "number of gamblers", MOST_GAMBLERS)


@dataclass(frozen=True)
class RuinTerms:
    """All that it takes to get the same gamblers again. Terms past the limits are refused."""

    start: int  # cents
    goal: int  # cents
    gamblers: int
    seed: int
    dice: Dice = FAIR
    game: GameRules = USUAL

    def __post_init__(self) -> None:
        check_dice(self.game, self.dice)
        if self.goal <= self.start:
            raise InputError(f"The money to stop at must be more than the {money(self.start)} to start with.")
        games = self.gamblers * self.exact.mean_games
        if games > MOST_GAMES:
            most = int(MOST_GAMES / self.exact.mean_games)
            raise InputError(
                f"That is about {games:,.0f} games in all, and the limit is {MOST_GAMES:,}. "
                f"Ask for at most {most:,} gamblers."
            )

    @property
    def chance(self) -> Fraction:
        """The chance of winning one game."""
        return chance_of_winning(None, self.dice, self.game)

    @cached_property
    def exact(self) -> ExactRuin:
        """The chance of reaching the goal, and the mean number of games."""
        return exact_ruin(self.start // BET, self.goal // BET, self.chance)


class Gambler(NamedTuple):
    """How one gambler ended, and after how many games."""

    reached_goal: bool
    games: int


class MoneyPath(NamedTuple):
    """One gambler's money after some of the games, which include the start and the end."""

    games: list[int]
    cents: list[int]


@dataclass(frozen=True)
class Ruin:
    """The gamblers who have finished, with the paths of the first few."""

    terms: RuinTerms
    gamblers: tuple[Gambler, ...] = ()
    paths: tuple[MoneyPath, ...] = ()

    @property
    def seed(self) -> int:
        return self.terms.seed

    @property
    def dice(self) -> Dice:
        return self.terms.dice

    @property
    def game(self) -> GameRules:
        return self.terms.game

    @property
    def count(self) -> int:
        """The number of gamblers who have finished."""
        return len(self.gamblers)

    @property
    def stopped(self) -> bool:
        """True if there are fewer gamblers than were asked for."""
        return self.count < self.terms.gamblers

    @cached_property
    def reached(self) -> int:
        """The number of gamblers who reached the goal."""
        return sum(gambler.reached_goal for gambler in self.gamblers)

    @property
    def share(self) -> Estimate:
        """The share of gamblers who reached the goal, with its 95% interval."""
        return wilson(self.reached, self.count)

    @cached_property
    def mean_games(self) -> float:
        """The mean number of games that a gambler played."""
        return sum(gambler.games for gambler in self.gamblers) / self.count

    @cached_property
    def mean_games_interval(self) -> tuple[float, float]:
        """The 95% interval of the mean number of games.

        It uses the exact variance. A rare gambler can last so long that the sample's own is far too small.
        """
        terms = self.terms
        variance = variance_of_games(terms.start // BET, terms.goal // BET, terms.chance)
        margin = Z95 * math.sqrt(variance / self.count)
        return max(1, self.mean_games - margin), self.mean_games + margin
