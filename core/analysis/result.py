"""What a run of many games came to."""

from dataclasses import dataclass, field
from fractions import Fraction

from core.analysis.tally import Tally
from core.dice import FAIR, TOTALS, Dice
from core.estimates import Estimate, wilson
from core.game import chance_of_winning


@dataclass(frozen=True)
class Analysis:
    """The games played so far. One that ends short of those asked for was stopped."""

    seed: int
    asked: int
    tally: Tally = field(default_factory=Tally, repr=False)
    trace: tuple[tuple[int, int], ...] = field(default=(), repr=False)  # (games, wins) along the way
    dice: Dice = FAIR

    @property
    def chance(self) -> Fraction:
        """The exact chance of winning a game with these dice."""
        return chance_of_winning(None, self.dice)

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def wins(self) -> int:
        return self.tally.wins

    @property
    def losses(self) -> int:
        return self.games - self.wins

    @property
    def stopped(self) -> bool:
        return self.games < self.asked

    @property
    def win_percent(self) -> float:
        return 100 * self.wins / self.games

    @property
    def win_percent_interval(self) -> tuple[float, float]:
        _, low, high = self.share.scaled(100)
        return low, high

    @property
    def net_dollars(self) -> int:
        return self.wins - self.losses

    @property
    def average_per_game(self) -> float:
        return self.net_dollars / self.games

    @property
    def rolls(self) -> int:
        return self.tally.totals.total()

    @property
    def totals(self) -> dict[int, int]:
        return {total: self.tally.totals[total] for total in TOTALS}

    @property
    def lengths(self) -> dict[int, int]:
        return dict(sorted(self.tally.lengths.items()))

    @property
    def share(self) -> Estimate:
        return wilson(self.wins, self.games)

    @property
    def average(self) -> Estimate:
        return self.share.scaled(2, -1)._replace(value=self.average_per_game)

    @property
    def net(self) -> Estimate:
        return self.average.scaled(self.games)._replace(value=self.net_dollars)

    def __repr__(self) -> str:
        return f"Analysis(games={self.games}, wins={self.wins}, losses={self.losses}, seed={self.seed})"
