"""Simulate the gambler's ruin.

The gamblers take turns at one long series of games, and each begins where the one before ended. So a seed
gives the same first gamblers however many are asked for, and wherever the work is stopped.
"""

from collections.abc import Generator

import numpy as np

from core.analysis.games_in_order import games_won
from core.analysis.ruin.result import BET, Gambler, MoneyPath, Ruin, RuinTerms
from core.stats.arrays import Array

DRAWN = 30  # gamblers whose paths are kept
_CHUNK = 2**17  # games that are played in one go; changing it changes what a seed gives
_STREAM = 2  # keeps these dice apart from those of Many runs with the same seed
_MOST_POINTS = 600  # on one path
_WORTH_AN_UPDATE = 1.02  # the result is built anew only once it has this many times the gamblers


class _Walk:
    """Follows one gambler's money, game by game."""

    def __init__(self, terms: RuinTerms, drawn: bool) -> None:
        self._goal = terms.goal
        self.drawn = drawn
        self.cents = terms.start
        self.games = 0
        self._noted = [terms.start]  # the money after every `_stride` games
        self._stride = 1

    @property
    def over(self) -> bool:
        return self.cents in (0, self._goal)

    def play(self, gains: Array) -> int:
        """Take these games' gains until the money reaches either end, and return how many were used."""
        money = self.cents + gains.cumsum()
        ends = np.flatnonzero((money == 0) | (money == self._goal))
        if len(ends):
            money = money[: ends[0] + 1]
        if self.drawn:
            self._note(money)
        self.cents = int(money[-1])
        self.games += len(money)
        return len(money)

    def _note(self, money: Array) -> None:
        """Add to the path, and drop every other point whenever it grows too long to draw."""
        next_noted = len(self._noted) * self._stride
        self._noted += money[next_noted - self.games - 1 :: self._stride].tolist()
        while len(self._noted) > _MOST_POINTS:
            self._noted = self._noted[::2]
            self._stride *= 2

    def path(self) -> MoneyPath:
        games = list(range(0, self.games, self._stride))
        return MoneyPath([*games, self.games], [*self._noted[: len(games)], self.cents])


def _gains(terms: RuinTerms, chunk: int) -> Array:
    """Play one chunk of the series, and return the cents that each game won or lost."""
    seed = np.random.SeedSequence(terms.seed, spawn_key=(_STREAM, chunk))
    return np.where(games_won(seed, _CHUNK, terms.dice, terms.game), BET, -BET)


def gamblers_ruin(terms: RuinTerms) -> Generator[Ruin, None, Ruin]:
    """Play each gambler to the end, yielding those who have finished so far. Close the generator to stop."""
    gamblers: list[Gambler] = []
    paths: list[MoneyPath] = []
    latest = Ruin(terms)
    look_ahead = int(2 * terms.exact.mean_games) + 1  # games; most gamblers finish within this many
    walk = _Walk(terms, drawn=True)
    chunk = 0
    while len(gamblers) < terms.gamblers:
        if len(gamblers) > _WORTH_AN_UPDATE * latest.count:
            latest = Ruin(terms, tuple(gamblers), tuple(paths))
        yield latest
        gains = _gains(terms, chunk)
        chunk += 1
        while len(gains) and len(gamblers) < terms.gamblers:
            used = walk.play(gains[:look_ahead])
            gains = gains[used:]
            if walk.over:
                gamblers.append(Gambler(walk.cents == terms.goal, walk.games))
                if walk.drawn:
                    paths.append(walk.path())
                walk = _Walk(terms, drawn=len(paths) < DRAWN)
    latest = Ruin(terms, tuple(gamblers), tuple(paths))
    yield latest
    return latest
