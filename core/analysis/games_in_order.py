"""Play many games at once, roll by roll, and keep the order in which they were won and lost."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.game.dice import Dice
from core.game.game_rules import GameRules
from core.game.rules import Event
from core.stats.arrays import Array

_DRAWS = 2**32  # a roll is a random number below this


class _Share(NamedTuple):
    """A total comes when the random number is at least `start` and under `end`."""

    total: int
    event: Event
    start: int
    end: int


@lru_cache(256)
def _shares_that_matter(point: int | None, dice: Dice, game: GameRules) -> list[_Share]:
    """Return the share of each total that ends the game or sets a point."""
    shares = []
    below = Fraction(0)
    for total in game.totals:
        above = below + game.chance(total, point, dice)
        event = game.event_of(point, total)
        if event is not Event.OTHER:
            shares.append(_Share(total, event, int(below * _DRAWS), int(above * _DRAWS)))
        below = above
    return shares


def games_won(seed: np.random.SeedSequence, count: int, dice: Dice, game: GameRules) -> Array:
    """Play this many games, and return for each of them whether it was won."""
    bits = np.random.SFC64(seed)
    won = np.zeros(count, bool)
    # Each entry is a point, and the numbers of the games that are about to roll with it on.
    pending: list[tuple[int | None, Array]] = [(None, np.arange(count))]
    while pending:
        point, games = pending.pop()
        drawn = bits.random_raw((len(games) + 1) // 2).view(np.uint32)[: len(games)].astype(np.int64)
        going_on = np.ones(len(games), bool)
        for total, event, start, end in _shares_that_matter(point, dice, game):
            came = (drawn >= start) & (drawn < end)
            going_on ^= came
            if event.wins:
                won[games.compress(came)] = True
            elif event is Event.POINT_SET and came.any():
                pending.append((total, games.compress(came)))
        if going_on.any():
            pending.append((point, games.compress(going_on)))
    return won
