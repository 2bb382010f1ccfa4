"""What a run of many games came to."""

from dataclasses import dataclass, field
from fractions import Fraction

from core.analysis.tally import Tally
from core.game.dice import FAIR, TOTALS, Dice
from core.game.rules import chance_of_winning
from core.stats.estimates import Estimate, wilson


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
    def expected_average(self) -> Fraction:
        """The dollars that a game at $1 gains in the long run."""
        return 2 * self.chance - 1

    @property
    def expected_net(self) -> Fraction:
        """The dollars that a run of this length gains on average."""
        return self.expected_average * self.games

    @property
    def games(self) -> int:
        """Played so far."""
        return self.tally.games

    @property
    def wins(self) -> int:
        """Games won."""
        return self.tally.wins

    @property
    def losses(self) -> int:
        """Games lost."""
        return self.games - self.wins

    @property
    def stopped(self) -> bool:
        """Whether it ended short of the games asked for."""
        return self.games < self.asked

    @property
    def win_percent(self) -> float:
        """From 0 to 100."""
        return 100 * self.wins / self.games

    @property
    def win_percent_interval(self) -> tuple[float, float]:
        """The 95% interval."""
        _, low, high = self.share.scaled(100)
        return low, high

    @property
    def net_dollars(self) -> int:
        """At $1 a game."""
        return self.wins - self.losses

    @property
    def average_per_game(self) -> float:
        """In dollars."""
        return self.net_dollars / self.games

    @property
    def rolls(self) -> int:
        """In all the games."""
        return self.tally.totals.total()

    @property
    def totals(self) -> dict[int, int]:
        """How often each came."""
        return {total: self.tally.totals[total] for total in TOTALS}

    @property
    def lengths(self) -> dict[int, int]:
        """How many games took each count of rolls."""
        return dict(sorted(self.tally.lengths.items()))

    @property
    def share(self) -> Estimate:
        """Of games won."""
        return wilson(self.wins, self.games)

    @property
    def average(self) -> Estimate:
        """Dollars a game."""
        return self.share.scaled(2, -1)._replace(value=self.average_per_game)

    @property
    def net(self) -> Estimate:
        """Dollars in all."""
        return self.average.scaled(self.games)._replace(value=self.net_dollars)

    def __repr__(self) -> str:
        return f"Analysis(games={self.games}, wins={self.wins}, losses={self.losses}, seed={self.seed})"
