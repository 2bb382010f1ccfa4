"""What a run of many games came to."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from core.analysis.tally import Tally
from core.game.dice import FAIR, Dice
from core.game.game_rules import USUAL, GameRules
from core.game.rules import chance_of_winning
from core.stats.estimates import Z95, Estimate, wilson

_FEWEST_GAMES_FOR_A_MEAN = 100  # lengths are skewed, so the usual interval fails on fewer


def mean_length(lengths: Mapping[int, int]) -> Estimate | None:
    """Return the mean rolls of games that are counted by length, or None if too few for an interval."""
    games = sum(lengths.values())
    if games < _FEWEST_GAMES_FOR_A_MEAN:
        return None
    mean = sum(rolls * count for rolls, count in lengths.items()) / games
    squares = sum(count * (rolls - mean) ** 2 for rolls, count in lengths.items())
    margin = Z95 * math.sqrt(squares / (games - 1) / games)
    return Estimate(mean, mean - margin, mean + margin)


@dataclass(frozen=True)
class Analysis:
    """The result of a run of games at $1 each, as far as it has got.

    `asked` is the number of games that were asked for. A run that ends with fewer was stopped.

    A run that was stored by release 1.2.0 or earlier has no `seed`, since its number gives other games now.
    That number is its `retired_seed`, which only tells it from other stored runs, and is never shown.
    """

    seed: int | None
    asked: int
    tally: Tally = field(default_factory=Tally, repr=False)
    trace: tuple[tuple[int, int], ...] = field(default=(), repr=False)  # (games, wins) along the way
    dice: Dice = FAIR
    game: GameRules = USUAL
    retired_seed: int | None = field(default=None, repr=False)

    @property
    def chance(self) -> Fraction:
        """The exact chance of winning this game with these dice."""
        return chance_of_winning(None, self.dice, self.game)

    @property
    def expected_average(self) -> Fraction:
        """The dollars that a game at $1 gains in the long run."""
        return 2 * self.chance - 1

    @property
    def expected_net(self) -> Fraction:
        """The dollars that a run of this length gains on average."""
        return self.expected_average * self.games

    @property
    def games(self) -> int:
        """The number of games played so far."""
        return self.tally.games

    @property
    def wins(self) -> int:
        """The number of games won."""
        return self.tally.wins

    @property
    def losses(self) -> int:
        """The number of games lost."""
        return self.games - self.wins

    @property
    def stopped(self) -> bool:
        """True if the run has fewer games than were asked for."""
        return self.games < self.asked

    @property
    def win_percent(self) -> float:
        """The percentage of games won, from 0 to 100."""
        return 100 * self.wins / self.games

    @property
    def win_percent_interval(self) -> tuple[float, float]:
        """The low and high ends of the 95% interval around `win_percent`."""
        _, low, high = self.share.scaled(100)
        return low, high

    @property
    def net_dollars(self) -> int:
        """The dollars gained at $1 a game. A loss is negative."""
        return self.wins - self.losses

    @property
    def average_per_game(self) -> float:
        """The dollars gained in the average game. A loss is negative."""
        return self.net_dollars / self.games

    @property
    def rolls(self) -> int:
        """The number of rolls in all the games together."""
        return self.tally.totals.total()

    @property
    def totals(self) -> dict[int, int]:
        """The number of times that each total was rolled."""
        return {total: self.tally.totals[total] for total in self.game.totals}

    @property
    def lengths(self) -> dict[int, int]:
        """The number of games of each length, keyed by the rolls that they took."""
        return dict(sorted(self.tally.lengths.items()))

    @property
    def outcomes_by_length(self) -> dict[int, tuple[int, int]] | None:
        """The games won and lost of each length, or None for an older run that did not count them."""
        if self.retired_seed is not None:
            return None
        wins = self.tally.wins_by_length
        return {rolls: (wins[rolls], games - wins[rolls]) for rolls, games in self.lengths.items()}

    @property
    def share(self) -> Estimate:
        """The share of games won, from 0 to 1, with its 95% interval."""
        return wilson(self.wins, self.games)

    @property
    def average(self) -> Estimate:
        """The dollars gained in the average game, with their 95% interval."""
        return self.share.scaled(2, -1)._replace(value=self.average_per_game)

    @property
    def net(self) -> Estimate:
        """The dollars gained in all, with their 95% interval."""
        return self.average.scaled(self.games)._replace(value=self.net_dollars)

    @property
    def mean_rolls(self) -> Estimate | None:
        """The rolls in the average game with their 95% interval, or None if the run is too short for one."""
        return mean_length(self.lengths)

    def __repr__(self) -> str:
        counts = f"games={self.games}, wins={self.wins}, losses={self.losses}, seed={self.seed}"
        if self.game.is_usual:
            return f"Analysis({counts})"
        return f"Analysis({counts}, game={self.game})"
